"""Other people: lobbies, who is here, and watching them."""

import click

from mazehall.games.contests.bots import Skill
from mazehall.games.contests.state import MAX_SEATS, Mode
from mazehall.games.moves import View
from mazehall.server.cluster.bus import Message
from mazehall.server.commands.base import Caller, Outcome, as_json, choice, command, listed
from mazehall.server.lobby.state import LobbySettings
from mazehall.server.runtime import random_names
from mazehall.server.runtime.errors import USAGE, Refusal
from mazehall.server.screens.listing import Listing
from mazehall.server.screens.lobby.screen import LobbyScreen
from mazehall.server.screens.watch import watch as watch_solo
from mazehall.server.services import names

MAX_SHOWN = 500  # players on a screen; --json has them all


@command()
@click.argument("name", metavar="[NAME]", required=False)
@click.option("--mode", type=choice(list(Mode)), help="For a new lobby, or to look for")
@click.option("--map", "map_name", metavar="MAP", help="Otherwise, a new map each round")
@click.option("--above", is_flag=True, help="Play as a dungeon, from above")
@click.option("--bots", type=choice([*Skill, "off"]), default="normal", help="Who fills in")
@click.option("--new", is_flag=True, help="Open a lobby with a made-up name")
@click.option("--join", is_flag=True, help="Only if it is open already")
@click.option("--private", is_flag=True, help="Unlisted, and joined only with its code")
@click.option("--code", metavar="CODE", default="", help="Of a private lobby")
async def lobby(
    caller: Caller,
    name: str | None,
    mode: str | None,
    map_name: str | None,
    above: bool,
    bots: str,
    new: bool,
    join: bool,
    private: bool,
    code: str,
) -> Outcome:
    """Join or open a lobby. With no name, the best one"""
    await caller.enter()
    hall, view = caller.hall, View.ABOVE if above else View.FIRST_PERSON
    if code and not (code.isascii() and code.isalnum() and 4 <= len(code) <= 16):
        raise Refusal("A lobby's code is 4 to 16 letters and digits.", USAGE)
    map_name = map_name and names.for_map(map_name)
    settings = LobbySettings(Mode(mode or Mode.RACE), view, map_name or "random", bots)
    if name and name.startswith("-"):
        raise Refusal("A lobby's name can't begin with -.", USAGE)
    if not (name or new or join or private or code):
        wanted = {"mode": mode, "map": map_name, "view": above and view}
        return LobbyScreen(await hall.lobbies.quick_join(caller.player, settings, **wanted))
    found = await hall.lobbies.find(names.checked(name)) if name else None
    if found and (private or code) and not found["private"]:
        raise Refusal(f"{found['name']} is open to all, not private. It needs no code.")
    if join and not found:
        raise Refusal("No lobby of that name is open.")
    if not found:
        code = code.upper() or (random_names.code(6) if private else "")
        found = await hall.lobbies.open(caller.player, name, code, settings)
    return LobbyScreen(await hall.lobbies.join(caller.player, found, code))


@command()
@as_json
async def lobbies(caller: Caller, as_json: bool) -> Outcome:
    """List the open lobbies"""
    shown = ("name", "mode", "view", "map", "phase", "players")
    found = [{key: one[key] for key in shown} for one in await caller.hall.lobbies.public()]
    listing = Listing(
        "lobbies",
        ("Lobby", "Players", "Mode", "Now", "View", "Map"),
        [
            (o["name"], f"{o['players']}/{MAX_SEATS}", o["mode"], o["phase"], o["view"], o["map"])
            for o in found
        ],
        [f"lobby -- {one['name']}" for one in found],
        empty="No lobby is open. The command 'lobby' opens one, and bots fill in.",
        verb="join",
    )
    return listed(listing, found, as_json)


@command()
@as_json
async def who(caller: Caller, as_json: bool) -> Outcome:
    """List who is here"""
    cards = await caller.hall.roster.everyone()
    people = [
        {"name": card["name"], "guest": card["guest"], "doing": _doing(card)}
        for card in (cards if as_json else cards[:MAX_SHOWN])
    ]
    listing = Listing(
        "who is here",
        ("Name", "Doing"),
        [(one["name"] + " (guest)" * one["guest"], one["doing"]) for one in people[:MAX_SHOWN]],
        [f"watch --player -- {one['name']}" for one in people[:MAX_SHOWN]],
        empty="Nobody is here.",
        remark=f"The first {MAX_SHOWN} of {len(cards):,}." * (len(cards) > MAX_SHOWN),
        verb="watch",
    )
    return listed(listing, people, as_json)


@command()
@click.argument("name")
@click.option("--code", metavar="CODE", default="", help="Of a private lobby")
@click.option("--player", "of_player", is_flag=True, help="Where a lobby has the same name")
async def watch(caller: Caller, name: str, code: str, of_player: bool) -> Outcome:
    """Watch a lobby or a player"""
    await caller.enter()
    hall = caller.hall
    found = None if of_player else await hall.lobbies.find(names.checked(name))
    card = None if found else await hall.roster.find(name)
    if card and card["id"] == caller.player.id:
        raise Refusal("That is you.")
    if card and card.get("doing") != "lobby":
        return await watch_solo(hall, caller.player, card)
    if not (found := found or (card and await hall.lobbies.find(card["lobby"]))):
        raise Refusal(f"There is no lobby or player called {name[:16]}.")
    membership = await hall.lobbies.join(caller.player, found, code, spectator=True)
    return LobbyScreen(membership, follow=card["name"] if card else None)


@command(free_text=True)
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
async def say(caller: Caller, words: tuple[str, ...]) -> Outcome:
    """Talk to your lobby"""
    if not caller.session or not isinstance(caller.session.game, LobbyScreen):
        raise Refusal("You are not in a lobby.")
    caller.session.game.say(" ".join(words))
    return ""


def _doing(card: Message) -> str:
    match card.get("doing"):
        case "lobby":
            return "in a private lobby" if card["private"] else f"in lobby {card['lobby']}"
        case "maze" | "dungeon" as view:
            return f"{view} {card['map']}"
        case "steiner":
            return "Steiner chain"
        case doing:
            return str(doing or "in the hall")
