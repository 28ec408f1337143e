"""The end of a level: its stars, and the way on."""

from collections.abc import Sequence

from mazehall.games import theme
from mazehall.games.engine.moves import view_of
from mazehall.games.frame import PLAIN, Row, Style
from mazehall.maps.campaign import Level
from mazehall.server.screens import widgets
from mazehall.server.screens.campaign import wording
from mazehall.server.screens.campaign.ending import Ending
from mazehall.server.screens.menu import Item
from mazehall.server.screens.solo.finish import FinishScreen, GameScreen
from mazehall.server.services.results import refusal
from mazehall.server.services.solo_play import SoloPlay
from mazehall.server.services.stars import CampaignRecord, earned_by


class LevelFinish(FinishScreen):
    def __init__(
        self, game: GameScreen, play: SoloPlay, level: Level, record: CampaignRecord
    ) -> None:
        super().__init__(game, play, None)
        self.title = f"level {level.number} · {level.map.title}"
        self._level = level
        self._record = record
        self._saving_stars = play.saving_stars
        self._counts = play.attempt.walk.view is view_of(level.map)

    def preface(self, columns: int) -> list[Row]:
        return [*super().preface(columns), *widgets.paragraphs(self._star_lines(), columns)]

    def items(self) -> Sequence[Item]:
        *first, back = super().items()
        return [*first, Item("All levels", "campaign --list"), back]

    def _next(self) -> Item:
        level = self._level
        if not self._counts:
            return Item("Play it for stars", f"play {level.name}")
        if not (following := level.following):
            return Item("The ending", lambda: self.session.open(Ending(self._record)))
        label = widgets.fitted(f"Next: {following.map.title}", 24).rstrip()
        return Item(label, f"play {following.name}")

    def _star_lines(self) -> list[tuple[str, Style]]:
        level, attempt = self._level, self._attempt
        if not self._counts:
            return [(f"Stars are earned {wording.own_view(level)}.", theme.ACCENT)]
        stars, now = self._record.stars(level), earned_by(attempt.walk)
        before = stars & ~now
        earlier = f" From earlier runs: {wording.tasks(level, before)}." if before else ""
        marks = "" if self.described else f"{wording.marks(stars)} "
        missing = wording.still_to_get(level, stars)
        earned = f"{marks}This run: {wording.tasks(level, now)}.{earlier}"
        lines = [(earned, theme.ACCENT), (missing, PLAIN)]
        if self._saving_stars and (reason := refusal(self._saving_stars)):
            return [*lines, (f"These stars last only for this visit. {reason}", theme.BAD)]
        return [*lines, (wording.keeping(attempt.player), theme.FAINT)]
