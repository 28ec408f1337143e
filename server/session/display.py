"""Two ways to show a session: on the full screen, or as lines of text that scroll."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from mazehall.games import theme
from mazehall.games.frame import Block, Frame, Picture, Size, width
from mazehall.server.screens import widgets
from mazehall.server.screens.prompt import Prompt
from mazehall.server.terminal.ansi import AnsiPainter, Painter
from mazehall.server.terminal.glyphs import encoded
from mazehall.server.terminal.petscii import PetsciiPainter
from mazehall.server.terminal.profile import DisplayMode, Glyphs, Profile

if TYPE_CHECKING:
    from mazehall.server.session.session import Session

COMMODORE_BYTES_A_SECOND = 240


class Display(ABC):
    single_keys = True
    wipes = False

    def __init__(self, session: Session, profile: Profile) -> None:
        self.session = session
        self.profile = profile

    @property
    def line(self) -> Prompt | None:
        """The line that text would be typed into."""
        return self.session.prompt

    def enter(self) -> bytes:
        return b""

    @abstractmethod
    def leave(self, farewell: str = "") -> bytes: ...

    @abstractmethod
    def draw(self, whole: bool) -> bytes: ...

    @abstractmethod
    def lull(self, sent: int) -> float:
        """Seconds to leave after so many bytes, before a change that the player didn't make."""

    def resized(self) -> None:  # noqa: B027 - only some displays care
        pass

    def press(self, key: str) -> None:
        self.session.dispatch(key)


class FullScreen(Display):
    def __init__(self, session: Session, profile: Profile) -> None:
        super().__init__(session, profile)
        session.terminal.edit_lines(False)
        self.wipes = not profile.gnu_screen
        self._modem = profile.glyphs is Glyphs.PETSCII
        self._painter = self._new_painter()

    def enter(self) -> bytes:
        return self._painter.enter()

    def leave(self, farewell: str = "") -> bytes:
        return self._painter.leave() + (self._painter.line(farewell) if farewell else b"")

    def resized(self) -> None:
        self._painter = self._new_painter()

    def lull(self, sent: int) -> float:
        # A modem's buffer would take frames faster than its line, and fall ever further behind.
        return sent / COMMODORE_BYTES_A_SECOND if self._modem else 0

    def draw(self, whole: bool) -> bytes:
        session = self.session
        size, least = session.terminal.size, session.screen.least
        if size.columns < least.columns or size.rows < least.rows:
            complaint = f"Window too small: this needs {least.columns}x{least.rows}."
            frame: Frame = ((0, 0, Block(widgets.paragraph(complaint, size.columns))),)
        else:
            frame = session.screen.frame(size)
            if notices := session.notices.waiting:
                frame = _with_notice(frame, notices[-1], size)
            if session.prompt:
                frame += ((0, size.rows - 1, session.prompt.block(size.columns)),)
        # A modem is too slow to send the whole screen for each move.
        return self._painter.paint(frame, whole and not self._modem)

    def _new_painter(self) -> Painter:
        if self._modem:
            return PetsciiPainter()
        return AnsiPainter(self.profile, self.session.terminal.size)


def _with_notice(frame: Frame, notice: str, size: Size) -> Frame:
    banner = widgets.banner(notice, size.columns, theme.CHOSEN)
    clear = [(x, y, art) for x, y, art in frame if y >= banner.height or type(art) is not Picture]
    return (*clear, (0, 0, banner))


class Scrolling(Display):
    """For MUD clients, dumb terminals and screen readers. It prints only what is new."""

    def __init__(self, session: Session, profile: Profile) -> None:
        super().__init__(session, profile)
        # Where the client lets us, a screen reader's keys act at once.
        self.single_keys = profile.mode is DisplayMode.DESCRIBED
        self.single_keys &= session.terminal.profile.mode is not DisplayMode.LINE
        self._echoes = not session.terminal.edit_lines(not self.single_keys)
        self._line = Prompt("", self._submit)
        self._said: list[str] = []
        self._asked: Prompt | None = None
        self._answer_due = False

    @property
    def line(self) -> Prompt | None:
        return self._line if self.session.prompt or not self.single_keys else None

    def leave(self, farewell: str = "") -> bytes:
        return self._lines([farewell] if farewell else [])

    def lull(self, sent: int) -> float:
        return 1.0 if sent else 0

    def press(self, key: str) -> None:
        session = self.session
        if self.single_keys and not session.prompt:
            self._answer_due = True
            session.dispatch(key)
        elif key == "enter":
            line, self._line = self._line, Prompt("", self._submit)
            self._echo("\r\n")
            line.submit(line.text)
        elif len(key) == 1 or key == "backspace":
            before = self._line.text
            self._line.edit(key)
            if self._line.text != before:
                self._echo(key if len(key) == 1 else "\b \b" * width(before[-1]))

    def draw(self, whole: bool) -> bytes:
        session = self.session
        passages, notices = session.screen.text(), session.notices.take()
        fresh = [passage for passage in passages if passage not in self._said]
        if whole:
            fresh = passages
        elif self._answer_due and not fresh and not notices and not session.prompt:
            fresh = passages[:1]
        self._said, self._answer_due = passages, False
        if session.prompt and session.prompt is not self._asked:
            fresh = [*fresh, session.prompt.label]
        self._asked = session.prompt
        data = self._lines(notices) + self._lines(fresh, drawn=True)
        if data and self._echoes and self._line.text:
            return b"\r\n" + data + self._encoded(self._line.text)
        return data

    def _submit(self, line: str) -> None:
        session = self.session
        self._answer_due = True
        if prompt := session.prompt:
            session.prompt = None
            prompt.submit(line)
        elif line.startswith("/"):
            self._answer_due = False
            session.command(line[1:])
        else:
            session.screen.typed(line.strip())
        session.refresh()

    def _echo(self, text: str) -> None:
        if self._echoes and not self.session.terminal.congested:
            self.session.terminal.write(self._encoded(text))

    def _lines(self, passages: list[str], *, drawn: bool = False) -> bytes:
        text = "".join(f"{passage}\n" for passage in passages).replace("\n", "\r\n")
        return encoded(text, self.profile.glyphs) if drawn else self._encoded(text)

    def _encoded(self, words: str) -> bytes:
        """Words are no drawing, so they need no stand-ins where the client has UTF-8."""
        glyphs = self.profile.glyphs
        return words.encode() if glyphs is Glyphs.ASCII_ART else encoded(words, glyphs)
