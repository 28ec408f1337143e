"""What the pages about maps say about their examples is true."""

import re
from pathlib import Path

import pytest

from mazehall.maps import bundled
from tests.maps.reading import pixels, png, read

DOCS = Path(__file__).parents[2] / "docs"
FORMATS = "".join((DOCS / name).read_text("utf-8") for name in ("map-formats.md", "importing.md"))
EXAMPLES = re.findall(
    r"```(\w*)\n([^`]+)```\n\nThis `(.+)` is (\d+) by (\d+), with par (\d+)", FORMATS
)
FILES = {"": str.encode, "hex": bytes.fromhex, "pixels": lambda text: png(pixels(text, "█"))}


def test_every_format_has_an_example():
    assert len({example[2] for example in EXAMPLES}) == FORMATS.count("```") // 2 == 11


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example[2])
def test_example(example):
    kind, text, format, *numbers = example
    reading = read(FILES[kind](text))
    assert reading.format == format
    assert [reading.map.width, reading.map.height, reading.map.par] == list(map(int, numbers))


def test_the_table_of_bundled_maps():
    maps = {name: read(bundled.source(name)).map for name in bundled.NAMES}
    rows = [(name, f"{m.width}x{m.height}", str(m.par or "")) for name, m in maps.items()]
    page = (DOCS / "maps.md").read_text("utf-8")
    assert re.findall(r"\| `([a-z-]+)` \| (\d+x\d+) \| (\d*) ?\|", page) == rows
