"""What the editor asks of the place where a draft lives: a file, or the database.

A draft's text is what `maps.sketch.writing.write` gives, and `maps.sketch.reading.read` takes.
Any method may raise one of `errors.EXPECTED`, which the editor shows, keeping the work.
"""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple, Protocol

from mazehall.games.walk import Walk
from mazehall.maps.model import Map


class DraftText(NamedTuple):
    text: str  # empty if nothing has been saved yet
    revision: int


class DraftConflict(Exception):
    """The draft has changed since the revision that a save began from. Nothing was written."""

    def __init__(self, theirs: DraftText) -> None:
        super().__init__()
        self.theirs = theirs  # with an empty text, if it was deleted


class DraftPlace(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def publish(self) -> Callable[[], Awaitable[str]] | None:
        """Publishes what was last saved, and gives the lines to show. None where it can't."""

    async def load(self) -> DraftText: ...

    async def save(self, text: str, revision: int) -> int:
        """Replaces that revision, or raises DraftConflict. Gives the new revision."""

    async def save_aside(self, text: str) -> str:
        """Keeps the losing side of a conflict under a new name, and gives that name."""

    async def finished(self, text: str, walk: Walk) -> None:
        """Is told of a test run of exactly this text, from its start to a goal, after its save."""

    async def originals(self) -> Sequence[str]:
        """Names of maps to offer for copying. The player may type another."""

    async def original(self, name: str) -> Map:
        """A map to copy. The copy credits its `author`."""
