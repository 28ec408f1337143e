import tracemalloc
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from mazehall.games.steiner import fold
from mazehall.games.steiner.chain import MAX_SIZE
from mazehall.games.steiner.draw import draw, picture, png
from mazehall.games.steiner.palettes import BACKGROUND, DEFAULT_PALETTE, PALETTES
from mazehall.games.steiner.scene import MAX_ZOOM, Scene
from tests.games.steiner.reference import children, circles, depths, slid

pytestmark = pytest.mark.filterwarnings("error")  # numpy only warns of a NaN or an overflow

COLOURS = np.array([*PALETTES[DEFAULT_PALETTE].colours(17), BACKGROUND])  # by depth, from -1
EXAMPLES = [(5, 4, 3), (11, 1, 1, 1, 1, 1, 1), (5, 6, 7, 8, 9)]
SIZE = 96

scenes = st.builds(
    Scene,
    orders=st.lists(st.integers(1, 9) | st.integers(1, 360), min_size=1, max_size=16).map(tuple),
    palette=st.sampled_from(list(PALETTES)),
    outlines=st.booleans(),
    offset=st.just(0) | st.floats(-0.9, 0.9),
    zoom=st.just(1) | st.floats(0, 10).map(lambda power: 10**power),
    centre=st.sampled_from([0, 1j]) | st.builds(complex, st.floats(-1, 1), st.floats(-1, 1)),
    levels=st.none() | st.integers(0, 16),
)


def pixels(scene, width=SIZE, height=SIZE):
    return np.asarray(draw(scene, width, height)).astype(int)


def shrunk(image, factor):
    size = len(image) // factor
    return image.reshape(size, factor, size, factor, 3).mean(axis=(1, 3))


def assert_shows(scene, found):
    """The drawing is close to these circles, sampled 36 times in each pixel."""
    expected = shrunk(COLOURS[depths(found, SIZE * 6, scene.zoom, scene.centre)], 6)
    error = abs(pixels(scene) - expected)
    assert error.mean() < 4
    assert np.percentile(error, 99) < 30


@pytest.mark.parametrize(
    "orders", [*EXAMPLES, (1,), (1, 5), (2,), (2, 2, 2, 2), (3, 2, 1, 4), (360,), (40, 3, 2)]
)
def test_the_drawing_is_the_circles_drawn_one_by_one(orders):
    assert_shows(Scene(orders), circles(orders))


@pytest.mark.parametrize(("index", "orders"), list(enumerate(EXAMPLES)))
def test_the_drawing_agrees_with_the_example_picture(index, orders):
    with Image.open(Path(__file__).parents[2] / "examples/steiner-depths.png") as example:
        grey = np.asarray(example.convert("L"))[:, 400 * index : 400 * (index + 1)]
    expected = COLOURS[np.rint(grey / 255 * (len(orders) + 1)).astype(int) - 1]
    # The example has no anti-aliasing, so the two are compared at a quarter of the size.
    assert abs(shrunk(pixels(Scene(orders), 400, 400) - expected, 4)).mean() < 4


@pytest.mark.parametrize("offset", [-0.9, 0.3, 0.7])
def test_a_slid_chain_is_the_same_circles_moved(offset):
    found = [slid(circle, offset) for circle in circles((7, 4, 3))]
    assert_shows(Scene((7, 4, 3), offset=offset), found)


def test_the_chains_at_every_depth_turn():
    assert_shows(Scene((5, 4, 3), turn=0.2), circles((5, 4, 3), phases=(-0.2, 0.4, -0.4)))


def test_chains_far_larger_than_the_view_hold_still():
    scene = Scene((5, 4, 3), zoom=6, centre=0.6j, turn=0.2)
    assert_shows(scene, circles((5, 4, 3), phases=(0, -0.2, 0.4)))


def test_the_deepest_zoom_is_still_exact():
    orders = (24,) * 12
    circle = circles(orders[:1])[0]
    for place in range(2, 12):
        circle = children(circle, orders)[place]
    centre = circle.centre + circle.radius * 0.3
    found = circles(orders, wanted=lambda c: abs(c.centre - centre) < c.radius + 2 / MAX_ZOOM)
    assert sum(c.radius < 1 / MAX_ZOOM for c in found) > 3
    assert_shows(Scene(orders, zoom=MAX_ZOOM, centre=centre), found)


@pytest.mark.parametrize("levels", range(5))
def test_levels_appear_in_their_final_colours(levels):
    found = circles((5, 4, 3), wanted=lambda circle: circle.depth <= levels)
    assert_shows(Scene((5, 4, 3), levels=levels), found)
    whole, part = (pixels(Scene((5, 4, 3), "ember", levels=n)) for n in (None, levels))
    assert list(part[14, 28]) == list(whole[14, 28]) != list(BACKGROUND)


@given(scenes, st.integers(1, 40), st.integers(1, 40))
def test_the_loop_is_seamless(scene, width, height):
    start = pixels(scene, width, height)
    assert (pixels(replace(scene, turn=1), width, height) == start).all()
    assert abs(pixels(replace(scene, turn=1 - 1e-15), width, height) - start).max() <= 2


def test_circles_smaller_than_a_pixel_do_not_shimmer():
    one, other = (pixels(Scene((360,) * 16, turn=turn), 44, 44) for turn in (0, 0.3))
    assert abs(one - other).max() <= 1
    one, other = (pixels(Scene((9,) * 16, turn=turn), 44, 44) for turn in (0.3, 0.305))
    assert 0 < abs(one - other).max() < 16


def test_circles_smaller_than_a_pixel_keep_their_average_colour():
    small, large = (pixels(Scene((7,) * 16), size, size).mean(axis=(0, 1)) for size in (30, 300))
    assert small == pytest.approx(large, abs=1.5)


def test_outlines_are_bright_on_the_rim_and_dim_within():
    lined, filled = (pixels(Scene((2,), outlines=on), 101, 101).sum(axis=2) for on in (True, False))
    assert lined[25, 25] > filled[25, 25] / 2 > lined[25, 50]


def test_a_wide_picture_has_the_same_circle_in_its_middle_with_no_seam_between_tiles():
    wide = pixels(Scene((5, 4, 3)), 500, SIZE)
    assert abs(wide[:, 202:298] - pixels(Scene((5, 4, 3)))).max() <= 1
    assert (wide[:, :201] == BACKGROUND).all()


def test_the_terminal_picture_and_the_png_are_the_same_drawing():
    scene = Scene((6, 5), "lagoon", offset=0.2)
    assert (picture(scene, SIZE, SIZE // 2).pixels == pixels(scene)).all()
    assert (np.asarray(Image.open(BytesIO(png(scene, SIZE)))) == pixels(scene)).all()


@pytest.mark.parametrize("size", [0, -1, MAX_SIZE + 1, 10**30])
def test_a_size_past_the_limit_is_refused(size):
    with pytest.raises(ValueError, match="from 1 to 4096"):
        png(Scene((5,)), size)


@pytest.mark.parametrize("zoom", [1, 1e3, 1e6])
@pytest.mark.parametrize("centre", [0, 1j])
def test_the_work_follows_the_pixels_at_any_zoom(zoom, centre, monkeypatch):
    folded, real = [], fold._fold

    def counted(kind, batch, waiting):
        folded.append(len(batch.pixel))
        return real(kind, batch, waiting)

    monkeypatch.setattr(fold, "_fold", counted)
    draw(Scene((6,) * 16, zoom=zoom, centre=centre), SIZE, SIZE)
    # Four levels are large enough to see, and a pixel on an edge goes both ways.
    assert 0 < sum(folded) < 8 * SIZE**2


def test_working_memory_does_not_grow_with_the_picture():
    tracemalloc.start()
    draw(Scene((5, 4, 3)), 1280, 1280)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 20e6
