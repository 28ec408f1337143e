"""Taking in an admin's map, by whichever route it came."""

import time
from collections.abc import Callable

from sqlalchemy import Connection

from mazehall.maps import formats
from mazehall.maps.formats.options import NO_OPTIONS, Options
from mazehall.server import logs
from mazehall.server.errors import Refusal
from mazehall.server.hall import names, report
from mazehall.server.hall.hall import Hall
from mazehall.server.hall.post import EVERYONE
from mazehall.server.store import maps, moderation
from mazehall.server.terminal.terminal import Client


def check_name(hall: Hall, name: str) -> None:
    if not name:
        raise Refusal("A map's name needs an ASCII letter or digit. Rename the file.")
    if names.is_generated(name):
        raise Refusal(f"The name {name} is kept for generated maps. Choose another.")
    entry = hall.catalogue.entries.get(name)
    if entry and entry.source != "uploaded":
        where = "a bundled map" if entry.source == "bundled" else "a file in the --maps folder"
        raise Refusal(f"The name {name} belongs to {where}. Choose another.")


def check_size(size: int) -> None:
    if size > formats.MAX_BYTES:
        raise Refusal(f"A map may be {formats.MAX_BYTES >> 20} MiB at most.")


async def upload(
    hall: Hall,
    admin: Client,
    name: str,
    data: bytes,
    options: Options = NO_OPTIONS,
    *,
    replace: bool,
    check: Callable[[], None],
) -> str:
    """Read a map and store it, durably, as the next version of a name. Gives the report.

    `check` raises if the sender has gone, since a transfer that was cut short ends like any other.
    """
    map, format, words = await hall.workers.uploads.run(
        admin.address, report.examine, data, options
    )
    check()
    by, now, before = admin.fingerprint or "", time.time(), hall.catalogue.entries.get(name)

    def add(connection: Connection) -> int:
        version = maps.add(connection, name, map, format, by, now, replace=replace)
        moderation.log(connection, by, "upload", f"{name} version {version}", now)
        return version

    version = await hall.store.write(add)
    logs.event("admin", key=by, action="upload", detail=f"{name} version {version}")
    await announce_change(hall)
    done = f"Stored {name}, version {version}."
    if before:
        old = before.version
        done += f" It replaces version {old}, which 'restore {name} {old}' brings back."
    return f"{done}\n{words}"


async def announce_change(hall: Hall) -> None:
    hall.post.send(EVERYONE, "maps")
    await hall.catalogue.refresh()
