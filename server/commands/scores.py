"""Leaderboards and replays."""

import asyncio
from datetime import date
from typing import Any

import click

from mazehall.games.engine.moves import View
from mazehall.games.modes.table import lobby_modes
from mazehall.games.words import against_par, counted, ordinal, stopwatch
from mazehall.server.commands import descent
from mazehall.server.commands.base import Caller, Download, Outcome, command, listed, marked
from mazehall.server.commands.options import ModeName, as_json, code_option
from mazehall.server.commands.solo import byline
from mazehall.server.runtime.errors import USAGE, Refusal
from mazehall.server.screens.listing import Listing
from mazehall.server.screens.replay.asciicast import cast
from mazehall.server.screens.replay.recorded import Recorded
from mazehall.server.screens.replay.screen import ReplayScreen
from mazehall.server.services import days
from mazehall.server.services.replays import UNVERIFIED, opener, verified_length
from mazehall.server.store import boards, daily, descents
from mazehall.server.store import scores as stored
from mazehall.server.store.boards import Score

PLACES = 50
_HEADINGS = ("#", "Player", "Time", "Steps", "Par", "Replay")


@command()
@click.argument("name", metavar="[MAP]", required=False)
@click.option("--above", is_flag=True, help="Only runs from above")
@click.option("--first-person", "within", is_flag=True, help="Only runs in first person")
@click.option("--mode", type=ModeName(), help="Lobby wins")
@click.option("--rounds", is_flag=True, help="The latest lobby rounds")
@click.option("--daily", "of_today", is_flag=True, help="With 'descent': today's")
@as_json
async def scores(
    caller: Caller,
    name: str | None,
    above: bool,
    within: bool,
    mode: str | None,
    rounds: bool,
    of_today: bool,
    as_json: bool,
) -> Outcome:
    """Your bests, or the board of a map, 'daily' or 'descent'"""
    # A host's map may be called 'descent' too. A view asks for that one.
    if name and descent.is_board(name) and not (above or within or mode or rounds):
        return listed(*await descent.board(caller, name, of_today, await _viewer(caller)), as_json)
    if of_today:
        raise Refusal("--daily goes with 'scores descent'. The maze's is 'scores daily'.", USAGE)
    if rounds:
        return listed(*await _rounds(caller, [mode] if mode else lobby_modes()), as_json)
    if mode:
        return listed(*await _wins(caller, mode), as_json)
    if not name:
        return listed(*await _personal(caller), as_json)
    if day := days.day_of(name.lower()):
        return listed(*await _daily(caller, day), as_json)
    views = [View.FIRST_PERSON, View.ABOVE]
    if above != within:
        views = [View.ABOVE if above else View.FIRST_PERSON]
    return listed(*await _board(caller, name, views), as_json)


@command()
@click.argument("number", metavar="ID", type=int)
@click.option("--cast", "as_cast", is_flag=True, help="Write an asciicast, for asciinema")
@code_option
async def replay(caller: Caller, number: int, as_cast: bool, code: str) -> Outcome:
    """Watch a stored run or round"""
    services = caller.services
    if not as_cast:
        await caller.enter()
    elif caller.interactive:
        raise Refusal("That is a file: leave out -t, and redirect it with > run.cast.", USAGE)
    run = await services.replays.load(caller.player, number, code)
    await services.daily.guard(run.map_name, caller.player)
    await services.daily_descent.guard(run.map_name, caller.player)
    map = await services.catalogue.load(run.digest)
    length = await services.workers.replays.run(caller.player.address, verified_length, map, run)
    if length is None:
        raise Refusal(UNVERIFIED)
    recorded = Recorded(map, run, length)
    if as_cast:
        return Download(await caller.export(cast, recorded))
    playback = await asyncio.to_thread(recorded.playback)
    return ReplayScreen(services.shares, recorded, playback)


def _row(score: Score, par: int | None, *view: View) -> tuple[str, ...]:
    name = marked(score.name, score.guest)
    par_text = against_par(score.steps, par)
    return (
        str(score.place),
        name,
        stopwatch(score.ms),
        *view,
        str(score.steps),
        par_text,
        str(score.run_id),
    )


async def _board(caller: Caller, name: str, views: list[View]) -> tuple[Listing, object]:
    entry = await caller.services.catalogue.find(name, caller.player)
    map, viewer = await caller.services.catalogue.load(entry.digest), await _viewer(caller)
    found = [
        (view, score)
        for view in views
        for score in await caller.services.store.read(
            stored.board, entry.name, map, view.value, PLACES, viewer
        )
    ]
    # A featured map's board may hold runs on versions that no admin has seen.
    more = opener("", entry.name) if caller.services.catalogue.is_secret(entry.name) else ""
    listing = Listing(
        f"scores · {entry.name}",
        (*_HEADINGS[:3], "View", *_HEADINGS[3:]),
        [_row(score, entry.par, view) for view, score in found],
        [f"replay {score.run_id}{more}" for _, score in found],
        empty="Nobody has finished it yet." if entry.par else "It is a free walk, with no goal.",
        remark=". ".join(
            filter(None, [f"{entry.name}, par {entry.par}", await byline(caller, entry.name)])
        )
        if entry.par
        else "",
        verb="replay",
    )
    facts = {"map": entry.name, "version": entry.version, "par": entry.par}
    return listing, [facts | {"view": view} | score._asdict() for view, score in found]


async def _daily(caller: Caller, day: date) -> tuple[Listing, object]:
    found = await caller.services.store.read(daily.board, day, PLACES, await _viewer(caller))
    par = (await caller.services.daily.maze(day, caller.player.address)).par if found else None
    listing = Listing(
        f"scores · {days.name_of(day)}",
        _HEADINGS,
        [_row(score, par) for score in found],
        [f"replay {score.run_id}" for score in found],
        empty="Nobody has finished it yet.",
        remark=f"The daily maze of {day}: first attempts.",
        verb="replay",
    )
    return listing, [{"map": days.name_of(day), "par": par} | one._asdict() for one in found]


async def _wins(caller: Caller, mode: str) -> tuple[Listing, object]:
    found = await caller.services.store.read(stored.wins, mode, PLACES, await _viewer(caller))
    rows = [(str(w.place), marked(w.name, w.guest), str(w.wins), str(w.rounds)) for w in found]
    listing = Listing(
        f"wins · {mode}", ("#", "Player", "Wins", "Rounds"), rows, empty="Nobody has won yet."
    )
    return listing, [{"mode": mode} | one._asdict() for one in found]


async def _rounds(caller: Caller, modes: list[str]) -> tuple[Listing, object]:
    found: list[dict[str, Any]] = [
        {"id": one.id, "mode": mode, "map": one.map_name, "winners": one.winners}
        for mode in modes
        for one in await caller.services.store.read(stored.latest_rounds, str(mode), PLACES)
        if not caller.services.catalogue.is_secret(one.map_name)  # as all are, if they are off
    ]
    found = sorted(found, key=lambda one: -one["id"])[:PLACES]
    listing = Listing(
        "latest rounds",
        ("Replay", "Mode", "Won by", "Map"),
        [(str(o["id"]), o["mode"], ", ".join(o["winners"]) or "nobody", o["map"]) for o in found],
        [f"replay {one['id']}" for one in found],
        empty="No round has been played yet.",
        verb="replay",
    )
    return listing, found


async def _who(caller: Caller) -> tuple[str | None, str]:
    """The key and the name under which the caller would play."""
    player = caller.player
    if not caller.session and await caller.services.roster.plays_as_guest(player):
        return None, player.client.user
    return player.fingerprint, player.name or player.client.user


async def _viewer(caller: Caller) -> str:
    """The owner of the caller's rows."""
    return await caller.services.store.read(boards.owner_of, *await _who(caller))


async def _personal(caller: Caller) -> tuple[Listing, object]:
    key, name = await _who(caller)
    page = await caller.services.store.read(stored.personal, key, name, days.today())
    wins = [f"{mode} {page.wins.get(mode, 0)} of {rounds}" for mode, rounds in page.rounds.items()]
    streak = f"Daily streak: {counted(page.streak, 'day')}, longest {page.longest_streak}."
    crawl = await caller.services.store.read(
        descents.score, descents.ALL_TIME, await _viewer(caller)
    )
    facts = [streak, f"Wins: {', '.join(wins)}."] if wins else [streak]
    if crawl:
        place, replay = ordinal(crawl.place), crawl.run_id
        facts.append(f"Best descent: score {crawl.score:,}, {place}, replay {replay}.")
    listing = Listing(
        "your bests",
        ("Map", "View", "Time", "Steps", "Par", "Replay"),
        [
            (
                b.map_name,
                b.view,
                stopwatch(b.ms),
                str(b.steps),
                against_par(b.steps, b.par),
                str(b.run_id),
            )
            for b in page.bests
        ],
        [f"replay {best.run_id}" for best in page.bests],
        empty="You have not finished a map yet. 'scores MAP' shows a leaderboard.",
        remark=" ".join(facts),
        verb="replay",
    )
    bests = [best._asdict() for best in page.bests]
    return listing, page._asdict() | {"bests": bests, "descent": crawl and crawl._asdict()}
