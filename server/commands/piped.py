"""A solo game with no terminal: keys in, plain frames out, and no escape codes."""

import asyncio
from time import monotonic

from mazehall.games.dungeon import tiles
from mazehall.games.frame import Size
from mazehall.games.moves import View
from mazehall.games.solo import Run
from mazehall.maps.model import Map
from mazehall.server.runtime.rates import Bucket
from mazehall.server.screens import controls
from mazehall.server.screens.solo.finish import result
from mazehall.server.screens.viewport import Sight, Viewport
from mazehall.server.terminal.glyphs import in_ascii
from mazehall.server.terminal.keys import AnsiKeys
from mazehall.server.terminal.pipe import Pipe

MAX_PRINTED = Size(261, 129)  # of an edge maze from above
FRAMES_A_SECOND, BURST = 500, 5000


async def play(map: Map, view: View, pipe: Pipe) -> None:
    run, viewport, decoder = _begin(map, view), Viewport(), AnsiKeys()
    allowance = Bucket(FRAMES_A_SECOND, BURST)

    async def show() -> None:
        start = monotonic()
        data = "".join(f"{line}\n" for line in _lines(run, viewport)).encode()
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
                run = _begin(map, view)
            elif key in controls.MOVES[view]:
                run.act(controls.MOVES[view][key], 0)
            else:
                continue
            await show()
            if run.finished:
                return


def _begin(map: Map, view: View) -> Run:
    run = Run(map, view)
    run.survey.goals = view is View.ABOVE  # scripts expect nothing but walls in the 16x15 view
    return run


def _lines(run: Run, viewport: Viewport) -> list[str]:
    (x, y), facing = run.pose
    if run.view is View.ABOVE and run.map.rows:
        lines = tiles.printed(run.map, run.pose.cell)
    else:
        lines = list(map(in_ascii, viewport.printed(Sight(run.survey, run.pose), MAX_PRINTED)))
    if run.view is View.FIRST_PERSON:
        lines.append(f"({x},{y}) facing {facing.name.lower()}")
    if run.finished:
        lines.append(f"You reached the goal! {result(run)}")
    return [*lines, controls.PROMPTS[run.view]]
