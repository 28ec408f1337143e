"""Playing a stored run or round back, at any speed."""

import asyncio
from functools import partial
from time import monotonic

from mazehall.games.frame import Frame, Size
from mazehall.games.playback import Playback
from mazehall.games.words import clock
from mazehall.server.runtime.shares import Shares
from mazehall.server.screens import onlooker, widgets
from mazehall.server.screens.page import TextPage
from mazehall.server.screens.replay.recorded import Recorded
from mazehall.server.screens.screen import BACK, Screen
from mazehall.server.screens.viewport import LiveViewport

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
BEAT = 0.05  # seconds
EFFORT = 0.002  # seconds of stepping in one beat; a long way to go takes several
LEAD_IN = 500  # ms before the first move
HINTS = (
    ("Space", "pause"),
    ("←→", "step"),
    ("+-", "speed"),
    ("a", "above or eyes"),
    ("n", "next runner"),
    ("?", "help"),
    ("q", "back"),
)
HELP = """\
Keys:
  Space     Pause, or play on
  → .       One step on
  ← ,       One step back
  + -       Faster, slower
  a         From above, or through the runner's eyes
  n         Follow the next runner, in a round
  v m       The wide view; the automap
  x         From the start
  q         Back"""


class ReplayScreen(Screen):
    is_game = True

    def __init__(self, shares: Shares, recorded: Recorded, playback: Playback) -> None:
        self._shares = shares
        self._viewport = LiveViewport(self)
        self._recorded = recorded
        self._playback = playback
        self._now = -float(LEAD_IN)  # where the playback should be
        self._speed = SPEEDS.index(1)
        self._hints = HINTS if recorded.run.mode else (*HINTS[:4], *HINTS[5:])

    def start(self) -> None:
        self._play(True)

    def key(self, key: str) -> None:
        playback, spectator = self._playback, self._playback.spectator
        if key == " ":
            self._play(not self.watching)
        elif key in ("right", "."):
            self._now = self._now if playback.next_ms is None else playback.next_ms
            self._play(False)
        elif key in ("left", ",", "x"):
            self._play(False)
            self.session.perform(partial(self._rewind, -LEAD_IN if key == "x" else playback.ms - 1))
        elif key in ("+", "=", "-", "up", "down"):
            change = -1 if key in ("-", "down") else 1
            self._speed = max(0, min(self._speed + change, len(SPEEDS) - 1))
        elif key == "a":
            spectator.above ^= True
            self.session.wipe()
        elif key in ("n", "tab") and self._recorded.run.mode:
            spectator.follow((spectator.seat + 1) % len(playback.situation.names))
        elif key == "?":
            self.session.open(TextPage("help", HELP))
        elif key in BACK:
            self.back()
        else:
            self._viewport.key(key)

    def typed(self, line: str) -> None:
        super().typed(line or " ")

    def frame(self, size: Size) -> Frame:
        pace = f"x{SPEEDS[self._speed]:g}" if self.watching else "paused"
        now, length = max(0, int(self._now)) // 1000, self._recorded.length_ms // 1000
        corner = f"{pace} {clock(now)}/{clock(length)}"
        frame = self._recorded.frame(size, self._playback, self._viewport, corner)
        hints = self._hints if self.watching else (("Space", "play"), *self._hints[1:])
        return *frame, widgets.footer(size, hints)

    def text(self) -> list[str]:
        recorded, playback = self._recorded, self._playback
        seen = onlooker.text(self._viewport, playback.spectator.sight, recorded.status(playback))
        keys = widgets.spoken(((".", "step"), *self._hints))
        return [seen, f"{recorded.title}. {keys}"]

    def _play(self, playing: bool) -> None:
        self.watching, self._beat = playing, monotonic()
        self._advance()

    def _advance(self) -> None:
        playback, now = self._playback, monotonic()
        if self.watching:
            self._now += (now - self._beat) * 1000 * SPEEDS[self._speed]
            self._now = min(self._now, self._recorded.length_ms)
        self._beat = now
        pause = self._step_towards(playback, self._now)
        self.watching &= playback.next_ms is not None
        if playback.is_due(self._now):
            self.timers.after(max(4 * EFFORT, pause), self._advance)
            return
        if self.watching:
            self.timers.after(max(BEAT, pause), self._advance)
        self.session.refresh(gap=BEAT)

    def _step_towards(self, playback: Playback, ms: float) -> float:
        """Steps for a moment, charged to the address's share. Gives the seconds to pause for."""
        start = monotonic()
        while playback.is_due(ms) and monotonic() < start + EFFORT:
            playback.step()
        return self._shares.watch(self.session.player.address, monotonic() - start)

    async def _rewind(self, ms: float) -> None:
        """A playback only goes forward, so going back means starting a new one."""
        playback, before = await asyncio.to_thread(self._recorded.playback), self._playback
        playback.spectator.above = before.spectator.above
        playback.spectator.follow(before.spectator.seat)
        while playback.is_due(ms) and not self.timers.closed:
            pause = self._step_towards(playback, ms)
            await asyncio.sleep(max(EFFORT, pause))
        self._playback, self._now = playback, min(ms, playback.ms)
        self._play(ms == -LEAD_IN)
