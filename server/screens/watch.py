"""Watching someone's solo game, on this node or another."""

from collections.abc import Callable

from mazehall.games import theme
from mazehall.games.frame import Frame, Size
from mazehall.games.moves import Pose, View
from mazehall.maps.geometry import COMPASS
from mazehall.maps.model import Map
from mazehall.server.cluster.bus import Message
from mazehall.server.runtime.errors import EXPECTED, explain
from mazehall.server.screens import widgets
from mazehall.server.screens.gallery import Gallery
from mazehall.server.screens.screen import BACK, Screen
from mazehall.server.screens.solo.screen import summary
from mazehall.server.screens.viewport import LiveViewport
from mazehall.server.services.roster import Player
from mazehall.server.wiring import Hall

RENEWAL = 2.0  # seconds; a game is broadcast only while someone keeps asking
HINTS = (("a", "above or eyes"), ("v", "view"), ("m", "map"), ("q", "back"))


async def watch(hall: Hall, viewer: Player, card: Message) -> "Watch":
    game = await hall.rpc.ask(card["node"], "watch", player=card["id"])
    await hall.daily.guard(game["map_name"], viewer)
    screen = Watch(card, game, await hall.catalogue.load(game["digest"], card["node"]))
    screen.unsubscribe = await hall.bus.subscribe(game["topic"], screen.hear)
    return screen


class Watch(Screen):
    is_game = watching = True
    unsubscribe: Callable[[], None]

    def __init__(self, card: Message, game: Message, map: Map) -> None:
        self._card = card
        self._game = game
        self._map = map
        self._view = View(game["view"])
        self._gallery = Gallery(map, View.FIRST_PERSON, above=self._view is View.ABOVE)
        self._showing = False
        self.hear(game)

    def start(self) -> None:
        self._viewport = LiveViewport(self)
        self._showing = True
        self.timers.after(RENEWAL, self._renew_soon)

    def stop(self, *, dropped: bool) -> None:
        self.unsubscribe()

    def doing(self) -> Message:
        return {"doing": "watching"}

    def hear(self, state: Message) -> None:
        (x, y), facing = state["pose"]
        self._pose, self._state = Pose((x, y), COMPASS[facing]), state
        self._gallery.see(self._pose, state["steps"])
        if self._showing:
            self.session.refresh(gap=0.05)

    def key(self, key: str) -> None:
        if key in BACK:
            self.back()
        elif key in ("a", "tab"):
            self._gallery.above ^= True
            self.session.wipe()
        else:
            self._viewport.key(key)

    def frame(self, size: Size) -> Frame:
        layout, layers = self._viewport.show(size, 2, self._gallery.sight(self._pose))
        return (
            widgets.header(size.columns, f"watching {self._card['name']}", self._game["map_name"]),
            *layers,
            (layout.text.x, layout.text.y, widgets.label(self._status(), theme.STRONG)),
            widgets.footer(size, HINTS),
        )

    def text(self) -> list[str]:
        seen = self._viewport.text(self._gallery.sight(self._pose))
        opening = f"Watching {self._card['name']}. {widgets.spoken((HINTS[0], HINTS[-1]))}"
        return [f"{seen}\n{self._status()}", opening]

    def _status(self) -> str:
        if self._state["finished"]:
            return f"★ The goal, in {self._state['steps']} steps!"
        return summary(self._view, self._pose, self._state["steps"], self._map.par)

    def _renew_soon(self) -> None:
        self.session.hall.tasks.spawn(self._renew())

    async def _renew(self) -> None:
        session = self.session
        try:
            game = await session.hall.rpc.ask(self._card["node"], "watch", player=self._card["id"])
        except EXPECTED as error:
            if not self.timers.closed:
                self.back(explain(error))
            return
        if game["topic"] == self._game["topic"]:
            self.hear(game)
            self.timers.after(RENEWAL, self._renew_soon)
        elif not self.timers.closed:
            session.perform(self._follow_on)

    async def _follow_on(self) -> Screen | None:
        try:
            return await watch(self.session.hall, self.session.player, self._card)
        except EXPECTED as error:
            self.back(explain(error))
            return None
