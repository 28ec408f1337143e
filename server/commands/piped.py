"""A solo game with no terminal: keys in, plain frames out, and no escape codes."""

import asyncio
from time import monotonic

from mazehall.games.engine.moves import View
from mazehall.games.frame import Size
from mazehall.games.modes.solo import result
from mazehall.games.views.overhead import tiles
from mazehall.games.walk import Walk
from mazehall.maps.model import Map
from mazehall.server.runtime.rates import Bucket
from mazehall.server.screens.controls import LETTERS
from mazehall.server.screens.viewport import Viewport
from mazehall.server.terminal.glyphs import in_ascii
from mazehall.server.terminal.keys import AnsiKeys
from mazehall.server.terminal.pipe import Pipe

MAX_PRINTED = Size(261, 129)  # of an edge maze from above
FRAMES_A_SECOND, BURST = 500, 5000


async def play(map: Map, view: View, pipe: Pipe) -> None:
    walk, viewport, decoder = _begin(map, view), Viewport(), AnsiKeys()
    allowance = Bucket(FRAMES_A_SECOND, BURST)

    async def show() -> None:
        start = monotonic()
        data = "".join(f"{line}\n" for line in _lines(walk, viewport)).encode()
        await pipe.pay_for(monotonic() - start)
        await pipe.send(data)
        await asyncio.sleep(allowance.spend(1 + len(data) / 4000))

    await show()
    while data := await pipe.read(256):
        await asyncio.sleep(allowance.spend())
        for key in [key.lower() for key in decoder.feed(data)]:
            if key in ("q", "ctrl-c", "ctrl-d"):
                return
            if key == "x":
                walk = _begin(map, view)
            elif key in LETTERS.moves[view]:
                walk.act(LETTERS.moves[view][key])
            else:
                continue
            await show()
            if walk.finished:
                return


def _begin(map: Map, view: View) -> Walk:
    # Scripts expect nothing but walls in the 16x15 view.
    return Walk.solo(map, view, goals=view is View.ABOVE)


def _lines(walk: Walk, viewport: Viewport) -> list[str]:
    (x, y), facing = walk.actor.pose
    if walk.view is View.ABOVE and walk.sight.is_dungeon:
        lines = tiles.printed(walk.sight)
    else:
        lines = list(map(in_ascii, viewport.printed(walk.sight, MAX_PRINTED)))
    if walk.view is View.FIRST_PERSON:
        lines.append(f"({x},{y}) facing {facing.name.lower()}")
    if walk.finished:
        lines.append(f"You reached the goal! {result(walk.actor, walk.map.par)}")
    return [*lines, LETTERS.prompt(walk.view)]
