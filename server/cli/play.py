"""`mazehall play` and `mazehall steiner`: the games in this terminal, with no server."""

import os
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

import click

from mazehall.games.engine.moves import View
from mazehall.games.steiner import draw
from mazehall.maps import bundled, campaign
from mazehall.maps.model import MapError
from mazehall.server.cli import common
from mazehall.server.commands import descent, solo
from mazehall.server.commands import steiner as chain
from mazehall.server.commands.base import Caller, Outcome
from mazehall.server.runtime.errors import USAGE, Refusal
from mazehall.server.runtime.settings import Settings
from mazehall.server.services import names
from mazehall.server.services.maps.map_files import read_file
from mazehall.server.store import Store
from mazehall.server.terminal.terminal import Client
from mazehall.server.transport.local import Console
from mazehall.server.wiring import Hall


@click.command()
@click.argument("game", metavar="[maze|dungeon|descent]", required=False)
@solo.solo_options
@solo.perfect_option
def play(game: str | None, name: str | None, **options: Any) -> None:
    """Play a bundled map, a level, a map file, 'random' or 'descent', with no server.

    With neither maze nor dungeon, the map is shown as its author chose.
    """
    if game and game.lower() == "descent":
        seed, ascii = options.pop("seed"), options.pop("ascii")
        if name or any(options.values()):
            raise Refusal("A descent takes only --seed and --ascii.", USAGE)
        in_own_hall(partial(descent.start, seed=seed, ascii=ascii))
    view = View(game.lower()) if game and game.lower() in list(View) else None
    if name and not view:
        raise Refusal(f"The game is maze or dungeon, not '{game}'.", USAGE)
    name = name if view else game
    if name and name.lower() in campaign.BY_NAME and not Path(name).is_file():
        in_own_hall(lambda caller: solo.solo(caller, view, name, **options))
    elif name and (Path(name).is_file() or name != Path(name).stem):
        try:
            map = read_file(Path(name)).map
        except MapError as error:
            raise Refusal(f"{name}: {error}") from None
        title = names.for_map(Path(name).stem)
        in_own_hall(lambda caller: solo.start(caller, view, title, map, **options))
    elif name and name.lower() not in (*bundled.NAMES, "random"):
        raise Refusal(f"{name} is neither a file nor one of: {', '.join(bundled.NAMES)}, random.")
    else:
        in_own_hall(lambda caller: solo.solo(caller, view, name, **options))


@click.command()
@chain.scene_options
@click.option("-o", "--output", type=click.File("wb"), help="Write a PNG. - is standard output")
def steiner(size: int | None, output: BinaryIO | None, **choices: Any) -> None:
    """Draw a recursive Steiner chain in the terminal, or to a PNG."""
    scene = chain.scene_of(**choices)
    if output:
        output.write(draw.png(scene, size or chain.PNG_SIZE))
    else:
        in_own_hall(partial(chain.show, scene=scene, size=size))


def in_own_hall(request: Callable[[Caller], Awaitable[Outcome]]) -> None:
    """Run one request in a hall of its own, which keeps nothing."""

    async def run(hall_settings: Settings, store: Store) -> int:
        hall, console = Hall(hall_settings, store), Console()
        await hall.open()
        try:
            hall.visits.begin(console, Client("local"), request)
            with console.attached():
                return await console.status
        finally:
            await hall.close("")

    # A closed standard stream's number would be given to the next file or socket that we open.
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(spare, True)
    os.close(spare)
    with TemporaryDirectory() as folder, common.store_in(Path(folder), None) as store:
        sys.exit(common.run(run(Settings(data=Path(folder), idle_timeout=1e9), store)))
