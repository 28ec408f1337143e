"""One member's part in one round: running in it, watching it, or exploring until the next."""

from mazehall.games.engine.game import Game
from mazehall.games.engine.recording import Setup
from mazehall.games.engine.rules import Rules
from mazehall.games.modes.table import MODES
from mazehall.games.perception.sight import Sight
from mazehall.games.perception.situation import Situation
from mazehall.games.perception.spectator import Spectator
from mazehall.games.walk import Walk
from mazehall.server.lobby.membership import Membership
from mazehall.server.lobby.messages import Act


class Viewpoint:
    def __init__(self, membership: Membership, situation: Situation, follow: str | None) -> None:
        state, names = membership.state, situation.names
        self.situation = situation
        self.number = state.round
        self.mode, self.view = MODES[state.settings.mode], state.settings.view
        self.runner = membership.me.runner
        self.watching = membership.me.spectator or membership.me.host_only
        self._membership = membership
        seat = names.index(follow) if follow in names else 0
        self._spectator = Spectator(situation, self.view, above=follow not in names, seat=seat)
        if self.runner is None:
            # A latecomer walks in a game of their own, where nobody sees them.
            stroll = Game(situation.map, Setup("", self.view), Rules)
            self._stroll = Walk(stroll, lit=False, goals=self.mode.shows_goals)
            self._own = self._stroll.sight
        else:
            self._own = Sight(situation.map, self.view, goals=self.mode.shows_goals)
            for actor in membership.trail:
                self._own.follow(actor)
        membership.trail = ()
        self._last_seen: object = None

    @property
    def sight(self) -> Sight:
        return self._spectator.sight if self.watching else self._own

    @property
    def followed(self) -> int:
        return self._spectator.seat

    @property
    def focus(self) -> int | None:
        """The seat that the standings mark."""
        return self.followed if self.watching and self.runner is None else self.runner

    @property
    def may_watch(self) -> bool:
        """Someone who is held may yet be freed, and must not have seen the map meanwhile."""
        return self.runner is None or self.situation.snapshot.actors[self.runner].done

    def update(self, situation: Situation) -> bool:
        """Takes in a snapshot, and says whether it shows the player's own doing."""
        self.situation = situation
        self._own.surround(situation, self.runner)
        if self.watching:
            self._spectator.see(situation)
        if self.runner is None:
            if (world := self._stroll.game.world).map is not situation.map:
                world.map = situation.map
                self._own.follow(self._stroll.actor)
            return False
        me = situation.snapshot.actors[self.runner]
        seen = me.pose, me.floor, me.held, me.met, me.status, situation.map
        if seen == self._last_seen:
            return False
        self._last_seen = seen
        self._own.follow(me)
        if me.done:
            self._watch(self.runner)
        return True

    def act(self, action: int) -> bool:
        """Says whether it is an action that the lobby has yet to take."""
        if self.watching:
            return False
        if self.runner is None:
            self._stroll.act(action)
            return False
        self._membership.send(Act(action))
        return True

    def watch_next(self) -> None:
        if self.may_watch:
            self._watch((self.followed + self.watching) % len(self.situation.names))

    def toggle_above(self) -> None:
        if self.may_watch:
            self._spectator.above = not (self._spectator.above and self.watching)
            self._watch(self.followed)

    def explore(self) -> None:
        if self.runner is None:
            self.watching = False

    def _watch(self, seat: int) -> None:
        self.watching = True
        self._spectator.see(self.situation)
        if seat != self.followed:
            self._spectator.follow(seat)
