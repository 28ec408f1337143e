"""Moderation. Every action is written to the admin log."""

import time
from contextlib import suppress
from datetime import UTC, datetime
from ipaddress import ip_network

import click

from mazehall.server import logs
from mazehall.server.bus import BusDown, Message
from mazehall.server.commands.base import Caller, Outcome, as_json, command, listed
from mazehall.server.errors import Refusal
from mazehall.server.hall.post import EVERYONE
from mazehall.server.hall.sanctions import expiry, household
from mazehall.server.lobby.services import LOBBIES
from mazehall.server.screens.listing import Listing
from mazehall.server.store import StoreError, moderation, players
from mazehall.server.text import clean, counted, duration

MOST_TEXT = 200
reason_words = click.argument("words", metavar="[REASON]", nargs=-1)


async def audit(caller: Caller, action: str, detail: str) -> None:
    by = caller.player.fingerprint or ""
    logs.event("admin", key=by, action=action, detail=detail)
    with suppress(StoreError):  # the action is done, and the line above records it
        await caller.hall.store.run(moderation.log, by, action, detail, time.time())


@command()
@click.argument("name")
@reason_words
async def kick(caller: Caller, name: str, words: tuple[str, ...]) -> Outcome:
    """Disconnect a player"""
    card = await _online(caller, name)
    caller.hall.post.send(card["node"], "kick", player=card["id"], reason=_text(words))
    await audit(caller, "kick", f"{card['name']} {_text(words)}".strip())
    return f"Kicked {card['name']}."


@command()
@click.argument("name")
@click.option(
    "--for", "seconds", type=duration, default="1h", metavar="TIME", help="Default 1h; 0s lifts it"
)
async def mute(caller: Caller, name: str, seconds: int) -> Outcome:
    """Stop a player from talking"""
    card, until = await _online(caller, name), time.time() + seconds
    caller.hall.post.send(EVERYONE, "mute", target=card["fingerprint"] or card["id"], until=until)
    done = f"Muted {card['name']} {expiry(until)}" if seconds else f"Unmuted {card['name']}"
    await audit(caller, "mute", done)
    return f"{done}."


@command()
@click.argument("who", metavar="WHO")
@reason_words
@click.option(
    "--for", "seconds", type=duration, default="7d", metavar="TIME", help="Such as 12h. Default 7d"
)
@click.option("--forever", is_flag=True, help="With no expiry")
@click.option("--address", is_flag=True, help="A player's address, even if they have a key")
async def ban(
    caller: Caller, who: str, words: tuple[str, ...], seconds: int, forever: bool, address: bool
) -> Outcome:
    """Ban a player, SHA256:key, address or network"""
    now, by = time.time(), caller.player.fingerprint or ""
    target, until = await _target(caller, who, address), None if forever else now + seconds
    await caller.hall.store.run(moderation.ban, target, _text(words), until, by, now, clean(who))
    await audit(caller, "ban", f"{clean(who)} ({target}) {expiry(until)} {_text(words)}".strip())
    await _spread_bans(caller)
    return f"Banned {target} {expiry(until)}."


@command()
@click.argument("who", metavar="WHO")
async def unban(caller: Caller, who: str) -> Outcome:
    """Lift a ban"""
    lifted = await caller.hall.store.run(moderation.unban, clean(who))
    if not lifted and (network := _network(who)):
        lifted = await caller.hall.store.run(moderation.unban, network)
    if not lifted:
        raise Refusal(f"No ban matches {who[:60]}. The command 'bans' lists them.")
    await audit(caller, "unban", clean(who))
    await _spread_bans(caller)
    return f"Lifted {counted(lifted, 'ban')}."


@command()
@as_json
async def bans(caller: Caller, as_json: bool) -> Outcome:
    """List the bans in force"""
    found = await caller.hall.store.run(moderation.bans, time.time())
    rows = [(ban.label, expiry(ban.until), ban.reason, ban.target) for ban in found]
    listing = Listing(
        "bans", ("Who", "Expiry", "Reason", "Target"), rows, empty="Nobody is banned."
    )
    return listed(listing, [ban._asdict() for ban in found], as_json)


@command(free_text=True)
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
async def announce(caller: Caller, words: tuple[str, ...]) -> Outcome:
    """Show a line to everyone"""
    caller.hall.post.send(EVERYONE, "announce", text=_text(words))
    await audit(caller, "announce", _text(words))
    return "Announced."


@command()
@as_json
async def status(caller: Caller, as_json: bool) -> Outcome:
    """Figures, and each player's address and key"""
    hall, cards, lobbies = caller.hall, [], {}
    with suppress(BusDown):
        cards, lobbies = await hall.roster.everyone(), await hall.bus.scan(LOBBIES)
    figures = {
        "node": hall.bus.node,
        "bus": "up" if hall.bus.up else "down",
        "players here": len(hall.sessions),
        "players in all": len(cards),
        "lobbies here": len(hall.lobbies.owned),
        "lobbies in all": len(lobbies),
        "maps": len(hall.catalogue.entries),
    }
    shown = ("name", "address", "via", "node", "fingerprint")
    listing = Listing(
        "status",
        ("Name", "Address", "Via", "Node", "Key"),
        [[card[key] or "guest" for key in shown] for card in cards],
        empty="Nobody is here.",
        remark=", ".join(f"{name}: {value}" for name, value in figures.items()),
    )
    data = {name.replace(" ", "_"): value for name, value in figures.items()}
    people = [{key: card[key] for key in shown} for card in cards]
    return listed(listing, data | {"players": people}, as_json)


@command()
@as_json
async def log(caller: Caller, as_json: bool) -> Outcome:
    """The latest admin actions"""
    entries = await caller.hall.store.run(moderation.recent, 200)
    rows = [
        (f"{datetime.fromtimestamp(e.time, UTC):%Y-%m-%d %H:%M}", e.action, e.admin[:15], e.detail)
        for e in entries
    ]
    listing = Listing("admin log", ("When (UTC)", "Action", "Key", "Detail"), rows)
    return listed(listing, [entry._asdict() for entry in entries], as_json)


def _text(words: tuple[str, ...]) -> str:
    if len(text := clean(" ".join(words))) > MOST_TEXT:
        raise Refusal(f"That may be {MOST_TEXT} characters long at most.")
    return text


def _network(text: str) -> str | None:
    try:
        return str(ip_network(text, strict=False) if "/" in text else ip_network(household(text)))
    except ValueError:
        return None


async def _online(caller: Caller, name: str) -> Message:
    if card := await caller.hall.roster.find(name):
        return card
    raise Refusal(f"Nobody called {name[:16]} is here.")


async def _target(caller: Caller, who: str, by_address: bool) -> str:
    if who.startswith("SHA256:"):
        if len(who) != 50 or not who.isascii() or not who.isprintable():
            raise Refusal("A key's fingerprint is SHA256: and 43 characters.")
        return who
    if not who.isdigit() and (network := _network(who)):
        return network
    if not by_address and (owner := await caller.hall.store.run(players.owner, clean(who))):
        return owner
    card = await _online(caller, who)
    return str(
        card["fingerprint"] if card["fingerprint"] and not by_address else _network(card["address"])
    )


async def _spread_bans(caller: Caller) -> None:
    await caller.hall.sanctions.refresh()
    caller.hall.post.send(EVERYONE, "bans")
