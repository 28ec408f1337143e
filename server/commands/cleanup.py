"""The commands with which an admin cleans up boards and names."""

import re
from typing import Any

import click

from mazehall.games.words import counted
from mazehall.server.commands.admin import admin_command, reach, some
from mazehall.server.commands.base import Caller, Outcome
from mazehall.server.commands.options import stacked
from mazehall.server.runtime.addresses import looks_like_address
from mazehall.server.runtime.errors import USAGE, Refusal
from mazehall.server.runtime.text import clean, duration
from mazehall.server.services.cleanup import Purged, Scope
from mazehall.server.store import expiring, purges


def run_id(text: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,17}", text):
        raise ValueError("expected the number of a replay")
    return int(text)


scope_options = stacked(
    click.argument("who", metavar="[WHO]", required=False),
    click.option("--run", type=run_id, metavar="ID", help="One run or round"),
    click.option("--address", is_flag=True, help="All that came from this person's address"),
    click.option("--since", type=duration, metavar="TIME", help="For an address. Default 1d"),
    click.option("--guests", is_flag=True, help="Only what guests did"),
)


@admin_command()
@scope_options
async def purge(caller: Caller, **options: Any) -> Outcome:
    """Hide a name's or an address's results and maps, or a run"""
    scope = await _scope(caller, expiring.DAY, **options)
    done = await caller.services.cleanup.purge(caller.player, scope, undo=False)
    if not (done.runs or done.dropped_wins or done.maps):
        chat = " Any lines of theirs in open lobbies are gone." if scope.people else ""
        raise Refusal(f"There is nothing to purge for {scope.label}.{chat}")
    undo = f"--run {options['run']}" if options["run"] else scope.label
    return f"Purged {_words(done, scope)}. 'unpurge {undo}' undoes it."


@admin_command()
@scope_options
async def unpurge(caller: Caller, **options: Any) -> Outcome:
    """Undo a purge"""
    scope = await _scope(caller, None, **options)
    done = await caller.services.cleanup.purge(caller.player, scope, undo=True)
    if not (done.runs or done.dropped_wins or done.maps):
        raise Refusal(f"No purge of {scope.label} stands. The command 'log' lists purges.")
    return f"Unpurged {_words(done, scope)}."


@admin_command()
@click.argument("old")
@click.argument("new")
async def rename(caller: Caller, old: str, new: str) -> Outcome:
    """Rename a player or a guest everywhere"""
    await caller.services.cleanup.rename(caller.player, clean(old), new)
    return f"Renamed {old} to {new}.{reach(caller)}"


async def _scope(
    caller: Caller,
    usual_since: int | None,
    who: str | None,
    run: int | None,
    address: bool,
    since: int | None,
    guests: bool,
) -> Scope:
    cleanup, who = caller.services.cleanup, clean(who or "")
    address = address or looks_like_address(who)
    if bool(who) == bool(run) or (run and (address or guests)):
        raise Refusal("Give one of: NAME, NAME --address, ADDRESS, --run ID.", USAGE)
    if since is not None and not (address and since):
        raise Refusal("--since is for an address, and takes a second or more.", USAGE)
    if run:
        return Scope(f"run {run}", purges.of_run(run))
    if address:
        return await cleanup.scope_of_address(who, since or usual_since, guests_only=guests)
    return await cleanup.scope_of_name(who, guests_only=guests)


def _words(done: Purged, scope: Scope) -> str:
    results = counted(done.runs, "result")
    if done.dropped_wins:
        results += f" and {counted(done.dropped_wins, 'earlier win')}"
    if done.maps:
        results += f" and {counted(done.maps, 'map')}"
    if scope.selection.by is purges.By.NAME:
        return f"{results} of {scope.label}"
    source = f" from {scope.label}" if scope.selection.by is purges.By.ADDRESS else ""
    return f"{results}{source}" + (f", of {some(done.names)}" if done.names else "")
