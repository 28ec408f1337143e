"""Saving finished runs. A result is durable before its player hears of it, or is called unsaved."""

import asyncio
import secrets
import time
from datetime import date

from sqlalchemy import Connection

from mazehall.games.moves import RULES_VERSION
from mazehall.games.solo import Run
from mazehall.server import logs, metrics
from mazehall.server.addresses import household
from mazehall.server.errors import Refusal
from mazehall.server.hall.roster import Player
from mazehall.server.rates import Buckets
from mazehall.server.store import Store, StoreError, runs
from mazehall.server.tasks import Tasks


class Results:
    def __init__(self, store: Store, tasks: Tasks) -> None:
        self._store = store
        self._tasks = tasks
        # Keys are free, so only an address can be held to a share of the disk.
        self._allowance = Buckets(rate=2, burst=300)

    async def save(
        self, player: Player, run: Run, map_name: str, *, day: date | None, ranked: bool
    ) -> runs.Saved:
        if not run.recorded:
            raise Refusal("This run was not saved: it was too long to record.")
        if not self._allowance[household(player.client.address)].allows():
            raise Refusal("This run was not saved: too many came from your address.")
        entrant = runs.Entrant(player.name, player.fingerprint)

        def save(connection: Connection) -> runs.Saved:
            return runs.save_solo(
                connection,
                secrets.token_hex(16),
                run.map,
                map_name,
                run.view.value,
                entrant,
                run.ms,
                run.steps,
                RULES_VERSION,
                run.recording(),
                run.checksum(),
                time.time(),
                day=day,
                ranked=ranked,
            )

        try:
            # The run is earned, so it is saved even if its player leaves meanwhile.
            saved = await asyncio.shield(self._tasks.spawn(self._store.run(save)))
        except StoreError as error:
            logs.event("run-unsaved", player=player.name, reason=error)
            metrics.RESULTS.labels("unsaved").inc()
            raise Refusal("This run was not saved: the server can't write to its store.") from None
        metrics.RESULTS.labels("saved").inc()
        return saved
