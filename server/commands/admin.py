"""The commands of moderation."""

import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import wraps
from typing import Any

import click

from mazehall.games.words import counted
from mazehall.maps import campaign
from mazehall.server.commands.base import Caller, Outcome, command, listed, marked
from mazehall.server.commands.options import as_json
from mazehall.server.runtime.errors import USAGE, BusDown, Refusal, StoreError
from mazehall.server.runtime.text import clean, duration
from mazehall.server.screens.listing import Listing
from mazehall.server.services.moderation import Banned, expiry, moment
from mazehall.server.store import Store, moderation, quota, usage

Action = Callable[..., Awaitable[Outcome]]

MAX_TEXT = 200
MAX_NAMED = 20  # people in a reply
reason_words = click.argument("words", metavar="[REASON]", nargs=-1)


def admin_command(*, free_text: bool = False) -> Callable[[Action], click.Command]:
    """Declare a command that checks the key again: a session may outlast its admin's rights."""

    def declare(action: Action) -> click.Command:
        @wraps(action)
        async def confirmed(caller: Caller, **options: Any) -> Outcome:
            await caller.services.admins.confirm(caller.player.client)
            return await action(caller, **options)

        return command(free_text=free_text)(confirmed)

    return declare


@admin_command()
@click.argument("name")
@reason_words
async def kick(caller: Caller, name: str, words: tuple[str, ...]) -> Outcome:
    """Disconnect a player"""
    name = await caller.services.moderation.kick(caller.player, name, _text(words))
    return f"Kicked {name}."


@admin_command()
@click.argument("name")
@click.option(
    "--for", "seconds", type=duration, default="1h", metavar="TIME", help="Default 1h; 0s lifts it"
)
async def mute(caller: Caller, name: str, seconds: int) -> Outcome:
    """Stop a player from talking"""
    name = clean(name)
    until, address = await caller.services.moderation.mute(caller.player, name, seconds)
    done = f"Muted {name} {expiry(until)}" if seconds else f"Unmuted {name}"
    if address and seconds:
        done += f", with guests and new keys that come from {address} meanwhile"
    return f"{done}.{reach(caller)}"


@admin_command()
@click.argument("who", metavar="WHO")
@reason_words
@click.option(
    "--for", "seconds", type=duration, default="7d", metavar="TIME", help="Such as 12h. Default 7d"
)
@click.option("--forever", is_flag=True, help="With no expiry")
@click.option("--address", is_flag=True, help="Everyone at their address, with a key or not")
async def ban(
    caller: Caller, who: str, words: tuple[str, ...], seconds: int, forever: bool, address: bool
) -> Outcome:
    """Ban a player, SHA256:key, address or network"""
    if not seconds:
        raise Refusal("A ban lasts a second or more. 'unban' lifts one.", USAGE)
    done = await caller.services.moderation.ban(
        caller.player, clean(who), _text(words), None if forever else seconds, by_address=address
    )
    caller.services.news.retract()
    return "\n".join([f"Banned {done.words}.{reach(caller)}", *_others(done)])


@admin_command()
@click.argument("who", metavar="WHO")
async def unban(caller: Caller, who: str) -> Outcome:
    """Lift a ban"""
    lifted = await caller.services.moderation.unban(caller.player, clean(who))
    await caller.services.news.retract_maps()  # any that were featured come back
    return f"Lifted {counted(lifted, 'ban')}."


@admin_command()
@as_json
async def bans(caller: Caller, as_json: bool) -> Outcome:
    """List the bans in force"""
    found = await caller.services.store.read(moderation.bans, time.time())
    found = list({(ban.target, ban.label): ban for ban in found}.values())
    rows = [(ban.label, expiry(ban.until), ban.reason, _target(ban)) for ban in found]
    data = [
        {name: value for name, value in ban._asdict().items() if name != "owner"} for ban in found
    ]
    listing = Listing(
        "bans", ("Who", "Expiry", "Reason", "Target"), rows, empty="Nobody is banned."
    )
    return listed(listing, data, as_json)


@admin_command()
@click.argument("name", metavar="LOBBY")
@reason_words
async def close(caller: Caller, name: str, words: tuple[str, ...]) -> Outcome:
    """Close a lobby, private or not"""
    services, reason = caller.services, _text(words)
    told = f"An admin has closed the lobby. {reason}".strip()
    closed = await services.lobbies.shut(name, told)
    await services.moderation.audit(caller.player, "close", f"{closed.name} {reason}")
    return f"Closed {closed.name}."


@admin_command(free_text=True)
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
async def announce(caller: Caller, words: tuple[str, ...]) -> Outcome:
    """Show a line to everyone"""
    if not (text := _text(words)):
        raise Refusal("There is nothing to announce.", USAGE)
    await caller.services.moderation.announce(caller.player, text)
    return f"Announced.{reach(caller)}"


@admin_command()
@as_json
async def status(caller: Caller, as_json: bool) -> Outcome:
    """Figures, and each player's address and key"""
    services, everyone, lobbies = caller.services, [], 0
    with suppress(BusDown):
        everyone, lobbies = await services.roster.everyone(), await services.lobbies.count()
    figures = {
        "node": services.bus.node,
        "bus": "up" if services.bus.up else "down",
        "players here": services.roster.count_here,
        "players in all": len(everyone),
        "lobbies here": len(services.lobbies.owned),
        "lobbies in all": lobbies,
        "maps": len(services.catalogue.entries) - len(campaign.LEVELS),
    }
    with suppress(StoreError):
        figures |= await _storage(services.store, services.results.ceiling)
    shown = ("name", "address", "via", "node", "fingerprint")
    people = [{field: getattr(one, field) for field in shown} for one in everyone]
    listing = Listing(
        "status",
        ("Name", "Address", "Via", "Node", "Key"),
        [[value or "guest" for value in one.values()] for one in people],
        empty="Nobody is here.",
        remark=", ".join(f"{name}: {value}" for name, value in figures.items()),
    )
    data = {name.replace(" ", "_"): value for name, value in figures.items()}
    return listed(listing, data | {"players": people}, as_json)


@admin_command()
@as_json
async def log(caller: Caller, as_json: bool) -> Outcome:
    """The latest admin actions"""
    entries = await caller.services.store.read(moderation.recent, 200)
    rows = [(moment(e.time), e.action, e.admin[:15], e.detail) for e in entries]
    headings = ("When (UTC)", "Action", "Key", "Detail")
    listing = Listing("admin log", headings, rows, empty="No admin has done anything yet.")
    return listed(listing, [entry._asdict() for entry in entries], as_json)


async def _storage(store: Store, ceiling: int) -> dict[str, str]:
    def mib(size: float) -> str:
        return f"{size / 2**20:,.1f}"

    figures = {"storage": f"{mib((await store.read(usage.total)).bytes)} of {mib(ceiling)} MiB"}
    for one in await store.read(usage.fullest, 1):
        lasting = f"{mib(one.lasting)} of {mib(ceiling / quota.SHARES)} MiB lasting"
        figures["fullest address"] = f"{one.address} ({lasting})"
    return figures


def _target(ban: moderation.Ban) -> str:
    return f"{ban.target} (guests, new keys)" if ban.spares else ban.target


def _others(ban: Banned) -> list[str]:
    """Whom else a ban of an address touches, of those who have been here in the last day."""
    if ban.neighbours is None:
        return []
    spared = [one for one in ban.neighbours if ban.spares and one.established]
    hit = [marked(one.name, one.guest) for one in ban.neighbours if one not in spared]
    lines = [
        f"It keeps out {'guests and new keys' if ban.spares else 'everyone'} from there.",
        f"It also touches {some(hit)}." if hit else "It touches nobody else who was here lately.",
    ]
    if spared:
        lines.append(f"It spares {some([one.name for one in spared])}, unless you add --address.")
    return lines


def some(names: Sequence[str]) -> str:
    more = f" and {len(names) - MAX_NAMED:,} more" if len(names) > MAX_NAMED else ""
    return ", ".join(names[:MAX_NAMED]) + more


def _text(words: tuple[str, ...]) -> str:
    if len(text := clean(" ".join(words)).strip()) > MAX_TEXT:
        raise Refusal(f"That may be {MAX_TEXT} characters long at most.")
    return text


def reach(caller: Caller) -> str:
    return (
        "" if caller.services.bus.up else " Only this node has heard: the others can't be reached."
    )
