"""A maze game in prompt_toolkit, over SSH.

It borrows Mazehall's rules and views, so the screen looks the same and the difference in cost is
the toolkit's. Turning those views into formatted text is cached.
"""

from functools import lru_cache
from typing import cast

from prompt_toolkit import Application
from prompt_toolkit.contrib.ssh import PromptToolkitSSHServer, PromptToolkitSSHSession
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

from benchmarks import serving, walks
from mazehall.games.engine.moves import View
from mazehall.games.frame import PLAIN, Block, Row, Size, Style, merged
from mazehall.games.modes.solo import remark
from mazehall.games.views.classic.view import PROMPT
from mazehall.games.walk import Walk
from mazehall.server.cli.common import run
from mazehall.server.screens import widgets
from mazehall.server.screens.solo import panels
from mazehall.server.screens.solo.hud import HOTKEYS
from mazehall.server.screens.viewport import Viewport

SIZE = Size(80, 24)


class Game:
    def __init__(self, name: str) -> None:
        self._name = name
        self._walk = Walk.solo(walks.map_called(name), View.FIRST_PERSON)
        self._viewport = Viewport()
        self._remark = ""

    def move(self, event: KeyPressEvent) -> None:
        self._remark = remark(self._walk.act(walks.ACTIONS[event.data]), self._walk.sight)

    def text(self) -> StyleAndTextTuples:
        game = self._walk.actor
        layout, layers = self._viewport.show(SIZE, 3, self._walk.sight, panels.COMPASS)
        assert layout.side
        notes = (f"{game.pose.cell}", game.pose.facing.name.lower(), f"steps {game.steps}")
        layers += [
            *((layout.side.x + 2, 8 + 2 * n, widgets.label(note)) for n, note in enumerate(notes)),
            (layout.text.x, layout.text.y, widgets.label(self._remark)),
            (layout.text.x, layout.text.y + 1, widgets.label(PROMPT)),
            widgets.header(SIZE.columns, self._name),
            widgets.footer(SIZE, HOTKEYS),
        ]
        lines: list[list[tuple[int, Row]]] = [[] for _ in range(SIZE.rows)]
        for x, y, art in layers:
            for line, row in zip(lines[y:], cast(Block, art).rows, strict=False):
                line.append((x, row))
        return [fragment for line in lines for fragment in _fragments(tuple(line))][:-1]


@lru_cache(maxsize=16384)
def _fragments(pieces: tuple[tuple[int, Row], ...]) -> StyleAndTextTuples:
    cells = [(" ", PLAIN)] * SIZE.columns
    for x, row in pieces:
        piece = [(character, style) for text, style in row for character in text]
        cells[x : x + len(piece)] = piece
    runs = merged(cells)
    return [*((_style(style), text) for text, style in runs), ("", "\n")]


@lru_cache(maxsize=1024)
def _style(style: Style) -> str:
    inks = {"fg": style.fg, "bg": style.bg}
    words = [f"{plane}:#{ink.rgb:06x}" for plane, ink in inks.items() if ink]
    return " ".join(words + ["bold"] * style.bold + ["reverse"] * style.reverse)


class Session(PromptToolkitSSHSession):
    def exec_requested(self, command: str) -> bool:
        self.map_name = command.removeprefix("maze ")
        return True


class Server(PromptToolkitSSHServer):
    def session_requested(self) -> Session:
        return Session(self.interact, enable_cpr=False)


async def interact(session: PromptToolkitSSHSession) -> None:
    game, keys = Game(cast(Session, session).map_name), KeyBindings()
    for key in "flr":
        keys.add(key)(game.move)
    keys.add("c-l")(lambda event: event.app.renderer.clear())
    layout = Layout(Window(FormattedTextControl(game.text, show_cursor=False)))
    app: Application[None] = Application(layout, key_bindings=keys, full_screen=True)
    await app.run_async(handle_sigint=False, set_exception_handler=False)


async def main() -> None:
    await serving.serve({"ssh": await serving.listen_for_ssh(lambda: Server(interact))}, print)


if __name__ == "__main__":
    run(main())
