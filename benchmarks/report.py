"""The results, as Markdown."""

import io
import os
import platform
import pstats
import re
import subprocess
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.serving import CIPHER, MAC

LIBRARIES = ("asyncssh", "telnetlib3", "uvloop", "prompt_toolkit", "numpy", "pillow", "rich-pixels")
PROFILE_LINES = 25
TARGETS = "Targets"


class Target(NamedTuple):
    """The limits on a ratio. With none, the ratio is only reported."""

    must: float | None = None
    aim: float | None = None
    less: str = ""  # where Mazehall must be so many times better, the word for that

    def ratio(self, ours: float, theirs: float) -> float:
        return theirs / ours if self.less else ours / theirs

    def verdict(self, ratio: float) -> str:
        if self.must is None or self.aim is None:
            return "no limit"
        goals = (self.must, self.aim)
        return verdict(*(ratio >= goal if self.less else ratio <= goal for goal in goals))

    def times(self, figure: float | None, format: str) -> str:
        return "" if figure is None else f"{figure:{format}}x {self.less}".strip()


def verdict(must: bool, aim: bool) -> str:
    return "aim met" if aim else "met" if must else "MISSED"


def duration(seconds: float) -> str:
    return f"{seconds * 1e6:.0f} µs" if seconds < 0.001 else f"{seconds * 1e3:.2f} ms"


def kilobytes(size: float) -> str:
    return f"{size / 1000:,.1f} KB"


class Report:
    def __init__(self) -> None:
        self._tables: dict[str, list[dict[str, str]]] = {TARGETS: []}
        self._warnings: list[str] = []
        self._profiles: list[str] = []

    def row(self, table: str, cells: dict[str, str]) -> None:
        self._tables.setdefault(table, []).append(cells)

    def target(self, *cells: str) -> None:
        heads = ("Measure", "Mazehall", "Reference", "Ratio", "Must", "Aim", "Result")
        self.row(TARGETS, dict(zip(heads, cells, strict=True)))

    def compare(
        self,
        measure: str,
        ours: float,
        theirs: float,
        target: Target,
        unit: Callable[[float], str] = duration,
        *,
        equal_load: bool = True,
    ) -> None:
        ratio = target.ratio(ours, theirs)
        result = target.verdict(ratio)
        self.target(
            measure,
            unit(ours),
            unit(theirs),
            target.times(ratio, ".2f"),
            target.times(target.must, "g"),
            target.times(target.aim, "g"),
            result if equal_load else f"{result}, but the load fell short",
        )

    def limit(self, measure: str, figure: float, target: Target, form: str, beside: str) -> None:
        """For a target that is an amount, and no ratio."""
        amounts = [form.format(amount) for amount in (figure, target.must, target.aim)]
        self.target(measure, amounts[0], beside, "", *amounts[1:], target.verdict(figure))

    def warn(self, warning: str) -> None:
        self._warnings.append(warning)

    def profile(self, title: str, file: Path) -> None:
        text = io.StringIO()
        stats = pstats.Stats(str(file), stream=text).strip_dirs()
        stats.sort_stats("tottime").print_stats(PROFILE_LINES)
        self._profiles.append(f"### Profile: {title}\n\n```\n{text.getvalue().strip()}\n```")

    def __str__(self) -> str:
        parts = [_machine(), *(f"**{warning}**" for warning in self._warnings)]
        for title, rows in self._tables.items():
            if rows:
                lines = [rows[0].keys(), ["---"] * len(rows[0]), *(row.values() for row in rows)]
                parts += [f"### {title}", "\n".join(f"| {' | '.join(line)} |" for line in lines)]
        return "\n\n".join(parts + self._profiles)


def _machine() -> str:
    return (
        f"{os.cpu_count()} cores of {_processor()} ({platform.machine()}), "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, {platform.system()}. "
        f"Python {platform.python_version()}, {', '.join(_versions())}. "
        f"SSH uses {CIPHER} with {MAC}."
    )


def _processor() -> str:
    with suppress(OSError):
        facts = subprocess.run(["lscpu"], capture_output=True, text=True).stdout
        if model := re.search(r"^Model name: *(.+)", facts, re.MULTILINE):
            return model[1]
    return platform.processor()


def _versions() -> Iterator[str]:
    for name in LIBRARIES:
        with suppress(PackageNotFoundError):
            yield f"{name} {version(name)}"
