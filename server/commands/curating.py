"""The commands with which admins look after players' maps."""

from collections.abc import Sequence
from typing import Any

import click

from mazehall.server.commands.admin import admin_command
from mazehall.server.commands.base import Caller, Outcome, listed
from mazehall.server.commands.options import as_json
from mazehall.server.runtime.errors import USAGE, Refusal
from mazehall.server.runtime.text import clean
from mazehall.server.screens.building.wording import people
from mazehall.server.screens.listing import Listing
from mazehall.server.services import names
from mazehall.server.services.moderation import moment
from mazehall.server.store import player_maps
from mazehall.server.store.maps import is_players
from mazehall.server.store.player_maps import PlayerMap

MAX_LISTED = 200

map_argument = click.argument("name", metavar="PLAYER/NAME")
version_argument = click.argument(
    "version", metavar="[VERSION]", type=click.IntRange(1, 10**9), required=False
)


@admin_command()
@click.argument("author", metavar="[PLAYER]", default="")
@as_json
async def published(caller: Caller, author: str, as_json: bool) -> Outcome:
    """List players' maps, the newest first"""
    found = await caller.services.store.read(player_maps.newest, MAX_LISTED, author)
    rows = [
        (
            *(one.map_name, str(one.version), player_maps.state(one), moment(one.time)),
            *(people(one.tried), people(one.finished), one.author, clean(one.title)),
        )
        for one in found
    ]
    listing = Listing(
        "players' maps",
        ("Map", "Version", "State", "When (UTC)", "Tried", "Finished", "Author", "Title"),
        rows,
        [f"play {one.map_name}" for one in found],
        empty="No player has published a map." if not author else "They have published nothing.",
        verb="play",
    )
    return listed(listing, [_record(one) | _state(one) for one in found], as_json)


@admin_command()
@map_argument
@version_argument
async def feature(caller: Caller, name: str, version: int | None) -> Outcome:
    """Put a player's map in 'maps' and the picker"""
    map = await caller.services.curating.feature(caller.player, _checked(name), version)
    return f"Featured {map.map_name}, version {map.version}. A later one won't be."


@admin_command()
@map_argument
async def unfeature(caller: Caller, name: str) -> Outcome:
    """Take a player's map off those lists"""
    map = await caller.services.curating.unfeature(caller.player, _checked(name))
    return f"{map.map_name} is no longer featured."


def history(found: Sequence[PlayerMap], as_json: bool) -> Outcome:
    rows = [
        (
            str(one.version),
            f"{one.width}x{one.height}",
            str(one.par),
            moment(one.time),
            clean(one.title),
        )
        for one in found
    ]
    listing = Listing(found[0].map_name, ("Version", "Size", "Par", "When (UTC)", "Title"), rows)
    return listed(listing, [_record(one) for one in found], as_json)


def _checked(typed: str) -> str:
    if not is_players(name := names.typed_map(typed)):
        raise Refusal("A player's map is called PLAYER/NAME. 'published' lists them.", USAGE)
    return name


def _record(map: PlayerMap) -> dict[str, Any]:
    shown = "version", "author", "digest", "title", "width", "height", "par", "author_ms", "time"
    return {"name": map.map_name} | {field: getattr(map, field) for field in shown}


def _state(map: PlayerMap) -> dict[str, Any]:
    return {"state": player_maps.state(map), "tried": map.tried, "finished": map.finished}
