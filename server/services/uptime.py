"""Tells the store when the server is up, so that saved games' clocks can skip the rest."""

import asyncio
import time
from contextlib import suppress

from mazehall.server.runtime.errors import StoreError
from mazehall.server.store import Store, saved_games

BEAT_SECONDS = 3.0


async def start(store: Store, *, clustered: bool) -> None:
    # In a cluster, a short silence only means that the other nodes' next beat is yet to come.
    least = 5 * BEAT_SECONDS if clustered else 0
    if await store.read(saved_games.any_waiting):
        await store.write(saved_games.skip_downtime, time.time(), least)


async def keep_beating(store: Store) -> None:
    while True:
        await asyncio.sleep(BEAT_SECONDS)
        await beat(store)


async def beat(store: Store) -> None:
    with suppress(StoreError):
        if await store.read(saved_games.any_waiting):
            await store.write(saved_games.beat, time.time())
