"""How a round ended, and who wants another."""

from mazehall.games import theme
from mazehall.games.contests.state import Mode
from mazehall.games.frame import Layer, Size
from mazehall.server.lobby.feed import Membership
from mazehall.server.lobby.state import LobbyState
from mazehall.server.screens import widgets
from mazehall.server.screens.lobby import standings
from mazehall.server.screens.lobby.arena import Arena
from mazehall.server.screens.widgets import Hints, Rect


def show(size: Size, state: LobbyState, arena: Arena) -> tuple[list[Layer], Rect]:
    """The layers, and the space that is left for chat."""
    x = max(1, (size.columns - 48) // 2)
    columns = size.columns - x - 1
    won = arena.company.snapshot.winners
    verdict = widgets.prose(_verdict(arena), columns, theme.GOOD if won else theme.BAD)
    y = 3 + verdict.height
    table = Rect(x + 1, y, min(columns - 2, 44), min(len(state.entrants), size.rows - y - 9))
    players = [one for one in state.members if not (one.spectator or one.away)]
    ready = f"Ready for a rematch: {sum(one.ready for one in players)} of {len(players)}."
    outcome = widgets.prose(state.outcome, columns, theme.FAINT)
    y += table.rows + 1
    layers = [
        (x, 2, verdict),
        (x, table.y - 1, widgets.boxes(table.rows + 2, (("results", table.columns),))),
        standings.layer(table, arena.settings.mode, arena.company, state.entrants, arena.runner),
        (x, y, outcome),
        (x, y + outcome.height, widgets.label(ready, theme.ACCENT)),
    ]
    y += outcome.height + 2
    return layers, Rect(x, y, columns, size.rows - y - 1)


def text(state: LobbyState, arena: Arena) -> str:
    table = standings.lines(arena.settings.mode, arena.company, state.entrants)
    return "\n".join([_verdict(arena), *table, state.outcome])


def hints(membership: Membership) -> Hints:
    rematch = (("Enter", "rematch"),) * (not membership.me.spectator)
    return (
        *rematch,
        *(("w", "change the game"),) * membership.hosting,
        ("t", "talk"),
        ("q", "leave"),
    )


def _verdict(arena: Arena) -> str:
    company = arena.company
    winners = company.snapshot.winners
    if arena.settings.mode is Mode.MINOTAUR:
        escaped = f"★ {len(winners)} of {len(company.names)} got out with the treasure!"
        return escaped if winners else "The minotaur wins."
    names = ["You" if seat == arena.runner else company.names[seat] for seat in winners[:3]]
    names += [f"{len(winners) - 3} more"] * (len(winners) > 3)
    return f"★ {' and '.join(names)} won!" if names else "Nobody won."
