"""One player's descent, for as long as one connection holds it."""

import asyncio
import time
from collections.abc import Callable

from mazehall.games.engine.events import Event
from mazehall.games.engine.game import Game
from mazehall.games.engine.moves import View
from mazehall.games.modes.descent import wording
from mazehall.games.modes.descent.run import Run
from mazehall.server.services.descent import daily
from mazehall.server.services.player import Player
from mazehall.server.store.descents import Epitaph, Kept, Public
from mazehall.server.store.saved_descents import SavedDescent

HELD_SECONDS, GUEST_HELD_SECONDS = 90 * 86_400, 86_400
MAX_PAUSE_MS = 1000  # a replay leaves out longer thought
MAX_ACTIONS = 20_000  # turning is free, so a run could otherwise outgrow its recording


class Crawl:
    def __init__(self, player: Player, run: Run, saved: SavedDescent, code: str) -> None:
        self.player = player
        self.run = run
        self.saved = saved  # as it was last sent to the store
        self.code = code  # with which a guest resumes it; empty for a key's
        self.map_name = daily.name_of(saved.day)
        self.graves: list[Public] = []
        self.result: asyncio.Future[Kept] | None = None
        self.evict: Callable[[str], None] = lambda _: None  # closes its screen, and says why
        self._acted = 0.0

    @property
    def game(self) -> Game:
        return self.run.game

    @property
    def view(self) -> View:
        return self.run.sight.view

    @property
    def seed(self) -> int | None:
        """Only if its player may know it."""
        secret = self.saved.day or (self.saved.ranked and not self.run.over)
        return None if secret else self.game.setup.seed

    @property
    def ending(self) -> Epitaph:
        sight, won = self.run.sight, self.run.won
        hero, actor = sight.hero, sight.actor
        fate = wording.fate(hero, actor.floor, won=won)
        return Epitaph(
            actor.score, hero.turns, actor.floor, *actor.pose.cell, won, not hero.health, fate
        )

    def act(self, action: int) -> list[Event]:
        before, self._acted = self._acted, time.monotonic()
        pause = min(int((self._acted - before) * 1000), MAX_PAUSE_MS)
        events = self.run.act(action, self.game.world.now + pause)
        if len(self.game.recording) >= MAX_ACTIONS:
            self.run.give_up()
        return events

    def progress(self) -> SavedDescent:
        """The run as it now is, for the store."""
        saved, now = self.saved, time.time()
        expires = now + (GUEST_HELD_SECONDS if self.code else HELD_SECONDS)
        self.saved = saved._replace(
            view=self.view.value,
            floor=self.run.sight.floor,
            recording=self.game.packed(),
            time=now,
            expires=daily.deadline(saved.day) if saved.day and saved.ranked else expires,
        )
        return self.saved
