import re
from importlib import resources
from pathlib import Path

import pytest

from mazehall.maps import bundled, formats, search
from mazehall.maps.geometry import COMPASS
from mazehall.maps.step import step
from tests.maps.reading import read

EXAMPLES = Path(__file__).parents[1] / "examples"


def load(name):
    return read(bundled.source(name)).map


def test_every_file_is_listed():
    files = [file.name for file in resources.files(bundled).iterdir()]
    assert sorted(bundled.NAMES) == sorted(name[:-4] for name in files if name.endswith(".txt"))
    with pytest.raises(KeyError):
        bundled.source("../bundled/sample")


@pytest.mark.parametrize("name", bundled.NAMES)
def test_a_bundled_map_is_native_titled_and_all_in_reach(name):
    reading = read(bundled.source(name))
    map = reading.map
    assert re.fullmatch("[a-z0-9-]+", name)
    assert reading.format in ("dungeon", "edge-maze")
    assert (reading.notes, reading.warnings, map.author) == ((), (), "")
    assert map.title
    blocks = "".join(map.rows).count("#")
    assert len(search.distances(map, [map.start])) == map.width * map.height - blocks


@pytest.mark.parametrize("name", ["library", "keep"])
def test_hidden_passages_are_only_shortcuts(name):
    text = formats.write(load(name))

    def walled(cell):
        return "".join(s if e == "H" else e for e, s in zip(cell[0], "WNSE", strict=True))

    plain = read(re.sub(r"[.WNSEDH]{4}", walled, text))
    assert plain.map.par > load(name).par
    assert plain.warnings == ()


@pytest.mark.parametrize("name", ["cloister", "knossos"])
def test_an_arena_has_no_dead_end(name):
    map = load(name)
    for cell in search.distances(map, [map.start]):
        assert sum(step(map, cell, side) is not None for side in COMPASS) > 1, cell


def test_sample_is_the_maze_of_the_example_views():
    example, sample = read((EXAMPLES / "sample-maze.txt").read_bytes()).map, load("sample")
    assert (sample.edges, sample.start, sample.facing) == (example.edges, (1, 1), example.facing)
    assert sample.par is None
