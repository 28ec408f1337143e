"""What other nodes, and admins on any node, can ask of the sessions on this one."""

from time import monotonic

from mazehall.server.cluster.bus import Message
from mazehall.server.runtime.errors import Refusal
from mazehall.server.screens.solo.screen import Solo
from mazehall.server.screens.watch import RENEWAL
from mazehall.server.services.roster import Player
from mazehall.server.wiring import Hall


class NodeHandlers:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        rpc = hall.rpc
        rpc.on("announce", self._announce)
        rpc.on("kick", self._kick)
        rpc.on("mute", hall.moderation.mute)
        rpc.on("bans", lambda: hall.tasks.spawn(self._enforce_bans()))
        rpc.on("maps", lambda: hall.tasks.spawn(hall.catalogue.refresh()))
        rpc.serve("watch", self._watch)
        hall.roster.displaced = self._displaced

    def _announce(self, text: str) -> None:
        for session in self._hall.sessions.values():
            session.notify(f"Announcement: {text}")

    def _kick(self, player: str, reason: str) -> None:
        if session := self._hall.sessions.get(player):
            session.close(f"An admin has disconnected you. {reason}".strip(), status=1)

    async def _enforce_bans(self) -> None:
        await self._hall.moderation.refresh()
        for session in list(self._hall.sessions.values()):
            if ban := self._hall.moderation.barred(session.player.client):
                session.close(ban, status=1)

    def _displaced(self, player: Player) -> None:
        if session := self._hall.sessions.get(player.id):
            session.notify(f"A newer connection has your name. Here you are {player.name}.")

    async def _watch(self, player: str) -> Message:
        solo = self._solo(player)
        if not solo.session.player.watchable:
            raise Refusal(f"{solo.session.player.name} prefers not to be watched.")
        solo.watched_until = monotonic() + 3 * RENEWAL
        attempt = solo.attempt
        return solo.state() | {
            "topic": solo.topic,
            "digest": self._hall.catalogue.share(attempt.run.map).digest,
            "map_name": attempt.map_name,
            "view": attempt.run.view,
        }

    def _solo(self, player: str) -> Solo:
        session = self._hall.sessions.get(player)
        if not session or not isinstance(session.game, Solo):
            raise Refusal("That player is not in a game just now.")
        return session.game
