"""One open draft: its workbench, kept saved and reviewed in the background."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TypeVar, TypeVarTuple

from mazehall.games.building.workbench import Workbench
from mazehall.games.walk import Walk
from mazehall.maps.sketch.model import Sketch
from mazehall.maps.sketch.reading import read
from mazehall.maps.sketch.review import Problem, Review, review
from mazehall.maps.sketch.writing import write
from mazehall.server.runtime.errors import EXPECTED, Refusal, explain
from mazehall.server.runtime.workers import Lane
from mazehall.server.services.building.autosave import Autosave

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

REVIEW_REST = 0.08  # seconds between two reviews, in which more edits may come


class Desk:
    def __init__(self, autosave: Autosave, sketch: Sketch, lane: Lane, address: str) -> None:
        self.bench = Workbench(sketch)
        self.autosave = autosave
        self.place = autosave.place
        self.review: Review | None = None  # it may be of an earlier sketch
        self.closed = False
        self._lane = lane
        self._address = address
        self._reviewed: Sketch | None = None
        self._reviewing = False

    @property
    def unsaved(self) -> bool:
        return self.bench.sketch != self.autosave.saved

    @property
    def needs_review(self) -> bool:
        return not self._reviewing and self._reviewed is not self.bench.sketch

    async def work(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        return await self._lane.run(self._address, job, *arguments)

    async def keep_reviewed(self, shown: Callable[[], object]) -> None:
        """Reviews the newest sketch, until that is the one that was reviewed."""
        if not self.needs_review:
            return
        self._reviewing = True
        try:
            while not self.closed and (sketch := self.bench.sketch) is not self._reviewed:
                try:
                    found = await self._lane.run(
                        self._address, review, sketch, instead=partial(self._outdated, sketch)
                    )
                except EXPECTED as error:
                    found = Review(sketch.extent, (Problem(f"Not checked. {explain(error)}"),))
                self.review, self._reviewed = found, sketch
                shown()
                await asyncio.sleep(REVIEW_REST)
        finally:
            self._reviewing = False

    async def save(self) -> bool:
        return await self.autosave.save(self.bench.sketch)

    async def insist_on_saving(self) -> None:
        if not await self.save():
            raise Refusal(f"Not saved. {self.autosave.trouble or 'It has changed elsewhere.'}")

    async def finished(self, walk: Walk) -> None:
        await self.insist_on_saving()
        await self.place.finished(self.autosave.stored.text, walk)

    async def keep_mine(self, *, copy: bool) -> str:
        """Ends a conflict. Gives the name of any copy of the other version."""
        assert self.autosave.conflict
        theirs = self.autosave.conflict.text
        name = await self.place.save_aside(theirs) if copy and theirs else ""
        self.autosave.resolve()
        await self.save()
        return name

    async def take_theirs(self, *, copy: bool) -> str:
        assert self.autosave.conflict
        theirs = await self.work(read, self.autosave.conflict.text.encode(errors="surrogateescape"))
        name = await self.copy() if copy else ""
        self.bench.change(theirs)
        self.autosave.resolve(self.bench.sketch)
        return name

    async def copy(self) -> str:
        return await self.place.save_aside(write(self.bench.sketch))

    def _outdated(self, sketch: Sketch) -> Review | None:
        """A job that waited while the sketch changed is skipped, and the last review stands."""
        return self.review if self.closed or sketch is not self.bench.sketch else None
