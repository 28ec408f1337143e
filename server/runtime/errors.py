"""The failures that are part of normal life, and what a user is told of them."""

from mazehall.maps.model import MapError
from mazehall.server.runtime.text import clean

USAGE = 2  # the exit status for a command that was put wrongly


class Refusal(Exception):
    """A request that we won't or can't meet, in words for whoever made it."""

    def __init__(self, message: str, status: int = 1) -> None:
        super().__init__(message)
        self.status = status


class StoreError(Exception):
    """The database is unavailable, full, busy or damaged. The message holds no password."""


class BusDown(Exception):
    """The other nodes can't be reached. The message is one line and holds no password."""


EXPECTED = (Refusal, MapError, StoreError, BusDown)
BUS_DOWN = "Lobbies are closed for now: the servers can't reach each other. Solo play goes on."
STORE_DOWN = "The server can't use its database just now, so nothing was changed. Try again soon."
BUG = "Something went wrong on the server. Sorry!"


def explain(error: Exception) -> str:
    """What to tell the user. Messages may quote what was typed, so they are cleaned here."""
    if isinstance(error, BusDown):
        return BUS_DOWN
    if isinstance(error, StoreError):
        return STORE_DOWN
    return "\n".join(map(clean, str(error).split("\n")))
