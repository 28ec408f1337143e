"""A descent's keys for a benchmark's player: the careful bot's choices, made in first person."""

from mazehall.games.engine.moves import Action, View
from mazehall.games.modes.descent.bot.styles import BOTS
from mazehall.games.modes.descent.floors.dungeon import dungeon
from mazehall.games.modes.descent.mode import Descent
from mazehall.games.modes.descent.run import Run
from mazehall.server.screens.controls import LETTERS

_MOVES = LETTERS.moves[View.FIRST_PERSON]
_KEYS = {own.action: key for key, own in Descent.keys.items()}
_KEYS |= {action: key for key, action in _MOVES.items() if len(key) == 1}


def script(seed: int, count: int) -> tuple[str, list[int]]:
    """So many keys, or all of a shorter run's, and the light at the start and after each."""
    run = Run.begun(dungeon(seed), seed, View.FIRST_PERSON)
    bot, keys, lights = BOTS["careful"](run.sight), "", [run.sight.hero.light]
    while len(keys) < count and not run.over:
        actions = [choice := bot.decide()]
        if choice <= Action.WEST:
            right, ahead = Action.TURN_RIGHT, Action.FORWARD
            ways = [ahead], [right, ahead], [Action.BACKWARD], [Action.TURN_LEFT, ahead]
            actions = [*ways[(choice - run.sight.pose.facing) % 4]]
        for action in actions:
            run.act(action)
            keys += _KEYS[action]
            lights.append(run.sight.hero.light)
    return keys, lights
