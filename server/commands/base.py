"""What a command is given, and what it may give back."""

import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, Protocol

import click

from mazehall.server.commands.services import Services
from mazehall.server.runtime.errors import USAGE, Refusal
from mazehall.server.runtime.workers import Arguments, T
from mazehall.server.screens.listing import Listing
from mazehall.server.screens.screen import Screen
from mazehall.server.services.player import Player
from mazehall.server.terminal.pipe import Pipe
from mazehall.server.terminal.terminal import Terminal


class Download(NamedTuple):
    """Bytes for standard output, as they are."""

    data: bytes


class PipedGame(NamedTuple):
    """A dialogue over a plain pipe."""

    play: Callable[[Pipe], Awaitable[None]]


Outcome = str | Listing | Screen | Download | PipedGame


class CallerSession(Protocol):
    """What a command may ask of the session that it was typed in."""

    @property
    def game(self) -> Screen | None: ...

    def uncover(self, screen: Screen) -> None: ...

    def prefer(self, name: str, value: str) -> None: ...

    def start_over(self, notice: str) -> None: ...

    def close(self, farewell: str) -> None: ...


@dataclass
class Caller:
    """Who is running a command, and from where."""

    services: Services
    player: Player
    terminal: Terminal
    pipe: Pipe | None = None  # for a command on the SSH command line
    session: CallerSession | None = None  # for one typed after `/`
    line: str = ""
    remarks: list[str] = field(default_factory=list)  # to show on the first screen

    @property
    def interactive(self) -> bool:
        return self.terminal.interactive

    async def enter(self) -> None:
        """Make sure that the caller is at a terminal, and has a name."""
        if not self.interactive:
            line = self.services.invitations.line(self.player.client, self.line)
            raise Refusal(f"That needs a terminal. Run: {line}", USAGE)
        named = self.player.present or self.session
        if not named and (excuse := await self.services.roster.enter(self.player)):
            self.remarks.append(f"{excuse} You are {self.player.name}.")

    async def export(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Have a large file made."""
        services, address = self.services, self.player.address
        has_room = partial(services.shares.check_output, address)
        return await services.workers.exports.run(address, work, *arguments, instead=has_room)


def command(
    name: str | None = None, *, free_text: bool = False
) -> Callable[[Callable[..., Any]], click.Command]:
    """Declare a command: a coroutine function that takes the caller, then its options."""
    settings: dict[str, Any] = (
        {"ignore_unknown_options": True} if free_text else {"token_normalize_func": str.lower}
    )
    return click.command(name, add_help_option=False, context_settings=settings)


def listed(listing: Listing, data: object, wants_json: bool) -> Outcome:
    return json_download(data) if wants_json else listing


def json_download(data: object) -> Download:
    return Download(json.dumps(data).encode() + b"\n")


def marked(name: str, guest: bool) -> str:
    return f"{name} (guest)" if guest else name
