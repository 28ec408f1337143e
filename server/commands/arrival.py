"""Where a browser's visit begins: at its link, back in the game that it had, or at home."""

from contextlib import suppress

from mazehall.server.commands import table
from mazehall.server.commands.base import Caller
from mazehall.server.commands.resuming import back_to_seat, home_screen
from mazehall.server.runtime.errors import EXPECTED, explain
from mazehall.server.screens.confirm import Confirm
from mazehall.server.screens.screen import Screen
from mazehall.server.services import links

# The commands that a screen's `way_back` may begin with.
WAYS_BACK = ("resume", "lobby", "watch", "replay", "steiner", "descent", "edit")
SPENDS_A_TRY = "Play today's {} now? Only your first try is ranked."


async def arrive(caller: Caller, link: str, way_back: str) -> Screen:
    await caller.enter()
    screen = None
    try:
        if link:
            screen = await _follow(caller, links.command_of(link))
        elif way_back.partition(" ")[0] in WAYS_BACK:
            screen = await _go_back(caller, way_back)
    except EXPECTED as error:
        caller.remarks.append(explain(error).partition("\n")[0])
    return screen or home_screen(caller.services, caller.player, arriving=True)


async def _follow(caller: Caller, words: list[str]) -> Screen | None:
    line = " ".join(words)
    if words[0] == "daily" or "--daily" in words:
        what = "daily maze" if words[0] == "daily" else "descent"
        question = Confirm(SPENDS_A_TRY.format(what), lambda: question.session.command(line))
        return question
    return await _run(caller, line)


async def _go_back(caller: Caller, line: str) -> Screen | None:
    services, player = caller.services, caller.player
    if line == "resume":
        await services.saved_games.reclaim(player)
        with suppress(*EXPECTED):  # it may have been finished
            return await _run(caller, line)
        return None
    seat = await back_to_seat(services, player) if line.startswith("lobby ") else None
    return seat or await _follow(caller, line.split())


async def _run(caller: Caller, line: str) -> Screen | None:
    outcome = await table.run(caller, line)
    return outcome if isinstance(outcome, Screen) else None
