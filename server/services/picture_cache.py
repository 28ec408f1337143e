"""Pictures, drawn by workers and shared by everyone who asks for the same one."""

import asyncio
from collections.abc import Callable, Hashable

from cachetools import LRUCache

from mazehall.games.picture import Picture
from mazehall.server.runtime.tasks import Tasks
from mazehall.server.runtime.workers import Lane

RenderJob = tuple[Callable[..., Picture], tuple[Hashable, ...]]  # a function and its arguments


class PictureCache:
    def __init__(self, lane: Lane, tasks: Tasks, cache_bytes: int) -> None:
        self._lane = lane
        self._tasks = tasks
        # By address too, so that nobody waits in another address's queue.
        self._drawing: dict[tuple[str, RenderJob], asyncio.Task[Picture]] = {}
        self._drawn: LRUCache[RenderJob, Picture] = LRUCache(
            cache_bytes, lambda picture: picture.pixels.nbytes + 2048
        )

    def ready(self, job: RenderJob) -> Picture | None:
        return self._drawn.get(job)

    async def picture(self, address: str, job: RenderJob) -> Picture:
        if picture := self.ready(job):
            return picture
        if (address, job) not in self._drawing:
            self._drawing[address, job] = self._tasks.spawn(self._draw(address, job))
        return await asyncio.shield(self._drawing[address, job])

    async def _draw(self, address: str, job: RenderJob) -> Picture:
        draw, arguments = job
        try:
            picture = await self._lane.run(
                address, draw, *arguments, instead=lambda: self.ready(job)
            )
            self._drawn[job] = picture
            return picture
        finally:
            del self._drawing[address, job]
