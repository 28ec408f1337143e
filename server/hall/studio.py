"""Pictures, drawn by workers and shared by everyone who asks for the same one."""

import asyncio
from collections.abc import Callable, Hashable

from cachetools import LRUCache

from mazehall.games.frame import Picture
from mazehall.server.hall.workers import Lane
from mazehall.server.tasks import Tasks

MOST_BYTES = 48 << 20

Commission = tuple[Callable[..., Picture], tuple[Hashable, ...]]  # a function and its arguments


class Studio:
    def __init__(self, lane: Lane, tasks: Tasks) -> None:
        self._lane = lane
        self._tasks = tasks
        self._drawing: dict[Commission, asyncio.Task[Picture]] = {}
        self._drawn: LRUCache[Commission, Picture] = LRUCache(
            MOST_BYTES, lambda picture: picture.pixels.nbytes + 2048
        )

    def ready(self, commission: Commission) -> Picture | None:
        return self._drawn.get(commission)

    async def picture(self, commission: Commission) -> Picture:
        if picture := self.ready(commission):
            return picture
        if commission not in self._drawing:
            self._drawing[commission] = self._tasks.spawn(self._draw(commission))
        return await asyncio.shield(self._drawing[commission])

    async def _draw(self, commission: Commission) -> Picture:
        draw, arguments = commission
        try:
            picture = self._drawn[commission] = await self._lane.run(draw, *arguments)
            return picture
        finally:
            del self._drawing[commission]
