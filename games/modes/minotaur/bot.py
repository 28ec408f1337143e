"""How a bot plays against the minotaur."""

from mazehall.games.bots.memory import Aim, Memory
from mazehall.games.bots.tactics import Tactics, go_to
from mazehall.games.modes.contest import SECOND
from mazehall.games.modes.minotaur.looks import CAUGHT, MINOTAUR, TREASURE
from mazehall.games.modes.minotaur.senses import MinotaurSenses
from mazehall.games.perception.hints import hint
from mazehall.games.perception.sight import Sight
from mazehall.maps.generate.dice import Dice
from mazehall.maps.geometry import Cell

PATIENCE = 15 * SECOND  # with no treasure found for this long, a bot takes more than its share


class Adventurer(Tactics):
    panic = 3

    def __init__(self, sight: Sight, memory: Memory, dice: Dice) -> None:
        super().__init__(sight, memory, dice)
        self._known_treasure: set[Cell] = set()  # seen, and not since seen to be gone
        self._treasure_left, self._last_find = 0, 0
        self._captives, self._last_cry = 0, 0

    def aim(self, ms: int) -> Aim:
        self._senses: MinotaurSenses = self.sight.senses
        senses, treasure = self._senses, self.in_view(TREASURE)
        self.safe = senses.safe
        self._known_treasure -= self.memory.in_sight
        self._known_treasure |= {figure.cell for figure in treasure}
        if senses.treasure_left != self._treasure_left:
            self._treasure_left, self._last_find = senses.treasure_left, ms
        if senses.captives != self._captives:
            self._captives, self._last_cry = senses.captives, ms
        if rescue := self.seek("rescue", self.in_view(CAUGHT), senses.cry, self._last_cry):
            return rescue
        if senses.exit:
            goal = self.nearest(self.memory.goals)
            return go_to(goal) if goal else Aim("exit", self.guess(senses.exit))
        if self._has_its_share() and ms < self._last_find + PATIENCE:
            return self.stroll()
        known = self.nearest(self._known_treasure)
        if known and not self._has_gone(known):
            return go_to(known)
        return self.seek("treasure", treasure, senses.glint) or self.stroll()

    def threat(self) -> Cell | None:
        return self.danger(MINOTAUR, self._senses.danger, pursued=self._senses.hunting)

    def _has_gone(self, cell: Cell) -> bool:
        """Whether the hint shows that no treasure is as near as one that it remembers."""
        heard, expected = self._senses.glint, hint(self.sight.pose.cell, [cell])
        if gone := bool(heard and expected and heard.reach > expected.reach):
            self._known_treasure.remove(cell)
        return gone

    def _has_its_share(self) -> bool:
        """Bots leave treasure for the others, so that a slower person has a part to play."""
        senses = self._senses
        return self.sight.actor.score * senses.team >= senses.treasure_left + senses.treasure_taken
