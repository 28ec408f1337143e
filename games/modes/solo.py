"""Solo: one player walks to a goal, against the clock."""

from collections.abc import Sequence

from mazehall.games.engine.events import Blocked, Event, Met, Stepped
from mazehall.games.engine.moves import STEP_MS, View
from mazehall.games.engine.rules import Rules
from mazehall.games.engine.snapshot import Actor, Status
from mazehall.games.engine.world import World
from mazehall.games.modes.mode import Mode
from mazehall.games.perception.sight import Sight
from mazehall.games.views.things.telling import latest
from mazehall.games.words import counted, stopwatch
from mazehall.maps.generate.dice import Dice
from mazehall.maps.geometry import GOAL, Edge, beside

TRAPPED = "You are trapped! x restarts."
_CROSSING = {Edge.DOOR: "You pass through a door.", Edge.HIDDEN: "A hidden passage!"}


class SoloRules(Rules):
    """The score is the time in milliseconds."""

    def __init__(self, world: World, dice: Dice) -> None:
        super().__init__(world, dice)
        map = world.map
        # In a dungeon with no goal, the player may walk out of the picture.
        self._roaming = world.view is View.ABOVE and bool(map.rows) and map.par is None

    def act(self, seat: int, action: int) -> bool:
        world = self.world
        steps = world.actors[seat].steps
        moved = world.move(seat, action, STEP_MS, roaming=self._roaming)
        actor = world.actors[seat]
        if actor.steps > steps and world.map.floor(actor.floor).is_goal(actor.pose.cell):
            world.change(seat, status=Status.FINISHED, score=world.ready[seat])
            world.end((seat,))
        return moved


class Solo(Mode):
    name = "solo"
    rules = SoloRules
    in_lobbies = shows_runners = False


def aim(sight: Sight, par: int | None) -> str:
    if par is None:
        return "No goal here: just explore."
    if sight.view is View.FIRST_PERSON:
        return "Find the star."
    return f"Walk to the {GOAL if sight.is_dungeon else '★'}."


def remark(events: Sequence[Event], sight: Sight) -> str:
    """What a player is told of a move. It may hold a sign's text, which is a user's."""
    for event in events:
        if isinstance(event, Stepped):
            if not sight.actor.met:
                return _CROSSING.get(event.edge, "")
            secret = _CROSSING[Edge.HIDDEN] if _crossed_hidden(event, sight) else ""
            return f"{secret} {latest(sight)}".strip()
        if isinstance(event, Met):
            return latest(sight)
        if isinstance(event, Blocked):
            return _stopped(event, sight)
    return ""


def _stopped(bump: Blocked, sight: Sight) -> str:
    """A wall is called a one-way passage only if the player has seen its other side."""
    if bump.edge is not Edge.WALL:
        return "The map ends here."
    other_side = sight.known.edge(beside(sight.pose.cell, bump.side), bump.side.back)
    if sight.is_dungeon or other_side in (None, Edge.WALL):
        return "A wall stops you."
    return "That passage only goes the other way."


def _crossed_hidden(step: Stepped, sight: Sight) -> bool:
    known = sight.known_floors[step.floor]
    return any(known.edge(cell, step.side) is Edge.HIDDEN for cell in step.cells()[:-1])


def progress(actor: Actor, view: View, par: int | None) -> str:
    (x, y), facing = actor.pose
    way = f" {facing.name.lower()}" if view is View.FIRST_PERSON else ""
    target = "" if par is None else f", par {par}"
    return f"Steps {actor.steps}{target}. ({x},{y}){way}."


def result(actor: Actor, par: int | None) -> str:
    over = actor.steps - (par or 0)
    verdict = f"{over} over" if over else "a perfect run"
    return f"{counted(actor.steps, 'step')}, par {par}: {verdict}. Time {stopwatch(actor.score)}."
