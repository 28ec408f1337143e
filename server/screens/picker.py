"""Choosing a map: paged, searchable, and with a preview that loads in the background."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from mazehall.games import theme
from mazehall.games.engine.moves import View
from mazehall.games.frame import Frame, Layer, Size
from mazehall.games.perception.sight import Sight
from mazehall.games.views.classic import view as first_person
from mazehall.games.views.overhead.window import Overhead
from mazehall.server.runtime.errors import EXPECTED
from mazehall.server.screens import widgets
from mazehall.server.screens.menu import Item, LazyItems, Menu
from mazehall.server.screens.prompt import Prompt
from mazehall.server.screens.widgets import Rect
from mazehall.server.services.maps.catalogue import Catalogue
from mazehall.server.services.maps.map_index import MapEntry

LIST_COLUMNS = 26
MAX_PREVIEW = Size(80, 31)


class Picker(Menu):
    hints = (
        ("↑↓", "choose"),
        ("Enter", "select"),
        ("s", "search"),
        ("←→", "page"),
        ("/", "command"),
        ("q", "back"),
    )

    def __init__(
        self,
        catalogue: Catalogue,
        view: View,
        choose: Callable[[str], object],
        *,
        random: bool = True,
    ) -> None:
        self._catalogue = catalogue
        self.title = f"choose a {view}"
        self._view = view
        self._chosen = choose
        self._random = random
        self._loaded: tuple[str, Sight] | None = None  # a map's digest, and its preview
        self._overhead: Overhead | None = None
        self._loading = False
        self._tried = ""

    def start(self) -> None:
        self._index = self._catalogue.index
        self._sought = ""
        self._matches: tuple[str, list[str]] | None = None

    def items(self) -> Sequence[Item]:
        names = self._names()
        return LazyItems(len(names), lambda n: Item(names[n], partial(self._chosen, names[n])))

    def find(self, label: str) -> int | None:
        return self._names().index(label) if label in self._names() else None

    def key(self, key: str) -> None:
        if key == "s":
            self.session.ask(Prompt("Search: ", self._found, self._search))
        else:
            super().key(key)

    def frame(self, size: Size) -> Frame:
        roomy = size.columns >= 60
        area = Rect(1, 2, LIST_COLUMNS if roomy else size.columns - 20, size.rows - 4)
        layers = self.layers(area) or [(2, 2, widgets.label("No map matches.", theme.FAINT))]
        if names := self._names():
            x = area.columns + 2
            room = Rect(x, 2, size.columns - x - 1, size.rows - 3)
            layers += self._preview(self._index.entries.get(names[self.cursor]), room)
        title = f"{self.title}: {self._sought}" if self._sought else self.title
        return widgets.header(size.columns, title), *layers, widgets.footer(size, self.hints)

    def text(self) -> list[str]:
        return [*super().text(), "s searches."]

    def _search(self, sought: str) -> None:
        self._sought, self.cursor = sought, 0

    def _names(self) -> list[str]:
        """Searched only when needed, so that a paste costs one search and not one a letter."""
        if not self._matches or self._matches[0] != self._sought:
            names = self._index.search(self._sought)
            if self._random and self._sought.lower() in "random":
                names.insert(min(len(names), 1), "random")
            self._matches = self._sought, names
        return self._matches[1]

    def _found(self, sought: str) -> None:
        if sought != self._sought:
            self._search(sought)
        elif sought:
            super().key("enter")

    def _preview(self, entry: MapEntry | None, room: Rect) -> list[Layer]:
        if entry is None:
            return [(room.x, room.y, widgets.prose("A new map, made just for you.", room.columns))]
        goal = "free walk" if entry.par is None else f"par {entry.par:,}"
        title = widgets.fitted(entry.title or entry.name, room.columns)
        facts = widgets.fitted(f"{entry.width}x{entry.height} · {goal}", room.columns)
        caption = widgets.block(((title, theme.STRONG),), ((facts, theme.FAINT),))
        layers: list[Layer] = [(room.x, room.y, caption)]
        (digest, sight), top = self._loaded or ("", None), room.y + 2 + (room.rows > 17)
        if not sight or digest != entry.digest:
            if not self._loading and self._tried != entry.digest:
                self._loading, self._tried = True, entry.digest
                self.session.spawn(self._load(entry))
        elif self._view is View.FIRST_PERSON:
            # A view from above would give the way away.
            layers += first_person.view(sight, room.x, top)
        else:
            size = Size(*map(min, MAX_PREVIEW, (room.columns, room.y + room.rows - top)))
            if not self._overhead or (self._overhead.sight, self._overhead.room) != (sight, size):
                self._overhead = Overhead(sight, size)
            layers += self._overhead.layers(room.x, top)
        return layers

    async def _load(self, entry: MapEntry) -> None:
        with suppress(*EXPECTED):
            map = await self._catalogue.load(entry.digest)
            self._loaded = entry.digest, Sight(map, self._view, lit=True)
        self._loading = False
        self.session.refresh()
