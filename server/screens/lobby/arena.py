"""One member's part in one round: running in it, watching it, or exploring until the next."""

from mazehall.games import theme
from mazehall.games.company import Company
from mazehall.games.contests.senses import BRIEFS, alarm, sense
from mazehall.games.contests.state import AFOOT, Mode, Status
from mazehall.games.frame import Style
from mazehall.games.moves import Pose, advance, start_of
from mazehall.games.survey import Survey
from mazehall.server.lobby.feed import Membership
from mazehall.server.lobby.state import Phase
from mazehall.server.screens import controls
from mazehall.server.screens.gallery import Gallery
from mazehall.server.screens.viewport import Sight
from mazehall.server.screens.widgets import Hints

ALARMS = (theme.STRONG, theme.ACCENT, theme.BAD, Style(theme.BLOOD, bold=True, reverse=True))
_LAST = (("t", "talk"), ("?", "help"), ("q", "leave"))


class Arena:
    def __init__(self, membership: Membership, company: Company, follow: str | None) -> None:
        self.company = company
        self.number = membership.state.round
        self.settings = settings = membership.state.settings
        self.runner = membership.me.runner
        self._membership = membership
        goals = settings.mode is not Mode.TAG
        self._survey = Survey(company.map, settings.view, goals=goals)
        self._gallery = Gallery(
            company.map, settings.view, above=follow not in company.names, goals=goals
        )
        if follow in company.names:
            self._gallery.follow(company.names.index(follow))
        self.watching = membership.me.spectator
        self._pose = start_of(company.map)
        self._steps = 0
        for pose, steps in [(self._pose, 0)] if self.runner is None else membership.trail:
            self._visit(pose, steps)
        membership.trail = []
        self._status: Status | None = None

    def update(self, company: Company) -> bool:
        """Take in a snapshot, and say whether it shows the player's own doing."""
        self.company = company
        runners = company.snapshot.runners
        if self.watching:
            self._see_followed()
        if self.runner is None:
            return False
        me = runners[self.runner]
        if (me.pose, me.status) == (self._pose, self._status):
            return False
        self._pose, self._status = me.pose, me.status
        self._visit(me.pose, me.steps)
        if me.status in (Status.FINISHED, Status.LEFT):
            self._watch(self.runner)
        return True

    def key(self, key: str) -> bool:
        """Take a key, and say whether it is a move that the lobby has yet to make."""
        action = controls.MOVES[self.settings.view].get(key)
        if action is not None and not self.watching:
            if self.runner is not None:
                self._membership.send("act", action)
                return True
            self._pose = advance(self.company.map, self._pose, action)
            self._survey.visit(self._pose)
        elif key in ("n", "tab") and self._may_watch:
            self._watch((self._gallery.focus + self.watching) % len(self.company.names))
        elif key == "a" and self._may_watch:
            self._gallery.above = not (self._gallery.above and self.watching)
            self._watch(self._gallery.focus)
        elif key == "x" and self.runner is None:
            self.watching = False
        elif key == "e":
            self._membership.send("end")
        return False

    def sight(self) -> Sight:
        company = self.company
        if self.watching:
            return self._gallery.sight(self._followed(), company)
        name = "?" if self.runner is None else company.names[self.runner]
        return Sight(self._survey, self._pose, company.seen_from(self._pose.cell, name))

    @property
    def focus(self) -> int | None:
        return self._gallery.focus if self.watching and self.runner is None else self.runner

    def status(self) -> tuple[str, Style]:
        state, company, settings = self._membership.state, self.company, self.settings
        if state.phase is Phase.COUNTDOWN:
            return f"{state.countdown or 1}… {BRIEFS[settings.mode]}", theme.ACCENT
        if self.runner is not None and (not self.watching or self._gallery.focus == self.runner):
            line = sense(settings.mode, company.snapshot, self.runner)
            return line, ALARMS[alarm(company.snapshot, self.runner)]
        if self.watching:
            return f"Following {company.names[self._gallery.focus]}.", theme.STRONG
        return "Exploring. You play in the next round.", theme.STRONG

    def hints(self) -> Hints:
        membership = self._membership
        newcomers = any(m.runner is None and not m.spectator for m in membership.state.members)
        rivals = sum(m.runner is not None for m in membership.state.members) > 1
        ending = (("e", "end round"),) * (
            membership.hosting and not rivals and (newcomers or self.watching)
        )
        if self.watching:
            explore = (("x", "explore"),) * (self.runner is None)
            return (*ending, ("n", "next"), ("a", "above or eyes"), *explore, *_LAST)
        if self.runner is None:
            return (*ending, controls.MOVE_HINTS[self.settings.view], ("a", "watch"), *_LAST)
        return (
            *ending,
            controls.MOVE_HINTS[self.settings.view],
            _LAST[0],
            *controls.VIEW_HINTS[self.settings.view],
            *_LAST[1:],
        )

    @property
    def _may_watch(self) -> bool:
        """Someone who is caught may yet be freed, and must not have seen the map meanwhile."""
        return self.runner is None or self._status not in (*AFOOT, Status.CAUGHT)

    def _visit(self, pose: Pose, steps: int) -> None:
        self._survey.visit(pose, steps == self._steps + 1)
        self._steps = steps

    def _followed(self) -> Pose:
        return self.company.snapshot.runners[self._gallery.focus].pose

    def _watch(self, runner: int) -> None:
        if runner != self._gallery.focus:
            self._gallery.follow(runner)
        self.watching = True
        self._see_followed()

    def _see_followed(self) -> None:
        runner = self.company.snapshot.runners[self._gallery.focus]
        self._gallery.see(runner.pose, runner.steps)
