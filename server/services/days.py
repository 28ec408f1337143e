"""Days in UTC, and the names of their daily mazes."""

import time
from datetime import UTC, date, datetime, timedelta

PREFIX = "daily-"


def today() -> date:
    return day_at(time.time())


def day_at(seconds: float) -> date:
    return datetime.fromtimestamp(seconds, UTC).date()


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
