"""Takes the pictures in docs/pictures: `python -m scripts.screenshots`.

It needs Xvfb, xfce4-terminal, tmux, ssh and the DejaVu fonts, and the `test` extra.
"""

import socket
import time
from pathlib import Path

from PIL import Image

from scripts.studio import Studio, opened
from tests.c64 import C64

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
TO_THE_COURT = "ffrfffflf"
KEY = 0.25  # seconds between keys, which is under a lobby's top speed


def lobby(studio: Studio) -> dict[str, Image.Image]:
    studio.connect("ada", "lobby crypt --map cloister --bots off")
    studio.press("ada", "w")
    for name in ("bob", "cy"):
        studio.connect(name, "lobby crypt")
    for name in ("ada", "bob", "cy"):
        studio.press(name, "r")
    studio.wait("ada", "Find the goal!")
    for name, further in {"ada": "", "bob": "f", "cy": "frflf"}.items():
        studio.press(name, TO_THE_COURT + further, KEY)
    studio.press("bob", "tthis way, I think\r")
    classic = studio.photograph("ada")
    studio.resize("ada", 120, 32)
    studio.press("ada", "v")
    time.sleep(2)
    return {"lobby": classic, "wide": studio.photograph("ada")}


def steiner(studio: Studio) -> dict[str, Image.Image]:
    studio.connect("di", "steiner 7 5 --palette lagoon --offset 0.3", size=(80, 40))
    time.sleep(3)
    studio.press("di", " ")
    return {"steiner": studio.photograph("di")}


def home(studio: Studio) -> dict[str, Image.Image]:
    studio.connect("eve")
    return {"home": studio.photograph("eve")}


def commodore(studio: Studio) -> dict[str, Image.Image]:
    """What the server sends, on the tests' model of the machine's screen."""
    machine = C64()
    with socket.create_connection(("127.0.0.1", studio.server.ports["petscii"]), 10) as line:
        line.sendall(b"/MAZE CLOISTER\rFFRFF")
        while "STEPS 4" not in machine.text:
            machine.feed(line.recv(4096))
        time.sleep(0.5)
    return {"commodore": machine.image()}


if __name__ == "__main__":
    with opened() as studio:
        for scene in (home, lobby, steiner, commodore):
            for name, picture in scene(studio).items():
                picture.save(FOLDER / f"{name}.png", optimize=True)
