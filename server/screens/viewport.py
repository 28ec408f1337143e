"""The part of a screen that shows a game: the same for playing, watching and replays."""

from collections.abc import Sequence
from dataclasses import dataclass
from time import monotonic

from mazehall.games.chart import Chart, extent
from mazehall.games.describe import describe
from mazehall.games.figure import Figure
from mazehall.games.frame import Layer, Size, flattened
from mazehall.games.maze.view import view
from mazehall.games.moves import Pose, View
from mazehall.games.survey import Survey
from mazehall.games.wide import draw as wide
from mazehall.games.wide.scene import Camera, camera_at, compose, glide
from mazehall.server.screens.layout import Layout, Look, Panel, arrange
from mazehall.server.screens.picture_slot import PictureSlot
from mazehall.server.screens.screen import Screen
from mazehall.server.screens.widgets import Rect

GLIDE = (0.3, 0.6)  # few and fixed, so that their pictures are shared
GLIDE_SECONDS = 0.04  # for each
PRINTED = Size(77, 21)


@dataclass(slots=True)
class Sight:
    survey: Survey
    pose: Pose
    figures: Sequence[Figure] = ()
    marked: bool = True  # whether the chart marks the pose as the player


class Viewport:
    """The 16x15 view with its automap, or the view from above. It needs no session."""

    def __init__(self) -> None:
        self.wide, self.automap = False, True
        self._chart: Chart | None = None
        self._setting: object = None  # all that the layout was made for

    def show(
        self, size: Size, below: int, sight: Sight, side: Panel | None = None
    ) -> tuple[Layout, list[Layer]]:
        """The layout for a window with `below` rows kept for text, and the layers of the game."""
        if (setting := (size, below, sight.survey, side, self.wide, self.automap)) != self._setting:
            self._setting = setting
            self._arrange(size, below, sight.survey, side)
        layout = self._layout
        layers = [*layout.outlines]
        if layout.view:
            layers += self.eyes(layout.view, sight)
        if self._charted:
            chart, x, y = self._charted
            layers += chart.layers(x, y, sight.pose, sight.figures, sight.marked)
        return layout, layers

    def eyes(self, place: Rect, sight: Sight) -> list[Layer]:
        return view(sight.survey, sight.pose, sight.figures, place.x, place.y)

    def printed(self, sight: Sight, room: Size = PRINTED) -> list[str]:
        if sight.survey.view is View.FIRST_PERSON:
            return flattened(view(sight.survey, sight.pose, sight.figures))
        chart = self._chart_for(sight.survey, room)
        return flattened(chart.layers(0, 0, sight.pose, sight.figures, sight.marked))

    def _arrange(self, size: Size, below: int, survey: Survey, side: Panel | None) -> None:
        look = Look.ABOVE if survey.view is View.ABOVE else Look.WIDE if self.wide else Look.CLASSIC
        self._layout = arrange(size, below, look, self.automap, extent(survey.map), side)
        self._charted: tuple[Chart, int, int] | None = None
        if place := self._layout.chart:
            chart = self._chart_for(survey, place[2:])
            x = place.x + (place.columns - chart.size.columns) // 2
            self._charted = chart, x, place.y + (place.rows - chart.size.rows) // 2

    def _chart_for(self, survey: Survey, room: tuple[int, ...]) -> Chart:
        chart = self._chart
        if not chart or chart.survey is not survey or chart.room != room:
            chart = self._chart = Chart(survey, Size(*room))
        return chart


class LiveViewport(Viewport):
    """A viewport with a player at it, who has settings and may ask for the wide view."""

    def __init__(self, screen: Screen) -> None:
        super().__init__()
        self._screen = screen
        self._picture_slot = PictureSlot(screen, screen.session.hall.views)
        self._camera: Camera | None = None
        self._glide: tuple[Camera, Camera, float] | None = None
        self.follow_settings()

    def follow_settings(self) -> None:
        settings = self._screen.session.player.settings
        self.wide = settings.get("view") == "wide"
        self.automap = settings.get("automap") != "off" and not self.wide

    def key(self, key: str) -> None:
        session = self._screen.session
        if key == "v":
            session.prefer("view", "classic" if self.wide else "wide")
            self.follow_settings()
        elif key == "m":
            self.automap = not self.automap
            if not self.wide:
                session.prefer("automap", "on" if self.automap else "off")
        else:
            return
        session.wipe()

    def eyes(self, place: Rect, sight: Sight) -> list[Layer]:
        if not self.wide:  # as the parent does, but super() is too slow for every key
            return view(sight.survey, sight.pose, sight.figures, place.x, place.y)
        size = Size(place.columns * self._screen.session.profile.pixels_a_column, place.rows)
        scene = compose(sight.survey, self._aim(camera_at(sight.pose)), sight.figures, size)
        picture = self._picture_slot.show((wide.draw, (scene,)))
        fits = picture and (picture.width, picture.height) == size
        return [(place.x, place.y, picture)] if picture and fits else []

    def text(self, sight: Sight) -> str:
        if self._screen.described:
            return describe(sight.survey, sight.pose, sight.figures)
        names = [figure.name for figure in sight.figures if figure.name]
        return "\n".join(self.printed(sight) + [f"In sight: {', '.join(names[:8])}."] * bool(names))

    def _aim(self, target: Camera) -> Camera:
        session, now = self._screen.session, monotonic()
        if not self._glide or self._glide[1] != target:
            self._glide = (self._camera or target, target, now)
        start, _, since = self._glide
        stage = int((now - since) / GLIDE_SECONDS)
        if start == target or stage >= len(GLIDE) or session.slow:
            self._camera = target
        else:
            self._camera = glide(start, target, GLIDE[stage])
            self._screen.timers.after(GLIDE_SECONDS, session.refresh)
        return self._camera
