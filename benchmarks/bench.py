"""What every measure is given: how large to be, where to report, and a way to start servers."""

import re
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from benchmarks import servers
from benchmarks.report import Report


class Scale(NamedTuple):
    crowds: tuple[int, ...] = (200, 1000)
    party: int = 32
    arrivals: int = 60
    idlers: int = 5000
    repeats: int = 9
    spell: float = 1.6  # seconds, as are the rest
    warm_up: float = 2
    idle: float = 35
    typing: float = 10


QUICK = Scale(
    (20,), party=8, arrivals=5, idlers=40, repeats=2, spell=0.6, warm_up=0.4, idle=1, typing=2
)


@dataclass
class Bench:
    scale: Scale
    profiles: Path | None
    report: Report = field(default_factory=Report)

    def briefly(self, spell: float = 1) -> "Bench":
        """The same, with fewer and shorter spells."""
        repeats, warm_up = min(3, self.scale.repeats), min(spell, self.scale.warm_up)
        spell = min(spell, self.scale.spell)
        return replace(
            self, scale=self.scale._replace(repeats=repeats, spell=spell, warm_up=warm_up)
        )

    @asynccontextmanager
    async def server(
        self, kind: str, maps: Iterable[str], title: str
    ) -> AsyncIterator[servers.Server]:
        file = None
        if self.profiles and kind == servers.MAZEHALL:
            file = self.profiles / ("-".join(re.findall(r"\w+", title.lower())) + ".prof")
        async with servers.running(kind, maps, file) as server:
            yield server
        if file:
            self.report.profile(title, file)
