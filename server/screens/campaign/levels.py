"""The list of levels, with the player's stars and bests. Any level may be chosen."""

from collections.abc import Sequence

from mazehall.games import theme
from mazehall.games.frame import Layer, Row, Size
from mazehall.games.words import counted, stopwatch
from mazehall.maps.campaign import LEVELS, Level
from mazehall.server.screens import widgets
from mazehall.server.screens.campaign import wording
from mazehall.server.screens.menu import CHOOSE, PAGE, Item, Menu
from mazehall.server.services.progress import Progress
from mazehall.server.services.stars import CampaignRecord

LABEL_COLUMNS = 22
WIDE = 70  # columns, from which a row has room for its steps and its chapter


class LevelList(Menu):
    title = "campaign"
    hints = (CHOOSE, ("Enter", "play"), PAGE, ("s", "scores"), ("q", "back"))

    def __init__(self, progress: Progress, record: CampaignRecord) -> None:
        self._progress = progress
        self._record = record
        self._wide = True
        self._point_at_next()

    def uncovered(self) -> None:
        self.session.spawn(self._reload())

    def items(self) -> Sequence[Item]:
        return [self._item(level) for level in LEVELS]

    def preface(self, columns: int) -> list[Row]:
        lines = [
            (f"{wording.total(self._record)}: finish, all gems, par.", theme.STRONG),
            (wording.keeping(self.session.player), theme.FAINT),
        ]
        return widgets.paragraphs(lines, columns)

    def key(self, key: str) -> None:
        if key == "s":
            self.session.command(f"scores {LEVELS[self.cursor].name}")
        else:
            super().key(key)

    def body(self, size: Size) -> list[Layer]:
        self._wide = size.columns >= WIDE
        return super().body(size)

    def _item(self, level: Level) -> Item:
        title, command, chapter = level.map.title, f"play {level.name}", level.chapter
        stars, ms = self._record.stars(level), self._record.best_ms(level)
        heading = chapter.title if level.stem == chapter.stems[0] else ""
        note = f"{chapter.title}, {wording.own_view(level)}. {wording.still_to_get(level, stars)}"
        steps = f"{self._record.best_steps(level)} steps" if ms else ""
        if self.scrolling:
            best = ms and f"best {stopwatch(ms)} in {steps}"
            facts = [heading, stars and counted(len(stars), "star"), best]
            value = ", ".join(fact for fact in facts if fact)
            return Item(title, command, value and f"({value})", note=note)
        value = stopwatch(ms) if ms else ""
        if self._wide:
            value = f"{value:8} {steps:>9}  {heading}"
        label = widgets.fitted(f"{level.number:2} {title}", LABEL_COLUMNS)
        return Item(label, command, value, note=note, marks=wording.marks(stars))

    def _point_at_next(self) -> None:
        if level := self._record.next_level:
            self.cursor = level.number - 1

    async def _reload(self) -> None:
        self._record = await self._progress.campaign_soon(self.session.player)
        self.session.refresh()
