"""`--start`, `--goal`, `--wall`, `--invert` and `--route`, for `check` and for `upload`."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

import click

from mazehall.maps.formats.limits import MAX_WALLS
from mazehall.maps.formats.options import Coordinates, Options

T = TypeVar("T")


def _position(text: str) -> Coordinates:
    if not re.fullmatch(r"\(?[0-9]{1,9}(?: *, *[0-9]{1,9}){1,2}\)?", text.strip()):
        raise ValueError("expected a position such as 3,1, counted from 1,1 at the top left")
    return tuple(map(int, re.findall("[0-9]+", text)))


def _characters(text: str) -> str:
    if not (0 < len(text) <= MAX_WALLS and text.isprintable()):
        raise ValueError(f"expected a character such as 1 or '#', or up to {MAX_WALLS} of them")
    return text


def map_options(command: Callable[..., T]) -> Callable[..., T]:
    """Adds the options to a command, which gets them as `options: Options` and `route: bool`."""

    @click.option("--start", type=_position, metavar="X,Y", help="Where the player starts")
    @click.option("--goal", type=_position, metavar="X,Y", multiple=True, help="A goal")
    @click.option("--wall", type=_characters, metavar="CHAR", help="The wall in a grid of text")
    @click.option("--invert", is_flag=True, help="The picture has light walls on a dark ground")
    @click.option("--route", is_flag=True, help="Report a shortest route, as l r u d")
    @wraps(command)
    def with_options(
        *arguments: Any,
        start: Coordinates | None,
        goal: tuple[Coordinates, ...],
        wall: str | None,
        invert: bool,
        **others: Any,
    ) -> T:
        return command(*arguments, options=Options(start, goal, wall or "", invert), **others)

    return with_options
