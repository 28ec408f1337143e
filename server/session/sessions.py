"""The sessions on this node, and what admins and other connections on any node can do to them."""

from collections.abc import Iterator
from functools import partial

from mazehall.server.cluster.rpc import Rpc
from mazehall.server.commands.services import Services
from mazehall.server.runtime.settings import Settings
from mazehall.server.runtime.tasks import Tasks
from mazehall.server.screens.lobby.screen import LobbyScreen
from mazehall.server.services.accounts import SignOut
from mazehall.server.services.badge import BADGE
from mazehall.server.services.cleanup import Renamed
from mazehall.server.services.moderation import Announcement, BansChanged, Disconnect
from mazehall.server.services.player import Player
from mazehall.server.services.preferences import SettingChanged
from mazehall.server.session.session import Session
from mazehall.server.terminal.terminal import Terminal


class Sessions:
    def __init__(self, settings: Settings, services: Services, tasks: Tasks, rpc: Rpc) -> None:
        self._new = partial(Session, settings, services, tasks)
        self._moderation = services.moderation
        self._roster = services.roster
        self._admins = services.admins
        self._by_player: dict[str, Session] = {}
        rpc.on(Announcement, lambda message: self.notify(f"{BADGE} Announcement: {message.text}"))
        rpc.on(Disconnect, self._disconnect)
        rpc.on(SignOut, self._sign_out)
        rpc.on(SettingChanged, self._apply_setting)
        rpc.serve(Renamed, self._rename)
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

    async def check_admins(self) -> None:
        """Takes the badge and its powers from those whose key has been removed."""
        for session in [one for one in self if one.player.client.admin]:
            player = session.player
            dismissed = not await self._admins.is_admin(player.client)
            if dismissed and isinstance(game := session.game, LobbyScreen):
                game.drop_badge()
            if dismissed != player.dismissed:
                player.dismissed = dismissed
                await self._roster.update(player)
                await self._close_if_banned(session)

    def _disconnect(self, message: Disconnect) -> None:
        if session := self._by_player.get(message.player):
            session.close(f"An admin has disconnected you. {message.reason}".strip(), status=1)

    async def _enforce_bans(self, _: BansChanged) -> None:
        await self._moderation.refresh()
        for session in self:
            await self._close_if_banned(session)

    async def _close_if_banned(self, session: Session) -> None:
        player = session.player
        if ban := await self._moderation.barred(player):
            self._moderation.remove_from_lobbies([(player.name, player.guest)])
            session.close(ban, status=1)

    def _sign_out(self, message: SignOut) -> None:
        for session in self:
            if message.covers(session.player):
                session.close(message.farewell)

    def _apply_setting(self, change: SettingChanged) -> None:
        for session in self:
            if session.player.key == change.key and session.player.id != change.origin:
                session.apply_setting(change.name, change.value)
                session.refresh()

    async def _rename(self, message: Renamed) -> None:
        for session in self:
            player = session.player
            if player.stored and player.key == message.key:
                player.stored = player.stored._replace(name=message.new, chosen=True)
            if player.name.lower() == message.old.lower() and player.fingerprint == message.key:
                notice = f"An admin has renamed you. You are {message.new}."
                if isinstance(game := session.game, LobbyScreen):  # its seat has the old name
                    session.leave(game, notice)
                await self._roster.impose(player, message.new)
                session.notify(notice)

    def _displaced(self, player: Player) -> None:
        if session := self._by_player.get(player.id):
            session.notify(f"A newer connection has your name. Here you are {player.name}.")
