"""What a command is given, and what it may give back."""

from __future__ import annotations

import json
import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import partial, reduce
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import click

from mazehall.server.runtime.errors import USAGE, Refusal
from mazehall.server.runtime.workers import Arguments, T
from mazehall.server.screens.listing import Listing
from mazehall.server.screens.screen import Screen
from mazehall.server.services.roster import Player
from mazehall.server.terminal.pipe import Pipe
from mazehall.server.terminal.terminal import Terminal
from mazehall.server.wiring import Hall

if TYPE_CHECKING:
    from mazehall.server.session.session import Session

F = TypeVar("F", bound=Callable[..., Any])


class Download(NamedTuple):
    data: bytes


class PipedGame(NamedTuple):
    """A dialogue over a plain pipe."""

    play: Callable[[Pipe], Awaitable[None]]


Outcome = str | Listing | Screen | Download | PipedGame


@dataclass
class Caller:
    hall: Hall
    player: Player
    terminal: Terminal
    pipe: Pipe | None = None  # for a command on the SSH command line
    session: Session | None = None  # for one typed after `/`
    line: str = ""
    remarks: list[str] = field(default_factory=list)  # to show on the first screen

    @property
    def interactive(self) -> bool:
        return self.terminal.interactive

    async def enter(self) -> None:
        """Make sure that the caller is at a terminal, and has a name."""
        if not self.interactive:
            line = self.hall.ssh_line(self.player.client, self.line)
            raise Refusal(f"That needs a terminal. Run: {line}", USAGE)
        named = self.player.present or self.session
        if not named and (excuse := await self.hall.roster.enter(self.player)):
            self.remarks.append(f"{excuse} You are {self.player.name}.")

    async def export(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Have a large file made."""
        hall, address = self.hall, self.player.address
        has_room = partial(hall.shares.check_output, address)
        return await hall.workers.exports.run(address, work, *arguments, instead=has_room)


def command(
    name: str | None = None, *, free_text: bool = False
) -> Callable[[Callable[..., Any]], click.Command]:
    """Declare a command: a coroutine function that takes the caller, then its options."""
    settings: dict[str, Any] = (
        {"ignore_unknown_options": True} if free_text else {"token_normalize_func": str.lower}
    )
    return click.command(name, add_help_option=False, context_settings=settings)


def stacked(*decorators: Callable[[F], F]) -> Callable[[F], F]:
    """Several options as one decorator, for a command that the host's command line has too."""
    return lambda function: reduce(lambda so_far, wrap: wrap(so_far), decorators[::-1], function)


as_json = click.option("--json", "as_json", is_flag=True, help="For scripts")


def listed(listing: Listing, data: object, wants_json: bool) -> Outcome:
    return json_download(data) if wants_json else listing


def json_download(data: object) -> Download:
    return Download(json.dumps(data).encode() + b"\n")


def choice(words: Sequence[str]) -> click.Choice[str]:
    return click.Choice([str(word) for word in words], case_sensitive=False)


def pair(text: str) -> tuple[int, int]:
    """A width and a height, from "20x10", or "20" for both."""
    if not (match := re.fullmatch(r"([0-9]{1,6})(?:[x,]([0-9]{1,6}))?", text.lower())):
        raise ValueError("expected a size such as 20x10")
    return int(match[1]), int(match[2] or match[1])
