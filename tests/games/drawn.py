"""Maps and views as text, for tests."""

from textwrap import dedent

from mazehall.games.engine.moves import Pose, View
from mazehall.games.engine.snapshot import Actor
from mazehall.games.frame import flattened
from mazehall.games.looks import GHOST, GOAL, PLAYER
from mazehall.games.modes.minotaur.looks import CAUGHT, MINOTAUR, TREASURE
from mazehall.games.modes.tag.looks import IT
from mazehall.games.perception.sight import Sight
from mazehall.games.views.classic.view import view
from mazehall.games.walk import Walk
from mazehall.maps import formats
from mazehall.maps.geometry import Direction
from mazehall.server.screens.controls import LETTERS

LOOKS = (GOAL, TREASURE, GHOST, PLAYER, CAUGHT, IT, MINOTAUR)


def drawn(text):
    return formats.read(dedent(text).strip("\n").encode()).map


def standing(sight, x, y, facing="north"):
    """The sight, moved to a pose without a step."""
    sight.follow(Actor(Pose((x, y), Direction[facing.upper()])))
    return sight


def seen(map, x, y, facing="north", figures=(), sight=None):
    """The 16x15 view. The figures are not sifted by line of sight, so only walls can hide them."""
    sight = standing(sight or Sight(map, View.FIRST_PERSON), x, y, facing)
    sight._figures = figures
    return flattened(view(sight))


def walked(map, keys, way=View.FIRST_PERSON):
    walk = Walk.solo(map, way)
    for key in keys:
        walk.act(LETTERS.moves[way][key])
    return walk
