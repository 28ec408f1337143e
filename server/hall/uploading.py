"""Taking in an admin's map, by whichever route it came."""

import time
from collections.abc import Callable

from sqlalchemy import Connection

from mazehall.maps import formats
from mazehall.maps.model import Map
from mazehall.server import logs
from mazehall.server.errors import Refusal
from mazehall.server.hall import names, report
from mazehall.server.hall.hall import Hall
from mazehall.server.hall.post import EVERYONE
from mazehall.server.store import maps, moderation
from mazehall.server.terminal.terminal import Client

TOO_LARGE = f"A map may be {formats.MAX_BYTES >> 20} MiB at most."


def check_name(hall: Hall, name: str) -> None:
    if not name:
        raise Refusal("A map's name needs an ASCII letter or digit.")
    if names.is_generated(name):
        raise Refusal(f"The name {name} is kept for generated maps. Choose another.")
    entry = hall.catalogue.entries.get(name)
    if entry and entry.source != "uploaded":
        where = "a bundled map" if entry.source == "bundled" else "a file in the --maps folder"
        raise Refusal(f"The name {name} belongs to {where}. Choose another.")


async def upload(
    hall: Hall, admin: Client, name: str, data: bytes, *, replace: bool, check: Callable[[], None]
) -> str:
    """Read a map and store it, durably, as the next version of a name. Gives the report.

    `check` raises if the sender has gone, since a transfer that was cut short ends like any other.
    """
    map, format, words = await hall.workers.uploads.run(_read, data)
    check()
    by, now = admin.fingerprint or "", time.time()

    def add(connection: Connection) -> int:
        version = maps.add(connection, name, map, format, by, now, replace=replace)
        moderation.log(connection, by, "upload", f"{name} version {version}", now)
        return version

    version = await hall.store.run(add)
    logs.event("admin", key=by, action="upload", detail=f"{name} version {version}")
    await announce_change(hall)
    earlier = f" It replaces an earlier one, which 'restore {name}' brings back." * (version > 1)
    return f"Stored {name}, version {version}.{earlier}\n{words}"


async def announce_change(hall: Hall) -> None:
    await hall.catalogue.refresh()
    hall.post.send(EVERYONE, "maps")


def _read(data: bytes) -> tuple[Map, str, str]:
    reading = formats.read(data)
    hash(reading.map)
    return reading.map, reading.format, report.in_words(reading)
