"""Hands messages from any node to the owners of the lobbies on this one."""

from collections.abc import Mapping

from mazehall.server.lobby.messages import (
    CloseLobby,
    Join,
    MemberRequest,
    StillHere,
    Welcome,
)
from mazehall.server.lobby.owner import Owner
from mazehall.server.lobby.seats import Seat
from mazehall.server.lobby.services import OWNER_LOST, LobbyServices
from mazehall.server.runtime.errors import Refusal
from mazehall.server.services import names
from mazehall.server.services.maps.catalogue import MapRemoved, RecheckMaps
from mazehall.server.store.maps import is_players


class Router:
    def __init__(self, services: LobbyServices, owned: Mapping[str, Owner]) -> None:
        self._services = services
        self._owned = owned
        services.rpc.serve(Join, self._seat)
        services.rpc.serve(CloseLobby, self._close)
        services.rpc.on(MemberRequest, self._pass_on)
        services.rpc.on(StillHere, self._vouch)
        services.rpc.on(names.NameChange, self._rename)
        services.rpc.on(names.NamesHidden, self._hide)
        services.rpc.on(MapRemoved, self._drop_map)
        services.rpc.serve(RecheckMaps, self._recheck_maps)
        services.listings.on_lost(self._lease_lost)

    async def _seat(self, join: Join) -> Welcome:
        if not (owner := self._owned.get(join.lobby)):
            raise Refusal("That lobby has just closed. Try again.")
        return owner.welcome(Seat(**join.newcomer._asdict()), join.code, join.claim)

    async def _close(self, message: CloseLobby) -> bool:
        if owner := self._owned.get(message.lobby):
            owner.close(message.reason)
            await owner.unlisted()
        return owner is not None

    def _pass_on(self, message: MemberRequest) -> None:
        if owner := self._owned.get(message.lobby):
            owner.handle(message.player, message.request)

    def _vouch(self, message: StillHere) -> None:
        if owner := self._owned.get(message.lobby):
            owner.vouch(message.players)

    def _rename(self, change: names.NameChange) -> None:
        for owner in self._owned.values():
            owner.rename(change)

    def _hide(self, hidden: names.NamesHidden) -> None:
        for owner in self._owned.values():
            owner.hide(hidden)

    def _drop_map(self, message: MapRemoved) -> None:
        for owner in self._owned.values():
            owner.drop_map(message.name)

    async def _recheck_maps(self, _: RecheckMaps) -> None:
        in_use = {owner.room.settings.map_name for owner in self._owned.values()}
        for name in filter(is_players, in_use):
            try:
                await self._services.catalogue.published.find(name)
            except Refusal:
                self._drop_map(MapRemoved(name))

    def _lease_lost(self, name: str) -> None:
        for owner in list(self._owned.values()):
            if owner.room.name == name:
                owner.close(OWNER_LOST)
