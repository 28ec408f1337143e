"""Taking up a dropped game: a seat in a lobby, or a solo run."""

from contextlib import suppress
from functools import partial

from mazehall.server.commands.opening import RANKED, descent_screen, lobby_screen, solo_screen
from mazehall.server.commands.services import Services
from mazehall.server.runtime.errors import EXPECTED, Refusal
from mazehall.server.screens.home import Home, HomeServices, WaitingGame
from mazehall.server.screens.screen import Screen
from mazehall.server.services.attempt import Attempt
from mazehall.server.services.player import Player
from mazehall.server.services.saved_games import is_ranked
from mazehall.server.store.arrivals import Traces
from mazehall.server.store.saved_descents import SavedDescent
from mazehall.server.store.saved_games import Slot


async def resume(services: Services, player: Player, code: str | None) -> Screen:
    """The game that a code stands for or, with no code, the one that the player's key left."""
    code = code and code.upper()
    if membership := await services.lobbies.rejoin(player, code):
        return lobby_screen(services, membership)
    if not code and player.guest and not player.descent_code:
        raise Refusal("Give the code that was on your screen: resume CODE.")
    attempt = await services.saved_games.resume(player, code)
    if not attempt and (crawl := await services.descents.resume(player, code)):
        return descent_screen(services, crawl)
    return await _resumed(services, attempt)


def home_screen(services: Services, player: Player) -> Home:
    return Home(_for_home(services, player), Traces())


async def first_home_screen(services: Services, player: Player) -> Home:
    """It leads on to any seat that is held, and reads only what the player is known to have."""
    seat = player.stored and await services.lobbies.seat_of(player, None)
    welcome = partial(back_to_seat, services, player) if seat else None
    games = player.traces.games or services.saved_games.is_saving(player)
    return Home(_for_home(services, player), player.traces._replace(games=games), welcome)


def _for_home(services: Services, player: Player) -> HomeServices:
    used = services.catalogue, services.daily, services.news, services.progress, services.branding
    return HomeServices(*used, partial(_waiting, services, player))


async def _resumed(services: Services, attempt: Attempt | None) -> Screen:
    if not attempt:
        raise Refusal("No game is waiting. A seat is held for a minute, and a solo game for 15.")
    remark = RANKED if attempt.day else "" if attempt.ranked else "This try is unranked."
    return await solo_screen(services, attempt, remark=remark)


async def back_to_seat(services: Services, player: Player) -> Screen | None:
    with suppress(*EXPECTED):
        if membership := await services.lobbies.rejoin(player, None):
            return lobby_screen(services, membership)
    return None


async def _waiting(services: Services, player: Player) -> list[WaitingGame]:
    """The games that a player has left. A ranked one is first, since it can't be had again."""

    async def take_up(slot: Slot) -> Screen:
        return await _resumed(services, await services.saved_games.take(player, slot))

    async def descend(run: SavedDescent) -> Screen:
        return descent_screen(services, await services.descents.take(player, run))

    games = [
        WaitingGame(game.map_name, bool(slot.day), partial(take_up, slot))
        for slot, game in (await services.saved_games.waiting(player)).items()
        if not slot.day or is_ranked(slot, game)
    ]
    for run in await services.descents.waiting(player):
        sort = "daily" if run.is_daily_try else "ranked" if run.ranked else "unranked"
        words, label = f"{sort}, on floor {run.floor}", "Resume descent"
        games.append(WaitingGame(words, run.is_daily_try, partial(descend, run), label))
    return sorted(games, key=lambda game: not game.ranked)
