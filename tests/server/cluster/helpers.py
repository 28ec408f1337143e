import asyncio
import inspect


async def until(condition):
    async with asyncio.timeout(20):
        while True:
            result = condition()
            if await result if inspect.isawaitable(result) else result:
                return
            await asyncio.sleep(0.005)


async def inbox(bus, topic):
    """A list that fills with a topic's messages."""
    messages = []
    await bus.subscribe(topic, messages.append)
    return messages


async def drain(bus):
    """Returns when all that this bus has published has come back to it."""
    arrived = asyncio.Event()
    unsubscribe = await bus.subscribe("drain", lambda _: arrived.set())
    await until(lambda: bus.publish("drain", {}) or arrived.is_set())
    unsubscribe()


def losses(bus):
    lost = []
    bus.on_lost(lambda *lease: lost.append(lease))
    return lost
