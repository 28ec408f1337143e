"""Plays bot-only rounds on the lobbies' own maps, and prints the tables of docs/bots.md."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import mean, median, quantiles
from typing import NamedTuple

import click

from mazehall.games.bots.bot import Skill
from mazehall.games.engine.events import News
from mazehall.games.engine.moves import TICK_MS, View
from mazehall.games.engine.recording import MAX_SEATS
from mazehall.games.engine.snapshot import Snapshot, Status
from mazehall.games.match import Match, prepare
from mazehall.games.modes.minotaur.rules import CAUGHT, FREED
from mazehall.games.modes.table import lobby_modes, replay
from mazehall.games.modes.tag.rules import TAGGED

VIEWS = {View.FIRST_PERSON: "first person", View.ABOVE: "above"}
MIXED = tuple(Skill)


class Round(NamedTuple):
    end: Snapshot
    events: Counter[str]
    tick_seconds: float  # of CPU, for the mean tick and its snapshot
    bots_seconds: float  # of CPU, for all the bots in the mean tick

    @property
    def seconds(self) -> float:
        return self.end.ms / 1000


def play(mode: str, view: View, seed: int, skills: Sequence[Skill]) -> Round:
    game = prepare(None, mode, view, seed, len(skills))
    match = Match(game, ["bot"] * len(skills), dict(enumerate(skills)))
    news: set[News] = set()
    start = time.thread_time()
    while not match.snapshot.over:
        match.tick()
        news.update(match.snapshot.news)
    with_bots = time.thread_time() - start
    # A replay does the same ticks with no bots.
    again, start = replay(game.map, game.packed()), time.thread_time()
    while again.next_ms is not None:
        again.step()
        again.game.snapshot()
    rules, ticks = time.thread_time() - start, match.snapshot.ms / TICK_MS
    events = Counter(item.kind for item in news)
    return Round(match.snapshot, events, rules / ticks, (with_bots - rules) / ticks)


def races(seeds: range) -> Iterator[Sequence[str]]:
    yield "Race", "Skill", "Seconds to the goal", "Finish", "Wins against the other two"
    for view, name in VIEWS.items():
        mixed = [play("race", view, seed, MIXED) for seed in seeds]
        for seat, skill in enumerate(MIXED):
            alone = [play("race", view, seed, [skill]) for seed in seeds]
            yield (
                name,
                skill,
                _spread([round.seconds for round in alone]),
                _share([bool(round.end.winners) for round in alone]),
                _share([seat in round.end.winners for round in mixed]),
            )


def tags(seeds: range) -> Iterator[Sequence[str]]:
    yield "Tag", "Skill", "Tags among four", "Seconds as It against the other two"
    for view, name in VIEWS.items():
        mixed = [play("tag", view, seed, MIXED) for seed in seeds]
        for seat, skill in enumerate(MIXED):
            alike = [play("tag", view, seed, [skill] * 4) for seed in seeds]
            yield (
                name,
                skill,
                _spread([round.events[TAGGED] for round in alike]),
                _spread([round.end.actors[seat].score for round in mixed]),
            )


def minotaurs(seeds: range) -> Iterator[Sequence[str]]:
    yield "Minotaur", "Team", "Won", "All out", "All caught", "Seconds", "Catches", "Rescues"
    teams = [*((4, skill) for skill in Skill), (2, Skill.NORMAL), (8, Skill.NORMAL)]
    for view, name in VIEWS.items():
        for size, skill in teams:
            rounds = [play("minotaur", view, seed, [skill] * size) for seed in seeds]
            yield (
                name,
                f"{size} {skill}",
                _share([bool(round.end.winners) for round in rounds]),
                _share([_all(round, Status.FINISHED) for round in rounds]),
                _share([_all(round, Status.HELD) for round in rounds]),
                _spread([round.seconds for round in rounds]),
                f"{mean(round.events[CAUGHT] for round in rounds):.1f}",
                f"{mean(round.events[FREED] for round in rounds):.1f}",
            )


def costs(seeds: range) -> Iterator[Sequence[str]]:
    yield "32 hard bots", "View", "Rules, µs a tick", "All the bots, µs a tick", "Seconds"
    for mode in lobby_modes():
        for view, name in VIEWS.items():
            rounds = [play(mode, view, seed, [Skill.HARD] * MAX_SEATS) for seed in seeds[:5]]
            yield (
                mode,
                name,
                f"{mean(round.tick_seconds for round in rounds) * 1e6:.0f}",
                f"{mean(round.bots_seconds for round in rounds) * 1e6:.0f}",
                f"{median(round.seconds for round in rounds):.0f}",
            )


def _all(round: Round, status: Status) -> bool:
    return all(runner.status is status for runner in round.end.actors)


def _spread(values: Sequence[float]) -> str:
    """The median, and the range of the middle four fifths."""
    low, *_, high = quantiles(values, n=10, method="inclusive")
    return f"{median(values):.0f} ({low:.0f}-{high:.0f})"


def _share(outcomes: Sequence[bool]) -> str:
    return f"{mean(outcomes):.0%}"


TABLES = {"race": races, "tag": tags, "minotaur": minotaurs, "cost": costs}


@click.command(help=__doc__)
@click.argument("tables", nargs=-1, type=click.Choice(list(TABLES)))
@click.option("--seeds", default=60, type=click.IntRange(2), help="Rounds for each figure.")
def main(tables: Sequence[str], seeds: int) -> None:
    for table in tables or TABLES:
        for number, row in enumerate(TABLES[table](range(seeds))):
            print("|", " | ".join(row), "|", flush=True)
            if number == 0:
                print("|---" * len(row) + "|")
        print()


if __name__ == "__main__":
    main()
