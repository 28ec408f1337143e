"""Solo games that wait for a dropped player, as notes on the bus."""

import time

from mazehall.server.bus import Bus, Message
from mazehall.server.hall.roster import Player

SECONDS = 15 * 60


async def hold(bus: Bus, player: Player, code: str, note: Message) -> None:
    """Keep a game under its player's key or, for a guest, under its code."""
    await bus.put(
        _key(player.fingerprint or code), note | {"until": time.time() + SECONDS}, SECONDS
    )


async def take(bus: Bus, claim: str) -> Message | None:
    return await bus.take(_key(claim))


async def peek(bus: Bus, claim: str) -> Message | None:
    if (note := await take(bus, claim)) and (left := note["until"] - time.time()) > 0:
        await bus.put(_key(claim), note, left)
        return note
    return None


def _key(claim: str) -> str:
    return f"held:{claim}"
