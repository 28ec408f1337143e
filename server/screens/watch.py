"""Watching someone's solo game."""

from mazehall.games.frame import Frame, Size
from mazehall.games.modes import solo
from mazehall.server.runtime.errors import EXPECTED, explain
from mazehall.server.screens import onlooker, widgets
from mazehall.server.screens.screen import BACK, Screen
from mazehall.server.screens.viewport import LiveViewport
from mazehall.server.services.broadcasts import RENEWAL, Broadcasts, Watcher

HINTS = (("a", "above or eyes"), ("v", "view"), ("m", "map"), ("q", "back"))


class WatchScreen(Screen):
    is_game = watching = True

    def __init__(self, broadcasts: Broadcasts, watcher: Watcher) -> None:
        self._broadcasts = broadcasts
        self._watcher = watcher
        self._viewport = LiveViewport(self)

    def start(self) -> None:
        self._watcher.changed = lambda: self.session.refresh(gap=0.05)
        self.timers.after(RENEWAL, self._renew_soon)

    def stop(self, *, dropped: bool) -> None:
        self._watcher.close()

    def key(self, key: str) -> None:
        if key in BACK:
            self.back()
        elif key in ("a", "tab"):
            self._watcher.spectator.above ^= True
            self.session.wipe()
        else:
            self._viewport.key(key)

    def frame(self, size: Size) -> Frame:
        watcher = self._watcher
        _, layers = onlooker.show(size, self._viewport, watcher.spectator.sight, self._status())
        return (
            widgets.header(size.columns, f"watching {watcher.player.name}", watcher.game.map_name),
            *layers,
            widgets.footer(size, HINTS),
        )

    def text(self) -> list[str]:
        seen = onlooker.text(self._viewport, self._watcher.spectator.sight, self._status())
        opening = f"Watching {self._watcher.player.name}. {widgets.spoken((HINTS[0], HINTS[-1]))}"
        return [seen, opening]

    def _status(self) -> str:
        situation = self._watcher.situation
        actor = situation.snapshot.actors[0]
        if actor.done:
            return f"★ The goal, in {actor.steps} steps!"
        return solo.progress(actor, self._watcher.game.view, situation.original_map.par)

    def _renew_soon(self) -> None:
        self.session.spawn(self._renew())

    async def _renew(self) -> None:
        try:
            if await self._broadcasts.renew(self.session.player, self._watcher):
                self.timers.after(RENEWAL, self._renew_soon)
            elif not self.timers.closed:
                self.session.perform(self._follow_on)
        except EXPECTED as error:
            self.back(explain(error))

    async def _follow_on(self) -> Screen | None:
        try:
            watcher = await self._broadcasts.watch(self.session.player, self._watcher.player)
        except EXPECTED as error:
            self.back(explain(error))
            return None
        return WatchScreen(self._broadcasts, watcher)
