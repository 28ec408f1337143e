"""A test run of a draft. Nobody can watch it, and it is neither saved nor scored."""

from collections.abc import Callable
from time import monotonic

from mazehall.games import theme
from mazehall.games.engine.moves import View, view_of
from mazehall.games.frame import Frame, Size
from mazehall.games.modes import solo
from mazehall.games.walk import Walk
from mazehall.maps.sketch.review import Trial
from mazehall.server.runtime.text import clean
from mazehall.server.screens import controls, holdings, widgets
from mazehall.server.screens.caption import captioned
from mazehall.server.screens.page import TextPage
from mazehall.server.screens.screen import BACK, Screen
from mazehall.server.screens.viewport import LiveViewport

HOTKEYS = (("x", "restart"), ("o", "other view"), ("?", "help"), ("q", "back"))
HELP = "  x         Restart\n  o         Restart, from above or in first person\n"
_BELOW = 3  # rows: what is held, the status and the hints


class TrialScreen(Screen):
    def __init__(self, trial: Trial, finished: Callable[[Walk], object]) -> None:
        self._trial = trial
        self._finished = finished
        self._viewport = LiveViewport(self)
        self._restart(view_of(trial.map))

    def key(self, key: str) -> None:
        walk, key = self._walk, controls.KEYPAD.get(key, key)
        if (action := self.keymap.moves[walk.view].get(key)) is not None:
            if not walk.finished:
                self._move(action)
        elif key in (*BACK, "t") or (walk.finished and key in ("enter", " ")):
            self.back()
        elif key == "x":
            self._restart(walk.view)
        elif key == "o":
            self._restart(View.ABOVE if walk.view is View.FIRST_PERSON else View.FIRST_PERSON)
        elif key == "?":
            text = f"{self.keymap.help(walk.view)}\n{HELP}{controls.legend(walk.sight)}"
            self.session.open(TextPage("help", text, legends=controls.glyph_styles(walk.sight)))
        elif walk.view is View.FIRST_PERSON:
            self._viewport.key(key)

    def frame(self, size: Size) -> Frame:
        walk, status = self._walk, self._status
        layout, layers = self._viewport.show(size, _BELOW, walk.sight)
        x, y, columns, _ = layout.text
        hints = (self.keymap.hint(walk.view), *controls.VIEW_HINTS[walk.view], *HOTKEYS)
        layers += widgets.header(size.columns, "test run"), widgets.footer(size, hints)
        layers.append((x, y, holdings.row(walk.sight, columns)))
        if len(widgets.wrapped(status, columns)) > 1:
            focus = self._viewport.player_row if walk.view is View.ABOVE else 0
            return tuple(captioned(layers, size, status, layout.text, 1, focus))
        return *layers, (
            x,
            y + 1,
            widgets.label(status, theme.GOOD if walk.finished else theme.STRONG),
        )

    def text(self) -> list[str]:
        return [self._viewport.text(self._walk.sight), self._status, widgets.spoken(HOTKEYS)]

    @property
    def _status(self) -> str:
        walk, traps = self._walk, self._trial.traps
        if walk.finished:
            return f"{solo.result(walk.actor, walk.map.par)} Enter goes back."
        if traps and traps.is_trapped(walk.actor.position, walk.actor.held):
            return f"{self._remark} {solo.TRAPPED}".lstrip()
        return self._remark or solo.progress(walk.actor, walk.view, walk.map.par)

    def _restart(self, view: View) -> None:
        self._walk = Walk.solo(self._trial.map, view)
        self._began: float | None = None
        self._remark = "No way leads from here to a goal." if self._trial.map.par is None else ""

    def _move(self, action: int) -> None:
        walk, now = self._walk, monotonic()
        self._began = self._began or now
        if events := walk.act(action, int((now - self._began) * 1000)):
            self._remark = clean(solo.remark(events, walk.sight))
        if walk.finished:
            self._finished(walk)
