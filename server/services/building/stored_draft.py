"""A draft in the database, as the editor wants it: see `editing.DraftPlace`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from mazehall.games.walk import Walk
from mazehall.maps import campaign
from mazehall.maps.model import Map
from mazehall.server.runtime.settings import PlayerMaps
from mazehall.server.services.building.drafts import Drafts
from mazehall.server.services.building.editing import DraftText
from mazehall.server.services.building.publishing import Publishing
from mazehall.server.services.maps.catalogue import Catalogue
from mazehall.server.services.player import Player
from mazehall.server.store.maps import is_players

MAX_OFFERED = 200  # of the listed maps. Any other can be typed


class StoredDraft:
    def __init__(
        self,
        drafts: Drafts,
        publishing: Publishing,
        catalogue: Catalogue,
        player: Player,
        name: str,
    ) -> None:
        self.name = name
        is_off = catalogue.published.policy is PlayerMaps.OFF
        self.publish = None if is_off else partial(publishing.publish, player, name)
        self._drafts = drafts
        self._catalogue = catalogue
        self._player = player

    async def load(self) -> DraftText:
        draft = await self._drafts.load(self._player, self.name)
        return DraftText(draft.text, draft.revision)

    async def save(self, text: str, revision: int) -> int:
        return await self._drafts.save(self._player, self.name, text, revision)

    async def save_aside(self, text: str) -> str:
        return await self._drafts.save_aside(self._player, self.name, text)

    async def finished(self, text: str, walk: Walk) -> None:
        await self._drafts.finished(self._player, self.name, text, walk)

    async def originals(self) -> Sequence[str]:
        works = await self._drafts.works(self._player)
        own = [work.map.map_name for work in works if work.map and work.map.shown]
        listed = self._catalogue.index.search("")[:MAX_OFFERED]
        return list(dict.fromkeys([*own, *listed, *campaign.BY_NAME]))

    async def original(self, name: str) -> Map:
        entry = await self._catalogue.find(name, self._player)
        map = await self._catalogue.load(entry.digest)
        if is_players(entry.name) and not map.author:
            return replace(map, author=entry.name.partition("/")[0])
        return map
