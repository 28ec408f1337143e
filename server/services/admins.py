"""Who may act as admin. It is asked afresh for each login and action, so a change acts at once."""

import asyncio
from collections.abc import Callable, Collection

from mazehall.server.runtime.errors import Refusal, StoreError
from mazehall.server.store import Store, admins
from mazehall.server.terminal.terminal import Client


class Admins:
    def __init__(self, store: Store, in_file: Callable[[], Collection[str]]) -> None:
        """`in_file` reads the fingerprints in the host's file of keys."""
        self._store = store
        self._in_file = in_file
        self._seen_lately: set[str] = set()

    async def has(self, fingerprint: str) -> bool:
        if fingerprint in await asyncio.to_thread(self._in_file):
            return True
        try:
            known = await self._store.read(admins.has, fingerprint)
        except StoreError:
            # An admin who was here lately can still get in, to be told what is wrong.
            return fingerprint in self._seen_lately
        if known:
            self._seen_lately.add(fingerprint)
        else:
            self._seen_lately.discard(fingerprint)
        return known

    async def is_admin(self, client: Client) -> bool:
        return bool(client.admin and client.fingerprint and await self.has(client.fingerprint))

    async def confirm(self, client: Client) -> None:
        """Refuses someone who logged in as admin, and whose key has been removed since."""
        if not await self.is_admin(client):
            raise Refusal("Your key is no longer an admin's.")
