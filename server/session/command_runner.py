"""What a player asks for that takes a moment. Their keys wait for the screen that comes of it."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Protocol

from mazehall.server.commands.base import Download, Outcome
from mazehall.server.runtime.errors import EXPECTED, Refusal, explain
from mazehall.server.runtime.rates import Bucket
from mazehall.server.screens.listing import Listing, ListingScreen
from mazehall.server.screens.page import TextPage
from mazehall.server.screens.screen import Screen, ScreenSession
from mazehall.server.session.keyboard import Keyboard
from mazehall.server.terminal.profile import DisplayMode

Request = Callable[[], Awaitable[Outcome | None]]

A_SECOND, BURST = 4, 30
MAX_PAGE_BYTES = 16 << 10
TOO_LONG = "That is too long to show. Run it as an SSH command, and redirect it with >."


class CommandTarget(ScreenSession, Protocol):
    """The session that shows a command's outcome."""

    closed: bool

    def fail(self, error: Exception) -> None: ...


class CommandRunner:
    def __init__(self, session: CommandTarget, keyboard: Keyboard) -> None:
        self._session = session
        self._keyboard = keyboard
        self._allowance = Bucket(A_SECOND, BURST)

    def run(self, request: Request) -> None:
        self._keyboard.paused = True
        self._session.spawn(self._run(request))

    async def _run(self, request: Request) -> None:
        session = self._session
        try:
            await asyncio.sleep(self._allowance.spend())
            self._present(await request())
        except EXPECTED as error:
            self._present(explain(error))
        except Exception as error:
            session.fail(error)
        if not session.closed:
            self._keyboard.resume()
            session.refresh()

    def _present(self, outcome: Outcome | None) -> None:
        session = self._session
        match outcome:
            case Screen() if session.closed:
                outcome.session = session
                outcome.stop(dropped=True)
            case _ if session.closed or not outcome:
                pass
            case Screen():
                session.open(outcome)
            case Listing():
                session.open(ListingScreen(outcome))
            case Download(data) if len(data) <= MAX_PAGE_BYTES:
                self._present(data.decode().rstrip() + "\n")
            case str() if "\n" in outcome and session.profile.mode is DisplayMode.SCREEN:
                session.open(TextPage("", outcome))
            case str():
                session.notify(outcome)
            case _:
                raise Refusal(TOO_LONG)
