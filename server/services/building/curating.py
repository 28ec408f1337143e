"""What admins do to players' maps. Each change is written to the admin log."""

from mazehall.server.services.maps.catalogue import Catalogue
from mazehall.server.services.moderation import Moderation
from mazehall.server.services.news import HallNews
from mazehall.server.services.player import Player
from mazehall.server.store import Store, player_maps
from mazehall.server.store.player_maps import PlayerMap


class Curating:
    def __init__(
        self, store: Store, catalogue: Catalogue, moderation: Moderation, news: HallNews
    ) -> None:
        self._store = store
        self._catalogue = catalogue
        self._moderation = moderation
        self._news = news

    async def feature(self, admin: Player, name: str, version: int | None) -> PlayerMap:
        self._catalogue.published.check_on()
        map = await self._store.write(player_maps.feature, name, version)
        return await self._done(admin, "feature", map)

    async def unfeature(self, admin: Player, name: str) -> PlayerMap:
        map = await self._store.write(player_maps.unfeature, name)
        return await self._done(admin, "unfeature", map)

    async def remove(self, admin: Player, name: str, *, undo: bool = False) -> PlayerMap:
        map = await self._store.write(player_maps.remove, name, undo=undo)
        return await self._done(admin, "restore" if undo else "remove", map)

    async def _done(self, admin: Player, action: str, map: PlayerMap) -> PlayerMap:
        await self._news.retract_maps()
        await self._moderation.audit(admin, action, f"{map.map_name} version {map.version}")
        return map
