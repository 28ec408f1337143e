"""The campaign's levels, in the order of play. Each is a drawn maze in this folder.

Stars and boards are stored under a level's name, so a level may move but must keep its file's stem.
"""

from dataclasses import dataclass
from functools import cached_property
from importlib import resources
from typing import NamedTuple

from mazehall.maps import formats
from mazehall.maps.model import Map

PREFIX = "level."  # no other map's name can hold a dot


class Chapter(NamedTuple):
    title: str
    stems: tuple[str, ...]


CHAPTERS = (
    Chapter("The Gatehouse", ("doorstep", "lodge", "locked-out")),
    Chapter("The Gardens", ("kissing-gates", "gardener", "mirror")),
    Chapter("The Foundry", ("clocking-in", "twice-shy", "assembly-line")),
    Chapter("The Ice House", ("cold-feet", "request-stop", "crash-barriers")),
    Chapter("The Library", ("see-also", "ibid", "errata")),
    Chapter("The Caves", ("reckoning", "strike-a-light", "dropping-in")),
    Chapter("The Buried Temple", ("four-gazes", "mirage", "counterweight")),
    Chapter("The Crypt", ("grave-goods", "last-words", "long-way-round")),
)


@dataclass(frozen=True)
class Level:
    number: int  # from 1
    stem: str
    chapter: Chapter

    @property
    def name(self) -> str:
        return PREFIX + self.stem

    @property
    def source(self) -> bytes:
        return resources.files(__name__).joinpath(f"{self.stem}.txt").read_bytes()

    @cached_property
    def map(self) -> Map:
        return formats.read(self.source).map

    @property
    def following(self) -> "Level | None":
        return LEVELS[self.number] if self.number < len(LEVELS) else None


_IN_ORDER = ((stem, chapter) for chapter in CHAPTERS for stem in chapter.stems)
LEVELS = tuple(Level(number, *place) for number, place in enumerate(_IN_ORDER, 1))
BY_NAME = {level.name: level for level in LEVELS}
