"""A sketch with its undo and redo. Every sketch in it is within the limits of a draft."""

from typing import NamedTuple

from mazehall.maps.geometry import Position
from mazehall.maps.sketch.model import Sketch
from mazehall.maps.sketch.writing import writable

MAX_UNDO = 250


class Revision(NamedTuple):
    sketch: Sketch
    cursor: Position


class History(NamedTuple):
    sketch: Sketch
    past: tuple[Revision, ...] = ()  # the latest last
    undone: tuple[Revision, ...] = ()

    def after(self, sketch: Sketch, cursor: Position) -> "History":
        """With an edit that began at the cursor. Raises MapError if it passes a limit."""
        if sketch == self.sketch or (sketch := writable(sketch)) == self.sketch:
            return self
        return History(sketch, (*self.past[1 - MAX_UNDO :], Revision(self.sketch, cursor)))

    def undo(self, cursor: Position) -> tuple["History", Position]:
        *past, (sketch, back) = self.past
        return History(sketch, tuple(past), (*self.undone, Revision(self.sketch, cursor))), back

    def redo(self, cursor: Position) -> tuple["History", Position]:
        *undone, (sketch, onward) = self.undone
        return History(sketch, (*self.past, Revision(self.sketch, cursor)), tuple(undone)), onward
