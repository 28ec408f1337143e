"""A solo game's frame: the view, with its clock, panel, status line and hints."""

from dataclasses import dataclass

from mazehall.games import theme
from mazehall.games.engine.moves import View
from mazehall.games.frame import Block, Frame, Layer, Size
from mazehall.games.modes import solo
from mazehall.games.words import clock, gap
from mazehall.server.screens import controls, widgets
from mazehall.server.screens.controls import Keymap
from mazehall.server.screens.solo import panels
from mazehall.server.screens.viewport import Viewport
from mazehall.server.services.solo_play import SoloPlay

HOTKEYS = (("x", "restart"), ("g", "ghost"), ("?", "help"), ("q", "back"))
CLOCK_COLUMNS = 6
NARROW = 62  # columns, under which the status may need a second row


@dataclass(slots=True)
class Surround:
    """The parts of the frame that no move changes, and what they were made for."""

    made_for: object
    prompt: Block | None
    edges: Frame


class Hud:
    def __init__(self, play: SoloPlay, viewport: Viewport) -> None:
        self._play = play
        self._viewport = viewport
        self._surround = Surround(None, None, ())
        attempt, player = play.attempt, play.attempt.player
        title = attempt.walk.map.title
        self.title = f"{attempt.map_name} · {title}" if title else attempt.map_name
        self.code = attempt.code if player.guest and not player.client.local else ""

    def frame(self, size: Size, keymap: Keymap, remark: str) -> Frame:
        play, walk, wide = self._play, self._play.attempt.walk, self._viewport.wide
        if (wanted := (size, keymap, play.watched)) != self._surround.made_for:
            self._surround = Surround(wanted, self._prompt(size, keymap), self._edges(size, keymap))
        prompt, above = self._surround.prompt, walk.view is View.ABOVE
        status_rows = 1 if prompt or size.columns >= NARROW else 2
        below = 1 + status_rows + (prompt.height if prompt else 0)
        panel = None if above else panels.RUN if wide else panels.COMPASS
        layout, layers = self._viewport.show(size, below, walk.sight, panel)
        x, y, columns, _ = layout.text
        if prompt:
            layers.append((x, y if above else y + 1, prompt))
            y += above
        if layout.side:
            draw = panels.run if wide else panels.compass
            layers += draw(layout.side, walk.actor, walk.map.par, play.gap_ms)
        room = columns * status_rows
        if status := self.status(room, remark, progress=not layout.side):
            style = theme.FAINT if play.attempt.walk.game.recording else theme.STRONG
            rows = widgets.wrapped(status, columns)[:status_rows]
            layers += [(x, y + n, widgets.label(row, style)) for n, row in enumerate(rows)]
        return (*layers, *self._surround.edges, *self._clock(size))

    def status(self, room: int, remark: str, *, progress: bool) -> str:
        """As much as fits of the remark, the aim, and how the run is going."""
        walk, parts = self._play.attempt.walk, [remark]
        if not walk.actor.steps or not (remark or progress):
            parts.append(solo.aim(walk.sight, walk.map.par))
        if progress:
            if (ms := self._play.gap_ms) is not None:
                parts.append(f"{gap(ms)}.")
            parts.append(solo.progress(walk.actor, walk.view, walk.map.par))
        kept = ""
        for part in filter(None, parts):
            if not kept or len(kept) + len(part) < room:
                kept = f"{part} {kept}".rstrip()
        return kept

    def _clock(self, size: Size) -> list[Layer]:
        if (ms := self._play.clock_ms) is None:
            return []
        face = widgets.label(clock(ms // 1000), theme.STRONG)
        return [(size.columns - 1 - face.width, 0, face)]

    def _prompt(self, size: Size, keymap: Keymap) -> Block | None:
        attempt = self._play.attempt
        if not attempt.original:
            return None
        return widgets.prose(keymap.prompt(attempt.walk.view), size.columns - 2)

    def _edges(self, size: Size, keymap: Keymap) -> Frame:
        play, view = self._play, self._play.attempt.walk.view
        corner = ["watched" if play.watched else "", self.code and f"resume {self.code}"]
        columns = size.columns if play.clock_ms is None else size.columns - CLOCK_COLUMNS
        letters, move = keymap.hint(view)
        hints = (f"arrows or {letters}", move), *controls.VIEW_HINTS[view], *HOTKEYS
        header = widgets.header(columns, self.title, "  ".join(corner).strip())
        return header, widgets.footer(size, hints)
