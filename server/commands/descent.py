"""The Descent: starting or continuing a run, playing one through a pipe, and its boards."""

import re
import secrets
import time
from datetime import date
from functools import partial

import click

from mazehall.games.engine.moves import View
from mazehall.games.modes.descent import wording
from mazehall.games.modes.descent.floors.dungeon import dungeon
from mazehall.games.modes.descent.run import Run
from mazehall.server.commands.base import Caller, Outcome, PipedGame, command, marked
from mazehall.server.commands.opening import descent_screen
from mazehall.server.commands.piped import Dialogue
from mazehall.server.runtime.errors import USAGE, Refusal
from mazehall.server.screens.controls import LETTERS
from mazehall.server.screens.descent import keys, words
from mazehall.server.screens.listing import Listing
from mazehall.server.screens.viewport import Viewport
from mazehall.server.services import days
from mazehall.server.services.descent.daily import MAX_SEED, deadline
from mazehall.server.store import descents
from mazehall.server.terminal.glyphs import in_ascii
from mazehall.server.terminal.pipe import Pipe

PLACES = 50
PROMPT = "[F]orward, [B]ackward, turn [L]eft, [R]ight, [.] wait, [1-4] use, [?] or [Q]uit?"

_BOARD = re.compile(r"descent(-[0-9]{4}-[0-9]{2}-[0-9]{2})?", re.IGNORECASE)


@command()
@click.option(
    "--seed", type=click.IntRange(0, MAX_SEED), metavar="N", help="These floors, unranked"
)
@click.option("--daily", is_flag=True, help="Today's. Your key's first try counts")
@click.option("--ranked", is_flag=True, help="Your ranked run, even if an unranked one waits")
@click.option("--resume", is_flag=True, help="The run that you left last, and never a new one")
@click.option("--ascii", is_flag=True, help="Draw with ASCII characters only")
async def descent(caller: Caller, seed: int | None, **flags: bool) -> Outcome:
    """A dungeon crawl with one life. It waits if you leave"""
    return await start(caller, seed, **flags)


async def start(
    caller: Caller,
    seed: int | None,
    *,
    daily: bool = False,
    ranked: bool = False,
    resume: bool = False,
    ascii: bool = False,
) -> Outcome:
    services, player, saved = caller.services, caller.player, daily + ranked + resume
    if saved + (seed is not None) > 1:
        raise Refusal("Give only one of --seed, --daily, --ranked and --resume.", USAGE)
    if daily and player.client.local:
        raise Refusal("The daily descent needs a server. Start one with: mazehall serve")
    if not (caller.interactive or saved):
        seed = secrets.randbelow(1_000_000) if seed is None else seed
        map = await services.workers.maps.run(player.address, dungeon, seed)
        return PipedGame(partial(_piped, Run.begun(map, seed, View.FIRST_PERSON)))
    await caller.enter()
    if seed is not None:
        crawl = await services.descents.seeded(player, seed)
    elif daily:
        crawl = await services.descents.daily(player)
    elif not resume:
        crawl = await services.descents.ordinary(player, ranked=ranked or player.client.local)
    elif waiting := await services.descents.resume(player, None):
        crawl = waiting
    else:
        raise Refusal("No descent is waiting. 'descent' begins one.")
    screen = descent_screen(services, crawl)
    screen.ascii = ascii
    return screen


async def _piped(run: Run, pipe: Pipe) -> None:
    sight, viewport, dialogue = run.sight, Viewport(), Dialogue(pipe)

    def frame(told: list[str]) -> list[str]:
        (x, y), facing = sight.pose
        seen = [*viewport.printed(sight), f"({x},{y}) facing {facing.name.lower()}"]
        passages = words.passages(in_ascii("\n".join(seen)), sight, told)
        fate = wording.fate(sight.hero, sight.floor, won=run.won)
        return [*passages, f"{fate}. Score {sight.actor.score}." if run.over else PROMPT]

    def turn(action: int) -> list[str]:
        return frame(wording.told(sight, run.act(action)))

    await dialogue.show(partial(frame, [f"Seed {run.game.setup.seed}, unranked.", wording.BRIEF]))
    async for key in dialogue.keys():
        if key == "?":
            await dialogue.show(lambda: [in_ascii(words.explanation(sight, ())[0]), PROMPT])
        elif key != " " and (action := keys.action_of(key, LETTERS, sight.view)) is not None:
            await dialogue.show(partial(turn, action))
        if run.over:
            return


def is_board(name: str) -> bool:
    return bool(_BOARD.fullmatch(name))


async def board(caller: Caller, name: str, of_today: bool, viewer: str) -> tuple[Listing, object]:
    day = days.today() if of_today else None
    if written := name.partition("-")[2]:
        try:
            day = date.fromisoformat(written)
        except ValueError:
            raise Refusal(f"There is no day {written}.", USAGE) from None
    found = await caller.services.store.read(descents.top, descents.board_of(day), PLACES, viewer)
    if day and time.time() < deadline(day):  # what killed them would tell what a floor holds
        found = [s if s.won else s._replace(fate=f"Reached floor {s.floor}") for s in found]
    remark = f"The daily descent of {day}: first tries." if day else "Each player's best descent."
    if (map_name := name.lower()) in caller.services.catalogue.entries:
        remark += f" For the map called {map_name}, add --above or --first-person."
    listing = Listing(
        f"scores · descent {day or ''}".strip(),
        ("#", "Player", "Score", "Floor", "Replay", "Turns", "End"),
        [
            (
                *(str(one.place), marked(one.name, one.guest)),
                *map(str, (one.score, one.floor, one.run_id, one.turns, one.fate)),
            )
            for one in found
        ],
        [f"replay {one.run_id}" for one in found],
        empty="Nobody has ended a ranked run yet.",
        remark=remark,
        verb="replay",
    )
    return listing, [{"day": day and str(day)} | one._asdict() for one in found]
