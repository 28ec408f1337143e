"""How a bot plays tag."""

from mazehall.games.bots.memory import NEVER, Aim
from mazehall.games.bots.tactics import Tactics
from mazehall.games.looks import PLAYER
from mazehall.games.modes.contest import SECOND
from mazehall.games.modes.tag.looks import IT
from mazehall.games.modes.tag.senses import TagSenses
from mazehall.maps.geometry import Cell

COLD_TRAIL = 15 * SECOND  # with nobody seen for this long, It looks where it has never been


class Tagger(Tactics):
    panic = 6
    _last_contact = 0  # when it last wasn't It, or had someone in sight

    def aim(self, ms: int) -> Aim:
        self._senses: TagSenses = self.sight.senses
        self.chasing, self.safe = self._senses.is_it, self._senses.safe
        if not self.chasing:
            self._last_contact = ms
            return self.stroll()
        since = max(0, ms - 2 * SECOND) if ms < self._last_contact + COLD_TRAIL else NEVER
        prey = [figure for figure in self.in_view(PLAYER) if figure.seat not in self._senses.spared]
        chase = self.seek(("chase", ms // SECOND), prey, self._senses.quarry, since)
        if (chase and chase.exact) or ms > self._last_contact + 2 * COLD_TRAIL:
            self._last_contact = ms
        return chase or self.stroll()

    def threat(self) -> Cell | None:
        return self.danger(IT, self._senses.danger, pursued=True)
