"""The sessions on this node, and what admins on any node can do to them."""

from collections.abc import Iterator
from functools import partial

from mazehall.server.cluster.rpc import Rpc
from mazehall.server.commands.services import Services
from mazehall.server.runtime.settings import Settings
from mazehall.server.runtime.tasks import Tasks
from mazehall.server.services.moderation import Announcement, BansChanged, Disconnect
from mazehall.server.services.player import Player
from mazehall.server.session.session import Session
from mazehall.server.terminal.terminal import Terminal


class Sessions:
    def __init__(self, settings: Settings, services: Services, tasks: Tasks, rpc: Rpc) -> None:
        self._new = partial(Session, settings, services, tasks)
        self._moderation = services.moderation
        self._by_player: dict[str, Session] = {}
        rpc.on(Announcement, lambda message: self.notify(f"Announcement: {message.text}"))
        rpc.on(Disconnect, self._disconnect)
        rpc.serve(BansChanged, self._enforce_bans)
        services.roster.displaced = self._displaced

    def __len__(self) -> int:
        return len(self._by_player)

    def __iter__(self) -> Iterator[Session]:
        return iter(list(self._by_player.values()))

    def add(self, terminal: Terminal, player: Player) -> Session:
        session = self._new(terminal, player, partial(self._by_player.pop, player.id))
        self._by_player[player.id] = session
        return session

    def notify(self, notice: str) -> None:
        for session in self:
            session.notify(notice)

    def close(self, farewell: str) -> None:
        for session in self:
            session.close(farewell, dropped=True)

    def _disconnect(self, message: Disconnect) -> None:
        if session := self._by_player.get(message.player):
            session.close(f"An admin has disconnected you. {message.reason}".strip(), status=1)

    async def _enforce_bans(self, _: BansChanged) -> None:
        await self._moderation.refresh()
        for session in self:
            if ban := self._moderation.barred(session.player.client):
                session.close(ban, status=1)

    def _displaced(self, player: Player) -> None:
        if session := self._by_player.get(player.id):
            session.notify(f"A newer connection has your name. Here you are {player.name}.")
