"""The daily maze: the same for everyone on a UTC day, and secret until played or past."""

import hmac
import secrets
import time
from datetime import UTC, date, datetime, timedelta

from cachetools import LRUCache

from mazehall.games.words import stopwatch
from mazehall.maps import generate
from mazehall.maps.model import Map
from mazehall.server.errors import Refusal
from mazehall.server.hall.catalogue import Catalogue
from mazehall.server.hall.workers import Lane
from mazehall.server.store import Store
from mazehall.server.store import daily as attempts
from mazehall.server.store import secrets as stored_secrets

SIZE = (13, 11)
PREFIX = "daily-"


def today() -> date:
    return datetime.fromtimestamp(time.time(), UTC).date()


def yesterday() -> date:
    return today() - timedelta(days=1)


def name_of(day: date) -> str:
    return PREFIX + day.isoformat()


def day_of(map_name: str) -> date | None:
    """The day that a map's name stands for, if it is a daily maze."""
    if map_name == "daily":
        return today()
    try:
        day = date.fromisoformat(map_name.removeprefix(PREFIX))
    except ValueError:
        return None
    return day if name_of(day) == map_name else None


def boast(day: date, steps: int, par: int, ms: int) -> str:
    """A line to paste to friends. It holds no route, and not even the length of one."""
    stars = max(1, round(5 * par / steps))
    score = "on par" if steps == par else f"{steps - par} over par"
    return f"Mazehall {day} {'★' * stars}{'·' * (5 - stars)} {stopwatch(ms)}, {score}"


class Daily:
    def __init__(self, store: Store, catalogue: Catalogue, lane: Lane) -> None:
        self._store = store
        self._catalogue = catalogue
        self._lane = lane
        self._mazes: LRUCache[date, Map] = LRUCache(4)

    async def maze(self, day: date) -> Map:
        if (map := self._mazes.get(day)) is None:
            secret = await self._store.run(stored_secrets.keep, "daily", secrets.token_bytes(32))
            seed = int.from_bytes(hmac.digest(secret, day.isoformat().encode(), "sha256")[:16])
            map = self._mazes[day] = await self._lane.run(generate.maze, *SIZE, seed)
        return self._catalogue.share(map)

    async def guard(self, map_name: str, fingerprint: str | None) -> None:
        """Refuse any sight of a daily maze to someone who could still be ranked on it."""
        day = day_of(map_name)
        if day is None or day < today():
            return
        if day > today():
            raise Refusal("That day has not come yet.")
        if not fingerprint or not await self._store.run(attempts.played, day, fingerprint):
            raise Refusal("Today's maze is secret until you have played it, or the day is over.")
