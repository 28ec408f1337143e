"""The Descent's line in the table of modes."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from mazehall.games.engine.snapshot import Snapshot
from mazehall.games.figure import Figure
from mazehall.games.modes.descent import looks, wording
from mazehall.games.modes.descent.rules import DescentRules
from mazehall.games.modes.descent.state import USES, WAIT, DescentState
from mazehall.games.modes.mode import Mode, Notice, OwnKey
from mazehall.maps.geometry import Direction


class Descent(Mode):
    name = "descent"
    rules = DescentRules
    state_type = DescentState
    in_lobbies = shows_runners = False
    brief = wording.BRIEF
    keys: ClassVar = {
        ".": OwnKey(WAIT, "wait"),
        **{str(slot): OwnKey(action, "use") for slot, action in enumerate(USES, 1)},
    }

    def figures(self, snapshot: Snapshot, names: Sequence[str]) -> Iterable[Figure]:
        _, monsters, loot, clues, _ = snapshot.state
        return looks.figures(monsters, loot, clues, snapshot.actors[0].floor)

    def advice(self, snapshot: Snapshot, seat: int, facing: Direction | None) -> Notice:
        hero, floor = snapshot.state.hero, snapshot.actors[0].floor
        return Notice(f"Floor {floor}. Health {hero.health}. Light {hero.light}.")

    def verdict(self, snapshot: Snapshot, names: Sequence[str], own_seat: int | None) -> str:
        won, floor = bool(snapshot.winners), snapshot.actors[0].floor
        return f"{wording.fate(snapshot.state.hero, floor, won=won)}."
