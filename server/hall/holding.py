"""Solo games that wait for a dropped player, as notes on the bus."""

from mazehall.server.bus import Bus, Message
from mazehall.server.hall.roster import Player

SECONDS = 15 * 60


async def hold(bus: Bus, player: Player, code: str, note: Message) -> None:
    """Keep a game under its player's key or, for a guest, under its code.

    A key has one place, and a ranked daily attempt, which can't be had again, keeps it.
    """
    claim = player.fingerprint or code
    if note["day"] or not ((held := await peek(bus, claim)) and held["day"]):
        await bus.put(_key(claim), note, SECONDS)


async def take(bus: Bus, claim: str) -> Message | None:
    return await bus.take(_key(claim))


async def peek(bus: Bus, claim: str) -> Message | None:
    return await bus.peek(_key(claim))


def _key(claim: str) -> str:
    return f"held:{claim}"
