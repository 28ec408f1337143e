"""A solo run, with its clock and all else that decides what it counts for."""

import asyncio
import base64
import time
from dataclasses import dataclass
from datetime import date

from mazehall.games.moves import RULES_VERSION, Action, View
from mazehall.games.solo import Run, replayed
from mazehall.maps import packing
from mazehall.server.bus import Message
from mazehall.server.errors import Refusal
from mazehall.server.hall import names
from mazehall.server.hall.catalogue import Catalogue


@dataclass(slots=True)
class Attempt:
    run: Run
    map_name: str
    ranked: bool = True
    day: date | None = None  # set for the one attempt at a daily maze that counts
    began: float | None = None  # on the monotonic clock; at the first move, if not before

    @property
    def elapsed_ms(self) -> int:
        return 0 if self.began is None else int((time.monotonic() - self.began) * 1000)

    @property
    def at_stake(self) -> bool:
        """Whether giving up would cost the day's one ranked attempt."""
        return self.day is not None and not self.run.finished

    def act(self, action: Action) -> bool:
        now = time.monotonic()
        if self.began is None:
            self.began = now
        return self.run.act(action, int((now - self.began) * 1000))

    def again(self) -> "Attempt":
        """A fresh try at the same map. A daily maze counts only once."""
        return Attempt(
            Run(self.run.map, self.run.view), self.map_name, self.ranked and not self.day
        )

    def note(self) -> Message:
        """All that another connection needs to take this up, perhaps on another node."""
        run = self.run
        generated = names.is_generated(self.map_name)
        return {
            "rules": RULES_VERSION,
            "digest": run.map.digest,
            "packed": base64.b64encode(packing.pack(run.map)).decode() if generated else None,
            "view": run.view,
            "recording": base64.b64encode(run.recording()).decode(),
            "map_name": self.map_name,
            "ranked": self.ranked,
            "day": self.day and self.day.isoformat(),
            # The clock runs on meanwhile, or dropping the line would be a way to pause it.
            "began": None if self.began is None else time.time() - self.elapsed_ms / 1000,
        }

    @classmethod
    async def from_note(cls, note: Message, catalogue: Catalogue) -> "Attempt":
        if note["rules"] != RULES_VERSION:
            raise Refusal("That game was begun under other rules, and can't be resumed.")
        if note["packed"]:
            map = catalogue.share(packing.unpack(base64.b64decode(note["packed"])))
        else:
            map = await catalogue.load(note["digest"])
        recording = base64.b64decode(note["recording"])
        return cls(
            await asyncio.to_thread(replayed, map, View(note["view"]), recording),
            note["map_name"],
            note["ranked"],
            note["day"] and date.fromisoformat(note["day"]),
            note["began"] and time.monotonic() - (time.time() - note["began"]),
        )
