"""The host's welcome: a page before home, or a notice over a screen that a player asked for."""

from mazehall.server.runtime.branding import Branding
from mazehall.server.screens.page import TextPage
from mazehall.server.screens.screen import ScreenSession
from mazehall.server.terminal.profile import DisplayMode


def welcome_page(text: str) -> TextPage:
    return TextPage("welcome · Enter goes on", text, remarks=True)


def greet(session: ScreenSession, hall: Branding, *, at_home: bool) -> None:
    if not hall.welcome:
        return
    if session.profile.mode is not DisplayMode.SCREEN:
        session.notify(hall.welcome)
    elif at_home:
        session.open(welcome_page(hall.welcome))
    else:
        session.notify(hall.brief_welcome)
