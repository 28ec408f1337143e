"""The row of a player's floor, keys and gems, and the panel that names the things in view."""

from functools import lru_cache

from mazehall.games import theme
from mazehall.games.frame import PLAIN, Block, Run, Style
from mazehall.games.perception.bearing import Bearing
from mazehall.games.perception.seen_thing import SeenThing
from mazehall.games.perception.sight import Sight
from mazehall.games.views.overhead.edge_map import STYLES
from mazehall.games.views.overhead.tiles import PLAYER
from mazehall.games.views.overhead.window import PLAYER_STYLE
from mazehall.games.views.things.table import listed, look_of
from mazehall.games.views.things.telling import has_any, keys_held
from mazehall.maps.geometry import GOAL
from mazehall.maps.things import ThingKind
from mazehall.server.screens import widgets
from mazehall.server.screens.layout import Panel

LEGEND = Panel("things", 26)
_HELD = ThingKind.KEY, ThingKind.GEM, ThingKind.TORCH


def has_row(sight: Sight) -> bool:
    return sight.floors > 1 or sight.dark or has_any(sight, *_HELD)


def row(sight: Sight, columns: int, bearing: Bearing | None = None) -> Block:
    """In words or, if they don't fit, in glyphs."""
    whole = widgets.block(_runs(sight, bearing, brief=False))
    return whole if whole.width <= columns else widgets.block(_runs(sight, bearing, brief=True))


def _runs(sight: Sight, bearing: Bearing | None, *, brief: bool) -> tuple[Run, ...]:
    actor, floor = sight.actor, "F" if brief else "floor "
    parts: list[list[Run]] = []
    if sight.floors > 1:
        parts.append([(floor, theme.FAINT), (f"{actor.floor}/{sight.floors}", theme.STRONG)])
    keys = [(look_of(key), key.colour.word) for key in keys_held(actor)]
    if brief and keys:
        parts.append([(look.glyph, look.style) for look, _ in keys])
    elif has_any(sight, ThingKind.KEY) and not brief:
        held = [(f" {word}", look.style) for look, word in keys]
        parts.append([("keys", theme.FAINT), *(held or [(" none", PLAIN)])])
    if sight.gems:
        gem = look_of(SeenThing(ThingKind.GEM))
        label = (gem.glyph, gem.style) if brief else ("gems ", theme.FAINT)
        parts.append([label, (f"{actor.held.gems}/{sight.gems}", gem.style)])
    if actor.held.torch:
        torch = look_of(SeenThing(ThingKind.TORCH))
        parts.append([(torch.glyph if brief else "torch", torch.style)])
    elif sight.dark:
        parts.append([("dark", theme.FAINT)])
    if bearing:
        where = f"{bearing.way} {floor}{bearing.floor}" if bearing.floor else bearing.way
        label = ("★ " if brief else "goal ", theme.FAINT)
        parts.append([label, (where if brief else bearing.words, theme.ACCENT)])
    gap = (" " if brief else "   ", PLAIN)
    return tuple(run for part in parts for run in (gap, *part))[1:]


@lru_cache(maxsize=256)
def legend(things: frozenset[SeenThing], rows: int, *, dungeon: bool, arrows: bool) -> Block:
    """A lock shares its key's row, and an open gate its shut one's, so that more of them fit."""
    goal = GOAL if dungeon else "★"
    first = [*_entry(PLAYER, PLAYER_STYLE, "you"), *_next(goal, STYLES["★"], "goal")]
    if arrows:
        first += _next("→", STYLES["→"], "one way")
    lines = [first]
    keys: dict[str, list[Run]] = {}  # the row of each colour's
    for glyph, look in listed(things).items():
        name = look.words.removeprefix("a ").removeprefix("an ")
        match name.split():
            case [colour, "lock"] if colour in keys:
                keys[colour] += _next(glyph, look.style, "lock")
            case ["shut", _, "gate"]:
                lines.append(_entry(glyph, look.style, "shut"))
            case ["open", _, "gate"]:
                lines[-1] += _next(glyph, look.style, name)
            case [colour, *rest]:
                lines.append(_entry(glyph, look.style, name))
                if rest == ["key"]:
                    keys[colour] = lines[-1]
    if len(lines) > rows:
        lines[rows - 1 :] = [[(" … more in the help", theme.FAINT)]]
    return Block(map(tuple, lines))


def _entry(glyph: str, style: Style, words: str) -> list[Run]:
    return [(" ", PLAIN), (glyph, style), (f" {words}", PLAIN)]


def _next(glyph: str, style: Style, words: str) -> list[Run]:
    """A later entry in a row, which stands nearer its own words than those before it."""
    return [(" ", PLAIN), *_entry(glyph, style, words)]
