"""What follows the last level."""

from collections.abc import Sequence

from mazehall.games import theme
from mazehall.games.frame import PLAIN, Row
from mazehall.server.screens import widgets
from mazehall.server.screens.campaign import wording
from mazehall.server.screens.menu import Item, Menu
from mazehall.server.services.stars import MAX_STARS, CampaignRecord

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
        items = [Item("All levels", "campaign --list", "stars and bests")]
        if not self.session.player.client.local:
            items.append(Item("Daily maze", "daily", "a new one every day"))
            items.append(Item("Quick match", "lobby", "play others, now"))
        return [*items, Item("Back", self.back)]
