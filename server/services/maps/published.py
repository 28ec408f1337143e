"""Who may reach the maps that players have published, under the host's `--player-maps`."""

from mazehall.games.engine.moves import View
from mazehall.server.runtime.errors import Refusal
from mazehall.server.runtime.settings import PlayerMaps
from mazehall.server.services.admins import Admins
from mazehall.server.services.maps.map_index import MapEntry
from mazehall.server.services.player import Player
from mazehall.server.store import Store, player_maps
from mazehall.server.store.player_maps import PlayerMap

SOURCE = "player"
TURNED_OFF = "Players' maps are turned off on this server."


class Published:
    def __init__(self, store: Store, admins: Admins, policy: PlayerMaps) -> None:
        self._store = store
        self._admins = admins
        self.policy = policy

    def check_on(self) -> None:
        if self.policy is PlayerMaps.OFF:
            raise Refusal(TURNED_OFF)

    async def find(self, name: str, viewer: Player | None = None) -> PlayerMap:
        """A draft, and a map that is down, get the same refusal as a name that never was."""
        self.check_on()
        found = await self._store.read(player_maps.find, name)
        if not found or not found.shown:
            raise Refusal(f"There is no map called {name}. Check the name with its author.")
        if found.featured or self.policy is PlayerMaps.LINK:
            return found
        if viewer and (viewer.fingerprint == found.author_key or await self.is_admin(viewer)):
            return found
        raise Refusal(f"{name} can be played once an admin has featured it.")

    async def featured(self) -> dict[str, MapEntry]:
        if self.policy is PlayerMaps.OFF:
            return {}
        found = await self._store.read(player_maps.featured)
        return {one.map_name: entry_of(one) for one in found}

    def pass_in(self, given: str) -> str:
        """The name of a map that is not featured opens its games, unless the host reviews maps."""
        return given.lower() if self.policy is PlayerMaps.LINK else ""

    async def is_admin(self, viewer: Player) -> bool:
        return await self._admins.is_admin(viewer.client)


def entry_of(map: PlayerMap) -> MapEntry:
    facts = map.digest, map.title, map.width, map.height, map.par, View(map.view), map.version
    return MapEntry(map.map_name, SOURCE, *facts)
