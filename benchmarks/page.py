"""The page in real Chromium, with nothing cached: its size, and how soon a link is being played."""

import asyncio
from statistics import median

from benchmarks.bench import Bench
from benchmarks.crowd import MAZES
from benchmarks.report import Target
from benchmarks.servers import MAZEHALL
from benchmarks.serving import HOST

# It turns as soon as the game shows, and notes when the turn has been drawn.
PLAYER = """window.played = new Promise((resolve) => {
    let before;
    new MutationObserver(() => {
        const facing = /facing \\w+/.exec(document.getElementById("text")?.textContent)?.[0];
        if (before && facing !== before) resolve(performance.now());
        if (!before && (before = facing)) {
            document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
        }
    }).observe(document, { childList: true, subtree: true });
})"""
SIZES = """() => ["decodedBodySize", "transferSize"].map((size) =>
    performance.getEntries().reduce((sum, entry) => sum + (entry[size] ?? 0), 0))"""


async def page(bench: Bench) -> None:
    async with bench.server(MAZEHALL, MAZES[:1], "page") as server:
        url = f"http://{HOST}:{server.ports['web']}/#play={MAZES[0]}"
        times, (size, sent) = await asyncio.to_thread(_visits, url, bench.scale.repeats)
    report, measure = bench.report, "From opening a link to the first move drawn, in Chromium"
    report.limit("The page's bytes", size, Target(60_000, 60_000), "{:,.0f}", f"{sent:,} sent")
    report.limit(measure, median(times), Target(1, 1), "{:.2f} s", f"{max(times):.2f} s at most")


def _visits(url: str, count: int) -> tuple[list[float], list[int]]:
    from tests.chromium import DESK, chromium  # no other measure needs Playwright

    times = []
    with chromium() as browser:
        for _ in range(count):
            with browser.new_context(**DESK) as context:
                context.add_init_script(PLAYER)
                tab = context.new_page()
                tab.goto(url)
                times.append(tab.evaluate("window.played") / 1000)
                sizes = tab.evaluate(SIZES)
    return times, sizes
