"""Taking up a dropped game: a seat in a lobby, or a solo run."""

from contextlib import suppress

from mazehall.server.commands.opening import RANKED, lobby_screen, solo_screen
from mazehall.server.commands.services import Services
from mazehall.server.runtime.errors import EXPECTED, Refusal
from mazehall.server.screens.screen import Screen
from mazehall.server.services.player import Player
from mazehall.server.services.saved_games import is_ranked


async def resume(services: Services, player: Player, code: str | None) -> Screen:
    """The game that a code stands for or, with no code, the one that the player's key left."""
    code = code and code.upper()
    if membership := await services.lobbies.rejoin(player, code):
        return lobby_screen(services, membership)
    if not code and player.guest:
        raise Refusal("Give the code that was on your screen: resume CODE.")
    if not (attempt := await services.saved_games.resume(player, code)):
        raise Refusal("No game is waiting. A seat is held for a minute, and a solo game for 15.")
    remark = RANKED if attempt.day else "" if attempt.ranked else "This try is unranked."
    return await solo_screen(services, attempt, remark=remark)


async def welcome_back(services: Services, player: Player) -> Screen | str:
    """Puts a key straight back in its seat, or mentions the solo games that it left."""
    lines = []
    with suppress(*EXPECTED):
        if membership := await services.lobbies.rejoin(player, None):
            return lobby_screen(services, membership)
        for slot, game in (await services.saved_games.waiting(player)).items():
            if is_ranked(slot, game):
                lines.append("Your ranked try is waiting: choose Daily maze.")
            elif not slot.day:
                lines.append(f"Your game of {game.map_name} is waiting: choose Resume.")
    return " ".join(lines)
