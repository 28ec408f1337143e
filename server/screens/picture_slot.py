"""A screen's place for a picture. One is on order at a time; those in between are skipped."""

import asyncio

from mazehall.games.picture import Picture
from mazehall.server.runtime.errors import Refusal
from mazehall.server.screens.screen import Screen
from mazehall.server.services.picture_cache import PictureCache, RenderJob

BUSY_WAIT = 0.5  # seconds before asking again, when the cache's queue is full


class PictureSlot:
    def __init__(self, screen: Screen, cache: PictureCache) -> None:
        self._screen = screen
        self._cache = cache
        self._job: RenderJob | None = None
        self._picture: Picture | None = None
        self._waiting = False

    def show(self, job: RenderJob) -> Picture | None:
        """This picture if it is ready, or else the latest that was."""
        if job != self._job and not self._waiting:
            if picture := self._cache.ready(job):
                self._job, self._picture = job, picture
            else:
                self._waiting = True
                self._screen.session.spawn(self._order(job))
        return self._picture

    async def _order(self, job: RenderJob) -> None:
        try:
            self._picture = await self._cache.picture(self._screen.session.player.address, job)
            self._job = job
        except Refusal:
            await asyncio.sleep(BUSY_WAIT)
        self._waiting = False
        self._screen.session.refresh(gap=0)
