"""The maps on offer at one moment. It answers quickly with tens of thousands of them."""

import difflib
from bisect import bisect
from collections.abc import Mapping
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

NEIGHBOURS = 20  # names on each side of a mistyped one, in which to look for what was meant


class MapEntry(NamedTuple):
    name: str
    source: str  # "bundled", "folder" or "uploaded"
    digest: str
    title: str
    width: int
    height: int
    par: int | None
    version: int = 1


class MapIndex:
    def __init__(self, files: Mapping[str, MapEntry], uploads: Mapping[str, MapEntry]) -> None:
        """An upload outranks a file that came to share its name."""
        self.entries = {**files, **{name: uploads[name] for name in sorted(uploads)}}

    def search(self, text: str) -> list[str]:
        """The names of the maps that have this in their name or title."""
        text = text.lower()
        return [name for name, words in self._searchable if text in words]

    def closest(self, name: str) -> str | None:
        place = bisect(self._sorted, name)
        near = self._sorted[max(0, place - NEIGHBOURS) : place + NEIGHBOURS]
        return next(iter(difflib.get_close_matches(name, near, 1)), None)

    def after(self, name: str) -> str | None:
        """The next map that has a goal."""
        return self._following.get(name)

    @cached_property
    def _searchable(self) -> list[tuple[str, str]]:
        return [(name, f"{name}\n{entry.title.lower()}") for name, entry in self.entries.items()]

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted(self.entries)

    @cached_property
    def _following(self) -> dict[str, str]:
        return dict(pairwise(name for name, entry in self.entries.items() if entry.par))
