"""Shares a few workers between addresses, which take turns however many jobs each has waiting."""

import asyncio
from collections import deque
from time import monotonic

from mazehall.server.runtime.errors import Refusal

# A job can't be interrupted, so turns alone would make others wait for each of a crowd's slow
# jobs. While other addresses are about, the crowd's address rests after each.
SLOW_SECONDS = 0.04
REST_FACTOR, MAX_REST_SECONDS = 5, 2.0
ABOUT_SECONDS = 2.0  # since an address last asked for a turn

BUSY = "The server is busy with other people's requests. Try again shortly."


class Turns:
    def __init__(self, workers: int, per_address: int, in_all: int, *, exclusive: bool) -> None:
        """If `exclusive`, an address has only one worker at a time."""
        self.jobs = 0  # running or waiting
        self._free = workers
        self._per_address, self._in_all = per_address, in_all
        self._waiting: dict[str, deque[asyncio.Future[None]]] = {}  # the next to be served first
        self._exclusive = exclusive
        self._working: set[str] = set()  # only if exclusive
        self._resting: set[str] = set()
        self._asked: dict[str, float] = {}  # by the last two addresses that did

    async def take(self, address: str) -> None:
        """Waits for a turn, which must then be given back."""
        ahead = len(self._waiting.get(address, ()))
        # A full queue still takes each address's first job; connections bound those.
        if ahead >= self._per_address or (ahead and self.jobs >= self._in_all):
            raise Refusal(BUSY)
        others = [entry for entry in self._asked.items() if entry[0] != address]
        self._asked = dict([*others[-1:], (address, monotonic())])
        turn = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(address, deque()).append(turn)
        self.jobs += 1
        self._grant()
        try:
            await asyncio.shield(turn)
        except asyncio.CancelledError:
            if turn.done():
                self.give_back(address, 0)
            else:
                self._withdraw(address, turn)
            raise

    def give_back(self, address: str, seconds: float) -> None:
        self.jobs -= 1
        self._free += 1
        self._working.discard(address)
        if address in self._waiting:
            self._waiting[address] = self._waiting.pop(address)  # to the back
            if seconds > SLOW_SECONDS and self._others_are_about(address, seconds):
                self._resting.add(address)
                rest = min(seconds * REST_FACTOR, MAX_REST_SECONDS)
                asyncio.get_running_loop().call_later(rest, self._wake, address)
        self._grant()

    def _others_are_about(self, address: str, seconds: float) -> bool:
        since = monotonic() - seconds - ABOUT_SECONDS
        return any(when > since for other, when in self._asked.items() if other != address)

    def _wake(self, address: str) -> None:
        self._resting.discard(address)
        self._grant()

    def _grant(self) -> None:
        while self._free:
            barred = self._resting | self._working
            address = next((one for one in self._waiting if one not in barred), None)
            if address is None:
                return
            queue = self._waiting.pop(address)
            queue.popleft().set_result(None)
            self._free -= 1
            if self._exclusive:
                self._working.add(address)
            if queue:
                self._waiting[address] = queue

    def _withdraw(self, address: str, turn: asyncio.Future[None]) -> None:
        self.jobs -= 1
        self._waiting[address].remove(turn)
        if not self._waiting[address]:
            del self._waiting[address]
