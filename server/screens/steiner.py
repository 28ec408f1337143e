"""The Steiner chain: it appears level by level, turns, and can be explored."""

from collections.abc import Callable
from dataclasses import replace
from time import monotonic

from mazehall.games.frame import Frame, Layer, Size
from mazehall.games.picture import Picture
from mazehall.games.steiner import draw, turning
from mazehall.games.steiner.chain import MAX_ORDER, MAX_ORDERS, circle_count
from mazehall.games.steiner.scene import Scene
from mazehall.server.screens import widgets
from mazehall.server.screens.page import TextPage
from mazehall.server.screens.picture_slot import PictureSlot
from mazehall.server.screens.prompt import Prompt
from mazehall.server.screens.screen import BACK, Screen
from mazehall.server.screens.widgets import Hints
from mazehall.server.services.picture_cache import PictureCache
from mazehall.server.services.player import Activity
from mazehall.server.terminal import pixels
from mazehall.server.terminal.profile import PLAIN_TEXT, Colours

FRAME_SECONDS = 1 / 12
FRAMES = 48  # in one period of the turning; viewers share them
LEVEL_SECONDS = 0.5
MAX_SIZE = Size(200, 100)
LARGE = 50  # rows
UNWATCHED_SECONDS = 600  # with no key pressed, after which it pauses

HINTS = (
    ("Space", "pause"),
    ("+-", "zoom"),
    ("arrows", "pan"),
    ("p", "palette"),
    ("o", "outlines"),
    ("e", "orders"),
    ("?", "help"),
    ("q", "back"),
)
HELP = """\
Each circle holds a ring of circles around an inner one, and each of those does the same. \
The orders say how many circles make a ring, level by level.

  Space     Pause, or turn again
  + -       Zoom in and out
  arrows    Pan
  p         Next palette
  o         Outlines on or off
  [ ]       Slide the inner circle off centre
  , .       Fewer or more circles in the top ring
  < >       One level less or more
  e         Type new orders
  x         Start again
  q         Back

Past the last level there is only flat colour: add levels to go deeper."""


def _top_ring(scene: Scene, change: int) -> Scene:
    order = max(1, min(scene.orders[0] + change, MAX_ORDER))
    return replace(scene, orders=(order, *scene.orders[1:]))


_LOOKS: dict[str, Callable[[Scene], Scene]] = {
    "+": lambda scene: scene.zoomed(1.5),
    "=": lambda scene: scene.zoomed(1.5),
    "-": lambda scene: scene.zoomed(1 / 1.5),
    "left": lambda scene: scene.panned(-0.1, 0),
    "right": lambda scene: scene.panned(0.1, 0),
    "up": lambda scene: scene.panned(0, 0.1),
    "down": lambda scene: scene.panned(0, -0.1),
}
_CHANGES: dict[str, Callable[[Scene], Scene]] = {
    "p": Scene.next_palette,
    "o": lambda scene: replace(scene, outlines=not scene.outlines),
    "[": lambda scene: scene.slid(-0.1),
    "]": lambda scene: scene.slid(0.1),
    ",": lambda scene: _top_ring(scene, -1),
    ".": lambda scene: _top_ring(scene, 1),
    "<": lambda scene: replace(scene, orders=scene.orders[:-1] or scene.orders),
    ">": lambda scene: replace(scene, orders=(*scene.orders, scene.orders[-1])[:MAX_ORDERS]),
}


class SteinerScreen(Screen):
    is_game = watching = True
    least = Size(20, 8)

    def __init__(self, pictures: PictureCache, scene: Scene, pixels_a_side: int | None) -> None:
        self._picture_slot = PictureSlot(self, pictures)
        self._rows = 0  # of the window
        self._first = self._scene = scene
        side = pixels_a_side or MAX_SIZE.columns
        self._most = Size(
            max(2, min(side, MAX_SIZE.columns)), max(1, min(side // 2, MAX_SIZE.rows))
        )

    def start(self) -> None:
        self._dozing = False
        self._begin(self._first)
        self.timers.after(UNWATCHED_SECONDS, self._doze)

    def uncovered(self) -> None:
        self._tick()

    def activity(self) -> Activity:
        return Activity("Steiner chain")

    def key(self, key: str) -> None:
        self.timers.after(UNWATCHED_SECONDS, self._doze)
        if self._dozing and key != " ":
            self._paused = False
            self._tick()
        self._dozing = False
        if key in _LOOKS:
            # What is being looked for must hold still.
            self._scene, self._paused, self._frame = _LOOKS[key](self._scene), True, 0
            self._level = MAX_ORDERS
        elif key in _CHANGES:
            self._scene = _CHANGES[key](self._scene)
        elif key == " ":
            self._paused = not self._paused
            self._tick()
        elif key == "e":
            self.session.ask(Prompt("Orders, such as 5 4 3: ", self._reorder))
        elif key == "x":
            self._begin(self._first)
        elif key == "?":
            self.session.open(TextPage("the Steiner chain", HELP))
        elif key in BACK:
            self.back()

    def frame(self, size: Size) -> Frame:
        scene, self._rows = self._now(), size.rows
        density = self.session.profile.pixels_a_column
        columns = min(size.columns * density, self._most.columns)
        rows = min(size.rows - 2, self._most.rows)
        if scene.zoom == 1 and not scene.centre:
            rows = min(rows, columns // 2)
            columns = 2 * rows
        picture = self._picture_slot.show((self._drawing(), (scene, columns, rows)))
        layers: list[Layer] = []
        if picture and picture.width <= size.columns * density and picture.height <= size.rows - 2:
            self._seen = True
            x, y = (size.columns - picture.width // density) // 2, (size.rows - picture.height) // 2
            layers.append((x, y, picture))
        state = [f"x{scene.zoom:.3g}"] if scene.zoom > 1 else []
        if self._paused:
            state.append("paused")
        title = widgets.header(size.columns, self._title(), " · ".join([*state, scene.palette]))
        hints: Hints = (("Space", "turn"), *HINTS[1:]) if self._paused else HINTS
        if self._dozing:
            hints = ("Any key", "plays on"), HINTS[-1]
        return title, *layers, widgets.footer(size, hints)

    def text(self) -> list[str]:
        scene = self._scene
        words = f"{self._title()}. The top ring has {scene.orders[0]} circles around an inner one."
        picture = (
            None if self.described else self._picture_slot.show((draw.picture, (scene, 44, 22)))
        )
        art = [pixels.still(picture, PLAIN_TEXT).decode()] if picture else []
        return [*art, words, widgets.spoken(HINTS[1:2] + HINTS[3:])]

    def _title(self) -> str:
        orders = self._scene.orders
        return f"Steiner {' '.join(map(str, orders))} · {circle_count(orders):,} circles"

    def _drawing(self) -> Callable[[Scene, int, int], Picture]:
        """A picture that holds still is exact. Other terminals have few colours as it is."""
        moving = not self._paused and self._level >= len(self._scene.orders)
        true_colour = self.session.profile.colours is Colours.TRUE
        return turning.picture if moving and true_colour else draw.picture

    def _now(self) -> Scene:
        level = self._level if self._level < len(self._scene.orders) else None
        return replace(self._scene, levels=level, turn=self._frame / FRAMES)

    def _begin(self, scene: Scene) -> None:
        self._scene, self._level, self._frame = scene, 0, 0
        self._paused = self._seen = False
        self._due = monotonic() + LEVEL_SECONDS
        self._tick()

    def _doze(self) -> None:
        if not self._paused:
            self._paused = self._dozing = True
            self.session.refresh()

    def _tick(self) -> None:
        if self._paused or self.scrolling:
            return
        # A large picture comes half as often, to spare the host's bandwidth.
        stride = 2 if min(self._rows, self._most.rows) > LARGE else 1
        if self._level >= len(self._scene.orders):
            self._level, self._frame = MAX_ORDERS, (self._frame + stride) % FRAMES
        elif not self._seen:
            self._due = monotonic() + LEVEL_SECONDS
        elif monotonic() >= self._due:
            self._level += 1
            self._due = monotonic() + min(LEVEL_SECONDS, 3 / len(self._scene.orders))
        self.session.refresh(gap=0)
        self.timers.after(FRAME_SECONDS * stride, self._tick)

    def _reorder(self, answer: str) -> None:
        words = answer.replace(",", " ").split()
        try:
            if words:
                orders = tuple(int(word) if word.isdecimal() else 0 for word in words)
                self._begin(replace(self._scene, orders=orders, zoom=1, centre=0))
        except ValueError as error:
            self.session.notify(str(error))
