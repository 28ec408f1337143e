"""Starting and resuming solo games."""

import secrets
from contextlib import suppress
from functools import partial
from typing import Any

import click

from mazehall.games.engine.moves import View, view_of
from mazehall.games.walk import Walk
from mazehall.games.words import stopwatch
from mazehall.maps import generate
from mazehall.maps.model import Map
from mazehall.server.commands import building, piped, resuming
from mazehall.server.commands.base import Caller, Outcome, PipedGame, command
from mazehall.server.commands.opening import RANKED, solo_screen
from mazehall.server.commands.options import choice, pair, stacked
from mazehall.server.runtime.errors import USAGE, Refusal, StoreError
from mazehall.server.screens.page import TextPage
from mazehall.server.screens.solo.screen import SoloScreen
from mazehall.server.services import days
from mazehall.server.services.attempt import Attempt
from mazehall.server.services.ghosts import RIVALS
from mazehall.server.services.share_line import STAYS
from mazehall.server.store.maps import is_players

DEFAULT_MAPS = {View.FIRST_PERSON: "first-steps", View.ABOVE: "cellar"}
DEFAULT_SIZES = {View.FIRST_PERSON: (9, 7), View.ABOVE: (70, 20)}
SIZES_WITH_THINGS = DEFAULT_SIZES | {View.ABOVE: (70, 19)}  # keys and gems take a row

solo_options = stacked(
    click.argument("name", metavar="[MAP]", required=False),
    click.option("--ascii", is_flag=True, help="Draw with ASCII characters only"),
    click.option(
        "--ghost", type=choice(RIVALS), help="Race the record, the author, or your own best"
    ),
    click.option("--size", type=pair, metavar="WxH", help="Of a random map"),
    click.option("--seed", type=click.IntRange(0, 2**64), metavar="N", help="Of a random map"),
    click.option("--things", is_flag=True, help="A random map with keys, locks, levers and gates"),
)
perfect_option = click.option(
    "--perfect", is_flag=True, help="A random maze with no loops, doors or one-way walls"
)


@command()
@solo_options
@perfect_option
async def play(caller: Caller, **options: Any) -> Outcome:
    """Play a map, in the view that its author chose"""
    return await solo(caller, None, **options)


@command()
@solo_options
@perfect_option
async def maze(caller: Caller, **options: Any) -> Outcome:
    """Walk a map in first person. 'random' makes one"""
    return await solo(caller, View.FIRST_PERSON, **options)


@command()
@solo_options
async def dungeon(caller: Caller, **options: Any) -> Outcome:
    """Walk a map from above. 'random' makes one"""
    return await solo(caller, View.ABOVE, **options)


@command()
@click.option("--share", is_flag=True, help="Your line to paste to friends")
async def daily(caller: Caller, share: bool) -> Outcome:
    """Today's maze. Your key's first attempt counts"""
    if share:
        return await _share_line(caller)
    await caller.enter()
    session = caller.session
    if session and isinstance(session.game, SoloScreen) and session.game.play.attempt.at_stake:
        session.uncover(session.game)
    attempt = await caller.services.daily.attempt(caller.player)
    if attempt.day:
        remark = RANKED
    elif caller.player.guest:
        remark = "Yesterday's. Today's needs an SSH key."
        if caller.player.incognito:
            remark = "Yesterday's, as you are a guest."
    else:
        remark = "Unranked: you have had today's try."
        await caller.services.progress.recall(caller.player)
    return await solo_screen(caller.services, attempt, remark=remark)


@command()
@click.argument("code", metavar="[CODE]", required=False)
async def resume(caller: Caller, code: str | None) -> Outcome:
    """Take up a dropped game. A key needs no code"""
    await caller.enter()
    if code and not code.isalnum():
        raise Refusal("A resume code is eight letters and digits.", USAGE)
    return await resuming.resume(caller.services, caller.player, code)


async def _share_line(caller: Caller) -> Outcome:
    await caller.services.progress.recall(caller.player)
    if not (line := caller.player.share_line):
        raise Refusal("You have no daily result to share today. 'daily' plays the maze.")
    if not caller.session:
        return str(line)
    return TextPage("your daily result", f"{line.result}\nPlay: {line.command}\n\n{STAYS}")


async def find_map(caller: Caller, name: str) -> tuple[str, Map]:
    """A map that the caller may see, with its proper name."""
    services = caller.services
    if day := days.day_of(name.lower()):
        await services.daily.guard(days.name_of(day), caller.player)
        return days.name_of(day), await services.daily.maze(day, caller.player.address)
    entry = await services.catalogue.find(name, caller.player)
    return entry.name, await services.catalogue.load(entry.digest)


async def byline(caller: Caller, name: str) -> str:
    """Who made a player's map, and their time."""
    if is_players(name):
        with suppress(StoreError):
            map = await caller.services.catalogue.published.find(name, caller.player)
            return f"By {map.author}, whose time is {stopwatch(map.author_ms)}."
    return ""


async def start(
    caller: Caller, forced: View | None, name: str, map: Map, **options: Any
) -> Outcome:
    """A game on a map, in its own view unless `maze` or `dungeon` forces one."""
    view = forced or view_of(map)
    if not caller.interactive:
        traps = None if map.plain else await caller.services.traps.table(map, caller.player.address)
        return PipedGame(partial(piped.play, map, view, traps))
    await caller.enter()
    caller.services.publishing.note_try(caller.player, name)
    attempt = Attempt(caller.player, Walk.solo(map, view), name, original=bool(forced))
    ascii, remark = options.get("ascii", False), options.get("remark", "")
    return await solo_screen(
        caller.services, attempt, options.get("ghost"), ascii=ascii, remark=remark
    )


async def solo(
    caller: Caller,
    forced: View | None,
    name: str | None,
    size: tuple[int, int] | None,
    seed: int | None,
    perfect: bool = False,
    things: bool = False,
    **options: Any,
) -> Outcome:
    if caller.interactive:
        await caller.enter()  # a name may make them a guest, who can't see today's maze
    view = forced or View.FIRST_PERSON
    shaped = size or seed is not None or perfect or things
    name = (name or ("random" if shaped else DEFAULT_MAPS[view])).lower()
    if name != "random":
        if shaped:
            raise Refusal("--size, --seed, --perfect and --things go with the map 'random'.", USAGE)
        if draft := await building.unpublished(caller, name):
            return await building.test_screen(caller, draft)
        name, map = await find_map(caller, name)
        return await start(caller, forced, name, map, remark=await byline(caller, name), **options)
    width, height = size or (SIZES_WITH_THINGS if things else DEFAULT_SIZES)[view]
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    make = generate.dungeon if view is View.ABOVE else partial(generate.maze, perfect=perfect)
    make = partial(make, things=things)
    map = await caller.services.workers.maps.run(caller.player.address, make, width, height, seed)
    map = caller.services.catalogue.share(map)
    again = f"random --size {width}x{height} --seed {seed}"
    if perfect:
        again += " --perfect"
    if things:
        again += " --things"
    return await start(caller, forced, name, map, remark=again, **options)
