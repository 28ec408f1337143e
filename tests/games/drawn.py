"""Maps and views as text, for tests."""

from textwrap import dedent

from mazehall.games.frame import flattened
from mazehall.games.maze.view import view
from mazehall.games.moves import Action, Pose, View
from mazehall.games.solo import Run
from mazehall.games.survey import Survey
from mazehall.maps import formats
from mazehall.maps.geometry import Direction
from mazehall.server.screens.controls import MOVES


def drawn(text):
    return formats.read(dedent(text).strip("\n").encode()).map


def seen(map, x, y, facing="north", figures=(), survey=None):
    pose = Pose((x, y), Direction[facing.upper()])
    return flattened(view(survey or Survey(map, View.FIRST_PERSON), pose, figures))


def walked(map, keys, way=View.FIRST_PERSON):
    run = Run(map, way)
    for key in keys:
        run.act(Action(MOVES[way][key]), 0)
    return run
