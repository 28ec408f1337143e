"""The minotaur's round, as players meet it."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from mazehall.games import theme
from mazehall.games.engine.moves import View
from mazehall.games.engine.snapshot import Actor, Snapshot, Status
from mazehall.games.figure import Figure, Look
from mazehall.games.looks import PLAYER
from mazehall.games.modes.minotaur import looks
from mazehall.games.modes.minotaur.bot import Adventurer
from mazehall.games.modes.minotaur.rules import (
    CAUGHT,
    ESCAPED,
    EXIT_OPEN,
    FREED,
    LAST_CALL_SECONDS,
    TREASURE,
    MinotaurRules,
    MinotaurState,
)
from mazehall.games.modes.minotaur.senses import MinotaurSenses, senses
from mazehall.games.modes.mode import FRESH_MS, Mode, Notice
from mazehall.games.perception.hints import Reach
from mazehall.maps.geometry import Direction

_HOOVES = {
    Reach.CLOSE: "Hot breath, {0.where}...",
    Reach.NEAR: "The floor shakes {0.toward}.",
    Reach.WITHIN_EARSHOT: "You hear hooves {0.toward}.",
}


class Minotaur(Mode):
    name = "minotaur"
    rules = MinotaurRules
    state_type = MinotaurState
    tactics = Adventurer
    last_call = LAST_CALL_SECONDS
    brief = "Together, take all the treasure and escape before the minotaur gets you."
    legend = "A letter is another player, & is the minotaur, and ◆ is treasure."
    headlines: ClassVar = {
        CAUGHT: "The minotaur caught {seat}!",
        FREED: "{other} freed {seat}.",
        TREASURE: "{seat} found treasure.",
        EXIT_OPEN: "That was the last treasure: the exit is open!",
        ESCAPED: "{seat} escaped.",
    }
    map_sizes: ClassVar = {View.FIRST_PERSON: ((10, 6), (19, 11)), View.ABOVE: ((38, 15), (74, 25))}

    def figures(self, snapshot: Snapshot, names: Sequence[str]) -> Iterable[Figure]:
        return [
            *(Figure(looks.TREASURE, cell, theme.GOLD) for cell in snapshot.state.treasure),
            *super().figures(snapshot, names),
            Figure(looks.MINOTAUR, snapshot.state.minotaur, theme.BLOOD),
        ]

    def look_of(self, snapshot: Snapshot, seat: int) -> Look:
        return looks.CAUGHT if snapshot.actors[seat].status is Status.HELD else PLAYER

    def senses(self, snapshot: Snapshot, seat: int) -> MinotaurSenses:
        return senses(snapshot, seat)

    def advice(self, snapshot: Snapshot, seat: int, facing: Direction | None) -> Notice:
        if snapshot.actors[seat].status is Status.FINISHED:
            return Notice("You escaped. Will the others?")
        if snapshot.actors[seat].status is Status.HELD:
            return Notice("Caught! A friend can set you free.", 2, "CAUGHT")
        sensed = senses(snapshot, seat)
        if sensed.safe:
            return Notice("You're free. Get away!", 0, "FREED")
        alarm = min(3, sensed.danger.alarm + sensed.hunting) if sensed.danger else 0
        text = _warning(sensed, facing, snapshot.ms) or _task(sensed, facing)
        return Notice(text, alarm, "HUNTED" if sensed.danger and sensed.hunting else "")

    def facts(self, actor: Actor) -> dict[str, int]:
        return {"treasure": actor.score}

    def standing(self, snapshot: Snapshot, seat: int) -> Notice:
        actor = snapshot.actors[seat]
        if actor.status is Status.HELD:
            return Notice(f"caught ◆{actor.score}" if snapshot.over else "caught", 2)
        return Notice(
            f"out ◆{actor.score}" if actor.status is Status.FINISHED else f"◆{actor.score}"
        )

    def verdict(self, snapshot: Snapshot, names: Sequence[str], own_seat: int | None) -> str:
        escaped = f"★ {len(snapshot.winners)} of {len(names)} got out with the treasure!"
        return escaped if snapshot.winners else "The minotaur wins."


def _warning(sensed: MinotaurSenses, facing: Direction | None, ms: int) -> str:
    if not (heard := sensed.danger):
        return ""
    if heard.here:
        return "RUN! It is upon you!"
    if sensed.hunting:
        return f"RUN! It charges {heard.worded(facing).source}!"
    # Distant hooves take turns with the task, which they would hide for much of a round.
    if heard.reach <= Reach.NEAR or ms // FRESH_MS % 2:
        return _HOOVES[heard.reach].format(heard.worded(facing))
    return ""


def _task(sensed: MinotaurSenses, facing: Direction | None) -> str:
    if sensed.cry:
        return f"A friend calls {sensed.cry.worded(facing).where}."
    if sensed.glint:
        return f"Treasure {sensed.glint.worded(facing).where}. {sensed.treasure_left} to go."
    assert sensed.exit
    return f"The exit is open, {sensed.exit.worded(facing).where}."
