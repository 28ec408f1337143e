"""`--start`, `--goal`, `--wall` and `--invert`, for `mazehall check` and for `upload`."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

import click

from mazehall.maps.formats.limits import MAX_WALLS
from mazehall.maps.formats.options import Options
from mazehall.maps.geometry import Cell

T = TypeVar("T")


def _position(text: str) -> Cell:
    if not (match := re.fullmatch(r"\(?([0-9]{1,9}) *, *([0-9]{1,9})\)?", text.strip())):
        raise ValueError("expected a position such as 3,1, counted from 1,1 at the top left")
    return int(match[1]), int(match[2])


def _characters(text: str) -> str:
    if not (0 < len(text) <= MAX_WALLS and text.isprintable()):
        raise ValueError(f"expected a character such as 1 or '#', or up to {MAX_WALLS} of them")
    return text


def map_options(command: Callable[..., T]) -> Callable[..., T]:
    """Adds the four options to a command, which gets them as one `options: Options`."""

    @click.option("--start", type=_position, metavar="X,Y", help="Where the player starts")
    @click.option("--goal", type=_position, metavar="X,Y", multiple=True, help="A goal")
    @click.option("--wall", type=_characters, metavar="CHAR", help="The wall in a grid of text")
    @click.option("--invert", is_flag=True, help="The picture has light walls on a dark ground")
    @wraps(command)
    def with_options(
        *arguments: Any,
        start: Cell | None,
        goal: tuple[Cell, ...],
        wall: str | None,
        invert: bool,
        **others: Any,
    ) -> T:
        return command(*arguments, options=Options(start, goal, wall or "", invert), **others)

    return with_options
