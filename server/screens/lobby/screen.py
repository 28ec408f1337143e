"""The lobby's screen, through all its phases."""

from collections import deque

from mazehall.games import theme
from mazehall.games.frame import Frame, Layer, Size
from mazehall.games.moves import STEP_MS, View
from mazehall.games.words import clock
from mazehall.server.bus import Message
from mazehall.server.lobby.board import IN_ROUND, Board, Phase
from mazehall.server.lobby.feed import Membership
from mazehall.server.rates import Bucket
from mazehall.server.screens import controls, widgets
from mazehall.server.screens.lobby import results, standings
from mazehall.server.screens.lobby.arena import Arena
from mazehall.server.screens.lobby.chat import Chat
from mazehall.server.screens.lobby.waiting import WaitingRoom
from mazehall.server.screens.page import Page
from mazehall.server.screens.screen import Screen
from mazehall.server.screens.viewport import LiveViewport
from mazehall.server.screens.widgets import Rect
from mazehall.server.session.prompt import MOST_CHARACTERS, Prompt
from mazehall.server.text import clean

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
        self._board: Board | None = None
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
        board, me = self._membership.board, self._membership.me
        doing = "watching" if me.spectator else "lobby"
        return {"doing": doing, "lobby": board.name, "private": bool(board.code)}

    def key(self, key: str) -> None:
        membership = self._membership
        if key == "t":
            self.session.prompt = Prompt("Say: ", self.say)
        elif key == "h":
            said = "\n".join(speaker + text for speaker, text in reversed(self._chat.lines))
            self.session.open(Page("chat, newest first", said, remarks=True))
        elif key == "s" and (arena := self._arena):
            table = standings.lines(arena.terms.mode, arena.company, membership.board.entrants)
            self.session.open(Page("standings", "\n".join(table)))
        elif key == "?":
            moves = controls.MOVE_HELP[membership.board.terms.view]
            legend = controls.legend(self._arena.company.map if self._arena else None)
            invite = f"Invite a friend:\n{self._waiting.invitation}\n"
            self.session.open(Page("help", f"{invite}\n{moves}\n{HELP}{legend}{FIGURES}"))
        elif key == "q":
            self.back()
        elif membership.board.phase is Phase.WAITING:
            if key != "escape":
                self._waiting.key(key)
        elif membership.board.phase is Phase.RESULTS:
            if key in ("enter", " "):
                membership.send("ready")
            elif key == "w":
                self._waiting.hold()
        elif self._arena:
            if self._arena.key(key) and not self.scrolling:
                self.session.expect()
            self._viewport.key(key)

    def typed(self, line: str) -> None:
        board = self._membership.board
        if line[:2].lower() == "t ":
            self.say(line[2:])
        elif (
            board.phase is Phase.WAITING and not (len(line) == 1 and line.isalpha()) and line != "?"
        ):
            self._waiting.typed(line)
        elif board.phase is Phase.PLAYING and (keys := controls.keys_in(line, board.terms.view)):
            idle = not self._typed
            self._typed.extend(keys[: (self._typed.maxlen or 0) - len(self._typed)])
            if idle:
                self._feed()
        else:
            super().typed(line)

    def say(self, text: str) -> None:
        player = self.session.player
        if not (text := clean(text).strip()[:MOST_CHARACTERS]):
            return
        if self.session.hall.sanctions.muted(player.client.fingerprint or player.id):
            self.session.notify("An admin has muted you for now.")
        elif not self._talk.allows():
            self.session.notify("You are talking too fast. That was not sent.")
        else:
            self._membership.send("say", text)

    def frame(self, size: Size) -> Frame:
        membership, arena, clock_face = self._membership, self._arena, ""
        board = membership.board
        if arena and board.phase in IN_ROUND:
            (layers, chat), hints = self._round(size, arena), arena.hints()
            clock_face = clock(arena.company.snapshot.seconds_left)
        elif arena and board.phase is Phase.RESULTS:
            (layers, chat), hints = results.show(size, board, arena), results.hints(membership)
        else:
            (layers, chat), hints = self._waiting.show(size), self._waiting.hints
        title = f"lobby {board.name} · {board.terms.mode}" + f" · round {board.round}" * bool(arena)
        return (
            widgets.header(size.columns, title, f"{self._code()}  {clock_face}".strip()),
            *layers,
            self._chat.layer(chat),
            widgets.footer(size, hints),
        )

    def text(self) -> list[str]:
        board, arena = self._membership.board, self._arena
        opening = f"Lobby {board.name}, {board.terms.mode}. {self._code()}".strip()
        if arena and board.phase is Phase.RESULTS:
            return [results.text(board, arena), widgets.spoken(results.hints(self._membership))]
        if arena and board.phase in IN_ROUND:
            seen, status = self._viewport.text(arena.sight()), arena.status()[0]
            return [seen, status, widgets.spoken(arena.hints()), opening]
        return [*self._waiting.text(), opening]

    def _round(self, size: Size, arena: Arena) -> tuple[list[Layer], Rect]:
        roomy = size.rows >= 24 and size.columns >= 62 and not self._viewport.wide
        sight = arena.sight()
        layout, layers = self._viewport.show(size, 6 if roomy else 4, sight, standings.PANEL)
        if layout.side:
            field = self._membership.board.entrants
            layers.append(
                standings.layer(layout.side, arena.terms.mode, arena.company, field, arena.focus)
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
            layers.append((x, y, widgets.label(controls.PROMPTS[arena.terms.view])))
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
        board, before, company = membership.board, self._board, membership.feed.company
        heard, own = [], False
        if board is not before:
            self._board = board
            heard += self._chat.hear(board, membership.me.runner is not None)
            own = not before or before._replace(version=0) != board._replace(version=0)
        if not company:
            self._arena = None
        else:
            if not self._arena or self._arena.number != board.round:
                if len(board.members) == 1:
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
        if self._typed and self._membership.board.phase is Phase.PLAYING:
            self._feed()
        else:
            self._typed.clear()
