"""Plays bot-only rounds on the lobbies' own maps, and prints the tables of docs/modes.md."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import mean, median, quantiles
from typing import NamedTuple

import click

from mazehall.games.contests.bots import Bot, Skill
from mazehall.games.contests.contest import Contest
from mazehall.games.contests.stage import stage
from mazehall.games.contests.state import MAX_SEATS, SECOND, Event, Mode, News, Snapshot, Status
from mazehall.games.moves import View

VIEWS = {View.FIRST_PERSON: "first person", View.ABOVE: "above"}
MIXED = tuple(Skill)


class Round(NamedTuple):
    end: Snapshot
    events: Counter[Event]
    tick_seconds: float  # of CPU, for the mean tick and its snapshot
    bots_seconds: float  # of CPU, for all the bots in the mean tick

    @property
    def seconds(self) -> float:
        return self.end.tick / SECOND


def play(mode: Mode, view: View, seed: int, skills: Sequence[Skill]) -> Round:
    map = stage(mode, view, seed, len(skills))
    contest = Contest(map, mode, view, seed, len(skills))
    bots = [Bot(map, mode, view, seat, skill, seed) for seat, skill in enumerate(skills)]
    news: set[News] = set()
    snapshot, ticking, deciding = contest.snapshot(), 0.0, 0.0
    while not contest.over:
        start = time.thread_time()
        actions = [bot.decide(snapshot) for bot in bots]
        decided = time.thread_time()
        for seat, action in enumerate(actions):
            if action is not None:
                contest.submit(seat, action)
        contest.tick()
        snapshot = contest.snapshot()
        ticking += time.thread_time() - decided
        deciding += decided - start
        news.update(snapshot.news)
    events = Counter(item.kind for item in news)
    return Round(snapshot, events, ticking / contest.ticks, deciding / contest.ticks)


def races(seeds: range) -> Iterator[Sequence[str]]:
    yield "Race", "Skill", "Seconds to the goal", "Finish", "Wins against the other two"
    for view, name in VIEWS.items():
        mixed = [play(Mode.RACE, view, seed, MIXED) for seed in seeds]
        for seat, skill in enumerate(MIXED):
            alone = [play(Mode.RACE, view, seed, [skill]) for seed in seeds]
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
        mixed = [play(Mode.TAG, view, seed, MIXED) for seed in seeds]
        for seat, skill in enumerate(MIXED):
            alike = [play(Mode.TAG, view, seed, [skill] * 4) for seed in seeds]
            yield (
                name,
                skill,
                _spread([round.events[Event.TAGGED] for round in alike]),
                _spread([round.end.runners[seat].score for round in mixed]),
            )


def minotaurs(seeds: range) -> Iterator[Sequence[str]]:
    yield "Minotaur", "Team", "Won", "All out", "All caught", "Seconds", "Catches", "Rescues"
    teams = [*((4, skill) for skill in Skill), (2, Skill.NORMAL), (8, Skill.NORMAL)]
    for view, name in VIEWS.items():
        for size, skill in teams:
            rounds = [play(Mode.MINOTAUR, view, seed, [skill] * size) for seed in seeds]
            yield (
                name,
                f"{size} {skill}",
                _share([bool(round.end.winners) for round in rounds]),
                _share([_all(round, Status.FINISHED) for round in rounds]),
                _share([_all(round, Status.CAUGHT) for round in rounds]),
                _spread([round.seconds for round in rounds]),
                f"{mean(round.events[Event.CAUGHT] for round in rounds):.1f}",
                f"{mean(round.events[Event.FREED] for round in rounds):.1f}",
            )


def costs(seeds: range) -> Iterator[Sequence[str]]:
    yield "32 hard bots", "View", "Rules, µs a tick", "All the bots, µs a tick", "Seconds"
    for mode in Mode:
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
    return all(runner.status is status for runner in round.end.runners)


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
