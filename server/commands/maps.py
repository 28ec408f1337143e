"""Maps: listing and downloading for all, and uploading, removing and restoring for admins."""

import asyncio
from functools import lru_cache

import click

from mazehall.maps.formats.options import Options
from mazehall.server.commands import curating
from mazehall.server.commands.admin import admin_command
from mazehall.server.commands.base import Caller, Download, Outcome, command, json_download, listed
from mazehall.server.commands.map_options import map_options
from mazehall.server.commands.options import as_json
from mazehall.server.commands.solo import find_map
from mazehall.server.runtime.errors import USAGE, Refusal
from mazehall.server.runtime.text import clean
from mazehall.server.screens.listing import Listing
from mazehall.server.services import names
from mazehall.server.services.maps import uploading
from mazehall.server.services.maps.map_index import MapEntry, MapIndex
from mazehall.server.services.moderation import moment
from mazehall.server.store import player_maps
from mazehall.server.store.maps import is_players

SMALL = 10_000  # cells of a map whose text is too short to count as unread output


@command()
@as_json
async def maps(caller: Caller, as_json: bool) -> Outcome:
    """List the maps"""
    await caller.services.catalogue.refresh()
    describe = _maps_as_json if as_json else _maps_as_listing
    return await asyncio.to_thread(describe, caller.services.catalogue.index)


# There may be tens of thousands, so all who ask share one answer.
@lru_cache(1)
def _maps_as_json(index: MapIndex) -> Outcome:
    fields = [field for field in MapEntry._fields if field != "view"]
    entries = index.entries.values()
    return json_download([{field: getattr(entry, field) for field in fields} for entry in entries])


@lru_cache(1)
def _maps_as_listing(index: MapIndex) -> Outcome:
    rows = [
        (
            e.name,
            f"{e.width}x{e.height}",
            "-" if e.par is None else str(e.par),
            e.source,
            clean(e.title),
        )
        for e in index.entries.values()
    ]
    commands = [f"play {name}" for name in index.entries]
    listing = Listing(
        "maps", ("Map", "Size", "Par", "Source", "Title"), rows, commands, verb="play"
    )
    str(listing)  # it remembers its text, which is made here and not on the event loop
    return listing


@command()
@click.argument("name", metavar="MAP")
async def download(caller: Caller, name: str) -> Outcome:
    """Print a map in its native format"""
    _, map = await find_map(caller, name)
    if len(map.edges) > SMALL:
        caller.services.shares.check_output(caller.player.address)
    return Download(await caller.services.catalogue.text_of(map))


@admin_command()
@click.argument("name")
@click.option("--replace", is_flag=True, help="Make a new version of a name that is taken")
@map_options
async def upload(
    caller: Caller, name: str, replace: bool, options: Options, route: bool
) -> Outcome:
    """Add the map on standard input"""
    pipe, name = caller.pipe, name.lower()
    if not pipe or caller.interactive:
        raise Refusal("Run it with no -t, and a file: ssh admin@host upload NAME < FILE", USAGE)
    if name != names.for_map(name):
        raise Refusal(names.map_name_rule(name), USAGE)
    caller.services.uploads.check_name(name, replace=replace)
    data = bytearray()
    while chunk := await pipe.read():
        uploading.check_size(len(data) + len(chunk))
        data += chunk
    client = caller.player.client
    return await caller.services.uploads.add(
        client, name, bytes(data), options, replace=replace, route=route, check=pipe.check
    )


@admin_command()
@click.argument("name", metavar="MAP")
async def remove(caller: Caller, name: str) -> Outcome:
    """Take an upload or a player's map down, with its replays"""
    if is_players(name := names.typed_map(name)):
        name = (await caller.services.curating.remove(caller.player, name)).map_name
    else:
        await caller.services.uploads.remove(caller.player.client, name)
        caller.services.news.retract()
    return f"Removed {name}. 'restore {name}' brings it back."


@admin_command()
@click.argument("name", metavar="MAP")
@curating.version_argument
async def restore(caller: Caller, name: str, version: int | None) -> Outcome:
    """Undo a removal, or go back a version"""
    if is_players(name := names.typed_map(name)):
        if version:
            raise Refusal("Only its author chooses the version of a player's map.", USAGE)
        map = await caller.services.curating.remove(caller.player, name, undo=True)
        return f"Restored {map.map_name}, version {map.version}."
    version = await caller.services.uploads.restore(caller.player.client, name, version)
    return f"Restored {name}, version {version}."


@admin_command()
@click.argument("name", metavar="MAP")
@as_json
async def versions(caller: Caller, name: str, as_json: bool) -> Outcome:
    """List a map's versions"""
    if is_players(name := names.typed_map(name)):
        history = await caller.services.store.read(player_maps.history, name)
        return curating.history(history, as_json)
    if not (found := await caller.services.uploads.versions(name)):
        raise Refusal(f"No map called {name} was ever uploaded.")
    entry = caller.services.catalogue.entries.get(name)
    current = entry.version if entry and entry.source == "uploaded" else None
    rows = [
        (
            f"{v.version} (in use)" if v.version == current else str(v.version),
            f"{v.width}x{v.height}",
            str(v.par or "-"),
            v.format,
            moment(v.time),
            v.by[:15],
        )
        for v in found
    ]
    listing = Listing(name, ("Version", "Size", "Par", "Format", "When (UTC)", "Key"), rows)
    return listed(listing, [version._asdict() for version in found], as_json)
