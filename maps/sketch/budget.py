"""How much searching a draft may ask for. Time and memory both follow its number of states."""

from mazehall.maps.model import MapError
from mazehall.maps.sketch.model import Sketch
from mazehall.maps.things import OPENERS

MAX_STATES = 2**18


def check_budget(sketch: Sketch) -> None:
    """Raises MapError if a search would take too much. This itself takes next to nothing."""
    openers = {
        (thing.kind, thing.colour)
        for mark, thing in sketch.things.items()
        if thing.kind in OPENERS.values() and sketch.count(mark)
    }
    cells = sketch.extent.width * sketch.extent.height * len(sketch.floors)
    if cells > (most := MAX_STATES >> len(openers)):
        raise MapError(
            f"With {len(openers)} colours of keys and levers, a draft may have {most:,} cells. "
            f"This has {cells:,}."
        )
