"""The lobby's screen, through all its phases."""

from collections import deque

from mazehall.games import theme
from mazehall.games.frame import Frame, Layer, Size
from mazehall.games.moves import STEP_MS, View
from mazehall.games.words import clock
from mazehall.server.cluster.bus import Message
from mazehall.server.lobby.feed import Membership
from mazehall.server.lobby.state import IN_ROUND, LobbyState, Phase
from mazehall.server.runtime.rates import Bucket
from mazehall.server.runtime.text import clean
from mazehall.server.screens import controls, widgets
from mazehall.server.screens.lobby import results, standings
from mazehall.server.screens.lobby.arena import Arena
from mazehall.server.screens.lobby.chat import Chat
from mazehall.server.screens.lobby.waiting import WaitingRoom
from mazehall.server.screens.page import TextPage
from mazehall.server.screens.prompt import MAX_CHARACTERS, Prompt
from mazehall.server.screens.screen import Screen
from mazehall.server.screens.viewport import LiveViewport
from mazehall.server.screens.widgets import Rect

OTHERS_GAP = 0.21  # seconds between frames that show only other people's moves
HELP = """\
  t         Talk. Enter sends
  h         What has been said
  s         The standings, in full
  r         Ready, in the waiting room
  w         Host: wait for friends
  e         Host: end a round that no other human is in
  a n       Watching: from above or eyes; the next runner
  x         Explore, if you came late
"""
FIGURES = """
A letter is another player, ! is It, & is the minotaur, and ◆ is treasure."""


class LobbyScreen(Screen):
    is_game = True

    def __init__(self, membership: Membership, follow: str | None = None) -> None:
        self._membership = membership
        self._followed = follow
        self._chat = Chat()
        self._arena: Arena | None = None
        self._state: LobbyState | None = None
        self._talk = Bucket(rate=0.5, burst=4)
        self._typed: deque[str] = deque(maxlen=40)

    def start(self) -> None:
        self._viewport = LiveViewport(self)
        self._waiting = WaitingRoom(self.session, self._membership)
        self._membership.changed = self._changed
        self.timers.after(0, self._changed)

    def uncovered(self) -> None:
        self._viewport.follow_settings()

    def stop(self, *, dropped: bool) -> None:
        self._membership.leave(dropped=dropped)

    def doing(self) -> Message:
        state, me = self._membership.state, self._membership.me
        doing = "watching" if me.spectator else "lobby"
        return {"doing": doing, "lobby": state.name, "private": bool(state.code)}

    def key(self, key: str) -> None:
        membership = self._membership
        if key == "t":
            self.session.prompt = Prompt("Say: ", self.say)
        elif key == "h":
            said = "\n".join(speaker + text for speaker, text in reversed(self._chat.lines))
            self.session.open(TextPage("chat, newest first", said, remarks=True))
        elif key == "s" and (arena := self._arena):
            table = standings.lines(arena.settings.mode, arena.company, membership.state.entrants)
            self.session.open(TextPage("standings", "\n".join(table)))
        elif key == "?":
            moves = controls.MOVE_HELP[membership.state.settings.view]
            legend = controls.legend(self._arena.company.map if self._arena else None)
            invite = f"Invite a friend:\n{self._waiting.invitation}\n"
            self.session.open(TextPage("help", f"{invite}\n{moves}\n{HELP}{legend}{FIGURES}"))
        elif key == "q":
            self.back()
        elif membership.state.phase is Phase.WAITING:
            if key != "escape":
                self._waiting.key(key)
        elif membership.state.phase is Phase.RESULTS:
            if key in ("enter", " "):
                membership.send("ready")
            elif key == "w":
                self._waiting.hold()
        elif self._arena:
            if self._arena.key(key) and not self.scrolling:
                self.session.expect()
            self._viewport.key(key)

    def typed(self, line: str) -> None:
        state = self._membership.state
        if line[:2].lower() == "t ":
            self.say(line[2:])
        elif (
            state.phase is Phase.WAITING and not (len(line) == 1 and line.isalpha()) and line != "?"
        ):
            self._waiting.typed(line)
        elif state.phase is Phase.PLAYING and (keys := controls.keys_in(line, state.settings.view)):
            idle = not self._typed
            self._typed.extend(keys[: (self._typed.maxlen or 0) - len(self._typed)])
            if idle:
                self._feed()
        else:
            super().typed(line)

    def say(self, text: str) -> None:
        player = self.session.player
        if not (text := clean(text).strip()[:MAX_CHARACTERS]):
            return
        if self.session.hall.moderation.muted(player.client.fingerprint or player.id):
            self.session.notify("An admin has muted you for now.")
        elif not self._talk.allows():
            self.session.notify("You are talking too fast. That was not sent.")
        else:
            self._membership.send("say", text)

    def frame(self, size: Size) -> Frame:
        membership, arena, clock_face = self._membership, self._arena, ""
        state = membership.state
        if arena and state.phase in IN_ROUND:
            (layers, chat), hints = self._round(size, arena), arena.hints()
            clock_face = clock(arena.company.snapshot.seconds_left)
        elif arena and state.phase is Phase.RESULTS:
            (layers, chat), hints = results.show(size, state, arena), results.hints(membership)
        else:
            (layers, chat), hints = self._waiting.show(size), self._waiting.hints
        title = f"lobby {state.name} · {state.settings.mode}" + f" · round {state.round}" * bool(
            arena
        )
        return (
            widgets.header(size.columns, title, f"{self._code()}  {clock_face}".strip()),
            *layers,
            self._chat.layer(chat),
            widgets.footer(size, hints),
        )

    def text(self) -> list[str]:
        state, arena = self._membership.state, self._arena
        opening = f"Lobby {state.name}, {state.settings.mode}. {self._code()}".strip()
        if arena and state.phase is Phase.RESULTS:
            return [results.text(state, arena), widgets.spoken(results.hints(self._membership))]
        if arena and state.phase in IN_ROUND:
            seen, status = self._viewport.text(arena.sight()), arena.status()[0]
            return [seen, status, widgets.spoken(arena.hints()), opening]
        return [*self._waiting.text(), opening]

    def _round(self, size: Size, arena: Arena) -> tuple[list[Layer], Rect]:
        roomy = size.rows >= 24 and size.columns >= 62 and not self._viewport.wide
        sight = arena.sight()
        layout, layers = self._viewport.show(size, 6 if roomy else 4, sight, standings.PANEL)
        if layout.side:
            field = self._membership.state.entrants
            layers.append(
                standings.layer(layout.side, arena.settings.mode, arena.company, field, arena.focus)
            )
        x, y, columns, rows = layout.text
        text, style = arena.status()
        status = widgets.prose(text, columns, style)
        layers.append((x, y, status))
        if columns >= 62 and status.width <= 38 and sight.survey.view is View.FIRST_PERSON:
            # The hints speak of north and south.
            (east, south), facing = sight.pose
            place = f"({east},{south}) facing {facing.name.lower()}"
            layers.append((x + 40, y, widgets.label(place, theme.FAINT)))
        y, rows = y + status.height, min(rows - status.height, 9)
        if roomy and not arena.watching:
            layers.append((x, y, widgets.label(controls.PROMPTS[arena.settings.view])))
            y, rows = y + 1, rows - 1
        return layers, Rect(x, y, columns, rows)

    def _code(self) -> str:
        me = self._membership.me
        return f"resume {self._membership.code}" if me.tag and not me.spectator else ""

    def _changed(self) -> None:
        try:
            self._follow()
        except Exception as error:
            self.session.fail(error)  # this member's session, and not the whole lobby's feed

    def _follow(self) -> None:
        membership, session = self._membership, self.session
        if membership.ended is not None:
            self.back(membership.ended)
            return
        state, before, company = membership.state, self._state, membership.feed.company
        heard, own = [], False
        if state is not before:
            self._state = state
            heard += self._chat.hear(state, membership.me.runner is not None)
            own = not before or before._replace(version=0) != state._replace(version=0)
        if not company:
            self._arena = None
        else:
            if not self._arena or self._arena.number != state.round:
                if len(state.members) == 1:
                    heard.append(self._chat.add("", f"Invite: {self._waiting.invitation}"))
                self._arena = Arena(membership, company, self._followed)
                if membership.me.runner is not None:
                    session.uncover(self)  # nobody should miss the start for a help page
            own |= self._arena.update(company)
            heard += self._chat.follow(company)
            self.watching = self._arena.watching
        self.watching = membership.me.spectator or (self.watching and bool(company))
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
