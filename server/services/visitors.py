"""Remembering who has been here. A crowd's arrivals share one write, and never delay a result."""

import asyncio
import time
from contextlib import suppress

from mazehall.server.runtime.errors import StoreError
from mazehall.server.runtime.tasks import Tasks
from mazehall.server.services.player import Player
from mazehall.server.store import Store, visitors
from mazehall.server.store.visitors import Visit

PAUSE = 0.2  # seconds between writes
MAX_WAITING = 500  # visits; later ones are noted when they end


class RecentVisitors:
    def __init__(self, store: Store, chores: Tasks) -> None:
        self._store = store
        self._chores = chores
        self._waiting: dict[tuple[str, str], Visit] = {}
        self._writer: asyncio.Task[None] | None = None

    def note(self, player: Player) -> None:
        """For when a player takes a name, and when they leave."""
        if player.client.local or player.admin or len(self._waiting) >= MAX_WAITING:
            return
        key = player.client.fingerprint or player.key
        visit = Visit(player.name, player.guest, key, player.address, time.time())
        self._waiting[visit.name.casefold(), visit.address] = visit
        if not self._writer or self._writer.done():
            self._writer = self._chores.spawn(self._keep_writing())

    async def flush(self) -> None:
        if visits := dict(self._waiting):
            await self._store.write(visitors.note, visits.values())
            self._waiting = {k: one for k, one in self._waiting.items() if one != visits.get(k)}

    async def _keep_writing(self) -> None:
        while self._waiting:
            with suppress(StoreError):
                await self.flush()
            await asyncio.sleep(PAUSE)
