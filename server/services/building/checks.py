"""The slow work on a draft's text, for the `drafts` lane."""

from mazehall.games.engine.moves import RULES_VERSION
from mazehall.games.engine.recording import RecordingError
from mazehall.games.walk import Walk
from mazehall.maps.formats.page import Page
from mazehall.maps.model import MapError
from mazehall.maps.sketch.reading import read
from mazehall.maps.sketch.review import Trial, review, trial
from mazehall.maps.sketch.writing import write
from mazehall.server.store.runs import NewRun

MAX_TOLD = 5  # problems


def examine(data: bytes) -> tuple[str, bool, list[str]]:
    """A file as a draft's text, whether it can be played, and what to tell its author."""
    Page.decode(data)  # refuses a picture, which could be far larger than its file
    sketch = read(data)
    found, (width, height) = review(sketch), (sketch.extent.width, sketch.extent.height)
    size = f"{width}x{height}" + (f", par {found.par}" if found.playable else "")
    problems = [
        f"{'problem' if one.fatal else 'warning'}: {one.words}"
        + (f" At {','.join(map(str, one.position.numbers))}." if one.position else "")
        for one in found.problems[:MAX_TOLD]
    ]
    return write(sketch), found.playable, [size, *problems]


def playable(text: str) -> Trial:
    """Raises MapError with the first thing that keeps it from being played."""
    sketch = read(text.encode())
    for problem in review(sketch).problems:
        if problem.fatal:
            raise MapError(f"It can't be played yet. {problem.words}")
    assert sketch.start
    return trial(sketch, sketch.start)


def authors_run(text: str, recording: bytes, token: str, now: float) -> NewRun | None:
    """The run that a recording gives on this text's map. None unless it reaches a goal."""
    map = playable(text).map
    if not recording:
        return None
    try:
        walk = Walk.resumed(map, recording)
    except RecordingError:  # the rules have changed since
        return None
    hash(map)  # its digest travels back with it
    facts = walk.view.value, (), RULES_VERSION, recording, walk.game.checksum(), now
    run = NewRun(token, map, "", False, *facts, ms=walk.ms, steps=walk.actor.steps)
    return run if walk.finished else None
