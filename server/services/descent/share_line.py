"""A descent's result, to paste to friends. A daily one tells nothing of what its floors hold."""

from typing import NamedTuple

from mazehall.server.services.descent.crawl import Crawl
from mazehall.server.services.invitations import Invitations


class DescentLine(NamedTuple):
    result: str
    command: str  # with which a friend can try the same floors

    def __str__(self) -> str:
        return f"{self.result} Play: {self.command}"


def share_line(crawl: Crawl, invitations: Invitations) -> DescentLine:
    ending, saved, client = crawl.ending, crawl.saved, crawl.player.client
    floors = crawl.run.sight.floors
    depth = "★" * floors if ending.won else "●" * ending.floor + "·" * (floors - ending.floor)
    if saved.day:
        title, command = f"descent {saved.day}", "descent --daily"
        fate = ending.fate if ending.won else f"Reached floor {ending.floor}"
    else:
        title, command, fate = "descent", f"descent --seed {crawl.seed}", ending.fate
    unranked = "" if saved.ranked or client.local else ", unranked"
    result = f"{invitations.hall.name} {title} {depth} {fate}, score {ending.score:,}{unranked}."
    way = f"mazehall play {command}" if client.local else invitations.to_share(client, command)
    return DescentLine(result, way)
