import asyncio
import os
import signal
import time

import pytest

from mazehall.server.runtime import worker, workers
from mazehall.server.runtime.errors import Refusal
from mazehall.server.runtime.turns import Turns
from tests.visitors import until


@pytest.fixture
async def lane():
    lane = workers.Lane("test", processes=1, per_address=2, in_all=9, niceness=1)
    yield lane
    lane.close()
    await until(lambda: not lane._workers)


async def test_results_and_errors_come_back(lane):
    assert await lane.run("here", bytes, 3 << 20) == bytes(3 << 20)
    with pytest.raises(ValueError, match="invalid literal"):
        await lane.run("here", int, "x")
    assert await lane.run("here", os.nice, 0) == min(19, os.nice(0) + 1)


async def test_a_killed_worker_is_replaced_even_in_the_middle_of_an_answer(lane, monkeypatch):
    first, read = await lane.run("here", os.getpid), workers.Worker._read

    def killing(worker, size):
        if size > 1000 and worker.process.pid == first:
            os.kill(first, signal.SIGKILL)
        return read(worker, size)

    monkeypatch.setattr(workers.Worker, "_read", killing)
    assert len(await lane.run("here", bytes, 8 << 20)) == 8 << 20
    second = await lane.run("here", os.getpid)
    os.kill(second, signal.SIGKILL)
    assert await lane.run("here", os.getpid) not in (first, second)


async def test_a_job_that_kills_or_hangs_its_worker_is_refused(lane, monkeypatch):
    with pytest.raises(Refusal, match="stopped"):
        await lane.run("here", os._exit, 1)
    with monkeypatch.context() as patch, pytest.raises(Refusal, match="stopped"):
        patch.setattr(workers, "MAX_JOB_SECONDS", 0.05)
        await lane.run("here", time.sleep, 60)
    assert await lane.run("here", abs, -1) == 1


async def test_the_queue_is_bounded_and_a_job_that_leaves_it_never_runs(lane, tmp_path):
    jobs = [asyncio.create_task(lane.run("here", os.mkdir, tmp_path / name)) for name in "abc"]
    await asyncio.sleep(0)
    with pytest.raises(Refusal, match="busy"):
        await lane.run("here", int)
    jobs[0].cancel()
    jobs[1].cancel()
    await jobs[2]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "c"]
    assert (lane.jobs, len(lane._workers)) == (0, 1)


async def test_a_closed_lane_ends_its_job_and_starts_nothing(lane):
    job = asyncio.create_task(lane.run("here", time.sleep, 60))
    await until(lambda: lane._workers)
    lane.close()
    for refused in (job, lane.run("here", int)):
        with pytest.raises(Refusal):
            await refused
    assert not lane._workers


class Crowd:
    """Jobs that note the order in which they get their turns."""

    def __init__(self, workers=1, in_all=99, exclusive=False):
        self.turns, self.served = Turns(workers, 9, in_all, exclusive=exclusive), []
        self._tasks = []

    async def arrive(self, addresses):
        self._tasks += [asyncio.create_task(self._job(address)) for address in addresses]
        await until(lambda: self.turns.jobs >= len(addresses))

    async def finish(self, address, seconds=0):
        count = len(self.served)
        self.turns.give_back(address, seconds)
        await until(lambda: len(self.served) > count)

    async def _job(self, address):
        await self.turns.take(address)
        self.served.append(address)


async def test_another_address_is_next_however_many_jobs_one_has_waiting():
    crowd = Crowd(in_all=5)
    await crowd.arrive("aaaaa")
    with pytest.raises(Refusal, match="busy"):
        await crowd.turns.take("a")
    await crowd.arrive("b")
    await until(lambda: crowd.turns.jobs == 6 and crowd.served)
    for address in "aba":
        await crowd.finish(address)
    assert crowd.served == list("abaa")


async def test_a_crowd_with_slow_jobs_rests_only_while_others_are_about():
    crowd = Crowd()
    await crowd.arrive("aaaa")
    await until(lambda: crowd.served)
    await crowd.finish("a", seconds=60)
    await crowd.arrive("b")
    await until(lambda: crowd.turns.jobs == 4)
    await crowd.finish("a", seconds=60)
    crowd.turns.give_back("b", 0)
    await crowd.turns.take("b")
    assert crowd.served == list("aab")


async def test_an_exclusive_lane_keeps_a_worker_from_each_address():
    crowd = Crowd(workers=2, exclusive=True)
    await crowd.arrive("aab")
    await until(lambda: len(crowd.served) == 2)
    assert crowd.served == list("ab")


@pytest.mark.skipif(not worker.SIZES.exists(), reason="only Linux enforces the limit")
async def test_a_job_past_its_lanes_memory_is_refused_and_the_next_one_runs(lane):
    lane._memory = 16 << 20
    with pytest.raises(Refusal, match="more memory"):
        await lane.run("here", bytes, 128 << 20)
    assert await lane.run("here", bytes, 1 << 20) == bytes(1 << 20)
