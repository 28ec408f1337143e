"""Takes the pictures in docs/pictures: `python -m scripts.screenshots`.

It needs Xvfb, xfce4-terminal, tmux, ssh and the DejaVu fonts, and the `test` extra.
"""

import socket
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from scripts.studio import Studio, opened
from tests.c64 import C64
from tests.programs import MAZEHALL

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
TO_THE_COURT = "ffrfffflf"
KEY = 0.25  # seconds between keys, which is under a lobby's top speed


def wide(studio: Studio) -> Image.Image:
    studio.connect("ada", "lobby garden --map cloister --bots off", size=(100, 30))
    for name in ("bob", "cy"):
        studio.connect(name, "lobby garden")
    for name in ("ada", "bob", "cy"):
        studio.press(name, "r")
    studio.wait("ada", "Find the goal!")
    for name, further in {"ada": "", "bob": "f", "cy": "ffrflf"}.items():
        studio.press(name, TO_THE_COURT + further, KEY)
    studio.press("bob", "tthis way, I think\r")
    studio.wait("ada", "this way")
    return studio.photograph("ada")


def things(studio: Studio) -> Image.Image:
    studio.connect("di", "campaign 22")
    return studio.photograph("di")


def classic(studio: Studio) -> Image.Image:
    studio.connect("di", "maze first-steps")
    studio.press("di", "ffrffrfrflflfflffrf", KEY)  # which leaves a record for home to show
    studio.wait("di", "You reached the goal!")
    studio.press("di", "/maze cloister\r")
    studio.wait("di", "The Cloister")
    studio.press("di", TO_THE_COURT + "frrffrfff", KEY)
    return studio.photograph("di")


def editor(studio: Studio) -> Image.Image:
    with TemporaryDirectory() as folder:
        file = Path(folder) / "vault.txt"
        studio.launch("fay", ["env", "TERM=xterm-256color", MAZEHALL, "edit", file], (100, 28))
        studio.press("fay", "\rcrrddlldd5drrurr1lldlluuuuc", 0.03)
        studio.press("fay", "rrcrrrrddrr2rrddddlll8c", 0.03)
        studio.press("fay", "rrruuuulllleddedcddl6d6d6r5cuuu.", 0.03)
        time.sleep(3)
        return studio.photograph("fay")


def steiner(studio: Studio) -> Image.Image:
    studio.connect("di", "steiner 7 5 --palette lagoon --offset 0.3", size=(80, 40))
    time.sleep(3)
    studio.press("di", " ")
    return studio.photograph("di")


def home(studio: Studio) -> Image.Image:
    """After the other scenes, whose players give it some life."""
    studio.connect("eve")
    studio.wait("eve", "Records")
    return studio.photograph("eve")


def commodore(studio: Studio) -> Image.Image:
    """What the server sends, on the tests' model of the machine's screen."""
    machine = C64()
    with socket.create_connection(("127.0.0.1", studio.server.ports["petscii"]), 10) as line:
        line.sendall(b"/MAZE CLOISTER\rFFRFF")
        while "STEPS 4" not in machine.text:
            machine.feed(line.recv(4096))
        time.sleep(0.5)
    return machine.image()


if __name__ == "__main__":
    with opened() as studio:
        for scene in (wide, things, classic, editor, steiner, home, commodore):
            scene(studio).save(FOLDER / f"{scene.__name__}.png", optimize=True)
