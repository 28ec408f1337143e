"""A node's chores: measuring itself, and freeing what departed clients leave behind."""

import asyncio
import ctypes
import gc
from functools import partial

from mazehall.server.runtime import metrics
from mazehall.server.transport.admission import Admission
from mazehall.server.wiring import Hall

SWEEP = 2.0  # seconds

# glibc keeps the memory that we free until it is asked to give it back.
_trim = getattr(ctypes.CDLL(None), "malloc_trim", lambda _: None)


async def sweep(admission: Admission) -> None:
    """A connection's objects refer to each other, and a quiet server never collects old cycles.

    A collection takes time for everyone who is still here, so it waits until it is worth that.
    """
    while True:
        await asyncio.sleep(SWEEP)
        if admission.departures > admission.inside / 2:
            admission.departures = 0
            gc.collect()
            await asyncio.to_thread(_trim, 0)


async def measure(hall: Hall) -> None:
    metrics.PLAYERS.set_function(lambda: len(hall.sessions))
    metrics.LOBBIES.set_function(lambda: len(hall.lobbies.owned))
    metrics.BUS_UP.set_function(lambda: hall.bus.up)
    metrics.TASKS.set_function(lambda: len(asyncio.all_tasks()))
    for lane in hall.workers.lanes:
        metrics.JOBS.labels(lane.name).set_function(partial(getattr, lane, "jobs"))
    loop = asyncio.get_running_loop()
    while True:
        due = loop.time() + 1
        await asyncio.sleep(1)
        metrics.LAG.observe(max(0, loop.time() - due))
