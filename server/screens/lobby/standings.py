"""The table of runners, during a round and after it."""

from functools import lru_cache

from mazehall.games import theme
from mazehall.games.company import Company, ink_of
from mazehall.games.contests.state import Mode, Status
from mazehall.games.frame import PLAIN, Block, Layer, Row, Style, text_of
from mazehall.server.lobby.state import Contestant
from mazehall.server.screens import widgets
from mazehall.server.screens.layout import Panel
from mazehall.server.screens.widgets import Rect

PANEL = Panel("standings", 24)

Standing = tuple[int, int, Status, int]  # place, runner, status, score


def layer(
    area: Rect, mode: Mode, company: Company, field: tuple[Contestant, ...], own: int | None
) -> Layer:
    return area.x, area.y, _table(company.standings, mode, field, own, area.columns, area.rows)


def lines(mode: Mode, company: Company, field: tuple[Contestant, ...]) -> list[str]:
    rows = _table(company.standings, mode, field, None, 36, len(field)).rows
    return [text_of(row).strip() for row in rows]


@lru_cache(maxsize=1024)
def _table(
    standings: tuple[Standing, ...],
    mode: Mode,
    field: tuple[Contestant, ...],
    own: int | None,
    columns: int,
    rows: int,
) -> Block:
    shown = list(standings[:rows])
    # Whoever is looking always finds themselves.
    shown[-1:] = [one for one in standings[rows:] if one[1] == own] or shown[-1:]
    return Block(_row(one, mode, field[one[1]], one[1] == own, columns) for one in shown)


@lru_cache(maxsize=4096)
def _row(standing: Standing, mode: Mode, entrant: Contestant, own: bool, columns: int) -> Row:
    place, runner, status, score = standing
    state = _state(mode, status, score)
    tag = f" {entrant.tag}" if entrant.tag else ""
    room = columns - 5 - len(state) - bool(state)
    name = widgets.fitted(entrant.name, room - len(tag)).rstrip()
    urgent = status in (Status.IT, Status.CAUGHT)
    return (
        (f"{'›' if own else ' '}{place:>2} ", theme.ACCENT if own else theme.FAINT),
        (name, Style(ink_of(runner), bold=own)),
        (tag.ljust(room - len(name) + bool(state)), theme.FAINT),
        (state, theme.BAD if urgent else PLAIN),
    )


def _state(mode: Mode, status: Status, score: int) -> str:
    if status is Status.LEFT:
        return "left"
    if mode is Mode.RACE:
        return f"{score / 1000:.1f}s" if status is Status.FINISHED else ""
    if mode is Mode.TAG:
        return f"{'IT ' * (status is Status.IT)}{score}s"
    return {Status.CAUGHT: f"caught ◆{score}", Status.FINISHED: f"out ◆{score}"}.get(
        status, f"◆{score}"
    )
