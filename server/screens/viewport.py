"""The part of a screen that shows a game: the same for playing, watching and replays."""

from collections.abc import Callable
from time import monotonic

from mazehall.games.engine.moves import View
from mazehall.games.engine.snapshot import Actor
from mazehall.games.frame import Frame, Layer, Size, flattened
from mazehall.games.perception.seen_thing import SeenThing
from mazehall.games.perception.sight import Sight
from mazehall.games.picture import FlatPicture
from mazehall.games.views.classic.view import view
from mazehall.games.views.overhead.window import Overhead, full_size
from mazehall.games.views.wide import draw as wide
from mazehall.games.views.wide.glide import Camera, passing
from mazehall.games.views.wide.stage import Detail
from mazehall.games.views.words import describe
from mazehall.server.screens.layout import Arrangement, Layout, Panel, arrange
from mazehall.server.screens.screen import LinkSpeed, Screen
from mazehall.server.screens.widgets import Rect
from mazehall.server.services.preferences import prefers_wide
from mazehall.server.terminal.profile import Colours, Glyphs

GLIDE_SECONDS = 0.06  # for each camera
CRAWLING_SIZE = Size(80, 24)  # the largest picture on the slowest links
PRINTED = Size(77, 21)


class Viewport:
    """The 16x15 view with its automap, or the view from above. It needs no session."""

    @property
    def wide(self) -> bool:
        return False

    @property
    def automap(self) -> bool:
        return True

    def __init__(self) -> None:
        self._overhead: Overhead | None = None
        self._overhead_made_for: object = None
        self._made_for: object = None  # all that the layout depends on

    def show(
        self, size: Size, below: int, sight: Sight, side: Panel | None = None
    ) -> tuple[Layout, list[Layer]]:
        """The layout for a window with `below` rows kept for text, and the layers of the game."""
        wanted = size, below, sight, sight.view, side, self.wide, self.automap
        if wanted != self._made_for:
            self._made_for = wanted
            self._arrange(size, below, sight, side)
        layout = self._layout
        layers = [*layout.outlines]
        if layout.view:
            layers += self.first_person(layout.view, sight)
        if self._placed:
            overhead, x, y = self._placed
            layers += overhead.layers(x, y)
        return layout, layers

    @property
    def things_shown(self) -> frozenset[SeenThing]:
        return self._placed[0].things_shown if self._placed else frozenset()

    @property
    def shows_arrows(self) -> bool:
        return bool(self._placed and self._placed[0].shows_arrows)

    @property
    def player_row(self) -> int:
        """Of the window, in the view from above or the automap as it was last shown."""
        return self._placed[2] + self._placed[0].player_row if self._placed else 0

    def first_person(self, place: Rect, sight: Sight) -> list[Layer]:
        return view(sight, place.x, place.y)

    def printed(self, sight: Sight, room: Size = PRINTED) -> list[str]:
        if sight.view is View.FIRST_PERSON:
            return flattened(view(sight))
        return flattened(self._overhead_for(sight, room).layers(0, 0))

    def _arrange(self, size: Size, below: int, sight: Sight, side: Panel | None) -> None:
        arrangement = Arrangement.WIDE if self.wide else Arrangement.CLASSIC
        if sight.view is View.ABOVE:
            arrangement = Arrangement.ABOVE
        self._layout = arrange(size, below, arrangement, self.automap, full_size(sight), side)
        self._placed: tuple[Overhead, int, int] | None = None
        if place := self._layout.overhead:
            overhead = self._overhead_for(sight, Size(place.columns, place.rows))
            x = place.x + (place.columns - overhead.size.columns) // 2
            self._placed = overhead, x, place.y + (place.rows - overhead.size.rows) // 2

    def _overhead_for(self, sight: Sight, room: Size) -> Overhead:
        wanted = sight, sight.view, room
        if not self._overhead or self._overhead_made_for != wanted:
            self._overhead, self._overhead_made_for = Overhead(sight, room), wanted
        return self._overhead


class LiveViewport(Viewport):
    """A viewport with a player at it, who has settings and may ask for the wide view."""

    def __init__(self, screen: Screen, *, original: bool = False) -> None:
        """`original` is for the `maze` command, which keeps the 16x15 view unless asked."""
        super().__init__()
        self._screen = screen
        self._original = original
        self._last: tuple[Sight, Actor] | None = None  # as last drawn
        self._glide: list[Camera] = []
        self._moved = 0.0
        self._picture: Layer | None = None
        self._composed: tuple[Size, Frame] | None = None  # the last frame, if it was a whole one

    @property
    def wide(self) -> bool:
        switched = self._screen.session.player.wide
        return self._prefers_wide() if switched is None else switched

    @property
    def automap(self) -> bool:
        return self._screen.session.player.settings.get("automap") != "off"

    def key(self, key: str) -> None:
        session = self._screen.session
        if key == "v":
            # Switching back leaves the choice to the settings again.
            session.player.wide = not self.wide if self.wide == self._prefers_wide() else None
        elif key == "m":
            session.prefer("automap", "off" if self.automap else "on")
        else:
            return
        session.wipe()

    def _prefers_wide(self) -> bool:
        session = self._screen.session
        return prefers_wide(session.player.settings, session.profile, original=self._original)

    def first_person(self, place: Rect, sight: Sight) -> list[Layer]:
        if not self.wide:
            return super().first_person(place, sight)
        self._follow(sight, speed := self._screen.session.link_speed)
        return [self._wide_view(place, sight, self._camera(sight), speed)]

    def frame(self, size: Size, sight: Sight, compose: Callable[[Size], Frame]) -> Frame:
        """The screen's frame or, if a move begins to glide, the last with only its picture new.

        That answers the key sooner and more cheaply, and the text follows with the next frame. It
        never happens twice in a row, or a held key would keep the text from changing.
        """
        composed, self._composed = self._composed, None
        if composed and composed[0] == size and (old := self._picture) and old in composed[1]:
            speed, place = self._screen.session.link_speed, self._layout.view
            if place and self._follow(sight, speed):
                self._screen.session.refresh(gap=GLIDE_SECONDS)
                new = self._wide_view(place, sight, self._glide[0], speed)
                return tuple([new if layer is old else layer for layer in composed[1]])
        self._composed = size, (frame := compose(size))
        return frame

    def text(self, sight: Sight) -> str:
        if self._screen.described:
            return describe(sight)
        lines = self.printed(sight)
        if names := [figure.name for figure in sight.figures if figure.name]:
            lines.append(f"In sight: {', '.join(names[:8])}.")
        return "\n".join(lines)

    def _wide_view(self, place: Rect, sight: Sight, camera: Camera, speed: LinkSpeed) -> Layer:
        (x, y, columns, rows), profile = place, self._screen.session.profile
        detail = Detail.SHADED if profile.colours is Colours.TRUE else Detail.PATTERNED
        if profile.glyphs is Glyphs.PETSCII:
            detail = Detail.PLAIN  # lines are too fine for one colour to a cell
        elif speed is LinkSpeed.CRAWLING:
            detail, (columns, rows) = Detail.PLAIN, map(min, (columns, rows), CRAWLING_SIZE)
            x, y = x + (place.columns - columns) // 2, y + (place.rows - rows) // 2
        size = Size(columns * profile.pixels_a_column, rows)
        picture: FlatPicture = wide.draw(sight, camera, size, detail)
        if speed is not LinkSpeed.QUICK:
            picture = FlatPicture(picture.colours)  # so that only the cells that differ are sent
        self._picture = x, y, picture
        return self._picture

    def _follow(self, sight: Sight, speed: LinkSpeed) -> bool:
        """Takes in any move since the last picture, and says whether one now begins to glide."""
        actor = sight.actor
        seen, last = self._last or (None, actor)
        if (seen, last.pose, last.floor) == (sight, actor.pose, actor.floor):
            return False
        self._glide = passing(last, actor) if seen is sight and speed is LinkSpeed.QUICK else []
        self._last, self._moved = (sight, actor), monotonic()
        return bool(self._glide)

    def _camera(self, sight: Sight) -> Camera:
        if (stage := round((monotonic() - self._moved) / GLIDE_SECONDS)) >= len(self._glide):
            self._glide = []
            return Camera(sight.pose)
        self._screen.session.refresh(gap=GLIDE_SECONDS)
        return self._glide[stage]
