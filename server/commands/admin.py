"""Moderation. Every action is written to the admin log."""

import re
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import wraps
from typing import Any

import click

from mazehall.games.words import counted
from mazehall.server.cluster.bus import Message
from mazehall.server.cluster.rpc import EVERYONE
from mazehall.server.commands.base import Caller, Outcome, as_json, command, listed
from mazehall.server.lobby.services import LOBBIES
from mazehall.server.runtime import logs
from mazehall.server.runtime.addresses import network_of
from mazehall.server.runtime.errors import USAGE, BusDown, Refusal, StoreError
from mazehall.server.runtime.text import clean, duration
from mazehall.server.screens.listing import Listing
from mazehall.server.services.moderation import expiry, moment
from mazehall.server.store import moderation, players

Action = Callable[..., Awaitable[Outcome]]

MAX_TEXT = 200
reason_words = click.argument("words", metavar="[REASON]", nargs=-1)


def admin_command(*, free_text: bool = False) -> Callable[[Action], click.Command]:
    """Declare a command that checks the key again: a session may outlast its admin's rights."""

    def declare(action: Action) -> click.Command:
        @wraps(action)
        async def confirmed(caller: Caller, **options: Any) -> Outcome:
            await caller.hall.admins.confirm(caller.player.client)
            return await action(caller, **options)

        return command(free_text=free_text)(confirmed)

    return declare


async def audit(caller: Caller, action: str, detail: str) -> None:
    by = caller.player.fingerprint or ""
    logs.event("admin", key=by, action=action, detail=detail)
    with suppress(StoreError):  # the action is done, and the line above records it
        await caller.hall.store.write(moderation.log, by, action, detail, time.time())


@admin_command()
@click.argument("name")
@reason_words
async def kick(caller: Caller, name: str, words: tuple[str, ...]) -> Outcome:
    """Disconnect a player"""
    card = await _online(caller, name)
    caller.hall.rpc.send(card["node"], "kick", player=card["id"], reason=_text(words))
    await audit(caller, "kick", f"{card['name']} {_text(words)}".strip())
    return f"Kicked {card['name']}."


@admin_command()
@click.argument("name")
@click.option(
    "--for", "seconds", type=duration, default="1h", metavar="TIME", help="Default 1h; 0s lifts it"
)
async def mute(caller: Caller, name: str, seconds: int) -> Outcome:
    """Stop a player from talking"""
    if not (target := await _owner(caller, name)):
        card = await _online(caller, name)
        target = card["fingerprint"] or card["id"]
    name, until = clean(name), (now := time.time()) + seconds
    await caller.hall.store.write(moderation.mute, target, until, now)
    await caller.hall.moderation.refresh()
    caller.hall.rpc.send(EVERYONE, "mute", target=target, until=until)
    if not seconds:
        await audit(caller, "unmute", name)
        return f"Unmuted {name}.{_reach(caller)}"
    await audit(caller, "mute", f"{name} {expiry(until)}")
    return f"Muted {name} {expiry(until)}.{_reach(caller)}"


@admin_command()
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
    if not seconds:
        raise Refusal("A ban lasts a second or more. 'unban' lifts one.", USAGE)
    now, by, label, reason = time.time(), caller.player.fingerprint or "", clean(who), _text(words)
    target, until = await _target(caller, label, address), None if forever else now + seconds
    await caller.hall.store.write(moderation.ban, target, reason, until, by, now, label)
    named = label if target in (label, f"{label}/32") else f"{label} ({target})"
    done = f"{named} {expiry(until)}"
    await audit(caller, "ban", f"{done} {reason}".strip())
    await _spread_bans(caller)
    return f"Banned {done}.{_reach(caller)}"


@admin_command()
@click.argument("who", metavar="WHO")
async def unban(caller: Caller, who: str) -> Outcome:
    """Lift a ban"""
    lifted = await caller.hall.store.write(moderation.unban, clean(who))
    if not lifted and (network := network_of(who)):
        lifted = await caller.hall.store.write(moderation.unban, network)
    if not lifted:
        raise Refusal(f"No ban matches {who[:60]}. The command 'bans' lists them.")
    await audit(caller, "unban", clean(who))
    await _spread_bans(caller)
    return f"Lifted {counted(lifted, 'ban')}."


@admin_command()
@as_json
async def bans(caller: Caller, as_json: bool) -> Outcome:
    """List the bans in force"""
    found = await caller.hall.store.read(moderation.bans, time.time())
    rows = [(ban.label, expiry(ban.until), ban.reason, ban.target) for ban in found]
    listing = Listing(
        "bans", ("Who", "Expiry", "Reason", "Target"), rows, empty="Nobody is banned."
    )
    return listed(listing, [ban._asdict() for ban in found], as_json)


@admin_command(free_text=True)
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
async def announce(caller: Caller, words: tuple[str, ...]) -> Outcome:
    """Show a line to everyone"""
    if not (text := _text(words)):
        raise Refusal("There is nothing to announce.", USAGE)
    caller.hall.rpc.send(EVERYONE, "announce", text=text)
    await audit(caller, "announce", text)
    return f"Announced.{_reach(caller)}"


@admin_command()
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


@admin_command()
@as_json
async def log(caller: Caller, as_json: bool) -> Outcome:
    """The latest admin actions"""
    entries = await caller.hall.store.read(moderation.recent, 200)
    rows = [(moment(e.time), e.action, e.admin[:15], e.detail) for e in entries]
    headings = ("When (UTC)", "Action", "Key", "Detail")
    listing = Listing("admin log", headings, rows, empty="No admin has done anything yet.")
    return listed(listing, [entry._asdict() for entry in entries], as_json)


def _text(words: tuple[str, ...]) -> str:
    if len(text := clean(" ".join(words)).strip()) > MAX_TEXT:
        raise Refusal(f"That may be {MAX_TEXT} characters long at most.")
    return text


def _reach(caller: Caller) -> str:
    return "" if caller.hall.bus.up else " Only this node has heard: the others can't be reached."


async def _owner(caller: Caller, name: str) -> str | None:
    return next(iter(await caller.hall.store.read(players.keys_of, clean(name))), None)


async def _online(caller: Caller, name: str) -> Message:
    if card := await caller.hall.roster.find(name):
        return card
    raise Refusal(f"Nobody called {name[:16]} is here.")


async def _target(caller: Caller, who: str, by_address: bool) -> str:
    if who.startswith("SHA256:"):
        if not re.fullmatch(r"SHA256:[A-Za-z0-9+/]{43}", who):
            raise Refusal("A key's fingerprint is SHA256: and 43 characters.", USAGE)
        return who
    if not re.search(r"[.:/]", who):  # no name has these
        if not by_address and (owner := await _owner(caller, who)):
            return owner
        card = await _online(caller, who)
        if card["fingerprint"] and not by_address:
            return str(card["fingerprint"])
        who = card["address"]
    if not (network := network_of(who)):
        raise Refusal(f"{who[:60]} is not an address, or a network such as 192.0.2.0/24.", USAGE)
    return network


async def _spread_bans(caller: Caller) -> None:
    await caller.hall.moderation.refresh()
    caller.hall.rpc.send(EVERYONE, "bans")
