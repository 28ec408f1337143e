"""Keeps an editor's sketch saved: one write at a time, and never over what it hasn't seen."""

import asyncio
from contextlib import suppress

from mazehall.maps.sketch.model import Sketch
from mazehall.maps.sketch.writing import write
from mazehall.server.runtime.errors import EXPECTED, explain
from mazehall.server.services.building.editing import DraftConflict, DraftPlace, DraftText


class Autosave:
    def __init__(self, place: DraftPlace, stored: DraftText, sketch: Sketch) -> None:
        """`sketch` is what the stored text reads as. Until it changes, nothing is written."""
        self.place = place
        self.stored = stored
        self.saved: Sketch | None = sketch
        self.conflict: DraftText | None = None  # what is there instead of what was stored
        self.trouble = ""  # why the last save failed
        self._writing = asyncio.Lock()

    async def save(self, sketch: Sketch) -> bool:
        """Whether it is now saved. If not, `conflict` or `trouble` says why."""
        async with self._writing:
            self.trouble = "" if sketch == self.saved else self.trouble
            if self.conflict or sketch == self.saved:
                return not self.conflict
            text = write(sketch)
            try:
                revision = await self.place.save(text, self.stored.revision)
            except DraftConflict as conflict:
                if conflict.theirs.text != text:
                    self.conflict, self.trouble = conflict.theirs, ""
                    return False
                revision = conflict.theirs.revision
            except EXPECTED as error:
                self.trouble = explain(error)
                return False
            self.stored, self.saved, self.trouble = DraftText(text, revision), sketch, ""
            return True

    async def save_last(self, sketch: Sketch) -> None:
        """With nobody left to ask, what can't be saved in its place is saved beside it."""
        if not await self.save(sketch):
            with suppress(*EXPECTED):
                await self.place.save_aside(write(sketch))

    def resolve(self, theirs: Sketch | None = None) -> None:
        """Ends a conflict. With their sketch, that is what is saved. With none, it gives way."""
        assert self.conflict
        self.stored, self.saved, self.conflict = self.conflict, theirs, None
