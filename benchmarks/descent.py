"""Whether the Descent is a game: how three bots fare, and what each item and monster adds.

Run it as `python -m benchmarks.descent`. The bots were tuned on seeds below 2000.
"""

import argparse
from collections import Counter
from collections.abc import Iterable
from statistics import mean, median
from typing import NamedTuple

from mazehall.games.engine.moves import View
from mazehall.games.modes.descent.bestiary import Species
from mazehall.games.modes.descent.bot.styles import BOTS
from mazehall.games.modes.descent.deeds import EFFECTS
from mazehall.games.modes.descent.floors.depths import DEPTHS
from mazehall.games.modes.descent.floors.dungeon import dungeon
from mazehall.games.modes.descent.rules import DescentRules
from mazehall.games.modes.descent.run import Run
from mazehall.games.modes.descent.state import Deed, PackItem
from mazehall.maps.model import Map

FIRST_SEED = 2000
MAX_ACTIONS = 3000  # the dark ends any run long before this
TARGETS = {"rush": (0, 0.05), "head-on": (0, 0.15), "careful": (0.4, 0.75)}
NOTHING = "nothing"
PARTS = [NOTHING, *PackItem, *(species for species in Species if species is not Species.MINOTAUR)]


class Result(NamedTuple):
    won: bool
    floor: int
    cause: str
    turns: int
    score: int
    actions: bytes
    deeds: Counter[tuple[Deed, str]]  # health that was lost, and else how often

    @property
    def health_lost(self) -> int:
        harms = (Deed.HURT, Deed.CHILLED, Deed.FELL)
        return sum(amount for (deed, _), amount in self.deeds.items() if deed in harms)


def play(map: Map, seed: int, bot: str, without: str | None = None) -> Result:
    """To compare parts, it stops at the court: half of the time goes on the minotaur's puzzle."""

    class Rules(DescentRules):
        left_out = (without or "",)

    run = Run.begun(map, seed, View.ABOVE, Rules)
    sight, player = run.sight, BOTS[bot](run.sight)
    deeds = Counter[tuple[Deed, str]]()
    for _ in range(MAX_ACTIONS):
        turns = sight.hero.turns
        run.act(player.decide())
        for deed, subject, amount, _ in sight.notes if sight.hero.turns > turns else ():
            deeds[deed, subject] += amount if deed in (Deed.HURT, Deed.FELL) else 1
        if run.over or (without is not None and sight.floor == sight.floors):
            hero, actions = sight.hero, bytes(run.game.recording.actions)
            score = sight.actor.score
            return Result(run.won, sight.floor, hero.cause, hero.turns, score, actions, deeds)
    raise RuntimeError(f"The {bot} bot is stuck with seed {seed}.")


def report_bots(results: dict[str, list[Result]]) -> None:
    print("| Bot | Wins | Target | Met | Turns of a win | Deaths on floors 1 to 8 | Causes |")
    print("|---|---|---|---|---|---|---|")
    for bot, runs in results.items():
        wins, (low, high) = [run.turns for run in runs if run.won], TARGETS[bot]
        deaths, share = [run for run in runs if not run.won], len(wins) / len(runs)
        floors = Counter(run.floor for run in deaths)
        causes = Counter(run.cause for run in deaths).most_common()
        row(
            bot,
            f"{len(wins)} of {len(runs)} ({share:.1%})",
            f"{low:.0%} to {high:.0%}",
            "yes" if low <= share < high else "NO",
            f"{median(wins):.0f} ({min(wins)} to {max(wins)})" if wins else "",
            " ".join(str(floors[floor]) for floor in range(1, 9)),
            ", ".join(f"{cause} {count}" for cause, count in causes),
        )


def report_parts(lacking: dict[str, list[Result]]) -> None:
    print("\n| Left out | Played otherwise | Reach floor 8 | Health lost a floor | Turns a floor |")
    print("|---|---|---|---|---|")
    for part, runs in lacking.items():
        changed = sum(a.actions != b.actions for a, b in zip(lacking[NOTHING], runs, strict=True))
        floors = mean(min(run.floor, len(DEPTHS) - 1) for run in runs)
        row(
            part,
            f"{changed} of {len(runs)}",
            str(sum(not run.cause for run in runs)),
            f"{mean(run.health_lost for run in runs) / floors:.2f}",
            f"{mean(run.turns for run in runs) / floors:.0f}",
        )


def report_uses(runs: list[Result]) -> None:
    deeds = sum((run.deeds for run in runs), Counter[tuple[Deed, str]]())

    def listed(deed: Deed, subjects: Iterable[str]) -> str:
        return ", ".join(f"{it} {deeds[deed, it] / len(runs):.2f}" for it in subjects)

    print(f"\nIn a careful run, items used: {listed(Deed.USED, EFFECTS)}.")
    print(f"Health lost: {listed(Deed.HURT, Species)}, {listed(Deed.CHILLED, ['dark'])}.")


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |")


def main(seeds: int = 200, part_seeds: int = 40, first: int = FIRST_SEED) -> None:
    results: dict[str, list[Result]] = {bot: [] for bot in BOTS}
    lacking: dict[str, list[Result]] = {part: [] for part in PARTS}
    for seed in range(first, first + seeds):
        map = dungeon(seed)
        for bot, runs in results.items():
            runs.append(play(map, seed, bot))
        for part, runs in lacking.items() if seed - first < part_seeds else ():
            runs.append(play(map, seed, "careful", part))
    report_bots(results)
    report_uses(results["careful"])
    if part_seeds:
        report_parts(lacking)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--part-seeds", type=int, default=40, help="for leaving each part out")
    parser.add_argument("--first", type=int, default=FIRST_SEED)
    main(**vars(parser.parse_args()))
