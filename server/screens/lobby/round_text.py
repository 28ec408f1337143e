"""The words around a round's picture: the status line, the banner and the hints."""

from collections.abc import Mapping

from mazehall.games import theme
from mazehall.games.frame import Block, Layer, Style
from mazehall.games.modes.mode import Mode, Notice, OwnKey
from mazehall.games.views.things import telling
from mazehall.server.lobby.membership import Membership
from mazehall.server.lobby.state import LobbyState, Phase
from mazehall.server.lobby.viewpoint import Viewpoint
from mazehall.server.runtime.text import clean
from mazehall.server.screens import controls, widgets
from mazehall.server.screens.widgets import Hints, Rect
from mazehall.server.services.badge import unforged

ALARMS = (theme.STRONG, theme.ACCENT, theme.BAD, theme.BAD)
DANGER = theme.BAD._replace(reverse=True)
RELIEF = theme.GOOD._replace(reverse=True)
SPARE_KEYS = "gyzi"  # no keymap and no hotkey has these
TALK = ("t", "talk")


def status(state: LobbyState, viewpoint: Viewpoint) -> Notice:
    runner, situation = viewpoint.runner, viewpoint.situation
    if state.phase is Phase.COUNTDOWN:
        return Notice(f"{state.countdown or 1}… {viewpoint.mode.brief}", 1)
    if runner is not None and (not viewpoint.watching or viewpoint.followed == runner):
        return viewpoint.mode.status_line(situation.snapshot, runner, viewpoint.view)
    if viewpoint.watching:
        return Notice(f"Following {situation.names[viewpoint.followed]}.")
    return Notice("Exploring. You play in the next round.")


def told(viewpoint: Viewpoint) -> str:
    """What things did in the latest move of whoever is shown. It may hold a sign's text."""
    sight = viewpoint.sight
    words = telling.with_sign(telling.latest(sight, onlooking=viewpoint.watching), sight)
    return "" if sight.actor.done else unforged(clean(words))


def spoken(notice: Notice) -> str:
    return f"{notice.shout}! {notice.text}" if notice.shout else notice.text


def status_layer(notice: Notice, area: Rect, columns: int) -> tuple[int, int, Block]:
    """At the top of an area or, with a shout, as a solid bar across the window's columns."""
    if notice.shout:
        return 0, area.y, widgets.label(notice.text.center(columns), _bar(notice))
    return area.x, area.y, widgets.prose(notice.text, area.columns, ALARMS[notice.alarm])


def banner(notice: Notice, columns: int, corner: str) -> Layer:
    """A shout, in place of the header. Its fill tells danger from relief without colour."""
    fill, corner = "!" if notice.alarm else "+", f" {corner} "
    line = f"  {notice.shout}  ".center(columns, fill)
    if len(notice.shout) + 4 + 2 * len(corner) > columns:
        line = f"  {notice.shout}  ".center(columns - len(corner), fill)
    return 0, 0, widgets.label(line[: columns - len(corner)] + corner, _bar(notice))


def own_keys(mode: Mode, keymap: controls.Keymap) -> Mapping[str, OwnKey]:
    """A mode's own keys. Any that the player moves with gives way to a spare one."""
    spare = (key for key in SPARE_KEYS if key not in mode.keys)
    return {next(spare) if keymap.is_move(key) else key: own for key, own in mode.keys.items()}


def hints(membership: Membership, viewpoint: Viewpoint, keymap: controls.Keymap) -> Hints:
    members, view = membership.state.members, viewpoint.view
    found = []
    others = [one for one in members if one.runner is not None and one != membership.me]
    if membership.hosting and not others:
        newcomers = any(
            one.runner is None and not (one.spectator or one.host_only) for one in members
        )
        if newcomers or viewpoint.watching:
            found.append(("e", "end round"))
    if viewpoint.watching:
        found += [("n", "next"), (keymap.hotkey("a"), "above or eyes")]
        found += [("x", "explore"), TALK] if viewpoint.runner is None else [TALK]
    elif viewpoint.runner is None:
        found += [keymap.hint(view), (keymap.hotkey("a"), "watch"), TALK]
    else:
        own = [(key, own.hint) for key, own in own_keys(viewpoint.mode, keymap).items()]
        found += [keymap.hint(view), *own, TALK, *controls.VIEW_HINTS[view]]
    found += [(keymap.hotkey("s"), "standings"), (keymap.hotkey("h"), "chat")]
    return (*found, ("?", "help"), ("q", "leave"))


def _bar(notice: Notice) -> Style:
    return DANGER if notice.alarm else RELIEF
