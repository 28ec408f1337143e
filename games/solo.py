"""A solo run: one player, one map, one view, and a record that replays to the same state.

Keys act at once, but the clock charges each move at least its time at top speed, so a pasted
solution is no faster than the best typing. A move that a wall stops changes nothing.
"""

import hashlib
import json
import zlib
from array import array
from collections.abc import Iterable
from itertools import accumulate, pairwise

from mazehall.games.moves import STEP_MS, TURN_MS, TURNS, Action, View, advance, start_of
from mazehall.games.survey import Survey
from mazehall.maps.geometry import Cell
from mazehall.maps.model import Map

# A longer run goes on unrecorded.
MAX_MOVES = 60_000
MAX_MS = 6 * 86_400_000


class Run:
    def __init__(self, map: Map, view: View) -> None:
        self.map = map
        self.view = view
        self.pose = start_of(map)
        self.steps = 0
        self.ms = 0
        self.finished = False
        self.recorded = True
        self.moves = array("I")  # each is its time in ms, times 8, plus its action
        self.survey = Survey(map, view, lit=view is View.ABOVE)
        self.survey.visit(self.pose)
        self._roaming = view is View.ABOVE and bool(map.rows) and map.par is None

    def act(self, action: Action, ms: int) -> bool:
        """Make a move at a time since the run began, and say whether anything came of it."""
        pose = advance(self.map, self.pose, action, self._roaming)
        turned = action in TURNS
        if self.finished or not (turned or pose.cell != self.pose.cell):
            return False
        self.pose = pose
        if ms < self.ms:
            ms = self.ms
        self.ms = ms + (TURN_MS if turned else STEP_MS)
        if len(self.moves) < MAX_MOVES and ms < MAX_MS:
            self.moves.append(ms << 3 | action)
        else:
            self.recorded = False
        if not turned:
            self.steps += 1
            self.finished = self.map.is_goal(pose.cell)
        self.survey.visit(pose)
        return True

    def trodden(self) -> set[Cell]:
        pose, cells = start_of(self.map), {self.map.start}
        for move in self.moves:
            pose = advance(self.map, pose, Action(move & 7), roaming=self._roaming)
            cells.add(pose.cell)
        return cells

    def recording(self) -> bytes:
        """A stored format: zlib around a JSON list of the differences between moves."""
        differences = [after - before for before, after in pairwise([0, *self.moves])]
        return zlib.compress(json.dumps(differences, separators=(",", ":")).encode())

    def checksum(self) -> str:
        state = [self.map.digest, self.view, self.pose, self.steps, self.ms, self.finished]
        return hashlib.sha256(json.dumps(state).encode()).hexdigest()[:16]


class Rerun:
    """A recorded run, played again up to any moment."""

    def __init__(self, map: Map, view: View, recording: bytes) -> None:
        self.run = Run(map, view)
        differences: Iterable[int] = json.loads(zlib.decompress(recording))
        self._moves = array("I", accumulate(differences))
        self._next = 0

    @property
    def next_ms(self) -> int | None:
        """When the next move falls, if any is left."""
        return self._moves[self._next] >> 3 if self._next < len(self._moves) else None

    def until(self, ms: float) -> None:
        while (due := self.next_ms) is not None and due <= ms:
            self.run.act(Action(self._moves[self._next] & 7), due)
            self._next += 1


def replayed(map: Map, view: View, recording: bytes) -> Run:
    rerun = Rerun(map, view, recording)
    rerun.until(float("inf"))
    return rerun.run
