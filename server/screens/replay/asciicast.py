"""A stored run or round as an asciicast, which asciinema plays."""

import json
from collections.abc import Iterator

from mazehall.games.words import clock
from mazehall.server.screens.replay.recorded import Recorded
from mazehall.server.screens.viewport import Viewport
from mazehall.server.terminal.ansi import AnsiPainter
from mazehall.server.terminal.profile import Profile
from mazehall.server.terminal.terminal import USUAL_SIZE

MAX_FRAMES = 4000  # moves of a longer run are merged


def cast(recorded: Recorded) -> bytes:
    """An asciicast, version 2."""
    head = {
        "version": 2,
        "width": USUAL_SIZE.columns,
        "height": USUAL_SIZE.rows,
        "timestamp": int(recorded.run.time),
        "title": f"Mazehall {recorded.title}",
        "env": {"TERM": "xterm-256color"},
    }
    events = ([seconds, "o", data.decode()] for seconds, data in _output(recorded))
    return "".join(f"{json.dumps(line)}\n" for line in (head, *events)).encode()


def _output(recorded: Recorded) -> Iterator[tuple[float, bytes]]:
    playback, viewport, length = recorded.playback(), Viewport(), recorded.length_ms
    painter = AnsiPainter(Profile(), USUAL_SIZE)

    def painted() -> bytes:
        corner = clock(playback.ms // 1000)
        return painter.paint(recorded.frame(USUAL_SIZE, playback, viewport, corner))

    yield 0.0, b"\x1b[?25l" + painted()
    shown = -length
    while playback.next_ms is not None:
        playback.step()
        if playback.ms - shown >= length / MAX_FRAMES or playback.next_ms is None:
            shown = playback.ms
            if data := painted():
                yield round(0.5 + playback.ms / 1000, 3), data
    yield round(2.5 + playback.ms / 1000, 3), b"\x1b[%d;1H\x1b[?25h" % USUAL_SIZE.rows
