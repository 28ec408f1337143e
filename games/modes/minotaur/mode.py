"""The minotaur's round, as players meet it."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from mazehall.games import theme
from mazehall.games.engine.moves import View
from mazehall.games.engine.snapshot import Snapshot, Status
from mazehall.games.figure import Figure, Look
from mazehall.games.looks import PLAYER
from mazehall.games.modes.minotaur import looks
from mazehall.games.modes.minotaur.bot import Adventurer
from mazehall.games.modes.minotaur.rules import (
    CAUGHT,
    ESCAPED,
    EXIT_OPEN,
    FREED,
    TREASURE,
    MinotaurRules,
    MinotaurState,
)
from mazehall.games.modes.minotaur.senses import MinotaurSenses, senses
from mazehall.games.modes.mode import FRESH_MS, Mode, Notice
from mazehall.games.perception.hints import Reach

_HOOVES = {
    Reach.CLOSE: "Hot breath, just {}...",
    Reach.NEAR: "The floor shakes to the {}.",
    Reach.WITHIN_EARSHOT: "You hear hooves to the {}.",
}


class Minotaur(Mode):
    name = "minotaur"
    rules = MinotaurRules
    state_type = MinotaurState
    tactics = Adventurer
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

    def advice(self, snapshot: Snapshot, seat: int) -> Notice:
        if snapshot.actors[seat].status is Status.FINISHED:
            return Notice("You escaped. Will the others?")
        if snapshot.actors[seat].status is Status.HELD:
            return Notice("Caught! A friend can set you free.", 2)
        sensed = senses(snapshot, seat)
        alarm = min(3, sensed.danger.alarm + sensed.hunting) if sensed.danger else 0
        return Notice(_warning(sensed, snapshot.ms) or _task(sensed), alarm)

    def standing(self, snapshot: Snapshot, seat: int) -> Notice:
        actor = snapshot.actors[seat]
        if actor.status is Status.HELD:
            return Notice(f"caught ◆{actor.score}", 2)
        return Notice(
            f"out ◆{actor.score}" if actor.status is Status.FINISHED else f"◆{actor.score}"
        )

    def verdict(self, snapshot: Snapshot, names: Sequence[str], own_seat: int | None) -> str:
        escaped = f"★ {len(snapshot.winners)} of {len(names)} got out with the treasure!"
        return escaped if snapshot.winners else "The minotaur wins."


def _warning(sensed: MinotaurSenses, ms: int) -> str:
    if sensed.safe:
        return "You're free. Get away!"
    if not (heard := sensed.danger):
        return ""
    if not heard.way:
        return "RUN! It is upon you!"
    if sensed.hunting and heard.reach <= Reach.NEAR:
        return f"RUN! It charges from the {heard.way}!"
    # Distant hooves take turns with the task, which they would hide for much of a round.
    if heard.reach <= Reach.NEAR or ms // FRESH_MS % 2:
        return _HOOVES[heard.reach].format(heard.way)
    return ""


def _task(sensed: MinotaurSenses) -> str:
    if sensed.cry:
        return f"A friend calls {sensed.cry.where}."
    if sensed.glint:
        return f"Treasure {sensed.glint.where}. {sensed.treasure_left} left."
    assert sensed.exit
    return f"The exit is open, {sensed.exit.where}."
