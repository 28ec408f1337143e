"""A solo game with no terminal: keys in, plain frames out, and no escape codes."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from time import monotonic

from mazehall.games.engine.events import Event
from mazehall.games.engine.moves import View
from mazehall.games.frame import Size
from mazehall.games.modes.solo import TRAPPED, remark, result
from mazehall.games.views.overhead import tiles
from mazehall.games.views.things.telling import holdings, legend
from mazehall.games.walk import Walk
from mazehall.maps.model import Map
from mazehall.maps.search.trapped import TrapTable
from mazehall.server.runtime.rates import Bucket
from mazehall.server.runtime.text import clean
from mazehall.server.screens.controls import LETTERS
from mazehall.server.screens.viewport import Viewport
from mazehall.server.terminal.glyphs import in_ascii
from mazehall.server.terminal.keys import AnsiKeys
from mazehall.server.terminal.pipe import Pipe

MAX_PRINTED = Size(261, 129)  # of an edge maze from above
FRAMES_A_SECOND, BURST = 500, 5000


class Dialogue:
    """Keys in and frames out, at a pace that leaves the server to others too."""

    def __init__(self, pipe: Pipe) -> None:
        self._pipe = pipe
        self._allowance = Bucket(FRAMES_A_SECOND, BURST)

    async def show(self, lines: Callable[[], Sequence[str]]) -> None:
        start = monotonic()
        data = "".join(f"{line}\n" for line in lines()).encode()
        await self._pipe.pay_for(monotonic() - start)
        await self._pipe.send(data)
        await asyncio.sleep(self._allowance.spend(1 + len(data) / 4000))

    async def keys(self) -> AsyncIterator[str]:
        """In lower case, until one of them quits."""
        decoder = AnsiKeys()
        while data := await self._pipe.read(256):
            await asyncio.sleep(self._allowance.spend())
            for key in [key.lower() for key in decoder.feed(data)]:
                if key in ("q", "ctrl-c", "ctrl-d"):
                    return
                yield key


async def play(map: Map, view: View, traps: TrapTable | None, pipe: Pipe) -> None:
    walk, viewport, dialogue = _begin(map, view), Viewport(), Dialogue(pipe)

    async def show(events: Sequence[Event] = ()) -> None:
        await dialogue.show(
            lambda: _lines(walk, viewport, () if map.plain else _told(walk, events, traps))
        )

    await show()
    async for key in dialogue.keys():
        if key == "x":
            walk = _begin(map, view)
            await show()
        elif key in LETTERS.moves[view]:
            await show(walk.act(LETTERS.moves[view][key]))
        if walk.finished:
            return


def _begin(map: Map, view: View) -> Walk:
    # Scripts expect nothing but walls in the 16x15 view of a plain map.
    return Walk.solo(map, view, goals=view is View.ABOVE or not map.plain)


def _told(walk: Walk, events: Sequence[Event], traps: TrapTable | None) -> list[str]:
    """The lines that only a map with things has. The first frame names their glyphs."""
    sight, actor = walk.sight, walk.actor
    glyphs = "" if events or walk.view is View.FIRST_PERSON else in_ascii(legend(sight))
    trapped = traps and traps.is_trapped(actor.position, actor.held)
    lines = glyphs and f"Things: {glyphs}.", clean(remark(events, sight)), holdings(sight)
    return [line for line in (*lines, TRAPPED if trapped else "") if line]


def _lines(walk: Walk, viewport: Viewport, told: Sequence[str]) -> list[str]:
    (x, y), facing = walk.actor.pose
    if walk.sight.lit and walk.sight.is_dungeon and walk.map.plain:
        lines = tiles.printed(walk.sight)
    else:
        lines = list(map(in_ascii, viewport.printed(walk.sight, MAX_PRINTED)))
    if walk.view is View.FIRST_PERSON:
        lines.append(f"({x},{y}) facing {facing.name.lower()}")
    lines += told
    if walk.finished:
        lines.append(f"You reached the goal! {result(walk.actor, walk.map.par)}")
    return [*lines, LETTERS.prompt(walk.view)]
