"""Adding, removing and restoring admins' maps, by whichever route they are asked for."""

import time
from collections.abc import Callable

from sqlalchemy import Connection

from mazehall.maps import formats
from mazehall.maps.formats.options import NO_OPTIONS, Options
from mazehall.server.runtime import logs
from mazehall.server.runtime.errors import Refusal
from mazehall.server.runtime.workers import Lane
from mazehall.server.services import names
from mazehall.server.services.maps import report
from mazehall.server.services.maps.catalogue import Catalogue
from mazehall.server.store import Store, maps, moderation
from mazehall.server.terminal.terminal import Client


def check_size(size: int) -> None:
    if size > formats.MAX_BYTES:
        raise Refusal(f"A map may be {formats.MAX_BYTES >> 20} MiB at most.")


class Uploads:
    def __init__(self, store: Store, catalogue: Catalogue, lane: Lane) -> None:
        self._store = store
        self._catalogue = catalogue
        self._lane = lane

    def check_name(self, name: str, *, replace: bool = True) -> None:
        if not name:
            raise Refusal("A map's name needs an ASCII letter or digit. Rename the file.")
        if names.is_generated(name):
            raise Refusal(f"The name {name} is kept for generated maps. Choose another.")
        entry = self._catalogue.entries.get(name)
        if entry and entry.source != "uploaded":
            where = "a bundled map" if entry.source == "bundled" else "a file in the --maps folder"
            raise Refusal(f"The name {name} belongs to {where}. Choose another.")
        if entry and not replace:
            raise maps.taken(name)

    async def add(
        self,
        admin: Client,
        name: str,
        data: bytes,
        options: Options = NO_OPTIONS,
        *,
        replace: bool = True,
        route: bool = False,
        check: Callable[[], None] = lambda: None,
    ) -> str:
        """Reads a map and stores it, durably, as the next version of a name. Gives the report.

        `check` raises if the sender has gone, since a transfer cut short ends like any other.
        """
        map, format, words = await self._lane.run(
            admin.address, report.examine, data, options, route
        )
        check()
        by, before = admin.fingerprint or "", self._catalogue.entries.get(name)
        version = await self._change(
            admin,
            "upload",
            name,
            lambda db: maps.add(db, name, map, format, by, time.time(), replace=replace),
        )
        done = f"Stored {name}, version {version}."
        if before:
            old = before.version
            done += f" It replaces version {old}, which 'restore {name} {old}' brings back."
        return f"{done}\n{words}"

    async def remove(self, admin: Client, name: str) -> None:
        entry = self._catalogue.entries.get(name)
        if entry and entry.source != "uploaded":
            origin = "is bundled" if entry.source == "bundled" else "is a file in the --maps folder"
            raise Refusal(f"{name} {origin}. Only uploads can be removed.")
        await self._change(admin, "remove", name, lambda db: maps.remove(db, name))
        self._catalogue.recall(name)

    async def restore(self, admin: Client, name: str, version: int | None) -> int | None:
        return await self._change(
            admin, "restore", name, lambda db: maps.restore(db, name, version)
        )

    async def versions(self, name: str) -> list[maps.Upload]:
        return await self._store.read(maps.versions, name)

    async def _change(
        self, admin: Client, action: str, name: str, change: Callable[[Connection], int | None]
    ) -> int | None:
        """Makes a change that gives the version now in use, logs it, and tells every node."""
        by = admin.fingerprint or ""

        def logged(connection: Connection) -> tuple[int | None, str]:
            version = change(connection)
            detail = f"{name} version {version}" if version else name
            moderation.log(connection, by, action, detail, time.time())
            return version, detail

        version, detail = await self._store.write(logged)
        logs.event("admin", key=by, action=action, detail=detail)
        await self._catalogue.refresh_everywhere()
        return version
