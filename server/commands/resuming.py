"""Taking up a dropped game: a seat in a lobby, or a solo run."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from mazehall.server.runtime.errors import EXPECTED, Refusal
from mazehall.server.screens.lobby.screen import LobbyScreen
from mazehall.server.screens.screen import Screen
from mazehall.server.screens.solo.screen import Solo
from mazehall.server.services import days
from mazehall.server.services.roster import Player
from mazehall.server.wiring import Hall

if TYPE_CHECKING:
    from mazehall.server.session.session import Session


async def resume(hall: Hall, player: Player, code: str | None) -> Screen:
    """The game that a code stands for or, with no code, the one that the player's key left."""
    code = code and code.upper()
    if membership := await hall.lobbies.rejoin(player, code):
        return LobbyScreen(membership)
    if not code and player.guest:
        raise Refusal("Give the code that was on your screen: resume CODE.")
    if not (attempt := await hall.saved_games.resume(player, code)):
        raise Refusal("No game is waiting. A seat is held for a minute, and a solo game for 15.")
    if attempt.day:
        return Solo(attempt, remark="Your ranked try. The clock is running.")
    return Solo(attempt, remark="" if attempt.ranked else "This try is unranked.")


async def welcome_back(session: Session) -> Screen | str | None:
    """Put a key straight back in its seat, or mention the solo games that it left."""
    hall, player, lines = session.hall, session.player, []
    with suppress(*EXPECTED):
        if membership := await hall.lobbies.rejoin(player, None):
            return LobbyScreen(membership)
        for slot, game in (await hall.saved_games.waiting(player)).items():
            if slot.day == days.today():
                lines.append("Your ranked try is waiting: choose Daily maze.")
            elif not slot.day:
                lines.append(f"Your game of {game.map_name} is waiting: choose Resume.")
    return " ".join(lines)
