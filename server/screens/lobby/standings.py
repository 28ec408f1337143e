"""The table of runners, during a round and after it."""

from functools import lru_cache

from mazehall.games import theme
from mazehall.games.frame import PLAIN, Block, Layer, Row, Style, text_of
from mazehall.games.modes.marks import marks_of
from mazehall.games.modes.mode import Mode, Standing
from mazehall.games.perception.situation import Situation
from mazehall.server.lobby.state import Contestant
from mazehall.server.screens import widgets
from mazehall.server.screens.layout import Panel
from mazehall.server.screens.widgets import Rect
from mazehall.server.services.badge import ADMIN, BADGE

Field = tuple[Contestant, ...]


def panel(runners: int) -> Panel:
    return Panel("standings", 24, runners)


def layer(area: Rect, mode: Mode, situation: Situation, field: Field, own: int | None) -> Layer:
    return area.x, area.y, _table(_standings(mode, situation), field, own, area.columns, area.rows)


def lines(mode: Mode, situation: Situation, field: Field) -> list[str]:
    rows = _table(_standings(mode, situation), field, None, 40, len(field)).rows
    return [text_of(row).strip() for row in rows]


@lru_cache(maxsize=16)  # a lobby's members draw the same situation at about the same time
def _standings(mode: Mode, situation: Situation) -> tuple[Standing, ...]:
    return mode.standings(situation.snapshot)


@lru_cache(maxsize=1024)
def _table(
    standings: tuple[Standing, ...], field: Field, own: int | None, columns: int, rows: int
) -> Block:
    shown = list(standings[:rows])
    # Whoever is looking always finds themselves.
    shown[-1:] = [one for one in standings[rows:] if one.seat == own] or shown[-1:]
    marks = marks_of(tuple(entrant.name for entrant in field))
    return Block(
        _row(one, field[one.seat], marks[one.seat], one.seat == own, columns) for one in shown
    )


@lru_cache(maxsize=4096)
def _row(standing: Standing, entrant: Contestant, mark: str, own: bool, columns: int) -> Row:
    place, seat, (state, alarm, _) = standing
    is_admin = entrant.tag == ADMIN
    tag = f" {BADGE if is_admin else entrant.tag}".rstrip()
    room = columns - 6 - len(state) - bool(state)
    name = widgets.fitted(entrant.name, max(room - len(tag), 1)).rstrip()
    return (
        (f"{'›' if own else ' '}{place:>2} ", theme.ACCENT if own else theme.FAINT),
        (mark, Style(theme.ink_of(seat), bold=True, reverse=True)),
        (f" {name}", Style(theme.ink_of(seat), bold=own)),
        (tag.ljust(room - len(name) + bool(state)), theme.ACCENT if is_admin else theme.FAINT),
        (state, theme.BAD if alarm else PLAIN),
    )
