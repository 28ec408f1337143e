"""A solo game, from above or in first person."""

import asyncio
import secrets
from dataclasses import dataclass
from functools import partial
from time import monotonic

from mazehall.games import theme
from mazehall.games.frame import Block, Frame, Size
from mazehall.games.moves import Action, Pose, View, heading
from mazehall.games.words import stopwatch
from mazehall.maps.geometry import Edge
from mazehall.server.cluster.bus import Message
from mazehall.server.runtime.errors import Refusal
from mazehall.server.screens import controls, widgets
from mazehall.server.screens.confirm import Confirm
from mazehall.server.screens.page import TextPage
from mazehall.server.screens.screen import Screen
from mazehall.server.screens.solo import compass
from mazehall.server.screens.solo.finish import Finish
from mazehall.server.screens.solo.ghost import RIVALS, Ghost, summon
from mazehall.server.screens.viewport import LiveViewport, Sight
from mazehall.server.services.attempt import Attempt

GIVE_UP = "Give up today's ranked attempt and start again? Later ones are unranked."
GAVE_UP = "You gave up today's ranked attempt. This one is unranked."
SUSPENDED = "Your ranked attempt waits, and its clock runs. 'daily' returns to it."
PASSING = {Edge.DOOR: "You pass through a door.", Edge.HIDDEN: "A hidden passage!"}
HELP = """\
  x         Restart
  g         Race a ghost: the record, your best, or none
"""
_REST = (("x", "restart"), ("g", "ghost"), ("?", "help"), ("q", "back"))
HINTS = {
    View.ABOVE: (controls.MOVE_HINTS[View.ABOVE], *_REST),
    View.FIRST_PERSON: (("arrows", "move"), ("v", "view"), ("m", "map"), *_REST),
}


@dataclass(slots=True)
class Surround:
    """The parts of the screen that no move changes, and what they were made for."""

    size: Size
    watched: bool
    prompt: Block
    edges: Frame


class Solo(Screen):
    is_game = True

    def __init__(
        self, attempt: Attempt, ghost: Ghost | None = None, *, ascii: bool = False, remark: str = ""
    ) -> None:
        self.attempt = attempt
        self.ghost = ghost
        self.ascii = ascii
        self._evicted = False
        self.topic = f"solo:{secrets.token_hex(8)}"
        self.watched_until = 0.0
        self._remark = remark
        self._moves = controls.MOVES[attempt.run.view]
        self._within = attempt.run.view is View.FIRST_PERSON
        self._surround: Surround | None = None
        if not self._within:
            self.least = Size(26, 8)

    def start(self) -> None:
        self._viewport = LiveViewport(self)
        map, name = self.attempt.run.map, self.attempt.map_name
        self._title = f"{name} · {map.title}" if map.title else name
        coded = self.session.player.guest and not self.session.player.client.local
        self._corner = f"resume {self.attempt.code}" if coded else ""
        self._play(self.attempt)

    def uncovered(self) -> None:
        self._viewport.follow_settings()

    def stop(self, *, dropped: bool) -> None:
        session = self.session
        session.hall.saved_games.leave(self.attempt, dropped=dropped or self._evicted)
        if self.attempt.at_stake and not self._evicted:
            # Once the next screen is up, or that would clear it away.
            asyncio.get_running_loop().call_soon(session.notify, SUSPENDED)

    def doing(self) -> Message:
        return {"doing": self.attempt.run.view, "map": self.attempt.map_name}

    def state(self) -> Message:
        """What a spectator is sent."""
        run = self.attempt.run
        return {"pose": run.pose, "steps": run.steps, "finished": run.finished}

    def restart(self) -> None:
        self.session.hall.saved_games.leave(self.attempt, dropped=False)
        self._play(self.attempt.again())
        self._remark = ""
        self.timers.cancel(self._haunt)
        if self.ghost:
            self.ghost.rewind()
        self.session.wipe()
        self._publish()

    def key(self, key: str) -> None:
        if key in self._moves:
            self._move(self._moves[key])
        elif key == "x" and self.attempt.at_stake:
            self.session.open(Confirm(GIVE_UP, partial(self.session.perform, self._give_up)))
        elif key == "x":
            self.restart()
        elif key == "g":
            self.session.perform(self.next_ghost)
        elif key == "?":
            run = self.attempt.run
            text = f"{controls.MOVE_HELP[run.view]}\n{HELP}{controls.legend(run.map)}"
            self.session.open(TextPage("help", text))
        elif key == "q":
            if self.attempt.at_stake:
                self.farewell = SUSPENDED
            self.back()
        elif key == "escape":
            self._remark = "q leaves the game."
        elif self._within:
            self._viewport.key(key)

    def typed(self, line: str) -> None:
        keys = controls.keys_in(line, self.attempt.run.view)
        if keys is None:
            self.session.notify(widgets.spoken(self._spoken_hints()))
        for key in keys or ():
            self.key(key)

    def frame(self, size: Size) -> Frame:
        within, surround = self._within, self._surround
        watched = self.watched_until > 0 and self.watched_until > monotonic()
        if not surround or surround.size != size or surround.watched != watched:
            self._surround = surround = self._surround_for(size, watched)
        layout, layers = self._viewport.show(
            size, 2 + surround.prompt.height, self._sight(), compass.PANEL if within else None
        )
        text, side = layout.text, layout.side
        if side:
            layers += compass.layers(side, self.attempt.run)
        if status := self._remark if side else self._status(text.columns):
            layers.append((text.x, text.y + (not within), widgets.label(status, theme.FAINT)))
        return (*layers, (text.x, text.y + within, surround.prompt), *surround.edges)

    def _surround_for(self, size: Size, watched: bool) -> Surround:
        view = self.attempt.run.view
        corner = f"{'watched' * watched}  {self._corner}".strip()
        edges = widgets.header(size.columns, self._title, corner), widgets.footer(size, HINTS[view])
        return Surround(
            size, watched, widgets.prose(controls.PROMPTS[view], size.columns - 2), edges
        )

    def text(self) -> list[str]:
        view, seen = self.attempt.run.view, self._viewport.text(self._sight())
        lines = [self._remark, seen] if self.described else [seen, self._status(80)]
        if not self.described:
            lines.append(controls.PROMPTS[view])
        opening = " ".join(
            filter(None, (f"{self._title}.", self._corner and f"Code: {self.attempt.code}."))
        )
        return ["\n".join(filter(None, lines)), f"{opening} {widgets.spoken(self._spoken_hints())}"]

    async def next_ghost(self) -> None:
        """Start again with the next ghost that there is, or with none."""
        if self.attempt.at_stake:
            raise Refusal("Today's ranked attempt is run alone.")
        rivals = RIVALS[RIVALS.index(self.ghost.rival) + 1 :] if self.ghost else RIVALS
        before, self.ghost = self.ghost, None
        try:
            if rivals:
                self.ghost = await summon(self.session.hall.replays, self.attempt, rivals[0])
        except Refusal:
            if not before:
                raise
        if not self.timers.closed:
            self.restart()
        if ghost := self.ghost:
            self._remark = f"Race the ghost of {ghost.name}: {stopwatch(ghost.ms)}."

    def _play(self, attempt: Attempt) -> None:
        self.attempt, attempt.evict = attempt, self._evict
        self.session.hall.saved_games.play(attempt)

    def _evict(self) -> None:
        self._evicted = True
        self.back("Your game went to your newer connection.")

    async def _give_up(self) -> str | None:
        await self.session.hall.saved_games.give_up(self.attempt)
        if self.timers.closed:
            return None
        self.restart()
        return GAVE_UP

    def _move(self, action: Action) -> None:
        run = self.attempt.run
        if run.finished:
            return
        steps = run.steps
        if self.attempt.act(action):
            self._remark = "" if run.steps == steps else PASSING.get(run.survey.crossed, "")
        else:
            cell, way = run.pose.cell, heading(run.pose.facing, action)
            walled = cell not in run.map or run.map.edge(cell, way) is Edge.WALL
            self._remark = "A wall stops you." if walled else "The map ends here."
        if not (self._within and self._viewport.wide):
            self.session.wipe()
        if self.ghost:
            self._haunt()
        if self.watched_until:
            self._publish()
        if run.finished:
            self._finish()
        elif self.attempt.day:
            self.session.hall.saved_games.moved(self.attempt)

    def _finish(self) -> None:
        """The result is queued at once, so nothing that happens to the connection can lose it."""
        results, attempt = self.session.hall.results, self.attempt
        saving = None if attempt.player.client.local else results.save_solo(attempt)

        async def show() -> Screen:
            if saving:
                await results.wait_briefly(saving)
            return Finish(self, saving)

        self.session.perform(show)

    def _haunt(self) -> None:
        if ghost := self.ghost:
            now = max(self.attempt.elapsed_ms, self.attempt.run.ms)
            ghost.rerun.until(now)
            if (due := ghost.rerun.next_ms) is not None and not self.attempt.run.finished:
                self.timers.after((due - self.attempt.elapsed_ms + 1) / 1000, self._haunt)
            self.session.refresh(gap=0.1)

    def _publish(self) -> None:
        if self.watched_until > monotonic() and self.session.player.watchable:
            self.session.hall.bus.publish(self.topic, self.state())

    def _sight(self) -> Sight:
        run = self.attempt.run
        return Sight(run.survey, run.pose, self.ghost.seen_by(run) if self.ghost else ())

    def _status(self, columns: int) -> str:
        run = self.attempt.run
        status = summary(run.view, run.pose, run.steps, run.map.par)
        if len(status) + len(self._remark) < columns:
            return f"{status} {self._remark}".rstrip()
        return self._remark or status

    def _spoken_hints(self) -> widgets.Hints:
        return (controls.MOVE_HINTS[self.attempt.run.view], *_REST)


def summary(view: View, pose: Pose, steps: int, par: int | None) -> str:
    facing = f" {pose.facing.name.lower()}" if view is View.FIRST_PERSON else ""
    target = "" if par is None else f", par {par}"
    return f"Steps {steps}{target}. ({pose.cell[0]},{pose.cell[1]}){facing}."
