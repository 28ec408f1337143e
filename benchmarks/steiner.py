"""A Steiner chain as half-blocks, against drawing it circle by circle.

The reference is given its circles ready made, so only its drawing is timed.
"""

import cmath
import io
from collections.abc import Callable
from statistics import median
from time import process_time

from PIL import Image, ImageDraw
from rich.console import Console
from rich_pixels import Pixels

from benchmarks.bench import Bench
from benchmarks.report import Target, duration
from mazehall.games.steiner import draw
from mazehall.games.steiner.chain import Chain, circle_count
from mazehall.games.steiner.palettes import DEFAULT_PALETTE, PALETTES
from mazehall.games.steiner.scene import Scene
from mazehall.server.terminal import pixels
from mazehall.server.terminal.profile import Colours, Profile

ORDERS = (5, 6, 7, 8, 9)
CANVAS = 600

Disc = tuple[tuple[float, float, float, float], tuple[int, ...]]  # a box and a colour


def discs() -> list[Disc]:
    """Every circle, parents first."""
    swatches = PALETTES[DEFAULT_PALETTE].colours(len(ORDERS) + 1).astype(int).tolist()
    found = [(complex(CANVAS, CANVAS) / 2, CANVAS / 2, 0, ORDERS[0], -1j)]
    for centre, radius, depth, order, way in found:
        if depth < len(ORDERS):
            inner, bead = (radius * share for share in Chain.of(order))
            found.append((centre, inner, depth + 1, order, way))
            for place in range(order):
                turned = way * cmath.exp(2j * cmath.pi * place / order)
                middle = centre + turned * (inner + bead)
                found.append((middle, bead, depth + 1, (*ORDERS, 0)[depth + 1], turned))
    assert len(found) == circle_count(ORDERS)
    return [
        ((z.real - r, z.imag - r, z.real + r, z.imag + r), tuple(swatches[depth]))
        for z, r, depth, _, _ in found
    ]


def one_by_one(circles: list[Disc], width: int, height: int) -> bytes:
    image = Image.new("RGB", (CANVAS, CANVAS))
    pen = ImageDraw.Draw(image)
    for box, colour in circles:
        pen.ellipse(box, colour)
    picture = Image.new("RGB", (width, height))
    picture.paste(image.resize((height, height)), ((width - height) // 2, 0))
    text = io.StringIO()
    console = Console(file=text, width=width, force_terminal=True, color_system="truecolor")
    console.print(Pixels.from_image(picture))
    return text.getvalue().encode()


def folded(width: int, height: int) -> bytes:
    picture = draw.picture(Scene(ORDERS), width, height // 2)
    return pixels.changes(None, picture, 0, 0, Profile(colours=Colours.TRUE))


async def steiner(bench: Bench) -> None:
    circles = discs()
    ways = (lambda: folded(160, 96), lambda: one_by_one(circles, 160, 96), lambda: folded(506, 304))
    _warm_up, *times = [list(map(_cpu, ways)) for _ in range(1 + 3 * bench.scale.repeats)]
    ours, theirs, larger = map(median, zip(*times, strict=True))
    measure = "Steiner 5 6 7 8 9 to 160x96 half-blocks, against Pillow and rich-pixels"
    bench.report.compare(measure, ours, theirs, Target(5, 10, "faster"))
    for size, cost in (("160x96", ours), ("10x the window (506x304)", larger)):
        cells = {"Pixels": size, "CPU a picture": f"{duration(cost)} ({cost / ours:.2f}x)"}
        bench.report.row("Growth: Steiner 5 6 7 8 9", cells)


def _cpu(work: Callable[[], object]) -> float:
    start = process_time()
    work()
    return process_time() - start
