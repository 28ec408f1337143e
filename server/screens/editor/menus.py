"""The editor's menus: how to begin, the map's settings, and what to do when saving fails."""

import re
import secrets
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Protocol

from mazehall.games.frame import Row
from mazehall.maps.model import ABOVE, FIRST_PERSON, MapError
from mazehall.maps.sketch import edits, starters
from mazehall.maps.sketch.model import Sketch
from mazehall.maps.themes import THEMES, known_theme
from mazehall.server.runtime.errors import Refusal, StoreError, explain
from mazehall.server.runtime.text import clean
from mazehall.server.screens import widgets
from mazehall.server.screens.menu import FixedMenu, Item, Menu, stepped
from mazehall.server.screens.prompt import Prompt
from mazehall.server.screens.screen import Screen
from mazehall.server.services.building.desk import Desk

_SIZE = re.compile(r"\s*([0-9]{1,5})(?:[ x×,*]+([0-9]{1,5}))?\s*", re.I)


class Editor(Protocol):
    """What the menus ask of the editor's screen."""

    desk: Desk
    untouched: bool

    def changed(self) -> None: ...

    def begin_as(self, sketch: Sketch) -> None: ...

    def ask(self, label: str, text: str, submit: Callable[[str], object]) -> None: ...

    def test(self, *, from_cursor: bool) -> None: ...

    def publish(self) -> None: ...

    def abandon(self, farewell: str = "") -> None: ...


class StartMenu(FixedMenu):
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        empty, generated = self._empty, self._generated
        items = (
            Item("A solid maze", partial(empty, False, True), note="All walls, for you to carve."),
            Item("An open maze", partial(empty, False, False), note="One room, to build walls in."),
            Item("A generated maze", partial(generated, False), note="Ready for keys and locks."),
            Item("A solid dungeon", partial(empty, True, True), note="All blocks, to carve."),
            Item("An open dungeon", partial(empty, True, False), note="One room, to build in."),
            Item("A generated dungeon", partial(generated, True), note="Rooms and corridors."),
            Item("A copy of a map", self._list_originals, note="With credit to its author."),
        )
        preface = "A maze has thin walls between its cells. A dungeon is made of blocks."
        super().__init__(f"begin {clean(editor.desk.place.name)} as", items, preface)

    def back(self, notice: str = "") -> None:
        if self._editor.untouched:
            self._editor.abandon()
        else:
            super().back(notice)

    def _empty(self, dungeon: bool, solid: bool) -> None:
        self._editor.begin_as(starters.empty(dungeon=dungeon, solid=solid))

    def _generated(self, dungeon: bool) -> None:
        async def make() -> None:
            editor = self._editor
            editor.begin_as(
                await editor.desk.work(starters.generated, dungeon, secrets.randbits(32))
            )

        self.session.perform(make)

    def _list_originals(self) -> None:
        async def listed() -> Screen:
            names = await self._editor.desk.place.originals()
            typed = Item("Another…", lambda: self.session.ask(Prompt("Copy: ", self._copy)))
            return FixedMenu(
                "a copy of", [typed, *(Item(it, partial(self._copy, it)) for it in names)]
            )

        self.session.perform(listed)

    def _copy(self, name: str) -> None:
        async def copy() -> None:
            desk = self._editor.desk
            map = await desk.place.original(name)
            self._editor.begin_as(await desk.work(starters.copy_of, map, clean(name)))

        if name := name.strip():
            self.session.perform(copy)


class MapMenu(Menu):
    title = "the map"

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._bench = editor.desk.bench

    def key(self, key: str) -> None:
        super().key("q" if key == "m" else key)

    def items(self) -> Sequence[Item]:
        editor, sketch = self._editor, self._bench.sketch
        width, height = sketch.extent.width, sketch.extent.height
        size, floor = f"{width}x{height}", self._bench.cursor.floor
        view = sketch.view or (ABOVE if sketch.is_dungeon else FIRST_PERSON)
        theme, dark = known_theme(sketch.theme), "yes" if sketch.dark else "no"
        other_view = ABOVE if view == FIRST_PERSON else FIRST_PERSON
        items = [
            self._words("Title", sketch.title, edits.titled, "What players see it called."),
            self._words(
                "Author", sketch.author, edits.credited, "Who made it, or what it is after."
            ),
            self._turned(
                "Theme",
                theme,
                lambda step: replace(sketch, theme=stepped(THEMES, theme, step)),
                "The look of its walls and floors.",
            ),
            self._turned(
                "View", view, lambda _: replace(sketch, view=other_view), "How it is played."
            ),
            self._turned(
                "Dark",
                dark,
                lambda _: replace(sketch, dark=not sketch.dark),
                "Players see only two cells, until they take a torch.",
            ),
            Item(
                "Size",
                lambda: editor.ask(f"Size (now {size}): ", "", self._resize),
                size,
                note="It grows or is cut at the right and the bottom.",
                editable=True,
            ),
            self._done(
                "Add a column on the left", lambda: edits.resized(sketch, width + 1, height, left=1)
            ),
            self._done(
                "Add a row at the top", lambda: edits.resized(sketch, width, height + 1, top=1)
            ),
            self._done(
                "Add a floor", lambda: edits.with_floor_added(sketch), "< and > change floor."
            ),
            self._done(f"Remove floor {floor}", lambda: edits.without_floor(sketch, floor)),
            Item("Begin again", lambda: self.session.open(StartMenu(editor)), note="z undoes it."),
            Item("Test", lambda: editor.test(from_cursor=False), note="Play it from the start."),
        ]
        if editor.desk.place.publish:
            items.append(
                Item("Publish", editor.publish, note="For friends, once you have finished a test.")
            )
        return items

    def preface(self, columns: int) -> list[Row]:
        sketch = self._bench.sketch
        kind, floors = "dungeon" if sketch.is_dungeon else "maze", len(sketch.floors)
        return widgets.paragraph(f"A {kind} of {floors} floor{'s' if floors > 1 else ''}.", columns)

    def _words(
        self, label: str, now: str, edit: Callable[[Sketch, str], Sketch], note: str
    ) -> Item:
        def submit(text: str) -> None:
            self._change(lambda: edit(self._bench.sketch, text))

        ask = partial(self._editor.ask, f"{label}: ", now, submit)
        return Item(label, ask, clean(now), note=f"{note} A space alone clears it.", editable=True)

    def _turned(self, label: str, value: str, edit: Callable[[int], Sketch], note: str) -> Item:
        return Item(label, None, value, lambda step: self._change(partial(edit, step)), note)

    def _done(self, label: str, edit: Callable[[], Sketch], note: str = "z undoes it.") -> Item:
        return Item(label, partial(self._change, edit), note=note)

    def _resize(self, text: str) -> None:
        if match := _SIZE.fullmatch(text):
            width, height = int(match[1]), int(match[2] or match[1])
            self._change(lambda: edits.resized(self._bench.sketch, width, height))
        else:
            self.session.notify("A size is a width and a height, such as 20x10.")

    def _change(self, edit: Callable[[], Sketch]) -> None:
        try:
            self._bench.change(edit())
        except MapError as error:
            self.session.notify(explain(error))
        self._editor.changed()


class ConflictMenu(Menu):
    title = "changed elsewhere"

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._copying_failed = False

    def preface(self, columns: int) -> list[Row]:
        desk = self._editor.desk
        what = "changed" if desk.autosave.conflict and desk.autosave.conflict.text else "deleted"
        words = f"{clean(desk.place.name)} was {what} elsewhere while you worked on it here."
        return widgets.paragraph(words, columns)

    def items(self) -> Sequence[Item]:
        desk, conflict = self._editor.desk, self._editor.desk.autosave.conflict
        if not (conflict and conflict.text):
            keep = partial(self._choose_version, desk.keep_mine, False)
            return Item("Keep mine", keep), Item("Leave it deleted", self._editor.abandon)
        choices = (
            ("Keep mine", desk.keep_mine, "The other"),
            ("Take the other", desk.take_theirs, "Yours"),
        )
        items = [
            Item(
                label, partial(self._choose_version, way, True), note=f"{loser} is kept as a copy."
            )
            for label, way, loser in choices
        ]
        return items + [
            Item(
                f"{label}, with no copy",
                partial(self._choose_version, way, False),
                note=f"{loser} is lost.",
            )
            for label, way, loser in choices
            if self._copying_failed
        ]

    def _choose_version(self, way: Callable[..., Awaitable[str]], copy: bool) -> None:
        async def resolve() -> str:
            try:
                name = await way(copy=copy)
            except (Refusal, StoreError):
                self._copying_failed = True
                raise
            self.back()
            self._editor.changed()
            return f"The version that you didn't choose is kept as {clean(name)}." if name else ""

        self.session.perform(resolve)


def unsaved_menu(editor: Editor) -> Menu:
    async def copy() -> None:
        editor.abandon(f"Your work is kept as {clean(await editor.desk.copy())}.")

    items = (
        Item("Go on editing", lambda: menu.back()),
        Item("Save a copy, and leave", lambda: menu.session.perform(copy)),
        Item("Leave, and lose the last changes", editor.abandon),
    )
    menu: Menu = FixedMenu("not saved", items, editor.desk.autosave.trouble)
    return menu
