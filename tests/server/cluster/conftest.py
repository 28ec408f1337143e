import pytest

from mazehall.server.cluster.local_bus import LocalBus
from mazehall.server.cluster.redis_bus import RedisBus
from tests.engines import Redis


@pytest.fixture
def redis():
    with Redis() as engine:
        yield engine


@pytest.fixture
async def start():
    """Starts buses, and closes them after the test."""
    buses = []

    async def start(bus):
        buses.append(bus)
        await bus.start()
        return bus

    yield start
    for bus in buses:
        await bus.close()


@pytest.fixture(params=["local", "redis"])
def unstarted(request):
    if request.param == "local":
        return LocalBus()
    return RedisBus(request.getfixturevalue("redis").url)


@pytest.fixture
async def bus(unstarted, start):
    return await start(unstarted)
