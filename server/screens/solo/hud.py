"""A solo game's frame: the view, with its clock, panel, status line and hints."""

from dataclasses import dataclass

from mazehall.games import theme
from mazehall.games.engine.moves import View
from mazehall.games.frame import Block, Frame, Layer, Size, width
from mazehall.games.modes import solo
from mazehall.games.views.classic.canvas import HEIGHT
from mazehall.games.views.overhead.window import full_size
from mazehall.games.words import clock, gap
from mazehall.maps import campaign
from mazehall.server.screens import controls, holdings, widgets
from mazehall.server.screens.caption import captioned, in_place_of_status
from mazehall.server.screens.controls import Keymap
from mazehall.server.screens.layout import Panel
from mazehall.server.screens.solo import panels
from mazehall.server.screens.viewport import Viewport
from mazehall.server.screens.widgets import Rect
from mazehall.server.services.solo_play import SoloPlay

HOTKEYS = (("x", "restart"), ("g", "ghost"), ("?", "help"), ("q", "back"))
CLOCK_COLUMNS = 6
NARROW = 62  # columns, under which the status may need a second row


@dataclass(slots=True)
class Surround:
    """The parts of the frame that no move changes, and what they were made for."""

    made_for: object
    prompt: Block | None = None
    edges: Frame = ()
    status_rows: int = 1
    below: int = 0  # the rows under the view
    holdings_in_header: bool = False  # for want of a row


class Hud:
    def __init__(self, play: SoloPlay, viewport: Viewport) -> None:
        self._play = play
        self._viewport = viewport
        self._surround = Surround(None)
        attempt, player = play.attempt, play.attempt.player
        title, level = attempt.walk.map.title, campaign.BY_NAME.get(attempt.map_name)
        name = f"level {level.number}" if level else attempt.map_name
        self.title = f"{name} · {title}" if title else name
        self.code = attempt.code if player.guest and not player.client.local else ""
        self._has_holdings = holdings.has_row(attempt.walk.sight) or bool(attempt.bearing)

    def frame(self, size: Size, keymap: Keymap, remark: str) -> Frame:
        play, walk, wide = self._play, self._play.attempt.walk, self._viewport.wide
        if (wanted := (size, keymap, play.watched)) != self._surround.made_for:
            self._surround = self._surround_for(wanted, size, keymap)
        surround, above = self._surround, walk.view is View.ABOVE
        panel = self._legend(size) if above else panels.RUN if wide else panels.COMPASS
        layout, layers = self._viewport.show(size, surround.below, walk.sight, panel)
        if remark and len(widgets.wrapped(remark, layout.text.columns)) > surround.status_rows:
            caption, remark = remark, ""
            if wide and not (above or walk.game.recording):  # it may take the status line's place
                caption = f"{solo.aim(walk.sight, walk.map.par)} {caption}"
        else:
            caption = ""
        if layout.side and above:
            x, y, _, rows = layout.side
            things, arrows = self._viewport.things_shown, self._viewport.shows_arrows
            legend = holdings.legend(things, rows, dungeon=walk.sight.is_dungeon, arrows=arrows)
            layers.append((x, y, legend))
        elif layout.side:
            draw = panels.run if wide else panels.compass
            layers += draw(layout.side, walk.actor, walk.map.par, play.gap_ms)
        layers += surround.edges
        layers += self._clock(size)
        if caption and wide and not above and layout.side and not surround.prompt:
            row = holdings.row(walk.sight, layout.text.columns, play.attempt.bearing)
            kept = row if self._has_holdings else None
            return tuple(in_place_of_status(layers, size, caption, layout.text, kept))
        layers += self._under(layout.text, remark, progress=above or not layout.side)
        if caption:
            focus = self._viewport.player_row if above else 0
            layers = captioned(layers, size, caption, layout.text, surround.below - 1, focus)
        return tuple(layers)

    def _under(self, area: Rect, remark: str, *, progress: bool) -> list[Layer]:
        """The holdings, the status and any prompt."""
        surround, attempt, (x, y, columns, _) = self._surround, self._play.attempt, area
        walk, layers = attempt.walk, list[Layer]()
        if self._has_holdings:
            corner = CLOCK_COLUMNS + (len(f" resume {self.code} ") if self.code else 0)
            room = columns - corner if surround.holdings_in_header else columns
            row = holdings.row(walk.sight, room, attempt.bearing)
            layers.append((x, 0 if surround.holdings_in_header else y, row))
            y += not surround.holdings_in_header
        if prompt := surround.prompt:
            above = walk.view is View.ABOVE
            layers.append((x, y if above else y + 1, prompt))
            y += above
        if status := self.status(columns * surround.status_rows, remark, progress=progress):
            style = theme.FAINT if walk.game.recording and not walk.actor.met else theme.STRONG
            style = theme.BAD if self._play.trapped else style
            rows = widgets.wrapped(status, columns)[: surround.status_rows]
            layers += [(x, y + n, widgets.label(row, style)) for n, row in enumerate(rows)]
        return layers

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
            if not kept or width(kept) + len(part) < room:
                kept = f"{part} {kept}".rstrip()
        return kept

    def _clock(self, size: Size) -> list[Layer]:
        if (ms := self._play.clock_ms) is None:
            return []
        face = widgets.label(clock(ms // 1000), theme.STRONG)
        return [(size.columns - 1 - face.width, 0, face)]

    def _legend(self, size: Size) -> Panel | None:
        """Only where it takes no room from the map."""
        sight, legend = self._play.attempt.walk.sight, holdings.LEGEND
        fits = sight.sorts_of_thing and full_size(sight)[0] + legend.columns + 4 <= size.columns
        return legend if fits else None

    def _surround_for(self, wanted: object, size: Size, keymap: Keymap) -> Surround:
        attempt, view = self._play.attempt, self._play.attempt.walk.view
        prompt = widgets.prose(keymap.prompt(view), size.columns - 2) if attempt.original else None
        status_rows = 1 if prompt or size.columns >= NARROW else 2
        below = 1 + status_rows + (prompt.height if prompt else 0)
        full = view is View.FIRST_PERSON and 1 + HEIGHT + below >= size.rows
        in_header = self._has_holdings and full
        below += self._has_holdings and not full
        edges = self._edges(size, keymap, " " if in_header else self.title)
        return Surround(wanted, prompt, edges, status_rows, below, in_header)

    def _edges(self, size: Size, keymap: Keymap, title: str) -> Frame:
        play, view = self._play, self._play.attempt.walk.view
        corner = ["watched" if play.watched else "", self.code and f"resume {self.code}"]
        columns = size.columns if play.clock_ms is None else size.columns - CLOCK_COLUMNS
        letters, move = keymap.hint(view)
        hints = (f"arrows or {letters}", move), *controls.VIEW_HINTS[view], *HOTKEYS
        header = widgets.header(columns, title, "  ".join(corner).strip())
        return header, widgets.footer(size, hints)
