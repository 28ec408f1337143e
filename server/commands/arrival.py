"""Where a browser's visit begins: at its link, back in the game that it had, or at home."""

from contextlib import suppress

from mazehall.server.commands import table
from mazehall.server.commands.base import Caller
from mazehall.server.commands.resuming import back_to_seat, first_home_screen
from mazehall.server.runtime.errors import EXPECTED, explain
from mazehall.server.screens.confirm import Confirm
from mazehall.server.screens.screen import Screen
from mazehall.server.services import links

# The commands that a screen's `way_back` may begin with.
WAYS_BACK = ("resume", "lobby", "watch", "replay", "steiner", "descent", "edit")
# What is asked first, for each way that a command may begin.
QUESTIONS = {
    "daily": "Play today's daily maze now? Only your first try is ranked.",
    "descent --daily": "Play today's descent now? Only your first try is ranked.",
    "descent --seed": "Play this descent? It takes the place of any other unranked one of yours.",
}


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
        # Home would also lead back to a held seat, but would drop the remark on the way.
        screen = await back_to_seat(caller.services, caller.player)
    return screen or await first_home_screen(caller.services, caller.player)


async def _follow(caller: Caller, words: list[str]) -> Screen | None:
    line = " ".join(words)
    if asked := QUESTIONS.get(" ".join(words[:2])):
        question = Confirm(asked, lambda: question.session.command(line))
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
