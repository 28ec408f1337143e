"""Real ssh clients in a real terminal under Xvfb, to be typed at and photographed."""

import os
import shlex
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageGrab

from tests.programs import Server, environment, new_key, wait_for

TERMINAL_SETTINGS = """\
[Configuration]
FontName=DejaVu Sans Mono 11
ColorBackground={paper}
ColorForeground={ink}
ScrollingBar=TERMINAL_SCROLLBAR_NONE
MiscMenubarDefault=FALSE
"""
DARK, LIGHT = ("#0d0e1a", "#d8dae8"), ("#ffffff", "#1a1a1a")  # paper and ink
MARGIN = 10


class Studio:
    def __init__(self, folder: Path, server: Server, display: str) -> None:
        self.server = server
        self._folder = folder
        self._display = display
        self._sizes: dict[str, tuple[int, int]] = {}
        self._settings = folder / "xfce4" / "terminal" / "terminalrc"
        self._settings.parent.mkdir(parents=True)
        self.tmux("start", ";", "set", "-s", "exit-empty", "off", ";", "set", "-g", "status", "off")

    def tmux(self, *words: object) -> str:
        command = ["tmux", "-u", "-f", os.devnull, "-S", self._folder / "tmux", *map(str, words)]
        return subprocess.run(command, capture_output=True, text=True, env=environment()).stdout

    def connect(
        self,
        name: str,
        command: str = "",
        size: tuple[int, int] = (80, 24),
        term: str = "xterm-256color",
    ) -> None:
        """Seat a player, with a key of their own. The terminal type decides the colours."""
        key = self._folder / name
        options = self.server.ssh_options(key if key.exists() else new_key(key))
        ssh = ["env", f"TERM={term}", "ssh", "-t", *options, f"{name}@127.0.0.1", *command.split()]
        self.launch(name, ssh, size)

    def launch(self, name: str, words: Sequence[object], size: tuple[int, int]) -> None:
        """Run a program that has a screen."""
        self._sizes[name] = size
        self.tmux("kill-session", "-t", f"={name}")
        self.tmux(
            "new", "-d", "-s", name, "-x", size[0], "-y", size[1], shlex.join(map(str, words))
        )
        self.wait(name, " q ")

    def resize(self, name: str, columns: int, rows: int) -> None:
        self._sizes[name] = columns, rows
        self.tmux("resize-window", "-t", f"{name}:", "-x", columns, "-y", rows)

    def press(self, name: str, keys: str, pause: float = 0.0) -> None:
        for part in keys if pause else [keys]:
            self.tmux("send-keys", "-t", f"{name}:", "-l", "--", part)
            time.sleep(pause)

    def text(self, name: str) -> str:
        return self.tmux("capture-pane", "-p", "-t", f"{name}:")

    def wait(self, name: str, phrase: str) -> None:
        wait_for(lambda: phrase in self.text(name), lambda: self.text(name))

    def photograph(self, name: str, *, light: bool = False) -> Image.Image:
        paper, ink = LIGHT if light else DARK
        self._settings.write_text(TERMINAL_SETTINGS.format(paper=paper, ink=ink))
        columns, rows = self._sizes[name]
        attach = ["tmux", "-u", "-T", "RGB", "-S", str(self._folder / "tmux"), "attach", "-t", name]
        window = ["xfce4-terminal", "--disable-server", f"--geometry={columns}x{rows}+0+0", "-x"]
        variables = environment(DISPLAY=self._display, XDG_CONFIG_HOME=str(self._folder))
        variables |= {"DBUS_SESSION_BUS_ADDRESS": "disabled:", "NO_AT_BRIDGE": "1"}
        with subprocess.Popen([*window, *attach], env=variables, stderr=subprocess.DEVNULL):
            wait_for(lambda: self.tmux("list-clients"))
            time.sleep(1)  # for the terminal to paint
            screen = ImageGrab.grab(xdisplay=self._display).convert("RGB")
            self.tmux("detach-client", "-s", name)
        shot = screen.crop(screen.getbbox())
        framed = Image.new("RGB", (shot.width + 2 * MARGIN, shot.height + 2 * MARGIN), paper)
        framed.paste(shot, (MARGIN, MARGIN))
        return framed


@contextmanager
def opened() -> Iterator[Studio]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        words = ["Xvfb", "-displayfd", "1", "-screen", "0", "2800x1900x24", "-nocursor", "-noreset"]
        xvfb = stack.enter_context(subprocess.Popen(words, stdout=subprocess.PIPE, text=True))
        stack.callback(xvfb.terminate)
        assert xvfb.stdout
        server = stack.enter_context(Server(folder))
        studio = Studio(folder, server, f":{xvfb.stdout.readline().strip()}")
        stack.callback(studio.tmux, "kill-server")
        yield studio
