"""Playing a stored run or round back, at any speed."""

import asyncio
from functools import partial
from time import monotonic

from mazehall.games.frame import Frame, Size
from mazehall.games.tape import Tape
from mazehall.games.words import clock
from mazehall.server.cluster.bus import Message
from mazehall.server.screens import widgets
from mazehall.server.screens.page import TextPage
from mazehall.server.screens.replay.recorded import Recorded
from mazehall.server.screens.screen import BACK, Screen
from mazehall.server.screens.viewport import LiveViewport

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
BEAT = 0.05  # seconds
EFFORT = 0.002  # seconds of winding in one beat; a long way to go takes several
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


class Replay(Screen):
    is_game = True

    def __init__(self, recorded: Recorded, tape: Tape, length: int) -> None:
        self._recorded = recorded
        self._tape = tape
        self._length = length
        self._gallery = recorded.gallery()
        self._gallery.see(tape.pose(0), tape.steps(0))
        self._now = -float(LEAD_IN)  # where the tape should be
        self._speed = SPEEDS.index(1)
        self._hints = HINTS if tape.company else (*HINTS[:4], *HINTS[5:])

    def start(self) -> None:
        self._viewport = LiveViewport(self)
        self._play(True)

    def doing(self) -> Message:
        return {"doing": "watching"}

    def key(self, key: str) -> None:
        gallery, tape = self._gallery, self._tape
        if key == " ":
            self._play(not self.watching)
        elif key in ("right", "."):
            self._now = self._now if tape.next_ms is None else tape.next_ms
            self._play(False)
        elif key in ("left", ",", "x"):
            self._play(False)
            self.session.perform(partial(self._rewind, -LEAD_IN if key == "x" else tape.ms - 1))
        elif key in ("+", "=", "-", "up", "down"):
            change = -1 if key in ("-", "down") else 1
            self._speed = max(0, min(self._speed + change, len(SPEEDS) - 1))
        elif key == "a":
            gallery.above ^= True
            self.session.wipe()
        elif key in ("n", "tab") and tape.company:
            gallery.follow((gallery.focus + 1) % len(tape.company.names))
            gallery.see(tape.pose(gallery.focus), tape.steps(gallery.focus))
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
        corner = f"{pace} {clock(max(0, int(self._now)) // 1000)}/{clock(self._length // 1000)}"
        frame = self._recorded.frame(size, self._tape, self._gallery, self._viewport, corner)
        return *frame, widgets.footer(size, self._hints)

    def text(self) -> list[str]:
        tape, seat = self._tape, self._gallery.focus
        seen = self._viewport.text(self._gallery.sight(tape.pose(seat), tape.company))
        keys = widgets.spoken(((".", "step"), *self._hints))
        return [f"{seen}\n{self._recorded.status(tape, seat)}", f"{self._recorded.title}. {keys}"]

    def _play(self, playing: bool) -> None:
        self.watching, self._beat = playing, monotonic()
        self._wind()

    def _wind(self) -> None:
        tape, now = self._tape, monotonic()
        if self.watching:
            self._now += (now - self._beat) * 1000 * SPEEDS[self._speed]
            self._now = min(self._now, self._length)
        self._beat = now
        while (due := tape.next_ms) is not None and due <= self._now and monotonic() < now + EFFORT:
            tape.step()
            self._gallery.see(tape.pose(self._gallery.focus), tape.steps(self._gallery.focus))
        self.watching &= due is not None
        pause = self._charge(now)
        if due is not None and due <= self._now:
            self.timers.after(max(4 * EFFORT, pause), self._wind)
            return
        if self.watching:
            self.timers.after(max(BEAT, pause), self._wind)
        self.session.refresh(gap=BEAT)

    def _charge(self, since: float) -> float:
        """Counts winding against the address's share, and gives the seconds to pause for."""
        return self.session.hall.shares.watch(self.session.player.address, monotonic() - since)

    async def _rewind(self, ms: float) -> None:
        """A tape only winds forward, so going back means starting a new one."""
        tape = await asyncio.to_thread(self._recorded.tape)
        self._gallery.follow(self._gallery.focus)
        while (due := tape.next_ms) is not None and due <= ms and not self.timers.closed:
            end = monotonic() + EFFORT
            while (due := tape.next_ms) is not None and due <= ms and monotonic() < end:
                self._gallery.see(tape.pose(self._gallery.focus), tape.steps(self._gallery.focus))
                tape.step()
            await asyncio.sleep(max(EFFORT, self._charge(end - EFFORT)))
        self._gallery.see(tape.pose(self._gallery.focus), tape.steps(self._gallery.focus))
        self._tape, self._now = tape, min(ms, tape.ms)
        self._play(ms == -LEAD_IN)
