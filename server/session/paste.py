"""Keeps pasted text from acting as hotkeys.

In a line, a paste is text, and its line ends are spaces. Elsewhere, a bracketed paste may hold
moves and /commands, and is ignored from the first character that is neither.

With no brackets, a paste is known by its speed. A fast Enter is held for a moment, and is a space
if more text follows. Text that comes later still is treated as a bracketed paste with no line open.
Keys that open a line and fill it in one packet are a script, not a paste.
"""

from time import monotonic
from typing import Protocol

from mazehall.server.runtime.tasks import Timers
from mazehall.server.screens.prompt import MAX_CHARACTERS, Prompt
from mazehall.server.session.display import Display
from mazehall.server.session.focus import Focus
from mazehall.server.session.keyboard import Keyboard
from mazehall.server.terminal.keys import PASTE_END, PASTE_START
from mazehall.server.terminal.terminal import Terminal

FASTER_THAN_TYPING = 0.03  # seconds between two keys
PACKET_GAP = 0.25  # the most seconds between two packets of a paste with no brackets
BRACKET_WAIT = 0.8  # seconds after which a paste with no closing bracket is over
LATE_PACKETS = 3.0  # seconds after a pasted Enter in which more of that paste may come
STEADY = 0.15  # seconds; single keys that come slower than this don't put that off
ARROWS = {"up", "down", "left", "right"}

TOO_LONG = f"A line holds {MAX_CHARACTERS} characters. The rest of the paste was left out."
LATE = "The rest of that paste came after its line was sent, and was left out."
NOT_MOVES = "That paste was not moves or a /command. Open a line first, to paste text."


class PasteTarget(Protocol):
    """What pasting needs of a session."""

    focus: Focus
    display: Display
    terminal: Terminal

    def notify(self, notice: str) -> None: ...

    def refresh(self) -> None: ...


class Paste:
    def __init__(self, session: PasteTarget, keyboard: Keyboard, timers: Timers) -> None:
        self._active = False  # whether a paste is under way
        self._session = session
        self._keyboard = keyboard
        self._timers = timers
        self._prompt: Prompt | None = None  # the last one seen
        self._scripted = False  # whether the keys that are coming opened that prompt themselves
        self._bracketed = self._enter_held = self._space_due = self._ignoring = False
        self._last_key = self._last_bunch = self._deadline = self._wary_until = 0.0

    def takes(self, key: str) -> bool:
        """Deal with a key if it is part of a paste, and say whether it was."""
        now = monotonic()
        wary = self._active or now < self._wary_until
        if not (wary or self._session.focus.prompt or key == PASTE_START):
            return False
        gap, self._last_key = now - self._last_key, now
        if self._keyboard.bunched:
            self._last_bunch = now
        if key == PASTE_START:
            self._bracketed = self._active = True
            self._enter_held = self._scripted = self._ignoring = False
            self._end_after(BRACKET_WAIT)
        elif not self._bracketed:
            session = self._session
            guessing = session.display.single_keys and not session.terminal.brackets_pastes
            return guessing and self._takes_unbracketed(key, gap)
        elif key == PASTE_END:
            self._end()
            # An Enter that comes next is the player's own.
            self._prompt, self._scripted = self._session.focus.prompt, True
            self._last_key = self._last_bunch = 0.0
        else:
            if self._keyboard.bunched or gap < STEADY:
                self._deadline = now + BRACKET_WAIT
            self._take_bracketed(key)
        return True

    def _take_bracketed(self, key: str) -> None:
        session = self._session
        if key == "enter" and (self._scripted or not session.display.single_keys):
            self._scripted = self._ignoring = self._space_due = False
            session.display.press(key)
        elif self._ignoring:
            self._keyboard.refund()
        elif session.display.line:
            self._insert(key)
        elif key == "/" or self._is_move(key):
            self._scripted = key == "/"
            session.display.press(key)
        elif len(key) == 1 and not (key.isspace() or key == ","):
            self._ignore_rest(NOT_MOVES)

    def _takes_unbracketed(self, key: str, gap: float) -> bool:
        keyboard, prompt = self._keyboard, self._session.focus.prompt
        self._scripted = keyboard.bunched and (self._scripted or prompt is not self._prompt)
        if prompt is not self._prompt:
            self._end()
            self._prompt = prompt
        if not prompt:
            return self._takes_late_packet(key)
        if self._scripted:
            return False
        if len(key) > 1 and key not in ("enter", "tab"):
            self._end()
            if keyboard.paused:  # the held Enter ran a command, which this key must wait for
                keyboard.put_back(key)
            return keyboard.paused
        lately_bunched = monotonic() - self._last_bunch < PACKET_GAP
        if not (self._active or keyboard.has_more or lately_bunched or gap < FASTER_THAN_TYPING):
            return False
        self._enter_held = key == "enter"
        self._insert(key)
        if self._enter_held or self._ignoring:
            self._active = True
            self._end_after(PACKET_GAP)
        return True

    def _takes_late_packet(self, key: str) -> bool:
        is_text = len(key) == 1 or key in ("enter", "tab")
        bunched = self._keyboard.bunched or self._keyboard.has_more
        if bunched and not ARROWS.isdisjoint([key, *self._keyboard.coming]):
            self._wary_until = 0.0  # no text holds an arrow, so this is typing on a slow link
        if not (is_text and bunched and monotonic() < self._wary_until):
            return False
        if not self._ignoring:
            if key in ("/", "enter") or self._is_move(key):
                return False
            self._ignore_rest(LATE)
        self._wary_until = monotonic() + LATE_PACKETS
        self._end_after(PACKET_GAP)
        return True

    def _is_move(self, key: str) -> bool:
        return self._session.focus.screen.keymap.is_move(key)

    def _insert(self, key: str) -> None:
        display = self._session.display
        assert display.line
        if self._ignoring:
            self._keyboard.refund()
        elif key in ("enter", "tab"):
            self._space_due = bool(display.line.text.strip())
        elif len(key) == 1:
            text = f" {key}" if self._space_due else key
            self._space_due = False
            if len(display.line.text + text) > MAX_CHARACTERS:
                self._ignore_rest(TOO_LONG)
            else:
                for character in text:
                    display.press(character)

    def _ignore_rest(self, reason: str) -> None:
        self._ignoring = True
        self._session.notify(reason)

    def _end_after(self, seconds: float) -> None:
        self._deadline = monotonic() + seconds
        self._timers.after(seconds, self._time_out)

    def _time_out(self) -> None:
        left = PACKET_GAP if self._keyboard.has_more else self._deadline - monotonic()
        if left > 0:
            self._timers.after(left, self._time_out)
        else:
            self._end()
            self._session.refresh()

    def _end(self) -> None:
        submit = self._enter_held and self._session.focus.prompt is self._prompt
        self._active = self._bracketed = self._enter_held = self._space_due = self._ignoring = False
        self._timers.cancel(self._time_out)
        if submit:
            self._wary_until = monotonic() + LATE_PACKETS
            self._session.display.press("enter")
