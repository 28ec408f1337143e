"""Stars, in marks and in words."""

from mazehall.games.engine.moves import View, view_of
from mazehall.games.words import counted
from mazehall.maps.campaign import Level
from mazehall.maps.things import ThingKind
from mazehall.server.services.player import Player
from mazehall.server.services.stars import MAX_STARS, CampaignRecord, Star


def marks(stars: Star) -> str:
    """In the order finish, gems, par."""
    return "".join("★" if star in stars else "·" for star in Star)


def tasks(level: Level, stars: Star) -> str:
    """What these stars are for."""
    words = {
        Star.FINISH: "finish",
        Star.GEMS: f"all {counted(level.map.count(ThingKind.GEM), 'gem')}",
        Star.PAR: f"par ({level.map.par} steps)",
    }
    return ", ".join(words[star] for star in stars)


def still_to_get(level: Level, stars: Star) -> str:
    return f"Still to get: {tasks(level, ~stars)}." if ~stars else "You have all three stars."


def own_view(level: Level) -> str:
    return "from above" if view_of(level.map) is View.ABOVE else "in first person"


def total(record: CampaignRecord) -> str:
    return f"{record.total} of {MAX_STARS} stars"


def keeping(player: Player) -> str:
    """How to keep stars, for one whose stars last only for the visit."""
    if player.client.local:
        return "With no server, stars last until you quit."
    if player.incognito:
        return "Under this name, stars last for the visit. Your key's own name keeps them."
    if player.guest:
        return "A guest's stars last for the visit. Connect with an SSH key to keep them."
    return ""
