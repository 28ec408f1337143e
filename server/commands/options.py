"""Options and types of argument that several commands share."""

import re
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any, TypeVar

import click

from mazehall.games.modes.table import lobby_modes

F = TypeVar("F", bound=Callable[..., Any])


def stacked(*decorators: Callable[[F], F]) -> Callable[[F], F]:
    """Several options as one decorator, for a command that the host's command line has too."""
    return lambda function: reduce(lambda so_far, wrap: wrap(so_far), decorators[::-1], function)


as_json = click.option("--json", "as_json", is_flag=True, help="For scripts")


code_option = click.option(
    "--code",
    "--map",
    metavar="CODE|MAP",
    default="",
    help="A private game's code, or an unlisted map's name",
)


class ModeName(click.ParamType[str]):
    """A lobby's mode. The table of modes is read when it is needed."""

    name = "mode"

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str | None:
        return choice(lobby_modes()).get_metavar(param, ctx)

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return choice(lobby_modes()).convert(value, param, ctx)


def choice(words: Sequence[str]) -> click.Choice[str]:
    return click.Choice([str(word) for word in words], case_sensitive=False)


def pair(text: str) -> tuple[int, int]:
    """A width and a height, from "20x10", or "20" for both."""
    if not (match := re.fullmatch(r"([0-9]{1,6})(?:[x,]([0-9]{1,6}))?", text.lower())):
        raise ValueError("expected a size such as 20x10")
    return int(match[1]), int(match[2] or match[1])
