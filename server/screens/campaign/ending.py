"""What follows the last level."""

from collections.abc import Sequence

from mazehall.games import theme
from mazehall.games.frame import PLAIN, Row
from mazehall.games.words import counted, stopwatch
from mazehall.maps.campaign import CHAPTERS, LEVELS
from mazehall.server.screens import widgets
from mazehall.server.screens.campaign import wording
from mazehall.server.screens.menu import Item, Menu
from mazehall.server.screens.page import TextPage
from mazehall.server.services.stars import MAX_STARS, CampaignRecord, Star

DOORSTEP = (
    "┌─────────────────────┐",
    "│ · · · · · · · ┆ · ★ │",
    "└─────────────────────┘",
)
STORY = (
    "So the star was next door all along. The porter is back: he did say five minutes. "
    "He hands you the keys of the Hall, since you have most of them anyway."
)
SOME_LEFT = "The rest are where you left them."
NONE_LEFT = "That is all of them. The porter has gone to lie down."
AFTERWARDS = (  # by chapter
    "The gold key now hangs outside the gold lock. The porter has seen the flaw in that too.",
    "The gardener has trimmed the east garden at last, and denies that there was ever a gap in it.",
    "The union won. Levers are now pulled by hand, and nobody can get out of the stores.",
    "The line reopens in spring, as a canal.",
    "Your account of the journey is shelved under Fiction. For Fiction, see Zoology.",
    "The surveyor has named the south cave after you. He thinks that it is the north one.",
    "The Cat looked round as you left. It will not admit to this.",
    "The Lawyer's bill has come. It is for the hire of one star, by the step.",
)
ROOMY = 60  # columns, under which the story needs the picture's rows


class Ending(Menu):
    title = "the end"

    def __init__(self, record: CampaignRecord) -> None:
        self._record = record

    def preface(self, columns: int) -> list[Row]:
        rest = NONE_LEFT if self._record.total == MAX_STARS else SOME_LEFT
        drawn = columns >= ROOMY and not self.described
        picture: list[Row] = [*(((line, theme.ACCENT),) for line in DOORSTEP), ()] if drawn else []
        return [
            *picture,
            *widgets.paragraph(STORY, columns, PLAIN),
            (),
            *widgets.paragraph(
                f"You have {wording.total(self._record)}. {rest}", columns, theme.GOOD
            ),
        ]

    def items(self) -> Sequence[Item]:
        items = [
            Item("Afterwards", self._afterwards, "what became of the Hall"),
            Item("All levels", "campaign --list", "stars and bests"),
        ]
        if not self.session.player.client.local:
            items.append(Item("Daily maze", "daily", "a new one every day"))
            items.append(Item("Quick match", "lobby", "play others, now"))
        return [*items, Item("Back", self.back)]

    def _afterwards(self) -> None:
        record, parts = self._record, []
        for chapter, story in zip(CHAPTERS, AFTERWARDS, strict=True):
            stars = [len(record.stars(level)) for level in LEVELS if level.chapter is chapter]
            most = len(stars) * len(Star)
            parts.append(f"{chapter.title}, {sum(stars)} of {most} stars:\n{story}")
        if times := [ms for level in LEVELS if (ms := record.best_ms(level))]:
            steps = counted(sum(record.best_steps(level) or 0 for level in LEVELS), "step")
            parts.append(
                f"Your bests on {counted(len(times), 'level')} come to {steps}, "
                f"in {stopwatch(sum(times))}. Next door is one."
            )
        self.session.open(TextPage("afterwards", "\n\n".join(parts)))
