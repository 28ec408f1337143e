"""The maps on offer at one moment. It answers quickly with tens of thousands of them."""

import difflib
from bisect import bisect
from collections.abc import Container, Mapping
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from mazehall.games.engine.moves import View
from mazehall.maps import bundled
from mazehall.server.services.names import for_map

NEIGHBOURS = 20  # names on each side of a mistyped one, in which to look for what was meant


class MapEntry(NamedTuple):
    name: str
    source: str  # "bundled", "folder", "uploaded" or "player"
    digest: str
    title: str
    width: int
    height: int
    par: int | None
    view: View  # in which `play` shows it
    version: int = 1

    @property
    def label(self) -> str:
        """For a menu. Others' titles may be missing or alike, so those maps go by name first."""
        title = self.title.partition(":")[0].strip()
        if self.source == "bundled" or for_map(title) == self.name:
            return title
        return f"{self.name} · {title}" if title else self.name


class MapIndex:
    def __init__(self, files: Mapping[str, MapEntry], uploads: Mapping[str, MapEntry]) -> None:
        """An upload outranks a file that came to share its name."""
        self.entries = {**files, **{name: uploads[name] for name in sorted(uploads)}}

    def search(self, text: str, view: View | None = None) -> list[str]:
        """The maps that have this in their name or title. Those made for the view come first."""
        text = text.lower()
        found = [(entry.view, entry.name) for entry, words in self._searchable if text in words]
        if not view:
            return [name for _, name in found]
        suited = [name for own, name in found if own is view]
        return suited + [name for own, name in found if own is not view]

    def closest(self, name: str) -> str | None:
        place = bisect(self._sorted, name)
        near = self._sorted[max(0, place - NEIGHBOURS) : place + NEIGHBOURS]
        return next(iter(difflib.get_close_matches(name, near, 1)), None)

    def unfinished(
        self, finished: Container[tuple[str, View]], view: View | None = None, after: str = ""
    ) -> MapEntry | None:
        """The next map with a goal that is unfinished in its own view, or else an easier one."""
        ladder, start = self._ladders[view], self._rung_after(view, after)
        maps = (ladder[n] for n in chain(range(start, len(ladder)), range(start)))
        return next((entry for entry in maps if (entry.name, entry.view) not in finished), None)

    def harder(self, view: View, name: str) -> MapEntry | None:
        """The next map with a goal that is made for this view, finished or not."""
        ladder, rung = self._ladders[view], self._rung_after(view, name)
        return ladder[rung] if name in self.entries and rung < len(ladder) else None

    def goals(self, view: View | None) -> int:
        """How many maps with a goal are made for this view."""
        return len(self._ladders[view])

    def _rung_after(self, view: View | None, name: str) -> int:
        entry = self.entries.get(name)
        return bisect(self._ladders[view], _difficulty(entry), key=_difficulty) if entry else 0

    @cached_property
    def _searchable(self) -> list[tuple[MapEntry, str]]:
        """The bundled free walks come after the bundled maps that can be won."""
        entries = sorted(
            self.entries.values(),
            key=lambda e: (1, False) if e.source != "bundled" else (0, not e.par),
        )
        return [(entry, f"{entry.name}\n{entry.title.lower()}") for entry in entries]

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted(self.entries)

    @cached_property
    def _ladders(self) -> dict[View | None, list[MapEntry]]:
        """The maps with a goal, from easy to hard: all of them, and those of each view."""
        every = sorted((entry for entry in self.entries.values() if entry.par), key=_difficulty)
        return {None: every} | {view: [e for e in every if e.view is view] for view in View}


def _difficulty(entry: MapEntry) -> tuple[int, int, str]:
    """The bundled maps come in their own order, and then the others by par."""
    if entry.source == "bundled":
        return 0, bundled.NAMES.index(entry.name), entry.name
    return 1, entry.par or 0, entry.name
