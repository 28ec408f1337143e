"""The daily descent: one secret seed for each UTC day, and who may see a run of it."""

import hmac
import secrets
import time
from datetime import UTC, date, datetime

from mazehall.server.runtime.errors import Refusal
from mazehall.server.services import days
from mazehall.server.services.player import Player
from mazehall.server.store import Store, descent_tries
from mazehall.server.store import secrets as stored_secrets
from mazehall.server.store.descent_tries import TryState

MAX_SEED = 2**64  # of any other descent. A day's seed is above it, so nobody can ask for it
GRACE_SECONDS = 3600  # after midnight, for a try that has begun

# No map's name has a space.
_NAME, _DAILY_PREFIX = "the descent", "the descent of "


def name_of(day: date | None) -> str:
    """What a stored or watched run gives as the name of its map."""
    return f"{_DAILY_PREFIX}{day}" if day else _NAME


def deadline(day: date) -> float:
    return datetime(day.year, day.month, day.day, tzinfo=UTC).timestamp() + 86_400 + GRACE_SECONDS


class DailyDescent:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._secret = store.call(stored_secrets.keep, "descent", secrets.token_bytes(32))

    def seed(self, day: date) -> int:
        digest = hmac.digest(self._secret, day.isoformat().encode(), "sha256")
        return MAX_SEED + 1 + int.from_bytes(digest[:16])

    async def try_of(self, key: str | None, day: date) -> TryState:
        if not key:
            return TryState.UNSPENT
        return await self._store.read(descent_tries.state, key, day, time.time())

    async def guard(self, map_name: str, player: Player) -> None:
        """Refuses any sight of a daily descent to someone who could still be ranked on it."""
        if not map_name.startswith(_DAILY_PREFIX):
            return
        day = date.fromisoformat(map_name.removeprefix(_DAILY_PREFIX))
        # By their key even as a guest, since a second name must not get round this.
        state = await self.try_of(player.key, day)
        if state is TryState.OPEN:
            raise Refusal("That descent is secret until your try ends. 'descent --daily' goes on.")
        if state is TryState.OPEN_ELSEWHERE:
            raise Refusal("That descent is secret while the player that your key left is in it.")
        if state is TryState.UNSPENT and day >= days.today():
            raise Refusal("Today's descent is secret until you have played it, or the day is over.")
