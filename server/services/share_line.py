"""A daily maze's result, to paste to friends. It holds no route, and not even the length of one."""

from datetime import date
from typing import NamedTuple

from mazehall.games.words import stopwatch
from mazehall.server.runtime.branding import DEFAULT_NAME

STARS = "Its five stars rate your steps against par."
STAYS = "This stays on your terminal when you leave, to paste to friends."


class ShareLine(NamedTuple):
    day: date
    ms: int
    steps: int
    par: int
    command: str  # with which a friend can play
    ranked: bool = True
    streak: int = 0
    hall: str = DEFAULT_NAME

    @property
    def result(self) -> str:
        stars = max(1, round(5 * self.par / self.steps))
        facts = [
            f"{self.hall} {self.day} {'★' * stars}{'·' * (5 - stars)} {stopwatch(self.ms)}",
            "on par" if self.steps == self.par else f"{self.steps - self.par} over par",
        ]
        if not self.ranked:
            facts.append("unranked")
        elif self.streak:
            facts.append(f"streak {self.streak}")
        return ", ".join(facts) + "."

    def __str__(self) -> str:
        """One line, which the terminal wraps, so that it is copied as one."""
        return f"{self.result} Play: {self.command}"
