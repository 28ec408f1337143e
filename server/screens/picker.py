"""Choosing a map: paged, searchable, and with a preview that loads in the background."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from mazehall.games import theme
from mazehall.games.engine.moves import View
from mazehall.games.frame import Block, Layer, Size
from mazehall.games.perception.sight import Sight
from mazehall.games.views.overhead.window import Overhead
from mazehall.games.words import stopwatch
from mazehall.maps.geometry import COMPASS, Edge
from mazehall.maps.model import Map
from mazehall.server.runtime.errors import EXPECTED
from mazehall.server.screens import widgets
from mazehall.server.screens.menu import CHOOSE, PAGE, Item, LazyItems, Menu
from mazehall.server.screens.prompt import Prompt
from mazehall.server.screens.viewport import LiveViewport
from mazehall.server.screens.widgets import Rect
from mazehall.server.services.maps.catalogue import Catalogue
from mazehall.server.services.maps.map_index import MapEntry
from mazehall.server.services.progress import Progress

LIST_COLUMNS = 35
LABEL_COLUMNS = 20
MAX_PREVIEW = Size(96, 32)
GENERATED = {  # by the words that follow the command
    "random": Item("Random", note="A new map, made just for you."),
    "random --things": Item("Random, with things", note="A new map of keys, locks and levers."),
}


class Picker(Menu):
    hints = (
        CHOOSE,
        ("Enter", "select"),
        ("s", "search"),
        PAGE,
        ("/", "command"),
        ("q", "back"),
    )

    def __init__(
        self,
        catalogue: Catalogue,
        view: View | None,
        choose: Callable[[str], object],
        *,
        random: bool = True,
        progress: Progress | None = None,
    ) -> None:
        """With no view, each map has its own. With `progress`, the player's bests are shown."""
        self._progress = progress
        self._bests: dict[tuple[str, View], int] = {}
        self._catalogue = catalogue
        self.title = f"choose a {view or 'map'}"
        self._view = view
        self._chosen = choose
        self._random = random
        self._loaded: tuple[str, Sight] | None = None  # a map's digest, and its preview
        self._overhead: Overhead | None = None
        self._viewport = LiveViewport(self, original=view is not None)
        self._loading = False
        self._tried = ""

    def start(self) -> None:
        self._index = self._catalogue.index
        self._sought = ""
        self._matches: tuple[str, list[str]] | None = None
        if self._progress and self.scrolling:  # or the list would be printed twice
            self.session.perform(partial(self._load_bests, self._progress))
        elif self._progress:
            self.uncovered()

    def uncovered(self) -> None:
        if self._progress:
            self.session.spawn(self._load_bests(self._progress))

    def items(self) -> Sequence[Item]:
        names = self._names()
        return LazyItems(len(names), lambda n: self._item(names[n]))

    def find(self, label: str) -> int | None:
        return self._names().index(label) if label in self._names() else super().find(label)

    def key(self, key: str) -> None:
        if key == "s":
            self.session.ask(Prompt("Search: ", self._found, self._search))
        else:
            super().key(key)

    def wanted(self) -> Size:
        """As much as the previews can fill."""
        if self._view is View.FIRST_PERSON and not self._viewport.wide:
            return Size(LIST_COLUMNS + 65, 26)
        return Size(LIST_COLUMNS + 4 + MAX_PREVIEW.columns, MAX_PREVIEW.rows + 7)

    def body(self, size: Size) -> list[Layer]:
        """A narrow window has the caption under the list, and no picture."""
        narrow = size.columns < 60
        area = Rect(1, 2, LIST_COLUMNS, size.rows - 4)
        room = Rect(area.columns + 3, 2, size.columns - area.columns - 4, size.rows - 4)
        if narrow:
            area = Rect(1, 2, size.columns - 2, size.rows - 7)
            room = Rect(2, size.rows - 4, size.columns - 3, 2)
        layers = self.layers(area) or [(2, 2, widgets.label("No map matches.", theme.FAINT))]
        if names := self._names():
            entry = self._index.entries.get(names[self.cursor])
            layers.append((room.x, room.y, self._caption(names[self.cursor], room.columns)))
            if entry and not narrow:
                layers += self._preview(entry, Rect(room.x, 5, room.columns, room.rows - 3))
        title = f"{self.title}: {self._sought}" if self._sought else self.title
        header = widgets.header(size.columns, title, self._tally())
        return [header, *layers]

    def text(self) -> list[str]:
        return [*super().text(), "s searches."]

    def _search(self, sought: str) -> None:
        self._sought, self.cursor = sought, 0

    def _names(self) -> list[str]:
        """Searched only when needed, so that a paste costs one search and not one a letter."""
        if not self._matches or self._matches[0] != self._sought:
            names = self._index.search(self._sought, self._view)
            if self._random:
                sought = self._sought.lower()
                names[1:1] = [name for name, it in GENERATED.items() if sought in it.label.lower()]
            self._matches = self._sought, names
        return self._matches[1]

    def _found(self, sought: str) -> None:
        if sought != self._sought:
            self._search(sought)
        elif sought:
            super().key("enter")

    def _item(self, name: str) -> Item:
        choose = partial(self._chosen, name)
        if not (entry := self._index.entries.get(name)):
            return Item(GENERATED[name].label, choose)
        best = self._bests.get((name, self._view or entry.view))
        if self.scrolling:
            return Item(entry.label, choose, f"(your best {stopwatch(best)})" if best else "")
        label = widgets.fitted(entry.label, LABEL_COLUMNS)
        return Item(label, choose, f"★ {stopwatch(best)}" if best else "")

    def _tally(self) -> str:
        """Of the maps that have a goal and are made for this view."""
        entries = self._index.entries
        done = sum(
            name in entries and view is entries[name].view and self._view in (None, view)
            for name, view in self._bests
        )
        return f"{done} of {self._index.goals(self._view):,} done" if done else ""

    def _caption(self, name: str, columns: int) -> Block:
        if not (entry := self._index.entries.get(name)):
            return widgets.prose(GENERATED[name].note, columns)
        goal = "free walk" if entry.par is None else f"par {entry.par:,}"
        facts = [entry.name, f"{entry.width}x{entry.height}", goal]
        if self._view is View.FIRST_PERSON and entry.view is View.ABOVE:
            facts.append("best from above")
        title = widgets.fitted(entry.title or entry.name, columns)
        return widgets.block(
            ((title, theme.STRONG),), ((widgets.fitted(" · ".join(facts), columns), theme.FAINT),)
        )

    def _preview(self, entry: MapEntry, room: Rect) -> list[Layer]:
        digest, sight = self._loaded or ("", None)
        if not sight or digest != entry.digest:
            if not self._loading and self._tried != entry.digest:
                self._loading, self._tried = True, entry.digest
                self.session.spawn(self._load(entry))
            return []
        if sight.view is View.FIRST_PERSON:
            place = Rect(room.x, room.y, *map(min, MAX_PREVIEW, room[2:]))
            place = place._replace(rows=min(place.rows, max(15, place.columns // 3)))
            return self._viewport.first_person(place, sight) if room.rows >= 15 else []
        size = Size(*map(min, MAX_PREVIEW, (room.columns, room.rows)))
        if not self._overhead or (self._overhead.sight, self._overhead.room) != (sight, size):
            self._overhead = Overhead(sight, size)
        return self._overhead.layers(room.x, room.y)

    async def _load(self, entry: MapEntry) -> None:
        with suppress(*EXPECTED):
            map = await self._catalogue.load(entry.digest)
            # From above, a maze would give its way away. From within, a room shows next to nothing.
            within = entry.view is View.FIRST_PERSON and self._view is not View.ABOVE
            sight = _down_a_passage(map) if within else Sight(map, View.ABOVE, lit=True)
            self._loaded = entry.digest, sight
        self._loading = False
        self.session.refresh()

    async def _load_bests(self, progress: Progress) -> None:
        with suppress(*EXPECTED):
            self._bests = (await progress.of(self.session.player)).bests
            self.session.refresh()


def _down_a_passage(map: Map) -> Sight:
    """From the start, but turned away from any wall, which would fill the picture."""
    sight = Sight(map, View.FIRST_PERSON, lit=True)
    cell, facing = sight.pose
    ways = [
        side for side in (facing, *COMPASS) if map.floor(sight.floor).edge(cell, side) is Edge.OPEN
    ]
    sight.follow(sight.actor._replace(pose=sight.pose._replace(facing=ways[0] if ways else facing)))
    return sight
