"""The editor: it turns keys and the mouse into work at the bench, and keeps the draft saved."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from time import monotonic

from mazehall.games import theme
from mazehall.games.building.brushes import Brush, End, plain
from mazehall.games.building.drawing import TINTS, Pointed
from mazehall.games.building.workbench import Tool
from mazehall.games.engine.moves import View
from mazehall.games.frame import Frame, Run, Size
from mazehall.games.walk import Walk
from mazehall.maps.geometry import COMPASS, GOAL, Position
from mazehall.maps.model import MapError
from mazehall.maps.sketch import edits, starters
from mazehall.maps.sketch.model import Sketch
from mazehall.maps.sketch.reading import read
from mazehall.maps.sketch.review import trial
from mazehall.maps.things import Thing, ThingKind
from mazehall.server.runtime.errors import EXPECTED, explain
from mazehall.server.runtime.text import clean
from mazehall.server.runtime.workers import Lane
from mazehall.server.screens.editor import menus, wording
from mazehall.server.screens.editor.hud import EditorHud
from mazehall.server.screens.editor.palette import PaletteScreen
from mazehall.server.screens.editor.trial import TrialScreen
from mazehall.server.screens.page import TextPage
from mazehall.server.screens.prompt import Prompt
from mazehall.server.screens.screen import Screen
from mazehall.server.screens.viewport import LiveViewport
from mazehall.server.services.building.autosave import Autosave
from mazehall.server.services.building.desk import Desk
from mazehall.server.services.building.editing import DraftPlace
from mazehall.server.terminal.keys import Mouse

SAVE_SECONDS = 1.5  # from the first edit that is not saved
RETRY_SECONDS = 5.0
DOUBLE_CLICK = 0.5  # seconds
CONFLICT = "This draft has changed elsewhere, so yours is not saved. Press a key to choose."
_TOOLS = {"c": Tool.CARVE, "b": Tool.BUILD, "e": Tool.SIDES, "f": Tool.FILL}
_COLOURED = {"1": ThingKind.KEY, "2": ThingKind.LOCK, "3": ThingKind.LEVER, "4": ThingKind.GATE}
_BRUSHES: Mapping[str, Brush] = {
    "5": plain(ThingKind.GEM),
    "6": plain(ThingKind.ICE),
    "7": End.START,
    "8": End.GOAL,
    "9": plain(ThingKind.SIGN),
    "0": plain(ThingKind.PORTAL),
    "i": plain(ThingKind.TORCH),
    "-": plain(ThingKind.PIT),
    "[": plain(ThingKind.UP),
    "]": plain(ThingKind.DOWN),
}
_WHEEL = {"wheel-up": -2, "wheel-down": 2}  # cells


async def editor_for(
    place: DraftPlace, lane: Lane, address: str, *, notice: str = "", by_hand: str = ""
) -> Screen:
    """`lane` is `workers.drafts`. `by_hand` says what to do in a terminal that can't show it."""
    stored = await place.load()
    if stored.text:
        sketch = await lane.run(address, read, stored.text.encode())
    else:
        sketch = starters.empty(dungeon=False, solid=True)
    desk = Desk(Autosave(place, stored, sketch), sketch, lane, address)
    return EditorScreen(desk, notice, by_hand or wording.BY_HAND.format(name=place.name))


class EditorScreen(Screen):
    mouse = True

    def __init__(self, desk: Desk, notice: str, by_hand: str) -> None:
        self.desk = desk
        self.untouched = not desk.autosave.stored.text  # a new draft, whose beginning is not chosen
        self._bench = desk.bench
        self._by_hand = by_hand
        self._hud = EditorHud(desk, LiveViewport(self))
        self._remark = clean(notice)
        self._save_due = self._abandoned = False
        self._problem = -1  # the last that was gone to
        self._last_click: tuple[Pointed | None, float] = None, 0.0
        self._commands = self._key_table()

    def start(self) -> None:
        if not self.scrolling:
            self.changed()
            if self.untouched:
                self.session.open(menus.StartMenu(self))

    def stop(self, *, dropped: bool) -> None:
        self.desk.closed = True
        if not self._abandoned:
            self.session.spawn(self.desk.autosave.save_last(self._bench.sketch))

    def key(self, key: str) -> None:
        if self.desk.autosave.conflict:
            self.session.open(menus.ConflictMenu(self))
        elif self.scrolling:
            if key in ("q", "enter", "escape"):
                self._leave()
        else:
            self._remark, self.untouched = "", False
            self._attempt(partial(self._take, key))

    def frame(self, size: Size) -> Frame:
        return self._hud.frame(size, self._said)

    def text(self) -> list[str]:
        return [f"The editor needs a full screen. {clean(self._by_hand)}", "q goes back."]

    # What its menus ask for.

    def changed(self) -> None:
        """Sees to it that the sketch as it now is will be reviewed and saved."""
        if self.desk.needs_review:
            self.session.spawn(self.desk.keep_reviewed(self._redraw))
        if self.desk.unsaved and not self._save_due:
            self._save_due = True
            wait = RETRY_SECONDS if self.desk.autosave.trouble else SAVE_SECONDS
            self.timers.after(wait, lambda: self.session.spawn(self._save()))

    def begin_as(self, sketch: Sketch) -> None:
        if self.desk.closed:
            return
        if self.untouched:
            self._bench.open(sketch)
            self.desk.autosave.saved, self.untouched = None, False
        else:
            self._attempt(partial(self._bench.begin_again, sketch))
        self.session.uncover(self)
        self.changed()

    def ask(self, label: str, text: str, submit: Callable[[str], object]) -> None:
        """With a text to change. Escape gives an empty line, so that changes nothing."""

        def answered(line: str) -> None:
            if line:
                submit(line)

        prompt = Prompt(label, answered)
        for character in clean(text):
            prompt.edit(character)
        self.session.ask(prompt)

    def test(self, *, from_cursor: bool) -> None:
        bench = self._bench
        self.session.uncover(self)
        start = bench.cursor if from_cursor else bench.sketch.start
        if not start:
            self._remark = "There is no start yet. 7 puts it here, and g tests from here."
        elif bench.sketch.is_block(start):
            self._remark = "A test can't begin in a block."
        else:
            sketch = replace(bench.sketch, facing=bench.facing) if from_cursor else bench.sketch
            self.session.perform(partial(self._trial, sketch, start, counts=not from_cursor))

    def publish(self) -> None:
        async def publish() -> str:
            assert self.desk.place.publish
            await self.desk.insist_on_saving()
            return f"{await self.desk.place.publish()}\n"

        self.session.perform(publish)

    def abandon(self, farewell: str = "") -> None:
        self._abandoned, self.farewell = True, farewell
        self.back()
        if farewell:
            self.session.notify(farewell)

    # Keys and the mouse.

    def _key_table(self) -> Mapping[str, Callable[[], object]]:
        bench = self._bench
        return {
            **{key: partial(bench.take_up, tool) for key, tool in _TOOLS.items()},
            **{key: partial(bench.place_coloured, it) for key, it in _COLOURED.items()},
            **{key: partial(self._place, it) for key, it in _BRUSHES.items()},
            **dict.fromkeys((" ", "enter"), self._confirm),
            **dict.fromkeys(("x", "delete", "backspace"), bench.pick_up),
            **dict.fromkeys(("<", "page-up"), partial(bench.change_floor, -1)),
            **dict.fromkeys((">", "page-down"), partial(bench.change_floor, 1)),
            "escape": partial(bench.take_up, Tool.MOVE),
            ",": partial(bench.turn, -1),
            ".": partial(bench.turn, 1),
            "z": bench.undo,
            "y": bench.redo,
            "p": self._open_palette,
            "m": lambda: self.session.open(menus.MapMenu(self)),
            "t": partial(self.test, from_cursor=False),
            "g": partial(self.test, from_cursor=True),
            "n": self._next_problem,
            "o": self._hud.switch_overlay,
            "v": self._hud.switch_preview,
            "?": self._help,
            "q": self._leave,
        }

    def _take(self, key: str) -> None:
        mouse = Mouse.of(key)
        self._hud.follows = not mouse or mouse.action in _WHEEL
        if mouse:
            self._point(mouse)
        elif (side := self.keymap.moves[View.ABOVE].get(key)) is not None:
            self._bench.step(COMPASS[side])
        elif command := self._commands.get(key):
            command()

    def _point(self, mouse: Mouse) -> None:
        bench, spot = self._bench, self._hud.spot(mouse.column, mouse.row)
        (x, y), floor = bench.cursor
        if mouse.action in _WHEEL:
            bench.go_to(Position((x, y + _WHEEL[mouse.action]), floor))
        elif not spot:
            if mouse.action == "click" and (key := self._hud.key_at(mouse.column, mouse.row)):
                self._take(key)
        elif mouse.action == "drag":
            bench.drag_to(spot.post if bench.post else spot.cell)
        elif mouse.action == "right-click":
            bench.go_to(Position(spot.cell, floor))
            bench.pick_up()
        else:
            self._click(spot)

    def _click(self, spot: Pointed) -> None:
        bench = self._bench
        at = bench.cursor._replace(cell=spot.cell)
        double = self._last_click[0] == spot and monotonic() - self._last_click[1] < DOUBLE_CLICK
        self._last_click = spot, monotonic()
        if bench.post:
            bench.go_to_post(spot.post)
        elif bench.tool is Tool.FILL:
            bench.stretch_from(at)
        elif spot.side is not None:
            bench.go_to(at)
            bench.toggle_side(spot.side)
        elif double and bench.tool is Tool.MOVE:
            self._place(bench.in_hand)
        else:
            bench.go_to(at)

    def _attempt(self, work: Callable[[], object]) -> None:
        try:
            work()
        except MapError as error:
            self._remark = explain(error)
        if not self.desk.closed:
            self.changed()

    def _confirm(self) -> None:
        if self._bench.tool is Tool.FILL:
            self._open_palette()
        elif self._bench.tool is Tool.SIDES:
            self._bench.take_up(Tool.MOVE)
        else:
            self._place(self._bench.in_hand)

    def _place(self, brush: Brush) -> None:
        bench = self._bench
        if brush == plain(ThingKind.SIGN):
            there = bench.sketch.thing_at(bench.cursor)
            self.ask("Sign: ", there.text if there else "", self._write_sign)
            return
        bench.place(brush)
        if brush is End.GOAL:
            self._remark = wording.several_goals(bench.sketch.count(GOAL))
        elif brush is End.START:
            self._remark = "7 again turns the start."

    def _write_sign(self, text: str) -> None:
        self._attempt(lambda: self._bench.place(edits.sign(text)))

    def _open_palette(self) -> None:
        def chosen(brush: Brush) -> None:
            self._attempt(partial(self._place, brush))

        in_hand = self._bench.in_hand
        in_hand = in_hand._replace(text="") if isinstance(in_hand, Thing) else in_hand
        self.session.open(PaletteScreen(in_hand, chosen, dungeon=self._bench.sketch.is_dungeon))

    def _next_problem(self) -> None:
        if not (problems := self.desk.review.problems if self.desk.review else ()):
            self._remark = "No problems were found."
            return
        self._problem = (self._problem + 1) % len(problems)
        problem = problems[self._problem]
        self._remark = f"{self._problem + 1} of {len(problems)}: {problem.words}"
        self._bench.go_to(problem.position or self._bench.cursor)

    def _help(self) -> None:
        text = wording.HELP.format(moves=self.keymap.hint(View.ABOVE)[0])
        self.session.open(TextPage("editor", text, legends={wording.OVERLAY: dict(TINTS.values())}))

    # What takes a moment.

    @property
    def _said(self) -> Run | None:
        autosave = self.desk.autosave
        if autosave.conflict:
            return CONFLICT, theme.BAD
        if self._remark:
            return self._remark, theme.ACCENT
        return (
            (" ".join(["Not saved.", *autosave.trouble.split()]), theme.BAD)
            if autosave.trouble
            else None
        )

    def _redraw(self) -> None:
        self.session.refresh(gap=0.05)

    async def _save(self) -> None:
        await self.desk.save()
        self._save_due = False
        if not (self.desk.closed or self.desk.autosave.conflict):
            self.changed()
        self._redraw()

    def _leave(self) -> None:
        async def leave() -> Screen | None:
            if not await self.desk.save():
                conflict = self.desk.autosave.conflict
                return menus.ConflictMenu(self) if conflict else menus.unsaved_menu(self)
            if self.desk.autosave.stored.text and self._bench.history.past:
                self.farewell = f"Saved {clean(self.desk.place.name)}."
            self.back()
            return None

        self.session.perform(leave)

    async def _trial(self, sketch: Sketch, start: Position, *, counts: bool) -> Screen:
        made = await self.desk.work(trial, sketch, start)

        def finished(walk: Walk) -> None:
            if counts and made.counts:
                self.session.perform(partial(self._finished, walk))

        return TrialScreen(made, finished)

    async def _finished(self, walk: Walk) -> str:
        try:
            await self.desk.finished(walk)
        except EXPECTED as error:
            return (
                f"That run won't count for publishing. {explain(error)}"
                if self.desk.place.publish
                else ""
            )
        if self.desk.place.publish:
            self._remark = "You have finished it, so it can be published: m has Publish."
        return ""
