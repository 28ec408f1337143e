"""The running score: who has won how many of a lobby's rounds."""

from mazehall.games import theme
from mazehall.games.frame import PLAIN, Layer, Row
from mazehall.games.words import counted
from mazehall.server.lobby.membership import Membership
from mazehall.server.lobby.state import LobbyState, Tally
from mazehall.server.screens import widgets
from mazehall.server.screens.widgets import Rect


def title(state: LobbyState) -> str:
    return f"score after {counted(state.counted_rounds, 'round')}"


def layer(area: Rect, membership: Membership) -> Layer:
    scores, me = membership.state.scores, (membership.me.name, membership.me.tag)
    shown = list(scores[: area.rows])
    # Whoever is looking always finds themselves.
    shown[-1:] = [one for one in scores[area.rows :] if one.who == me] or shown[-1:]
    return area.x, area.y, widgets.block(*(_row(one, one.who == me, area.columns) for one in shown))


def sentence(state: LobbyState) -> str:
    """Empty until a round has counted."""
    wins = ", ".join(f"{who.name} {counted(wins, 'win')}" for who, wins in state.scores)
    return f"{title(state).capitalize()}: {wins}." if wins else ""


def _row(score: Tally, own: bool, columns: int) -> Row:
    wins = counted(score.wins, "win").ljust(6)
    name = widgets.fitted(f" {score.who.name}", columns - len(wins) - 1)
    return (name, theme.STRONG if own else PLAIN), (
        f" {wins}",
        theme.GOOD if score.wins else theme.FAINT,
    )
