import asyncio
import os
import signal
import time

import pytest

from mazehall.server.errors import Refusal
from mazehall.server.hall import workers
from tests.visitors import until


@pytest.fixture
async def lane():
    lane = workers.Lane("test", processes=1, backlog=2, niceness=1)
    yield lane
    lane.close()
    await until(lambda: not lane._workers)


async def test_results_and_errors_come_back(lane):
    assert await lane.run(bytes, 3 << 20) == bytes(3 << 20)
    with pytest.raises(ValueError, match="invalid literal"):
        await lane.run(int, "x")
    assert await lane.run(os.nice, 0) == min(19, os.nice(0) + 1)


async def test_a_killed_worker_is_replaced_even_in_the_middle_of_an_answer(lane, monkeypatch):
    first, read = await lane.run(os.getpid), workers.Worker._read

    def killing(worker, size):
        if size > 1000 and worker.process.pid == first:
            os.kill(first, signal.SIGKILL)
        return read(worker, size)

    monkeypatch.setattr(workers.Worker, "_read", killing)
    assert len(await lane.run(bytes, 8 << 20)) == 8 << 20
    second = await lane.run(os.getpid)
    os.kill(second, signal.SIGKILL)
    assert await lane.run(os.getpid) not in (first, second)


async def test_a_job_that_kills_or_hangs_its_worker_is_refused(lane, monkeypatch):
    with pytest.raises(Refusal, match="stopped"):
        await lane.run(os._exit, 1)
    with monkeypatch.context() as patch, pytest.raises(Refusal, match="stopped"):
        patch.setattr(workers, "LONGEST_JOB", 0.05)
        await lane.run(time.sleep, 60)
    assert await lane.run(abs, -1) == 1


async def test_the_queue_is_bounded_and_a_job_that_leaves_it_never_runs(lane, tmp_path):
    jobs = [asyncio.create_task(lane.run(os.mkdir, tmp_path / name)) for name in "abc"]
    await asyncio.sleep(0)
    with pytest.raises(Refusal, match="busy"):
        await lane.run(int)
    jobs[0].cancel()
    jobs[1].cancel()
    await jobs[2]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "c"]
    assert (lane.jobs, len(lane._workers)) == (0, 1)


async def test_a_closed_lane_ends_its_job_and_starts_nothing(lane):
    job = asyncio.create_task(lane.run(time.sleep, 60))
    await until(lambda: lane._workers)
    lane.close()
    for refused in (job, lane.run(int)):
        with pytest.raises(Refusal):
            await refused
    assert not lane._workers
