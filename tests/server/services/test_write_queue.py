import asyncio

import pytest

from mazehall.server.runtime.errors import Refusal
from mazehall.server.runtime.tasks import Tasks
from mazehall.server.services import write_queue
from mazehall.server.services.write_queue import OVERHEAD, WriteQueue
from tests.visitors import written


def noting(order, label):
    return lambda _: order.append(label)


async def test_addresses_take_turns_and_each_keeps_its_order(hall):
    order = []
    for label in ("a1", "a2", "a3", "b1", "b2"):
        hall.writes.add(label[0], noting(order, label))
    await written(hall)
    assert order == ["a1", "b1", "a2", "b2", "a3"]


async def test_a_later_write_with_the_same_key_replaces_one_that_waits(hall):
    order = []
    first, _ = [hall.writes.add(label, noting(order, label), key="slot") for label in "ab"]
    await written(hall)
    assert order == ["b"] and first.cancelled()


async def test_it_is_bounded_for_each_address_and_in_all_but_for_ranked_attempts(hall, monkeypatch):
    monkeypatch.setattr(write_queue, "MAX_BYTES_PER_ADDRESS", 2 * OVERHEAD)
    monkeypatch.setattr(write_queue, "MAX_BYTES", 3 * OVERHEAD)
    writes = WriteQueue(hall.store, Tasks())
    asked = [writes.add(address, bool) for address in "aaabc"] + [
        writes.add("a", bool, ranked=True)
    ]
    results = await asyncio.gather(*asked, return_exceptions=True)
    assert [result is True for result in results] == [1, 1, 0, 1, 0, 1]
    with pytest.raises(Refusal, match="Too much is waiting"):
        await asked[2]
    assert await writes.add("c", bool)
