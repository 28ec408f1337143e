"""Other people: lobbies, who is here, and watching them."""

from contextlib import suppress
from typing import Any

import click

from mazehall.games.bots.bot import Skill
from mazehall.games.engine.moves import View
from mazehall.games.engine.recording import MAX_SEATS
from mazehall.games.modes.contest import LAST_CALLS
from mazehall.games.modes.race import Race
from mazehall.games.modes.table import MODES
from mazehall.server.commands.base import Caller, Outcome, command, listed, marked
from mazehall.server.commands.opening import lobby_screen
from mazehall.server.commands.options import ModeName, as_json, choice, code_option
from mazehall.server.lobby.messages import LobbyListing
from mazehall.server.lobby.state import LobbySettings
from mazehall.server.runtime import random_names
from mazehall.server.runtime.errors import USAGE, Refusal
from mazehall.server.runtime.text import duration
from mazehall.server.screens.listing import Listing
from mazehall.server.screens.lobby.screen import LobbyScreen
from mazehall.server.screens.watch import WatchScreen
from mazehall.server.services import names
from mazehall.server.services.badge import badged
from mazehall.server.services.player import Presence
from mazehall.server.store.maps import is_players

MAX_SHOWN = 500  # players on a screen; --json has them all


def _seconds(text: str) -> int:
    with suppress(ValueError):
        if (seconds := duration(f"{text}s" if text.isdecimal() else text)) in LAST_CALLS:
            return seconds
    raise ValueError(f"expected {LAST_CALLS[0]} to {LAST_CALLS[-1]} seconds")


@command()
@click.argument("name", metavar="[NAME]", required=False)
@click.option("--mode", type=ModeName(), help="For a new lobby, or to look for")
@click.option("--map", "map_name", metavar="MAP", help="Otherwise, a new map each round")
@click.option("--things", is_flag=True, help="Race on new maps with keys, locks and levers")
@click.option("--above", is_flag=True, help="Play as a dungeon, from above")
@click.option("--bots", type=choice([*Skill, "off"]), default="normal", help="Who fills in")
@click.option("--last-call", type=_seconds, metavar="SECONDS", help="Left after the first finisher")
@click.option("--host-only", is_flag=True, help="Open a lobby, and run its rounds without playing")
@click.option("--new", is_flag=True, help="Open a lobby with a made-up name")
@click.option("--join", is_flag=True, help="Only if it is open already")
@click.option("--private", is_flag=True, help="Unlisted, and joined only with its code")
@click.option("--code", metavar="CODE", default="", help="Of a private lobby")
async def lobby(
    caller: Caller,
    name: str | None,
    mode: str | None,
    map_name: str | None,
    things: bool,
    above: bool,
    bots: str,
    last_call: int | None,
    host_only: bool,
    new: bool,
    join: bool,
    private: bool,
    code: str,
) -> Outcome:
    """Join or open a lobby. With no name, the best one"""
    await caller.enter()
    services, view = caller.services, View.ABOVE if above else View.FIRST_PERSON
    if code and not (code.isascii() and code.isalnum() and 4 <= len(code) <= 16):
        raise Refusal("A lobby's code is 4 to 16 letters and digits.", USAGE)
    map_name = map_name and names.typed_map(map_name)
    settings = LobbySettings(
        mode or Race.name, view, map_name or "random", bots, things, last_call or 0
    )
    if name and name.startswith("-"):
        raise Refusal("A lobby's name can't begin with -.", USAGE)
    found = await services.lobbies.find(names.checked(name)) if name else None
    # An invitation works for as long as its lobby is open, whatever has become of the map.
    if is_players(settings.map_name) and not (found and found.settings.unlisted == map_name):
        entry = await services.catalogue.find(settings.map_name)
        unlisted = entry.name if services.catalogue.is_secret(entry.name, entry.digest) else ""
        settings = settings._replace(map_name=entry.name, unlisted=unlisted)
    if last_call and not MODES[settings.mode].last_call:
        raise Refusal(f"Nobody finishes in {settings.mode}, so it has no --last-call.", USAGE)
    if things and settings.map_name != "random":
        raise Refusal("--things is for generated maps, so it can't go with --map.", USAGE)
    if not (name or new or host_only or join or private or code):
        given = {
            "mode": mode,
            "map_name": map_name,
            "view": above,
            "things": things,
            "last_call": last_call,
        }
        wanted = [setting for setting, value in given.items() if value]
        membership = await services.lobbies.quick_join(caller.player, settings, wanted)
        return lobby_screen(services, membership)
    if found and (private or code) and not found.private:
        raise Refusal(f"{found.name} is open to all, not private. It needs no code.")
    if join and not found:
        raise Refusal("No lobby of that name is open.")
    if not found:
        code = code.upper() or (random_names.code(6) if private else "")
        found = await services.lobbies.open(caller.player, name, code, settings)
    code = code or (settings.map_name if found.settings.unlisted and not found.private else "")
    membership = await services.lobbies.join(caller.player, found, code, host_only=host_only)
    return lobby_screen(services, membership)


def _lobby_row(one: LobbyListing) -> tuple[str, ...]:
    settings = one.settings
    name = one.name + (" (private)" if one.private else " (unlisted)" if settings.unlisted else "")
    players = f"{one.players}/{MAX_SEATS}"
    return name, players, settings.mode, one.phase, settings.view, settings.map_label


@command()
@as_json
async def lobbies(caller: Caller, as_json: bool) -> Outcome:
    """List the open lobbies"""
    listings = await caller.services.lobbies.listed_for(caller.player)
    found: list[dict[str, Any]] = [
        {
            "name": one.name,
            "mode": one.settings.mode,
            "view": one.settings.view,
            "map": one.settings.map_name,
            "things": one.settings.things,
            "private": one.private,
            "phase": one.phase,
            "players": one.players,
        }
        for one in listings
    ]
    listing = Listing(
        "lobbies",
        ("Lobby", "Players", "Mode", "Now", "View", "Map"),
        [_lobby_row(one) for one in listings],
        [f"lobby -- {one['name']}" for one in found],
        empty="No lobby is open. The command 'lobby' opens one, and bots fill in.",
        verb="join",
    )
    return listed(listing, found, as_json)


@command()
@as_json
async def who(caller: Caller, as_json: bool) -> Outcome:
    """List who is here"""

    def doing(one: Presence) -> str:
        words, map_name = one.activity.words, one.activity.map_name
        catalogue = caller.services.catalogue
        hidden = catalogue.is_removed(map_name) or catalogue.is_secret(map_name)
        return f"{words} {map_name}" if map_name and not hidden else words

    everyone = await caller.services.roster.everyone()
    shown = everyone if as_json else everyone[:MAX_SHOWN]
    people = [
        {"name": one.name, "guest": one.guest, "admin": one.admin, "doing": doing(one)}
        for one in shown
    ]
    listing = Listing(
        "who is here",
        ("Name", "Doing"),
        [(badged(marked(one.name, one.guest), one.admin), doing(one)) for one in shown[:MAX_SHOWN]],
        [f"watch --player -- {one.name}" for one in shown[:MAX_SHOWN]],
        empty="Nobody is here.",
        remark=f"The first {MAX_SHOWN} of {len(everyone):,}." if len(everyone) > MAX_SHOWN else "",
        verb="watch",
    )
    return listed(listing, people, as_json)


@command()
@click.argument("name")
@code_option
@click.option("--player", "of_player", is_flag=True, help="Where a lobby has the same name")
async def watch(caller: Caller, name: str, code: str, of_player: bool) -> Outcome:
    """Watch a lobby or a player"""
    await caller.enter()
    services = caller.services
    found = None if of_player else await services.lobbies.find(names.checked(name))
    player = None if found else await services.roster.find(name)
    if player and player.id == caller.player.id:
        raise Refusal("That is you.")
    if player and not player.activity.lobby:
        watcher = await services.broadcasts.watch(caller.player, player, code)
        return WatchScreen(services.broadcasts, watcher)
    if player:
        found = await services.lobbies.find(player.activity.lobby)
    if not found:
        raise Refusal(f"There is no lobby or player called {name[:16]}.")
    membership = await services.lobbies.join(caller.player, found, code, spectator=True)
    return lobby_screen(services, membership, follow=player.name if player else None)


@command(free_text=True)
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
async def say(caller: Caller, words: tuple[str, ...]) -> Outcome:
    """Talk to your lobby"""
    if not caller.session or not isinstance(caller.session.game, LobbyScreen):
        raise Refusal("You are not in a lobby.")
    caller.session.game.say(" ".join(words))
    return ""
