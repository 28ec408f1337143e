"""The status line and the hints of a round."""

from mazehall.games import theme
from mazehall.games.frame import Style
from mazehall.server.lobby.membership import Membership
from mazehall.server.lobby.state import LobbyState, Phase
from mazehall.server.lobby.viewpoint import Viewpoint
from mazehall.server.screens import controls
from mazehall.server.screens.widgets import Hints

ALARMS = (theme.STRONG, theme.ACCENT, theme.BAD, Style(theme.BLOOD, bold=True, reverse=True))
TALK = ("t", "talk")


def status(state: LobbyState, viewpoint: Viewpoint) -> tuple[str, Style]:
    runner, situation = viewpoint.runner, viewpoint.situation
    if state.phase is Phase.COUNTDOWN:
        return f"{state.countdown or 1}… {viewpoint.mode.brief}", theme.ACCENT
    if runner is not None and (not viewpoint.watching or viewpoint.followed == runner):
        text, alarm = viewpoint.mode.status_line(situation.snapshot, runner)
        return text, ALARMS[alarm]
    if viewpoint.watching:
        return f"Following {situation.names[viewpoint.followed]}.", theme.STRONG
    return "Exploring. You play in the next round.", theme.STRONG


def hints(membership: Membership, viewpoint: Viewpoint, keymap: controls.Keymap) -> Hints:
    members, view = membership.state.members, viewpoint.view
    found = []
    if membership.hosting and sum(one.runner is not None for one in members) <= 1:
        newcomers = any(one.runner is None and not one.spectator for one in members)
        if newcomers or viewpoint.watching:
            found.append(("e", "end round"))
    if viewpoint.watching:
        found += [("n", "next"), (keymap.hotkey("a"), "above or eyes")]
        found += [("x", "explore"), TALK] if viewpoint.runner is None else [TALK]
    elif viewpoint.runner is None:
        found += [keymap.hint(view), (keymap.hotkey("a"), "watch"), TALK]
    else:
        own = [(key, own.hint) for key, own in viewpoint.mode.keys.items()]
        found += [keymap.hint(view), *own, TALK, *controls.VIEW_HINTS[view]]
    return (*found, ("?", "help"), ("q", "leave"))
