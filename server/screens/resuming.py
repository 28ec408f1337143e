"""Taking up a dropped game: a seat in a lobby, or a solo run."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from mazehall.server.bus import BusDown
from mazehall.server.errors import Refusal
from mazehall.server.hall import holding
from mazehall.server.hall.hall import Hall
from mazehall.server.hall.roster import Player
from mazehall.server.screens.lobby.screen import LobbyScreen
from mazehall.server.screens.screen import Screen
from mazehall.server.screens.solo.attempt import Attempt
from mazehall.server.screens.solo.screen import Solo

if TYPE_CHECKING:
    from mazehall.server.session.session import Session


async def resume(hall: Hall, player: Player, code: str | None) -> Screen:
    """The game that a code stands for or, with no code, the one that the player's key left."""
    claim = code.upper() if code else player.fingerprint
    if not claim:
        raise Refusal("Give the code that was on your screen: resume CODE.")
    if membership := await hall.lobbies.rejoin(player, code and claim):
        return LobbyScreen(membership)
    if note := await holding.peek(hall.bus, claim):
        # It stays held until it has been rebuilt, in case its map can't be loaded just now.
        attempt = await Attempt.from_note(note, hall.catalogue)
        if await holding.take(hall.bus, claim):
            return Solo(attempt)
    # A connection can be dead for a minute or two before we know, and still have the game.
    if (game := await hall.roster.games.find(claim)) and game["id"] != player.id:
        note = await hall.post.ask(game["node"], "hand-over", player=game["id"])
        return Solo(await Attempt.from_note(note, hall.catalogue))
    raise Refusal("No game is waiting. A seat is held for a minute, and a solo game for 15.")


async def has_ranked_attempt(hall: Hall, player: Player) -> bool:
    with suppress(BusDown):
        note = await holding.peek(hall.bus, player.fingerprint or "")
        return bool(note and note["day"])
    return False


async def welcome_back(session: Session) -> Screen | str | None:
    """Put a key straight back in its seat, or mention the solo game that it left."""
    hall, player = session.hall, session.player
    with suppress(BusDown, Refusal):
        if membership := await hall.lobbies.rejoin(player, None):
            return LobbyScreen(membership)
        if player.fingerprint and (note := await holding.peek(hall.bus, player.fingerprint)):
            return f"Your game of {note['map_name']} is waiting: choose Resume."
    return None
