"""A screen's place for a picture. One is on order at a time; those in between are skipped."""

import asyncio

from mazehall.games.frame import Picture
from mazehall.server.errors import Refusal
from mazehall.server.hall.studio import Commission, Studio
from mazehall.server.screens.screen import Screen

BUSY_WAIT = 0.5  # seconds before asking again, when the studio's queue is full


class Easel:
    def __init__(self, screen: Screen, studio: Studio) -> None:
        self._screen = screen
        self._studio = studio
        self._commission: Commission | None = None
        self._picture: Picture | None = None
        self._waiting = False

    def show(self, commission: Commission) -> Picture | None:
        """This picture if it is ready, or else the latest that was."""
        if commission != self._commission and not self._waiting:
            if picture := self._studio.ready(commission):
                self._commission, self._picture = commission, picture
            else:
                self._waiting = True
                self._screen.session.hall.tasks.spawn(self._order(commission))
        return self._picture

    async def _order(self, commission: Commission) -> None:
        try:
            self._picture = await self._studio.picture(
                self._screen.session.player.address, commission
            )
            self._commission = commission
        except Refusal:
            await asyncio.sleep(BUSY_WAIT)
        self._waiting = False
        self._screen.session.refresh(gap=0)
