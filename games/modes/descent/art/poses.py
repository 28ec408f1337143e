"""How a monster shows its intention: by its limbs, its eyes and a sign, so colour is not needed."""

from typing import NamedTuple

from mazehall.games.figure import Paint, Parts, Shape, Sprites
from mazehall.games.modes.descent.bestiary import Intent

HEIGHT = 0.8  # in cells, of the frame in which every monster is drawn
_SLUMP = {Intent.ASLEEP: 0.7, Intent.RESTING: 0.85}  # the share of its height that is left
_SIGNS: dict[Intent, Parts] = {
    Intent.ASLEEP: (
        (Paint.WHITE, "22,0 54,0 54,7 35,24 54,24 54,31 22,31 22,24 41,7 22,7"),
    ),
    Intent.RESTING: (
        (Paint.FIRE, "-30,8 -20,18"), (Paint.FIRE, "-5,0 5,10"), (Paint.FIRE, "20,8 30,18"),
    ),
    Intent.ALERT: (),
    Intent.STRIKING: (
        (Paint.FUR, "36,0 66,0 66,44 36,44"),
        (Paint.WHITE, "46,3 56,3 55,26 47,26"),
        (Paint.WHITE, "47,33 55,33 55,41 47,41"),
    ),
}  # fmt: skip
_SIGN_ROWS = {Intent.ASLEEP: "zZ", Intent.RESTING: "~~", Intent.ALERT: "", Intent.STRIKING: "!!!!"}


class Portrait(NamedTuple):
    near: tuple[str, ...]  # in the 16x15 view, one cell off. Each ● is an eye
    far: tuple[str, ...]
    body: Parts
    eyes: tuple[tuple[int, int], ...] = ()
    easy: Parts = ()  # what it strikes with, while it is not about to
    raised: Parts = ()


def paired(*parts: tuple[Paint, str]) -> Parts:
    """Each part, and its mirror image."""
    return tuple((paint, _scaled(it, side, 1)) for paint, it in parts for side in (1, -1))


def shape(drawing: Portrait, intent: Intent) -> Shape:
    parts = drawing.body + (drawing.raised if intent is Intent.STRIKING else drawing.easy)
    for x, y in drawing.eyes:
        if intent in _SLUMP:
            parts += ((Paint.BLACK, f"{x - 6},{y - 3} {x + 6},{y + 4}"),)
        else:
            parts += ((Paint.BLACK, f"{x - 6},{y - 5} {x + 6},{y + 5}"),)
            parts += ((Paint.FIRE, f"{x - 2},{y - 2} {x + 2},{y + 2}"),)
    parts = tuple((paint, _scaled(it, 1, _SLUMP.get(intent, 1))) for paint, it in parts)
    return Shape(HEIGHT, parts + _SIGNS[intent], mirrored=False)


def sprites(drawing: Portrait, intent: Intent) -> Sprites:
    eye = "-" if intent in _SLUMP else "●"
    near, far = (
        (_SIGN_ROWS[intent].center(len(rows[0])), *(row.replace("●", eye) for row in rows))
        for rows in (drawing.near, drawing.far)
    )
    return near, near, far  # no monster shares the viewer's cell


def _scaled(outline: str, across: int, upright: float) -> str:
    """About the middle of the floor. An oval keeps its top left corner first."""
    pairs = (map(int, point.split(",")) for point in outline.split())
    points = [(x * across, round(100 - (100 - y) * upright)) for x, y in pairs]
    if len(points) == 2 and across < 0:
        (right, top), (left, bottom) = points
        points = [(left, top), (right, bottom)]
    return " ".join(f"{x},{y}" for x, y in points)
