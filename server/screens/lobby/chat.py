"""What one member has heard in a lobby: remarks, and the news of the round."""

from collections import deque
from itertools import islice

from mazehall.games import theme
from mazehall.games.engine.events import News
from mazehall.games.frame import PLAIN, Block, Layer, Row
from mazehall.games.modes.mode import Mode
from mazehall.games.perception.situation import Situation
from mazehall.server.lobby.state import LobbyState
from mazehall.server.screens import widgets
from mazehall.server.screens.widgets import Rect

HISTORY = 60


class Chat:
    def __init__(self) -> None:
        self.lines: deque[tuple[str, str]] = deque(maxlen=HISTORY)  # the speaker, and their words
        self._number = 0
        self._news: tuple[News, ...] = ()
        self._drawn: tuple[Rect, Layer] | None = None

    def hear(self, state: LobbyState, running: bool) -> list[str]:
        """Take in the remarks that are new, and give them back as lines."""
        fresh = [remark for remark in state.chat if remark.number > self._number]
        self._number = fresh[-1].number if fresh else self._number
        lines = []
        for _, name, tag, text, aside in fresh:
            if not (aside and running):
                marks = ", ".join(filter(None, (tag, "watching" if aside else "")))
                speaker = f"{name} ({marks}): " if marks else f"{name}: "
                lines.append(self.add(speaker if name else "", text))
        return lines

    def follow(self, mode: Mode, situation: Situation) -> list[str]:
        before, self._news = self._news, situation.snapshot.news
        if before == self._news:
            return []
        fresh = [news for news in self._news if news not in before]
        headlines = [mode.headline(news, situation.names) for news in fresh]
        return [self.add("", headline) for headline in headlines if headline]

    def layer(self, area: Rect) -> Layer:
        if not self._drawn or self._drawn[0] != area:
            rows: list[Row] = []
            for speaker, text in islice(reversed(self.lines), max(area.rows, 0)):
                rows[:0] = _rows(speaker, text, area.columns)
            self._drawn = area, (area.x, area.y, Block(rows[max(0, len(rows) - area.rows) :]))
        return self._drawn[1]

    def add(self, speaker: str, text: str) -> str:
        self.lines.append((speaker, text))
        self._drawn = None
        return speaker + text


def _rows(speaker: str, text: str, columns: int) -> list[Row]:
    # Later lines are indented, so that nobody can forge the start of another's remark.
    first, *rest = widgets.wrapped(speaker + text, columns, 2)
    style = PLAIN if speaker else theme.FAINT
    opening = ((first[: len(speaker)], theme.STRONG), (first[len(speaker) :], style))
    return [opening, *(((line, style),) for line in rest)]
