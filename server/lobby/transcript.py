"""The latest lines of a lobby's chat, from which a name can be struck."""

from collections import deque
from collections.abc import Callable

from mazehall.server.lobby.state import ChatLine, Contestant

MAX_LINES = 20
MAX_MENTIONS = 100  # more lines than any member keeps


class Transcript:
    def __init__(self) -> None:
        self.erasures = 0  # after each, members drop what they have kept
        self._said = 0
        self._lines: deque[tuple[ChatLine, Contestant | None]] = deque(maxlen=MAX_LINES)
        self._mentions: deque[Contestant] = deque(maxlen=MAX_MENTIONS)

    @property
    def lines(self) -> tuple[ChatLine, ...]:
        return tuple(line for line, _ in self._lines)

    def remark(self, speaker: Contestant, text: str, *, aside: bool) -> None:
        self._add(speaker.name, speaker.tag, text, aside, speaker)

    def tell(self, text: str, about: Contestant | None) -> None:
        self._add("", "", text, False, about)

    def strike(self, is_meant: Callable[[Contestant], bool]) -> bool:
        """Drops the lines by and about someone. False if no member can still have any."""
        if not any(map(is_meant, self._mentions)):
            return False
        others = [(line, who) for line, who in self._lines if not (who and is_meant(who))]
        self._lines = deque(others, MAX_LINES)
        self.erasures += 1
        return True

    def _add(self, name: str, tag: str, text: str, aside: bool, who: Contestant | None) -> None:
        self._said += 1
        self._lines.append((ChatLine(self._said, name, tag, text, aside), who))
        if who:
            self._mentions.append(who)
