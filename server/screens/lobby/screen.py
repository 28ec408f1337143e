"""The lobby's screen, through all its phases."""

from collections import deque
from functools import partial

from mazehall.games import theme
from mazehall.games.engine.moves import STEP_MS, View
from mazehall.games.frame import Frame, Layer, Size
from mazehall.games.modes.table import MODES
from mazehall.games.words import clock
from mazehall.server.lobby.membership import Membership
from mazehall.server.lobby.messages import EndRound, ToggleReady
from mazehall.server.lobby.state import IN_ROUND, LobbyState, Phase
from mazehall.server.lobby.viewpoint import Viewpoint
from mazehall.server.runtime.errors import Refusal
from mazehall.server.screens import controls, widgets
from mazehall.server.screens.lobby import results, round_text, standings
from mazehall.server.screens.lobby.chat import Chat
from mazehall.server.screens.lobby.waiting import WaitingRoom
from mazehall.server.screens.page import TextPage
from mazehall.server.screens.prompt import Prompt
from mazehall.server.screens.screen import Screen
from mazehall.server.screens.viewport import LiveViewport
from mazehall.server.screens.widgets import Rect
from mazehall.server.services.maps.catalogue import Catalogue
from mazehall.server.services.player import Activity

OTHERS_GAP = 0.21  # seconds between frames that show only other people's moves
HELP = """\
  t         Talk. Enter sends
  {h}         What has been said
  {s}         The standings, in full
  r         Ready, in the waiting room
  w         Host: wait for friends
  e         Host: end a round that no other human is in
  {a} n       Watching: from above or eyes; the next runner
  x         Explore, if you came late
"""


class LobbyScreen(Screen):
    is_game = True

    def __init__(
        self,
        catalogue: Catalogue,
        membership: Membership,
        invitation: str,
        follow: str | None = None,
    ) -> None:
        self._membership = membership
        self._invitation = invitation
        self._followed = follow
        self._viewport = LiveViewport(self)
        self._waiting = WaitingRoom(catalogue, membership, invitation)
        self._chat = Chat()
        self._viewpoint: Viewpoint | None = None
        self._state: LobbyState | None = None
        self._typed: deque[str] = deque(maxlen=40)

    def start(self) -> None:
        self._waiting.session = self.session
        self._membership.changed = partial(self.timers.guarded, self._follow)
        self.timers.after(0, self._follow)

    def stop(self, *, dropped: bool) -> None:
        self._membership.leave(dropped=dropped)

    def activity(self) -> Activity:
        state = self._membership.state
        if self._membership.me.spectator:
            return Activity("watching")
        words = "in a private lobby" if state.code else f"in lobby {state.name}"
        return Activity(words, state.name)

    def key(self, key: str) -> None:
        membership, hotkey = self._membership, self.keymap.hotkey
        if key == "t":
            self.session.ask(Prompt("Say: ", self.say))
        elif key == hotkey("h"):
            said = "\n".join(speaker + text for speaker, text in reversed(self._chat.lines))
            self.session.open(TextPage("chat, newest first", said, remarks=True))
        elif key == hotkey("s") and (viewpoint := self._viewpoint):
            table = standings.lines(viewpoint.mode, viewpoint.situation, membership.state.entrants)
            self.session.open(TextPage("standings", "\n".join(table)))
        elif key == "?":
            self.session.open(TextPage("help", self._help()))
        elif key == "q":
            self.back()
        elif membership.state.phase is Phase.WAITING:
            if key != "escape":
                self._waiting.key(key)
        elif membership.state.phase is Phase.RESULTS:
            if key in ("enter", " "):
                membership.send(ToggleReady())
            elif key == "w":
                self._waiting.hold()
        elif self._viewpoint:
            self._round_key(key, self._viewpoint)

    def typed(self, line: str) -> None:
        state = self._membership.state
        if line[:2].lower() == "t ":
            self.say(line[2:])
        elif (
            state.phase is Phase.WAITING and not (len(line) == 1 and line.isalpha()) and line != "?"
        ):
            self._waiting.typed(line)
        elif state.phase is Phase.PLAYING and (
            keys := self.keymap.keys_in(line, state.settings.view)
        ):
            idle = not self._typed
            self._typed.extend(keys[: (self._typed.maxlen or 0) - len(self._typed)])
            if idle:
                self._feed()
        else:
            super().typed(line)

    def say(self, text: str) -> None:
        try:
            self._membership.say(text)
        except Refusal as refusal:
            self.session.notify(str(refusal))

    def frame(self, size: Size) -> Frame:
        membership, viewpoint, clock_face = self._membership, self._viewpoint, ""
        state = membership.state
        if viewpoint and state.phase in IN_ROUND:
            (layers, chat), hints = (
                self._round(size, viewpoint),
                round_text.hints(membership, viewpoint, self.keymap),
            )
            if (seconds := viewpoint.situation.snapshot.seconds_left) is not None:
                clock_face = clock(seconds)
        elif viewpoint and state.phase is Phase.RESULTS:
            (layers, chat), hints = results.show(size, state, viewpoint), results.hints(membership)
        else:
            (layers, chat), hints = self._waiting.show(size), self._waiting.hints
        title = f"lobby {state.name} · {state.settings.mode}"
        if viewpoint:
            title += f" · round {state.round}"
        return (
            widgets.header(size.columns, title, f"{self._code()}  {clock_face}".strip()),
            *layers,
            self._chat.layer(chat),
            widgets.footer(size, hints),
        )

    def text(self) -> list[str]:
        state, viewpoint = self._membership.state, self._viewpoint
        opening = f"Lobby {state.name}, {state.settings.mode}. {self._code()}".strip()
        if viewpoint and state.phase is Phase.RESULTS:
            return [results.text(state, viewpoint), widgets.spoken(results.hints(self._membership))]
        if viewpoint and state.phase in IN_ROUND:
            seen, status = (
                self._viewport.text(viewpoint.sight),
                round_text.status(state, viewpoint)[0],
            )
            hints = round_text.hints(self._membership, viewpoint, self.keymap)
            return [seen, status, widgets.spoken(hints), opening]
        return [*self._waiting.text(), opening]

    def _round_key(self, key: str, viewpoint: Viewpoint) -> None:
        own_key = viewpoint.mode.keys.get(key)
        if (
            action := own_key.action if own_key else self.keymap.moves[viewpoint.view].get(key)
        ) is not None:
            if viewpoint.act(action) and not self.scrolling:
                self.session.expect()
        elif key in ("n", "tab"):
            viewpoint.watch_next()
        elif key == self.keymap.hotkey("a"):
            viewpoint.toggle_above()
        elif key == "x":
            viewpoint.explore()
        elif key == "e":
            self._membership.send(EndRound())
        else:
            self._viewport.key(key)

    def _help(self) -> str:
        settings = self._membership.state.settings
        mode, moves = MODES[settings.mode], self.keymap.help(settings.view)
        own = "".join(f"  {key:10}{own.hint.capitalize()}\n" for key, own in mode.keys.items())
        legend = controls.legend(self._viewpoint.sight if self._viewpoint else None)
        invitation = f"Invite a friend:\n{self._invitation}"
        hotkeys = HELP.format_map({key: self.keymap.hotkey(key) for key in "hsa"})
        return f"{invitation}\n\n{moves}\n{own}{hotkeys}{legend}\n{mode.legend}"

    def _round(self, size: Size, viewpoint: Viewpoint) -> tuple[list[Layer], Rect]:
        roomy = size.rows >= 24 and size.columns >= 62 and not self._viewport.wide
        sight = viewpoint.sight
        layout, layers = self._viewport.show(
            size, 6 if roomy else 4, sight, standings.panel(len(viewpoint.situation.names))
        )
        if layout.side:
            field = self._membership.state.entrants
            layers.append(
                standings.layer(
                    layout.side, viewpoint.mode, viewpoint.situation, field, viewpoint.focus
                )
            )
        x, y, columns, rows = layout.text
        text, style = round_text.status(self._membership.state, viewpoint)
        status = widgets.prose(text, columns, style)
        layers.append((x, y, status))
        if columns >= 62 and status.width <= 38 and sight.view is View.FIRST_PERSON:
            # The hints speak of north and south.
            (east, south), facing = sight.pose
            place = f"({east},{south}) facing {facing.name.lower()}"
            layers.append((x + 40, y, widgets.label(place, theme.FAINT)))
        return layers, Rect(x, y + status.height, columns, min(rows - status.height, 9))

    def _code(self) -> str:
        me = self._membership.me
        return f"resume {self._membership.code}" if me.tag and not me.spectator else ""

    def _follow(self) -> None:
        membership, session = self._membership, self.session
        if membership.ended is not None:
            self.back(membership.ended)
            return
        state, before, situation = membership.state, self._state, membership.feed.situation
        heard, own = [], False
        if state is not before:
            self._state = state
            heard += self._chat.hear(state, membership.me.runner is not None)
            own = not before or before._replace(version=0) != state._replace(version=0)
        if not situation:
            self._viewpoint = None
        else:
            if not self._viewpoint or self._viewpoint.number != state.round:
                if len(state.members) == 1:
                    heard.append(self._chat.add("", f"Invite: {self._invitation}"))
                self._viewpoint = Viewpoint(membership, situation, self._followed)
                if membership.me.runner is not None:
                    session.uncover(self)  # nobody should miss the start for a help page
            own |= self._viewpoint.update(situation)
            heard += self._chat.follow(self._viewpoint.mode, situation)
            self.watching = self._viewpoint.watching
        self.watching = membership.me.spectator or (self.watching and bool(situation))
        if heard and self.scrolling:
            for line in heard:
                session.notify(line)
        session.refresh(gap=None if own else OTHERS_GAP)

    def _feed(self) -> None:
        """Play out a typed line of moves at the top speed."""
        self.key(self._typed[0])
        self.session.refresh()
        self.timers.after(STEP_MS / 1000 + 0.02, self._feed_next)

    def _feed_next(self) -> None:
        self._typed.popleft()
        if self._typed and self._membership.state.phase is Phase.PLAYING:
            self._feed()
        else:
            self._typed.clear()
