"""The waiting room: who is here, the invitation, and the host's choices."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from mazehall.games import theme
from mazehall.games.bots.bot import Skill
from mazehall.games.engine.moves import View
from mazehall.games.frame import PLAIN, Layer, Row, Size, width
from mazehall.games.modes.table import MODES, lobby_modes
from mazehall.games.words import counted
from mazehall.server.lobby.membership import Membership
from mazehall.server.lobby.messages import ChangeSettings, Kick, ToggleHostOnly, ToggleReady
from mazehall.server.lobby.state import Member
from mazehall.server.screens import widgets
from mazehall.server.screens.lobby import scores
from mazehall.server.screens.lobby.next_round import awaited
from mazehall.server.screens.menu import FixedMenu, Item, Menu, stepped
from mazehall.server.screens.picker import Picker
from mazehall.server.screens.widgets import Rect
from mazehall.server.services.badge import ADMIN, badged
from mazehall.server.services.invitations import Invitation
from mazehall.server.services.maps.catalogue import Catalogue

VIEWS = {View.FIRST_PERSON: "first person", View.ABOVE: "from above"}
MEMBER_COLUMNS = 31
MENU_ROWS = 9
ROOM_FOR_BOTH_WAYS = 60  # columns, for an invitation's command as well as its link
LAST_CALLS = (10, 20, 30, 45, 60, 120, 180, 300)  # seconds


def _label(member: Member) -> str:
    return badged(member.name, member.tag == ADMIN)


class WaitingRoom(Menu):
    """Part of the lobby's screen, and never on the stack by itself."""

    hints = (
        ("r", "ready"),
        ("t", "talk"),
        ("↑↓←→", "choose"),
        ("Enter", "select"),
        ("?", "help"),
        ("q", "leave"),
    )

    def __init__(
        self, catalogue: Catalogue, membership: Membership, invitation: Invitation
    ) -> None:
        self._catalogue = catalogue
        self._membership = membership
        self._invitation = invitation

    def items(self) -> Sequence[Item]:
        membership, settings = self._membership, self._membership.settings
        items = [
            Item("Mode", None, settings.mode, partial(self._turn, "mode", lobby_modes())),
            Item("View", None, VIEWS[settings.view], partial(self._turn, "view", list(View))),
            Item("Map", self._pick_map, settings.map_name, editable=True),
            Item("Bots", None, settings.bots, partial(self._turn, "bots", [*Skill, "off"])),
            Item("Things", None, "on" if settings.things else "off", self._turn_things),
        ]
        if usual := MODES[settings.mode].last_call:
            seconds = settings.last_call or usual
            items.append(
                Item("Last call", None, f"{seconds} s", partial(self._turn_last_call, seconds))
            )
        if not membership.hosting:
            items = [Item(item.label, None, f"  {item.value}") for item in items]
        if membership.hosting or membership.me.host_only:
            role = "host only" if membership.me.host_only else "play"
            items.append(Item("You", None, role, lambda _: membership.send(ToggleHostOnly())))
        if membership.hosting and self._kickable:
            items.append(Item("Kick", self._pick_member))
        if membership.me.spectator:
            return items
        ready = Item(
            "Not ready" if membership.me.ready else "Ready", partial(membership.send, ToggleReady())
        )
        return [ready, *items]

    def key(self, key: str) -> None:
        if key == "r":
            self._membership.send(ToggleReady())
        elif key == "w" or (key in ("up", "down") and self._alone_and_counting):
            self.hold()
        if key != "r":
            super().key(key)

    def hold(self) -> None:
        """Stop the round from starting by itself."""
        self._membership.send(ChangeSettings(self._membership.settings))

    def preface(self, columns: int) -> list[Row]:
        heading, (line, *others) = self._invitation
        parts = [f"{heading}: {line}"]
        if len(line) <= columns < width(parts[0]):  # the command is copied, so it is kept whole
            parts = [f"{heading}:", line]
        if columns >= ROOM_FOR_BOTH_WAYS:
            parts += [f"or: {other}" for other in others]
        return [
            *widgets.paragraph(MODES[self._membership.settings.mode].brief, columns),
            *(row for part in parts for row in widgets.paragraph(part, columns, theme.GOOD)),
        ]

    def show(self, size: Size) -> tuple[list[Layer], Rect]:
        """The room's layers, and the space that is left for chat."""
        columns = min(size.columns, 100)
        preface = self.preface(columns - 2)
        y = 1 + (size.rows >= 24)
        layers: list[Layer] = [(1, y, widgets.block(*preface))]
        y += len(preface) + 1
        if columns >= 68:
            rows = max(MENU_ROWS, min(len(self._membership.state.members), size.rows - y - 9))
            menu, members = Rect(1, y + 1, 32, MENU_ROWS), Rect(36, y + 1, columns - 38, rows)
            panels = (("next round", 32), ("players", members.columns))
            layers.append((0, y, widgets.boxes(rows + 2, panels)))
            y += rows + 2
        else:
            rows = min(count := len(self.items()), max(size.rows - y - 6, 4))
            menu = Rect(0, y - 1, columns, rows - (rows < count))  # a paged menu adds a row
            members = Rect(0, y - 1 + rows, columns, max(3, size.rows - y - rows - 6))
            y = members.y + members.rows
        layers += [*self.layers(menu), *self._members(members)]
        status = widgets.prose(self.status(), columns - 2, theme.ACCENT)
        layers.append((1, y, status))
        y += status.height
        left, top = (size.columns - columns) // 2, max(0, size.rows - y - 14) // 3
        chat = Rect(left + 1, top + y, columns - 2, size.rows - top - y - 1)
        return [(left + x, top + y, art) for x, y, art in layers], chat

    def status(self, *, spoken: bool = False) -> str:
        membership = self._membership
        may_hold = membership.hosting and membership.state.countdown
        advice = " w waits for friends." if may_hold else ""
        return awaited(membership, "r", spoken=spoken) + advice

    def text(self) -> list[str]:
        state = self._membership.state
        people = ", ".join(f"{_label(one)} ({self._marks(one) or 'here'})" for one in state.members)
        status = f"{self.status(spoken=True)} t talks."
        return [
            *super().text(),
            f"Here: {people}.",
            *filter(None, [scores.sentence(state)]),
            status,
        ]

    @property
    def _alone_and_counting(self) -> bool:
        state = self._membership.state
        return len(state.members) == 1 and state.countdown is not None

    @property
    def _kickable(self) -> list[Member]:
        me, members = self._membership.me, self._membership.state.members
        return [one for one in members if one != me and one.tag != ADMIN]

    def _marks(self, member: Member) -> str:
        state = self._membership.state
        host = member.player == state.host
        wins = sum(wins for who, wins in state.scores if who == (member.name, member.tag))
        marks = {
            counted(wins, "win"): wins,
            "ready": member.ready,
            "host only" if member.host_only else "host": host or member.host_only,
            "guest": member.tag == "guest",
            "watching": member.spectator,
            "away": member.away,
        }
        return ", ".join(mark for mark, applies in marks.items() if applies)

    def _members(self, area: Rect) -> list[Layer]:
        members = sorted(self._membership.state.members, key=lambda member: member.spectator)
        across = max(1, area.columns // MEMBER_COLUMNS)
        columns, room = area.columns // across, across * area.rows
        rows = [self._member(member, columns) for member in members[:room]]
        if len(members) > room:
            rows[-1] = ((f"   and {len(members) - room + 1} more", theme.FAINT),)
        return [
            (area.x + n * columns, area.y, widgets.block(*rows[n * area.rows :][: area.rows]))
            for n in range(across)
        ]

    def _member(self, member: Member, columns: int) -> Row:
        own, label = member.player == self._membership.player.id, _label(member)
        return (
            (" ✓ ", theme.GOOD) if member.ready else (" · ", theme.FAINT),
            (member.name, theme.STRONG if own else PLAIN),
            (label[len(member.name) :], theme.ACCENT),
            (
                widgets.fitted(f" {self._marks(member)}", columns - 3 - len(label)),
                theme.FAINT,
            ),
        )

    def _turn(self, term: str, choices: Sequence[str], step: int) -> None:
        self._change(**{term: stepped(choices, getattr(self._membership.settings, term), step)})

    def _turn_things(self, _: int) -> None:
        """They are for generated maps, so a chosen map gives way."""
        self._change(things=not self._membership.settings.things, map_name="random")

    def _turn_last_call(self, seconds: int, step: int) -> None:
        choices = sorted({*LAST_CALLS, seconds})
        self._change(last_call=choices[(choices.index(seconds) + step) % len(choices)])

    def _pick_map(self) -> None:
        def chosen(name: str) -> None:
            self.session.leave(picker)
            self._change(
                map_name=name, things=self._membership.settings.things and name == "random"
            )

        picker = Picker(self._catalogue, self._membership.settings.view, chosen)
        self.hold()
        self.session.open(picker)

    def _pick_member(self) -> None:
        def kick(member: Member) -> None:
            self._membership.send(Kick(member.player))
            self.session.leave(menu)

        menu = FixedMenu(
            "kick whom?", [Item(one.name, partial(kick, one)) for one in self._kickable]
        )
        self.session.open(menu)

    def _change(self, **fields: Any) -> None:
        settings = self._membership.settings._replace(**fields)
        self.session.perform(partial(self._membership.propose, settings))
