"""The lobby's screen, through all its phases."""

from collections import deque
from functools import partial
from time import monotonic

from mazehall.games.engine.moves import STEP_MS
from mazehall.games.frame import Frame, Layer, Size, width
from mazehall.games.views.things import telling
from mazehall.games.words import clock
from mazehall.maps.geometry import Direction
from mazehall.server.lobby.membership import Membership
from mazehall.server.lobby.messages import DropBadge, EndRound, ToggleReady
from mazehall.server.lobby.state import IN_ROUND, LobbyState, Phase
from mazehall.server.lobby.viewpoint import Viewpoint
from mazehall.server.runtime.errors import Refusal
from mazehall.server.screens import controls, holdings, widgets
from mazehall.server.screens.caption import captioned
from mazehall.server.screens.lobby import round_text, scores, standings
from mazehall.server.screens.lobby.chat import Chat
from mazehall.server.screens.lobby.help import help_page
from mazehall.server.screens.lobby.results import RoundResults
from mazehall.server.screens.lobby.waiting import WaitingRoom
from mazehall.server.screens.page import TextPage
from mazehall.server.screens.prompt import Prompt
from mazehall.server.screens.screen import Screen
from mazehall.server.screens.viewport import LiveViewport
from mazehall.server.screens.widgets import Rect
from mazehall.server.services.badge import ADMIN
from mazehall.server.services.invitations import Invitation
from mazehall.server.services.maps.catalogue import Catalogue
from mazehall.server.services.player import Activity

OTHERS_GAP = 0.21  # seconds between frames that show only other people's moves
SETTLING = 1.0  # seconds without a move, before those keys mean anything on the results


class LobbyScreen(Screen):
    is_game = True

    def __init__(
        self,
        catalogue: Catalogue,
        membership: Membership,
        invitation: Invitation,
        follow: str | None = None,
    ) -> None:
        self._membership = membership
        self._invitation = invitation
        self.share = invitation.ways[0]
        self._followed = follow
        self._viewport = LiveViewport(self)
        self._waiting = WaitingRoom(catalogue, membership, invitation)
        self._chat = Chat()
        self._viewpoint: Viewpoint | None = None
        self._results: RoundResults | None = None
        self._last_move = -SETTLING
        self._state: LobbyState | None = None
        self._typed: deque[str] = deque(maxlen=40)

    def start(self) -> None:
        self._waiting.session = self.session
        self._membership.changed = partial(self.timers.guarded, self._follow)
        self.timers.after(0, self._follow)

    def stop(self, *, dropped: bool) -> None:
        self._membership.leave(dropped=dropped)

    def drop_badge(self) -> None:
        if self._membership.me.tag == ADMIN:
            self._membership.send(DropBadge())

    def activity(self) -> Activity:
        state = self._membership.state
        if self._membership.me.spectator:
            return Activity("watching")
        words = (
            "in a private lobby"
            if state.code or state.settings.unlisted
            else f"in lobby {state.name}"
        )
        return Activity(words, state.name)

    def key(self, key: str) -> None:
        membership, hotkey = self._membership, self.keymap.hotkey
        if self._is_leftover(key):
            pass
        elif key == "t":
            me = membership.me
            is_heard = me.runner is not None or me.host_only or me.tag == ADMIN
            aside = membership.state.phase in IN_ROUND and not is_heard
            label = "Say (runners hear it later): " if aside else "Say: "
            self.session.ask(Prompt(label, self.say))
        elif key == hotkey("h"):
            said = "\n".join(speaker + text for speaker, text in reversed(self._chat.lines))
            self.session.open(TextPage("chat, newest first", said, remarks=True))
        elif key == hotkey("s") and (table := self._standings()):
            self.session.open(TextPage("standings", table))
        elif key == "?":
            sight = self._viewpoint.sight if self._viewpoint else None
            settings = membership.state.settings
            self.session.open(help_page(settings, self._invitation, self.keymap, sight))
        elif key == "q":
            self.back()
        elif membership.state.phase is Phase.WAITING:
            if key != "escape":
                self._waiting.key(key)
        elif membership.state.phase is Phase.RESULTS:
            self._results_key(key)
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
        if self._viewpoint and self._membership.state.phase in IN_ROUND:
            return self._viewport.frame(size, self._viewpoint.sight, self._compose)
        return self._compose(size)

    def _compose(self, size: Size) -> Frame:
        state, viewpoint = self._membership.state, self._viewpoint
        header = widgets.header(size.columns, self._title(size), self._code())
        if viewpoint and state.phase in IN_ROUND:
            header, layers, chat = self._round(size, viewpoint)
            hints = round_text.hints(self._membership, viewpoint, self.keymap)
        elif self._results:
            (layers, chat), hints = (
                self._results.show(size),
                self._results.hints(self.keymap, drawn=True),
            )
        else:
            (layers, chat), hints = self._waiting.show(size), self._waiting.hints
        return header, *layers, self._chat.layer(chat), widgets.footer(size, hints)

    def text(self) -> list[str]:
        state, viewpoint = self._membership.state, self._viewpoint
        opening = f"Lobby {state.name}, {state.settings.mode}. {self._code()}".strip()
        if self._results:
            return [
                *self._results.text(),
                widgets.spoken(self._results.hints(self.keymap, drawn=False)),
            ]
        if viewpoint and state.phase in IN_ROUND:
            seen = self._viewport.text(viewpoint.sight)
            status = round_text.spoken(round_text.status(state, viewpoint))
            hints = round_text.hints(self._membership, viewpoint, self.keymap)
            things = round_text.told(viewpoint), telling.holdings(viewpoint.sight)
            return [seen, *filter(None, things), status, widgets.spoken(hints), opening]
        return [*self._waiting.text(), opening]

    def _is_leftover(self, key: str) -> bool:
        """Whether a key is a move meant for the round that has just ended, as `r` or `w` may be."""
        if not self.keymap.is_move(key):
            return False
        in_round = self._membership.state.phase is Phase.PLAYING
        leftover = not in_round and monotonic() < self._last_move + SETTLING
        if in_round or leftover:
            self._last_move = monotonic()
        return leftover and self._results is not None

    def _results_key(self, key: str) -> None:
        if key in ("enter", " ", "r"):
            self._membership.send(ToggleReady())
        elif key == "w":
            self._waiting.hold()
        elif self._results and key in ("n", "tab"):
            self._results.next_route()
        elif self._results and key == "f":
            self._results.next_floor()
        elif self._results and key in controls.ARROWS:
            self._results.scroll(Direction(controls.ARROWS.index(key)))

    def _round_key(self, key: str, viewpoint: Viewpoint) -> None:
        own_key = round_text.own_keys(viewpoint.mode, self.keymap).get(key)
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

    def _standings(self) -> str:
        state, parts = self._membership.state, []
        if viewpoint := self._viewpoint:
            parts = [
                "\n".join(standings.lines(viewpoint.mode, viewpoint.situation, state.entrants))
            ]
        return "\n\n".join([*parts, scores.sentence(state)]).strip()

    def _round(self, size: Size, viewpoint: Viewpoint) -> tuple[Layer, list[Layer], Rect]:
        """The header, the other layers, and the space that is left for chat."""
        state, situation = self._membership.state, viewpoint.situation
        roomy = size.rows >= 24 and size.columns >= 62 and not self._viewport.wide
        below = max(6 if roomy else 4, min(size.rows // 8, 8))
        panel = standings.panel(len(state.entrants))
        layout, layers = self._viewport.show(size, below, viewpoint.sight, panel)
        if side := layout.side:
            mode, focus = viewpoint.mode, viewpoint.focus
            layers.append(standings.layer(side, mode, situation, state.entrants, focus))
        x, y, columns, rows = layout.text
        notice = round_text.status(state, viewpoint)
        if used := int(holdings.has_row(viewpoint.sight)):
            layers.append((x, y, holdings.row(viewpoint.sight, columns)))
        if (told := round_text.told(viewpoint)) and width(told) <= columns:
            both = f"{notice.text} {told}"
            notice, told = notice._replace(text=both if width(both) <= columns else told), ""
        status = round_text.status_layer(notice, Rect(x, y + used, columns, 1), size.columns)
        layers.append(status)
        used += status[2].height
        if told:  # with every row taken, it goes over the view, and leaves the chat in sight
            player_row = 0 if layout.view else self._viewport.player_row
            layers = captioned(layers, size, told, layout.text, size.rows, player_row)
        seconds = situation.snapshot.seconds_left
        corner = f"{self._code()}  {'' if seconds is None else clock(seconds)}".strip()
        header = widgets.header(size.columns, self._title(size), corner)
        if notice.shout:
            header = round_text.banner(notice, size.columns, corner)
        return header, layers, Rect(x, y + used, columns, min(rows - used, 9))

    def _title(self, size: Size) -> str:
        state = self._membership.state
        title = f"{'lobby ' if size.columns >= 60 else ''}{state.name} · {state.settings.mode}"
        return f"{title} · round {state.round}" if self._viewpoint else title

    def _code(self) -> str:
        me = self._membership.me
        return f"resume {self._membership.code}" if me.tag == "guest" and not me.spectator else ""

    def _follow(self) -> None:
        membership, session = self._membership, self.session
        if membership.ended is not None:
            self.back(membership.ended)
            return
        state, before, situation = membership.state, self._state, membership.feed.situation
        heard, own = [], False
        if not situation:
            self._viewpoint = None
        else:
            if not self._viewpoint or self._viewpoint.number != state.round:
                self._viewpoint, self._results = (
                    Viewpoint(membership, situation, self._followed),
                    None,
                )
                if state.phase is Phase.COUNTDOWN:
                    self._chat.clear()
                if membership.me.runner is not None:
                    session.uncover(self)  # nobody should miss the start for a help page
            if self._viewpoint.situation.names != situation.names:
                self._results = None
            own = self._viewpoint.update(situation)
            heard += self._chat.follow(self._viewpoint.mode, situation)
            self.watching = self._viewpoint.watching
        if state is not before:
            self._state = state
            heard += self._chat.hear(state, membership.me.runner is not None)
            own |= not before or before._replace(version=0) != state._replace(version=0)
        if self._viewpoint and state.routes and self._viewpoint.situation.snapshot.over:
            self._results = self._results or RoundResults(membership, self._viewpoint)
        else:
            self._results = None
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
