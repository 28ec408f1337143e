"""A Steiner chain as lines of text. A worker runs this, so it imports little."""

from mazehall.games.steiner import draw
from mazehall.games.steiner.scene import Scene
from mazehall.server.terminal import pixels
from mazehall.server.terminal.profile import Colours, Profile


def still(scene: Scene, size: int) -> bytes:
    return pixels.still(draw.picture(scene, size, (size + 1) // 2), Profile(colours=Colours.TRUE))
