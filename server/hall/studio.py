"""Pictures, drawn by workers and shared by everyone who asks for the same one."""

import asyncio
from collections.abc import Callable, Hashable

from cachetools import LRUCache

from mazehall.games.frame import Picture
from mazehall.server.hall.workers import Lane
from mazehall.server.tasks import Tasks

Commission = tuple[Callable[..., Picture], tuple[Hashable, ...]]  # a function and its arguments


class Studio:
    def __init__(self, lane: Lane, tasks: Tasks, cache_bytes: int) -> None:
        self._lane = lane
        self._tasks = tasks
        # By address too, so that nobody waits in another address's queue.
        self._drawing: dict[tuple[str, Commission], asyncio.Task[Picture]] = {}
        self._drawn: LRUCache[Commission, Picture] = LRUCache(
            cache_bytes, lambda picture: picture.pixels.nbytes + 2048
        )

    def ready(self, commission: Commission) -> Picture | None:
        return self._drawn.get(commission)

    async def picture(self, address: str, commission: Commission) -> Picture:
        if picture := self.ready(commission):
            return picture
        if (address, commission) not in self._drawing:
            self._drawing[address, commission] = self._tasks.spawn(self._draw(address, commission))
        return await asyncio.shield(self._drawing[address, commission])

    async def _draw(self, address: str, commission: Commission) -> Picture:
        draw, arguments = commission
        try:
            picture = await self._lane.run(
                address, draw, *arguments, instead=lambda: self.ready(commission)
            )
            self._drawn[commission] = picture
            return picture
        finally:
            del self._drawing[address, commission]
