"""A descent's view, with health, light, pack and words under it. Players and watchers share it."""

from collections.abc import Sequence
from functools import lru_cache

from mazehall.games import theme
from mazehall.games.engine.moves import View
from mazehall.games.frame import PLAIN, Block, Layer, Run, Size, Style
from mazehall.games.modes.descent import looks, state
from mazehall.games.modes.descent.sight import DescentSight
from mazehall.games.perception.seen_thing import SeenThing
from mazehall.games.views.classic.canvas import HEIGHT
from mazehall.games.views.things.table import by_glyph, look_of
from mazehall.games.views.things.telling import keys_held
from mazehall.server.screens import widgets
from mazehall.server.screens.caption import captioned
from mazehall.server.screens.descent import words
from mazehall.server.screens.layout import Layout, Panel
from mazehall.server.screens.viewport import Viewport

MAP_ROWS = 17  # of a whole floor from above
LEAST_VIEW = 9  # rows
ROOMY = 62  # columns, for the long forms
LOW_HEALTH = 2


def show(
    size: Size, viewport: Viewport, sight: DescentSight, told: Sequence[str]
) -> tuple[Layout, list[Layer]]:
    """All but the header and the hints."""
    above = sight.view is View.ABOVE
    rows = 5 if size.columns >= ROOMY else max(5, min(8, size.rows - 2 - MAP_ROWS))
    said = (" ".join(told), theme.STRONG), (" ".join(words.warnings(sight)), theme.BAD)
    if above or viewport.wide:  # these can give up rows, and still show what is near
        rows = max(rows, min(len(_lines(said, size.columns - 2)) + 2, size.rows - 2 - LEAST_VIEW))
    else:
        rows = min(rows, size.rows - 2 - HEIGHT)
    under_automap = max(4, min(12, size.rows - rows - MAP_ROWS - 6))
    fits = size.columns >= 78 or (viewport.wide and not above)
    panel = Panel("on the map", 25, under_automap) if fits else None
    layout, layers = viewport.show(size, rows + 1, sight, panel)
    if side := layout.side:
        layers.append((side.x, side.y, _legend(sight, viewport, Size(side.columns, side.rows))))
    x, y, columns, _ = layout.text
    foot = y + rows - 2
    layers += [(x, foot, _vitals(sight, columns)), (x, foot + 1, _pack(sight.hero.pack, columns))]
    lines = _lines(said, columns)
    # What has no room goes over the view's foot, since a missed warning may cost a life.
    spilt = max(0, len(lines) - (rows - 2))
    layers += [(x, y + n, widgets.label(*line)) for n, line in enumerate(lines[spilt:])]
    if spilt:
        caption = " ".join(line for line, _ in lines[:spilt])
        focus = viewport.player_row if above else 0
        layers = captioned(layers, size, caption, layout.text, size.rows, focus)
    return layout, layers


def _lines(said: Sequence[tuple[str, Style]], columns: int) -> list[tuple[str, Style]]:
    return [(line, s) for text, s in said if text for line in widgets.wrapped(text, columns)]


def _vitals(sight: DescentSight, columns: int) -> Block:
    hero, actor, roomy = sight.hero, sight.actor, columns >= ROOMY
    health = theme.BAD if hero.health <= LOW_HEALTH else theme.GOOD
    light = theme.BAD if hero.light <= state.LOW_LIGHT else theme.ACCENT
    gap = "   " if roomy else " "
    runs: list[Run] = [("health ", theme.FAINT)]
    if roomy:
        runs += [("●" * hero.health, health), ("·" * (state.MAX_HEALTH - hero.health) + " ", PLAIN)]
    runs += [(str(hero.health), health), (f"{gap}light ", theme.FAINT), (str(hero.light), light)]
    if roomy:
        runs += [(f"{gap}floor ", theme.FAINT), (f"{sight.floor}/{sight.floors}", theme.STRONG)]
    runs += [(f"{gap}score ", theme.FAINT), (str(actor.score), theme.STRONG)]
    if keys := [look_of(key) for key in keys_held(actor)]:
        runs += [(f"{gap}keys " if roomy else gap, theme.FAINT)]
        runs += [(key.glyph, key.style) for key in keys]
    return widgets.block(tuple(runs))


@lru_cache(maxsize=512)
def _pack(pack: state.Pack, columns: int) -> Block:
    roomy = columns >= ROOMY
    room = 12 if roomy else (columns + 1) // len(pack) - 3
    runs: list[Run] = [("pack   ", theme.FAINT)] if roomy else []
    for slot, item in enumerate(pack, 1):
        entry = looks.ITEMS[item] if item else None
        name, style = (entry.name, Style(entry.ink)) if entry else ("-", theme.FAINT)
        runs += [(f"{slot} ", theme.ACCENT), (name[:room].ljust(room), style), (" ", PLAIN)]
    return Block([tuple(runs[:-1])])


def _legend(sight: DescentSight, viewport: Viewport, room: Size) -> Block:
    """Each monster, the nearest first, and then each sort of item, mark and thing."""
    rows: list[tuple[str, Style, str]] = []
    for monster in sight.monsters:
        entry, intent = looks.MONSTERS[monster.species], looks.INTENTS[monster.intent].name
        doing = "strikes!" if monster.marks else intent
        look, _, ink, *_ = looks.monster_figure(monster, sight.floor)  # as on the map
        rows.append((look.glyph, Style(ink), f"{entry.name} {'●' * monster.health} {doing}"))
    if len(rows) < room.rows:
        others = [looks.MARK] * any(monster.marks for monster in sight.monsters)
        others += [looks.ITEMS[item] for _, item in sight.loot] + [looks.CLUE] * bool(sight.clues)
        rows += [(one.glyph, Style(one.ink), one.name) for one in dict.fromkeys(others)]
        rows += _things(viewport.things_shown)
    if len(rows) > room.rows:
        rows[room.rows - 1 :] = [("?", theme.ACCENT, "has more")]
    return _listed(tuple(rows), room.columns)


@lru_cache(maxsize=512)
def _things(things: frozenset[SeenThing]) -> tuple[tuple[str, Style, str], ...]:
    found = {glyph: look_of(thing) for glyph, thing in by_glyph(things).items()}
    return tuple(
        (glyph, look.style, look.words.removeprefix("a ").removeprefix("an "))
        for glyph, look in found.items()
    )


@lru_cache(maxsize=1024)
def _listed(rows: tuple[tuple[str, Style, str], ...], columns: int) -> Block:
    return Block(
        ((" ", PLAIN), (glyph, style), (f" {name}"[: columns - 2], PLAIN))
        for glyph, style, name in rows
    )
