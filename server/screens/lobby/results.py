"""How a round ended, and who wants another."""

from mazehall.games import theme
from mazehall.games.frame import Layer, Size
from mazehall.server.lobby.membership import Membership
from mazehall.server.lobby.state import LobbyState
from mazehall.server.lobby.viewpoint import Viewpoint
from mazehall.server.screens import widgets
from mazehall.server.screens.lobby import standings
from mazehall.server.screens.widgets import Hints, Rect


def show(size: Size, state: LobbyState, viewpoint: Viewpoint) -> tuple[list[Layer], Rect]:
    """The layers, and the space that is left for chat."""
    x = max(1, (size.columns - 48) // 2)
    columns = size.columns - x - 1
    won = viewpoint.situation.snapshot.winners
    verdict = widgets.prose(_verdict(viewpoint), columns, theme.GOOD if won else theme.BAD)
    y = 3 + verdict.height
    table = Rect(x + 1, y, min(columns - 2, 44), min(len(state.entrants), size.rows - y - 9))
    players = [one for one in state.members if not (one.spectator or one.away)]
    ready = f"Ready for a rematch: {sum(one.ready for one in players)} of {len(players)}."
    outcome = widgets.prose(state.outcome, columns, theme.FAINT)
    y += table.rows + 1
    layers = [
        (x, 2, verdict),
        (x, table.y - 1, widgets.boxes(table.rows + 2, (("results", table.columns),))),
        standings.layer(
            table, viewpoint.mode, viewpoint.situation, state.entrants, viewpoint.runner
        ),
        (x, y, outcome),
        (x, y + outcome.height, widgets.label(ready, theme.ACCENT)),
    ]
    y += outcome.height + 2
    return layers, Rect(x, y, columns, size.rows - y - 1)


def text(state: LobbyState, viewpoint: Viewpoint) -> str:
    table = standings.lines(viewpoint.mode, viewpoint.situation, state.entrants)
    return "\n".join([_verdict(viewpoint), *table, state.outcome])


def hints(membership: Membership) -> Hints:
    found = [] if membership.me.spectator else [("Enter", "rematch")]
    if membership.hosting:
        found.append(("w", "change the game"))
    return (*found, ("t", "talk"), ("q", "leave"))


def _verdict(viewpoint: Viewpoint) -> str:
    situation = viewpoint.situation
    return viewpoint.mode.verdict(situation.snapshot, situation.names, viewpoint.runner)
