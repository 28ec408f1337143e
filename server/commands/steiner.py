"""The Steiner chain: streamed, still, or as a PNG."""

from typing import Any

import click

from mazehall.games.steiner import draw
from mazehall.games.steiner.chain import MAX_SIZE
from mazehall.games.steiner.palettes import DEFAULT_PALETTE, PALETTES
from mazehall.games.steiner.scene import Scene
from mazehall.server.commands.base import Caller, Download, Outcome, command
from mazehall.server.commands.options import choice, stacked
from mazehall.server.runtime.errors import USAGE, Refusal
from mazehall.server.screens.steiner import SteinerScreen
from mazehall.server.terminal.profile import Glyphs
from mazehall.server.terminal.still import still

DEFAULT_ORDERS = (5, 3, 4)
COMMODORE_ORDERS = (8, 1)
PNG_SIZE, STILL_SIZE, MAX_STILL = 800, 48, 400


def point(text: str) -> complex:
    x, comma, y = text.partition(",")
    if not comma:
        raise ValueError("expected a point such as 0.2,-0.5")
    return complex(float(x), float(y))


scene_options = stacked(
    click.argument("orders", metavar="[ORDER...]", type=int, nargs=-1),
    click.option("--size", type=click.IntRange(1, MAX_SIZE), metavar="S", help="In pixels a side"),
    click.option(
        "--palette",
        type=choice(list(PALETTES)),
        default=DEFAULT_PALETTE,
        metavar="NAME",
        help=", ".join(PALETTES),
    ),
    click.option("--outlines", is_flag=True, help="Draw each circle's edge"),
    click.option("--offset", default=0.0, metavar="F", help="Slide the inner circle, -0.9 to 0.9"),
    click.option("--zoom", default=1.0, metavar="F", help="From 1 to 1e10"),
    click.option(
        "--centre",
        "--center",
        type=point,
        default="0,0",
        metavar="X,Y",
        help="What to zoom in on, -1 to 1",
    ),
)


def scene_of(orders: tuple[int, ...], **choices: Any) -> Scene:
    try:
        return Scene(orders or DEFAULT_ORDERS, **choices)
    except ValueError as error:
        raise Refusal(f"{error}\nUsage: steiner [ORDER...], as in: steiner 5 4 3", USAGE) from None


@command()
@scene_options
@click.option("--png", is_flag=True, help="Write a PNG's bytes")
async def steiner(caller: Caller, size: int | None, png: bool, **choices: Any) -> Outcome:
    """Stream a recursive Steiner chain"""
    if caller.terminal.profile.glyphs is Glyphs.PETSCII:
        # With one colour to a cell, filled circles run together.
        choices |= {"orders": choices["orders"] or COMMODORE_ORDERS, "outlines": True}
    return await show(caller, scene_of(**choices), size, png)


async def show(caller: Caller, scene: Scene, size: int | None, png: bool = False) -> Outcome:
    if png and caller.interactive:
        raise Refusal("A PNG is a file: leave out -t, and redirect it with > chain.png.", USAGE)
    if png:
        return Download(await caller.export(draw.png, scene, size or PNG_SIZE))
    if caller.interactive:
        await caller.enter()
        return SteinerScreen(caller.services.chains, scene, size)
    assert caller.pipe
    data = await caller.export(still, scene, min(size or STILL_SIZE, MAX_STILL))
    local = caller.player.client.local
    caller.pipe.say(f"This is a still. {'A terminal' if local else 'ssh -t'} animates it.")
    return Download(data)
