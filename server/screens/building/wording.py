"""How a draft and its published map are described to their author."""

from mazehall.games.words import counted
from mazehall.server.services.building.drafts import Work
from mazehall.server.store import player_maps
from mazehall.server.store.audience import MAX_COUNTED
from mazehall.server.store.player_maps import PlayerMap


def people(count: int) -> str:
    return f"{count:,}+" if count >= MAX_COUNTED else str(count)


def state(work: Work) -> str:
    next_step = "ready to publish" if work.finished else "untested"
    if not (map := work.map):
        return f"draft, {next_step}"
    words = player_maps.state(map)
    if map.shown and work.changed:
        return f"{words}, changes {next_step}"
    return words if work.draft else f"{words}, no draft"


def audience(work: Work) -> str:
    map = work.map
    return f"{people(map.tried)} tried, {people(map.finished)} finished" if map else ""


def lost_with(map: PlayerMap) -> str:
    """What deleting a published map takes away."""
    versions, finished = counted(map.version, "version"), people(map.finished)
    results = f"everyone's results and replays ({finished} finished it)"
    return f"{map.map_name} for good, with its {versions} and {results}"
