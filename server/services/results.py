"""Saving finished runs and rounds. Each is queued, so it is saved even if its players leave."""

import asyncio
import secrets
import time
from functools import partial
from typing import Any, TypeVar

from sqlalchemy import Connection

from mazehall.games.engine.moves import RULES_VERSION
from mazehall.maps import campaign
from mazehall.server.runtime import metrics
from mazehall.server.runtime.errors import BUG, EXPECTED, Refusal, explain
from mazehall.server.services.attempt import Attempt
from mazehall.server.services.names import is_generated
from mazehall.server.services.progress import Progress
from mazehall.server.services.saved_games import SavedGames
from mazehall.server.services.stars import earned_by
from mazehall.server.services.write_queue import WriteQueue
from mazehall.server.store import runs, stars
from mazehall.server.store.quota import Account

T = TypeVar("T")


def trouble(saving: asyncio.Future[Any]) -> str:
    """What to tell players of a result that is not in the store. Empty once it is."""
    if not saving.done():
        return "Not saved yet: the server will keep trying its database."
    return f"This was not saved. {reason}" if (reason := refusal(saving)) else ""


def refusal(saving: asyncio.Future[Any]) -> str:
    """Why a write will never be made. Empty if it has been, or may yet be."""
    if saving.done() and (error := saving.exception()):
        return explain(error) if isinstance(error, EXPECTED) else BUG
    return ""


class Results:
    def __init__(
        self, writes: WriteQueue, games: SavedGames, progress: Progress, ceiling: int
    ) -> None:
        self._writes = writes
        self._games = games
        self._progress = progress
        self.ceiling = ceiling

    def save_solo(self, attempt: Attempt) -> asyncio.Future[runs.Saved]:
        player, walk, game = attempt.player, attempt.walk, attempt.walk.game
        new = runs.NewRun(
            token=secrets.token_hex(16),
            map=walk.map,
            map_name=attempt.map_name,
            generated=is_generated(attempt.map_name),
            view=walk.view.value,
            participants=[runs.Participant(player.name, player.fingerprint)],
            rules=RULES_VERSION,
            recording=game.packed(),
            checksum=game.checksum(),
            time=time.time(),
            ms=walk.ms,
            steps=walk.actor.steps,
            day=attempt.day,
            code=player.code_for_new_run,
        )
        account = Account(player.address, self.ceiling)
        save = partial(runs.save_solo, run=new, account=account, ranked=attempt.ranked)
        saving = self._games.finish(attempt, save if game.recording.complete else _too_long)
        self._progress.finished(attempt, saving)
        return _counted(saving)

    def save_stars(self, attempt: Attempt) -> asyncio.Future[None] | None:
        """Gives a finished run's stars to its player for the visit, and queues them for a key."""
        player, level = attempt.player, attempt.map_name
        if level not in campaign.BY_NAME or not (earned := int(earned_by(attempt.walk))):
            return None
        player.stars[level] = player.stars.get(level, 0) | earned
        if not (key := player.fingerprint):
            return None
        facts = key, level, earned, Account(player.address, self.ceiling), time.time()
        return self._writes.add(player.address, lambda db: stars.award(db, *facts))

    def save_round(self, round: runs.NewRun, address: str) -> asyncio.Future[int]:
        save = partial(runs.save_round, run=round, account=Account(address, self.ceiling))
        size = len(round.recording) + round.map.memory_size
        return _counted(self._writes.add(address, save, size))

    async def wait_briefly(self, saving: asyncio.Future[Any]) -> None:
        """So that, unless the database is in trouble, a result is durable before it is shown."""
        await self._writes.wait_briefly(saving)


def _too_long(_: Connection) -> runs.Saved:
    raise Refusal("It was too long to record.")


def _counted(saving: asyncio.Future[T]) -> asyncio.Future[T]:
    saving.add_done_callback(
        lambda _: metrics.RESULTS.labels("unsaved" if trouble(saving) else "saved").inc()
    )
    return saving
