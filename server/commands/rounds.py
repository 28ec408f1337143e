"""The full results of a stored round."""

from typing import Any

import click

from mazehall.games.placings import Placing, placings
from mazehall.games.words import stopwatch
from mazehall.maps.model import Map
from mazehall.server.commands.base import Caller, Outcome, command, listed, marked
from mazehall.server.commands.options import as_json, code_option
from mazehall.server.runtime.errors import Refusal
from mazehall.server.screens.listing import Listing
from mazehall.server.services.replays import UNVERIFIED, verified_length
from mazehall.server.store.runs import Entrant, StoredRun


@command()
@click.argument("number", metavar="ID", type=int)
@code_option
@as_json
async def results(caller: Caller, number: int, code: str, as_json: bool) -> Outcome:
    """Every runner's result in a lobby's round"""
    services = caller.services
    run = await services.replays.load(caller.player, number, code)
    if not run.mode:
        raise Refusal(f"{number} is a solo run, not a round. 'scores --rounds' lists those.")
    map = await services.catalogue.load(run.digest)
    length, found = await services.workers.replays.run(caller.player.address, _replayed, map, run)
    replay = f"replay {run.id} --code {code}" if code else f"replay {run.id}"
    listing = Listing(
        f"results {run.id}",
        (
            *("#", "Player", "Result", "Steps"),
            *(fact.replace("_", " ").capitalize() for fact in found[0].facts),
        ),
        [_row(one, run.entrants[one.seat]) for one in found],
        [replay] * len(found),
        remark=f"Round {run.id}: {run.mode} on {run.map_name}, {stopwatch(length)}.",
        verb="replay",
    )
    facts = {"id": run.id, "mode": run.mode, "view": run.view, "map": run.map_name, "par": map.par}
    entrants = [_record(one, run.entrants[one.seat]) for one in found]
    return listed(listing, facts | {"time": run.time, "ms": length, "entrants": entrants}, as_json)


def _replayed(map: Map, run: StoredRun) -> tuple[int, list[Placing]]:
    if (length := verified_length(map, run)) is None:
        raise Refusal(UNVERIFIED)
    return length, placings(map, run.recording)


def _is_guest(entrant: Entrant) -> bool:
    return bool(entrant.owner) and entrant.player_id is None


def _row(placing: Placing, entrant: Entrant) -> tuple[str, ...]:
    name = f"{entrant.name} (bot)" if entrant.bot else marked(entrant.name, _is_guest(entrant))
    result = placing.status if placing.ms is None else stopwatch(placing.ms)
    return str(placing.place), name, result, *map(str, (placing.steps, *placing.facts.values()))


def _record(placing: Placing, entrant: Entrant) -> dict[str, Any]:
    return {
        "place": placing.place,
        "name": entrant.name,
        "guest": _is_guest(entrant),
        "bot": entrant.bot,
        "won": entrant.won,
        "status": placing.status,
        "ms": placing.ms,
        "steps": placing.steps,
        **placing.facts,
    }
