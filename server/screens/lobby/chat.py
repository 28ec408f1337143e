"""What one member has heard in a lobby: remarks, and the news of the round."""

from collections import deque
from itertools import islice

from mazehall.games import theme
from mazehall.games.engine.events import News
from mazehall.games.frame import PLAIN, Block, Layer, Row
from mazehall.games.modes.mode import Mode
from mazehall.games.perception.situation import Situation
from mazehall.server.lobby.state import IN_ROUND, ChatLine, LobbyState
from mazehall.server.screens import widgets
from mazehall.server.screens.widgets import Rect
from mazehall.server.services.badge import ADMIN, badged

HISTORY = 60
# Of the remarks that wait for the round to end, the latest are kept.
MAX_WITHHELD, MAX_WITHHELD_EACH = 20, 5


class Chat:
    def __init__(self) -> None:
        self.lines: deque[tuple[str, str]] = deque(maxlen=HISTORY)  # the speaker, and their words
        self._withheld: deque[tuple[str, str]] = deque(maxlen=MAX_WITHHELD)
        self._logged = 0  # of the latest lines, how many are on the screen
        self._number = 0
        self._erasures = 0
        self._news: tuple[News, ...] = ()
        self._drawn: tuple[Rect, Layer] | None = None

    def clear(self) -> None:
        """Empty the log on the screen for a new round. The history keeps its lines."""
        self._logged, self._news, self._drawn = 0, (), None

    def hear(self, state: LobbyState, has_place: bool) -> list[str]:
        """Take in the remarks that are new, and give back as lines those that may be heard now."""
        running = has_place and state.phase in IN_ROUND
        if state.erasures != self._erasures:  # the lines that are kept here may have the name
            self._erasures = state.erasures
            self.lines.clear()
            self._withheld.clear()
            self._logged, self._drawn = 0, None
            self._take([remark for remark in state.chat if remark.number <= self._number], running)
        fresh = [remark for remark in state.chat if remark.number > self._number]
        self._number = fresh[-1].number if fresh else self._number
        return self._take(fresh, running)

    def _take(self, remarks: list[ChatLine], running: bool) -> list[str]:
        heard = []
        while self._withheld and not running:
            heard.append(self._withheld.popleft())
        for _, name, tag, text, aside in remarks:
            if tag == ADMIN:
                name, tag = badged(name, admin=True), ""
            notes = ", ".join(filter(None, (tag, "watching" if aside else "")))
            speaker = f"{name} ({notes}): " if notes else f"{name}: "
            if aside and running:
                self._withhold(speaker, text)
            else:
                heard.append((speaker if name else "", text))
        return [self._add(*line) for line in heard]

    def follow(self, mode: Mode, situation: Situation) -> list[str]:
        before, self._news = self._news, situation.snapshot.news
        if before == self._news:
            return []
        fresh = [news for news in self._news if news not in before]
        headlines = [mode.headline(news, situation.names) for news in fresh]
        return [self._add("", headline) for headline in headlines if headline]

    def layer(self, area: Rect) -> Layer:
        if not self._drawn or self._drawn[0] != area:
            rows: list[Row] = []
            for speaker, text in islice(reversed(self.lines), min(max(area.rows, 0), self._logged)):
                rows[:0] = _rows(speaker, text, area.columns)[: area.rows]  # its start, at least
            self._drawn = area, (area.x, area.y, Block(rows[max(0, len(rows) - area.rows) :]))
        return self._drawn[1]

    def _withhold(self, speaker: str, text: str) -> None:
        theirs = [line for line in self._withheld if line[0] == speaker]
        if len(theirs) == MAX_WITHHELD_EACH:
            self._withheld.remove(theirs[0])
        self._withheld.append((speaker, text))

    def _add(self, speaker: str, text: str) -> str:
        self.lines.append((speaker, text))
        self._logged += 1
        self._drawn = None
        return speaker + text


def _rows(speaker: str, text: str, columns: int) -> list[Row]:
    # Later lines are indented, so that nobody can forge the start of another's remark.
    first, *rest = widgets.wrapped(speaker + text, columns, 2)
    style = PLAIN if speaker else theme.FAINT
    opening = ((first[: len(speaker)], theme.STRONG), (first[len(speaker) :], style))
    return [opening, *(((line, style),) for line in rest)]
