"""The campaign: its next level, any level, or the list of them."""

import click

from mazehall.games.engine.moves import view_of
from mazehall.games.words import stopwatch
from mazehall.maps.campaign import LEVELS, Level
from mazehall.maps.things import ThingKind
from mazehall.server.commands import solo
from mazehall.server.commands.base import Caller, Outcome, command, json_download
from mazehall.server.commands.options import as_json
from mazehall.server.runtime.errors import USAGE, Refusal
from mazehall.server.screens.campaign import wording
from mazehall.server.screens.campaign.levels import LevelList
from mazehall.server.screens.listing import Listing
from mazehall.server.services.stars import CampaignRecord, Star


@command()
@click.argument("wanted", metavar="[LEVEL]", required=False)
@click.option("--list", "as_list", is_flag=True, help="Every level, with your stars")
@as_json
async def campaign(caller: Caller, wanted: str | None, as_list: bool, as_json: bool) -> Outcome:
    """Play your next level, or one by its number"""
    progress, player = caller.services.progress, caller.player
    if wanted and (as_list or as_json):
        raise Refusal("--list and --json go with no level.", USAGE)
    if wanted:
        return await _start(caller, _level(wanted))
    if as_json:
        record = await progress.campaign(player)
        return json_download([_facts(level, record) for level in LEVELS])
    if not caller.interactive:
        return _listing(await progress.campaign(player))
    await caller.enter()
    record = await progress.campaign_soon(player)
    if as_list or not record.next_level:
        return LevelList(progress, record)
    return await _start(caller, record.next_level)


async def _start(caller: Caller, level: Level) -> Outcome:
    return await solo.start(caller, None, level.name, level.map)


def _level(wanted: str) -> Level:
    for level in LEVELS:
        if wanted.lower() in (str(level.number), level.stem, level.name):
            return level
    advice = f"They go from 1 to {len(LEVELS)}, and 'campaign --list' names them."
    raise Refusal(f"There is no level {wanted[:40]}. {advice}")


def _facts(level: Level, record: CampaignRecord) -> dict[str, object]:
    stars = record.stars(level)
    return {
        "name": level.name,
        "number": level.number,
        "title": level.map.title,
        "chapter": level.chapter.title,
        "view": view_of(level.map),
        "par": level.map.par,
        "gems": level.map.count(ThingKind.GEM),
        "stars": len(stars),
        "earned": [name.lower() for name, star in Star.__members__.items() if star in stars],
        "best_ms": record.best_ms(level),
        "best_steps": record.best_steps(level),
    }


def _listing(record: CampaignRecord) -> Listing:
    rows = [
        (
            str(level.number),
            level.name,
            str(len(record.stars(level))),
            str(level.map.par),
            stopwatch(ms) if (ms := record.best_ms(level)) else "-",
            level.map.title,
            level.chapter.title,
        )
        for level in LEVELS
    ]
    headings = ("Level", "Map", "Stars", "Par", "Best", "Title", "Chapter")
    return Listing("campaign", headings, rows, remark=f"{wording.total(record)}.")
