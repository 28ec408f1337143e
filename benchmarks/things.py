"""`mazehall check` on the hardest maps with things: the most cells, four keys and four levers.

Each is checked by a process of its own, whose CPU time and peak memory are reported.
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from itertools import cycle, product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from mazehall.maps.things import COLOURS

MAX_SECONDS, MAX_MEGABYTES = 10, 500
OPENERS, BARRIERS = "abcd1234", "ABCD5678"
KINDS = product(("key", "lever", "lock", "gate"), COLOURS)
HEADERS = [
    f"thing: {mark} {kind} {colour.word}"
    for mark, (kind, colour) in zip(OPENERS + BARRIERS, KINDS, strict=True)
] + ["thing: ~ ice", "thing: * gem", "thing: v down", "thing: ^ up"]

Rows = list[list[str]]


def room(width: int, height: int, ground: str) -> Rows:
    """Open ground of these characters, with every key and lever free to take, in any order."""
    chance = Random(1)
    rows = [chance.choices(ground, k=width) for _ in range(height)]
    rows[0][:18] = "p " + " ".join(OPENERS) + " "
    rows[1][:18] = " " * 18
    rows[-1][-11:] = " " + BARRIERS + " >"
    rows[-2][-11:] = " " * 11
    rows[0][-1] = rows[-1][0] = " "
    return rows


def corridor(side: int, *, spread: bool) -> Rows:
    """One winding corridor, with the keys and levers in alcoves. Its searches are the deepest."""
    rows = [list("#" * side) for _ in range(side)]
    for y, turn in zip(range(1, side - 1, 2), cycle((side - 2, 1))):
        rows[y][1:-1] = " " * (side - 2)
        rows[y + 1][turn] = " "
    rows[1][1], rows[side - 3][side // 2] = "p", ">"
    for index, mark in enumerate(OPENERS):
        y = 2 + index * (side // 18) * 2 if spread else 0
        rows[y][3 + 2 * index] = mark
    return rows


def tower(side: int) -> list[Rows]:
    floors = [room(side, side, "    *~")] + [[[" "] * side for _ in range(side)] for _ in range(7)]
    for index, rows in enumerate(floors):
        rows[-1][-1] = ">" if index == 7 else "."
        rows[0][-1] = "."
        if index < 7:
            rows[9][index], floors[index + 1][9][index] = "v", "^"
    return floors


CASES: dict[str, Callable[[], list[Rows]]] = {
    "An open room": lambda: [room(128, 128, " ")],
    "A room full of gems": lambda: [room(128, 128, "*")],
    "A room full of goals": lambda: [room(128, 128, ">")],
    "Ice 2,048 cells long": lambda: [room(2048, 8, "~")],
    "Ice, rocks and gems": lambda: [room(128, 128, "~~~~~~~~#*")],
    "A thing in every cell": lambda: [room(128, 128, OPENERS + BARRIERS + "~~****")],
    "A corridor, levers together": lambda: [corridor(128, spread=False)],
    "A corridor, levers apart": lambda: [corridor(128, spread=True)],
    "Eight floors": lambda: tower(45),
    "Past the limit": lambda: [room(2048, 2048, "*")],
}


def check(file: Path) -> tuple[str, float, float]:
    """The answer, the seconds of CPU and the megabytes."""
    command = [Path(sys.executable).with_name("mazehall"), "check", "--json", "--route", file]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout
        report = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    answer = "refused" if "error" in report else f"par {report['par']:,}"
    return answer, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6


def main(quick: bool = False) -> None:
    print(f"| Map | Answer | CPU | Memory | Within {MAX_SECONDS} s and {MAX_MEGABYTES} MB |")
    print("|---|---|---|---|---|")
    with TemporaryDirectory() as folder:
        file = Path(folder, "map.txt")
        for name, make in list(CASES.items())[: 1 if quick else None]:
            lines = list(HEADERS)
            for number, rows in enumerate(make(), 1):
                lines += [f"floor: {number}", *map("".join, rows)]
            file.write_text("\n".join(lines))
            answer, seconds, megabytes = check(file)
            within = "yes" if seconds <= MAX_SECONDS and megabytes <= MAX_MEGABYTES else "NO"
            print(f"| {name} | {answer} | {seconds:.1f} s | {megabytes:.0f} MB | {within} |")
