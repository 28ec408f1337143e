"""The one seam between the game and SSH, telnet, a browser or the local console."""

from abc import ABC, abstractmethod
from typing import NamedTuple, Protocol

from mazehall.games.frame import Size
from mazehall.server.terminal.gauge import Gauge
from mazehall.server.terminal.offer import Offer
from mazehall.server.terminal.profile import PLAIN_TEXT

USUAL_SIZE = Size(80, 24)
MAX_WINDOW = Size(320, 120)


class Client(NamedTuple):
    """Who is connecting, as far as the transport can vouch."""

    via: str
    address: str = ""
    reached: str = "localhost"  # our own address, as they used it
    user: str = ""
    fingerprint: str | None = None  # of a key that they proved
    admin: bool = False
    page: str = ""  # the address of the page, for a browser

    @property
    def local(self) -> bool:
        """Whether this is the program's own console, with no server behind it."""
        return self.via == "local"

    @property
    def in_browser(self) -> bool:
        return self.via == "web"


class Listener(Protocol):
    """Whatever takes a terminal's input: a pipe or a session."""

    def received(self, data: bytes) -> None: ...

    def input_ended(self) -> None: ...

    def resized(self) -> None:
        """The terminal's size has changed, or its profile has."""

    def drained(self) -> None:
        """The terminal is no longer congested, or its link has caught up some more."""

    def lost(self) -> None:
        """The connection is gone."""


class Terminal(ABC):
    listener: Listener
    size = USUAL_SIZE
    profile = PLAIN_TEXT  # our guess, before the player's settings
    interactive = True  # false for a pipe
    congested = False  # while true, write nothing that can wait
    gauge: Gauge | None = None  # of its link, if the client can be asked what has arrived
    takes_offers = False
    brackets_pastes = False  # whether it always does, so that quick keys are only keys

    @abstractmethod
    def write(self, data: bytes) -> None: ...

    def write_error(self, data: bytes) -> None:
        self.write(data)

    @abstractmethod
    def hold_input(self, held: bool) -> None: ...

    def edit_lines(self, wanted: bool) -> bool:
        """Ask the client to edit and echo lines itself, or to stop. Says whether it will."""
        return False

    def offer(self, offer: Offer) -> None:  # noqa: B027 - only if it takes offers
        """Take what the screen that was just drawn offers."""

    @abstractmethod
    def close(self, status: int) -> None:
        """End the connection, soon even if the client has stopped reading."""

    def measure(self, columns: int, rows: int) -> None:
        """Take the client's word for its size, within reason. Zero means that it doesn't know."""
        self.size = Size(
            min(columns or USUAL_SIZE.columns, MAX_WINDOW.columns),
            min(rows or USUAL_SIZE.rows, MAX_WINDOW.rows),
        )
