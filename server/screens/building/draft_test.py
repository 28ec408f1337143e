"""A test run with no editor around it, which is how line and described modes finish a draft."""

from collections.abc import Awaitable, Callable
from functools import partial

from mazehall.games.walk import Walk
from mazehall.games.words import stopwatch
from mazehall.maps.sketch.review import Trial
from mazehall.server.screens.editor.trial import TrialScreen
from mazehall.server.screens.menu import FixedMenu, Item
from mazehall.server.screens.screen import Screen


class DraftTest(TrialScreen):
    def __init__(self, name: str, trial: Trial, keep: Callable[[Walk], Awaitable[None]]) -> None:
        super().__init__(trial, lambda walk: self.session.perform(partial(self._count, walk)))
        self._name = name
        self._keep = keep

    def typed(self, line: str) -> None:
        for key in self.keymap.keys_in(line, self._walk.view) or ():
            self.key(key)

    async def _count(self, walk: Walk) -> Screen:
        await self._keep(walk)
        done = f"You reached the goal of {self._name} in {stopwatch(walk.ms)}."
        self.farewell = f"{done} 'publish {self._name}' opens it to others."
        items = [Item("Publish", f"publish {self._name}"), Item("Back", self.back)]
        return FixedMenu("test run", items, done, "It can be published now, as it is.")
