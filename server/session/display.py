"""Two ways to show a session: on the full screen, or as lines of text that scroll."""

from abc import ABC, abstractmethod

from mazehall.games import theme
from mazehall.games.frame import Block, Frame, Layer, Size, width
from mazehall.games.picture import Picture
from mazehall.server.screens import widgets
from mazehall.server.screens.prompt import Prompt
from mazehall.server.session.focus import Focus
from mazehall.server.session.notices import Notices
from mazehall.server.session.offers import buttons_in, menu_in
from mazehall.server.terminal.ansi import MOUSE_OFF, MOUSE_ON, AnsiPainter, Painter
from mazehall.server.terminal.glyphs import encoded
from mazehall.server.terminal.offer import Offer
from mazehall.server.terminal.petscii import PetsciiPainter
from mazehall.server.terminal.profile import DisplayMode, Glyphs, Profile
from mazehall.server.terminal.terminal import USUAL_SIZE, Terminal

COMMODORE_BYTES_A_SECOND = 240


class Display(ABC):
    single_keys = True
    wipes = False
    gauged = False  # whether its frames wait for a link that is behind

    def __init__(
        self, terminal: Terminal, focus: Focus, notices: Notices, profile: Profile
    ) -> None:
        self._terminal = terminal
        self._focus = focus
        self._notices = notices
        self.profile = profile

    @property
    def line(self) -> Prompt | None:
        """The line that text would be typed into."""
        return self._focus.prompt

    def enter(self) -> bytes:
        return b""

    @abstractmethod
    def leave(self, *farewells: str) -> bytes: ...

    @abstractmethod
    def draw(self, whole: bool) -> bytes: ...

    @abstractmethod
    def offer(self) -> Offer:
        """The buttons and the menu of what was last drawn."""

    @abstractmethod
    def lull(self, sent: int) -> float:
        """Seconds to leave after so many bytes, before a change that the player didn't make."""

    def resized(self) -> None:  # noqa: B027 - only some displays care
        pass

    def press(self, key: str) -> None:
        self._focus.key(key)


class FullScreen(Display):
    gauged = True

    def __init__(
        self, terminal: Terminal, focus: Focus, notices: Notices, profile: Profile
    ) -> None:
        super().__init__(terminal, focus, notices, profile)
        self._terminal.edit_lines(False)
        self.wipes = not profile.gnu_screen
        self._modem = profile.glyphs is Glyphs.PETSCII
        self._painter = self._new_painter()
        self._frame: Frame = ()
        self._mouse = False

    def enter(self) -> bytes:
        return self._painter.enter()

    def leave(self, *farewells: str) -> bytes:
        lines = b"".join(map(self._painter.line, filter(None, farewells)))
        return self._switch_mouse(False) + self._painter.leave() + lines

    def resized(self) -> None:
        self._painter = self._new_painter()

    def lull(self, sent: int) -> float:
        # A modem's buffer would take frames faster than its line, and fall ever further behind.
        return sent / COMMODORE_BYTES_A_SECOND if self._modem else 0

    def draw(self, whole: bool) -> bytes:
        focus = self._focus
        size, least = self._terminal.size, focus.screen.least
        if size.columns < least.columns or size.rows < least.rows:
            complaint = f"Window too small: this needs {least.columns}x{least.rows}."
            frame: Frame = ((0, 0, Block(widgets.paragraph(complaint, size.columns))),)
        else:
            frame = focus.screen.frame(size)
            if notices := self._notices.waiting:
                frame = _with_notice(frame, notices[-1], size)
            if focus.prompt:
                x, y = widgets.footer_place(frame, size)
                frame += ((x, y, focus.prompt.block(size.columns - x)),)
        self._frame = frame
        switch = self._switch_mouse(focus.screen.mouse and not self._modem)
        # A modem is too slow to send the whole screen for each move.
        return switch + self._painter.paint(frame, whole and not self._modem)

    def _switch_mouse(self, wanted: bool) -> bytes:
        was, self._mouse = self._mouse, wanted
        return b"" if was == wanted else MOUSE_ON if wanted else MOUSE_OFF

    def offer(self) -> Offer:
        return Offer(buttons_in(self._frame), menu_in(self._frame))

    def _new_painter(self) -> Painter:
        if self._modem:
            return PetsciiPainter()
        return AnsiPainter(self.profile, self._terminal.size)


def _with_notice(frame: Frame, notice: str, size: Size) -> Frame:
    banner = widgets.banner(notice, size.columns, theme.CHOSEN)
    layers: list[Layer] = []
    for x, y, art in frame:  # nothing may lie over a picture, so it loses its top
        if not isinstance(art, Picture) or y >= banner.height:
            layers.append((x, y, art))
        elif y + art.height > banner.height:
            layers.append((x, banner.height, art.below(banner.height - y)))
    return (*layers, (0, 0, banner))


class Scrolling(Display):
    """For MUD clients, dumb terminals and screen readers. It prints only what is new."""

    def __init__(
        self, terminal: Terminal, focus: Focus, notices: Notices, profile: Profile
    ) -> None:
        super().__init__(terminal, focus, notices, profile)
        # Where the client lets us, a screen reader's keys act at once.
        self.single_keys = profile.mode is DisplayMode.DESCRIBED
        self.single_keys &= self._terminal.profile.mode is not DisplayMode.LINE
        self._echoes = not self._terminal.edit_lines(not self.single_keys)
        self._line = Prompt("", self._submit)
        self._said: list[str] = []
        self._asked: Prompt | None = None
        self._answer_due = False

    @property
    def line(self) -> Prompt | None:
        return self._line if self._focus.prompt or not self.single_keys else None

    def leave(self, *farewells: str) -> bytes:
        return self._lines([line for line in farewells if line])

    def lull(self, sent: int) -> float:
        return 1.0 if sent else 0

    def press(self, key: str) -> None:
        focus = self._focus
        if self.single_keys and not focus.prompt:
            self._answer_due = True
            focus.key(key)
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
        focus = self._focus
        passages, notices = focus.screen.text(), self._notices.take()
        fresh = [passage for passage in passages if passage not in self._said]
        if whole:
            fresh = passages
        elif self._answer_due and not fresh and not notices and not focus.prompt:
            fresh = passages[:1]
        self._said, self._answer_due = passages, False
        if focus.prompt and focus.prompt is not self._asked:
            fresh = [*fresh, focus.prompt.label]
        self._asked = focus.prompt
        data = self._lines(notices) + self._lines(fresh, drawn=True)
        if data and self._echoes and self._line.text:
            return b"\r\n" + data + self._encoded(self._line.text)
        return data

    def offer(self) -> Offer:
        if not self.single_keys:
            return Offer()
        return Offer(buttons_in(self._focus.screen.frame(USUAL_SIZE)), described=True)

    def _submit(self, line: str) -> None:
        self._answer_due = bool(self._focus.prompt) or not line.startswith("/")
        self._focus.line(line)

    def _echo(self, text: str) -> None:
        if self._echoes and not self._terminal.congested:
            self._terminal.write(self._encoded(text))

    def _lines(self, passages: list[str], *, drawn: bool = False) -> bytes:
        text = "".join(f"{passage}\n" for passage in passages).replace("\n", "\r\n")
        return encoded(text, self.profile.glyphs) if drawn else self._encoded(text)

    def _encoded(self, words: str) -> bytes:
        """Words are no drawing, so they need no stand-ins where the client has UTF-8."""
        glyphs = self.profile.glyphs
        return words.encode() if glyphs is Glyphs.ASCII_ART else encoded(words, glyphs)
