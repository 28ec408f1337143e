import pickle
from math import inf, nan

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazehall.games.steiner.palettes import PALETTES
from mazehall.games.steiner.scene import MAX_OFFSET, MAX_ZOOM, Scene

SCENE = Scene((5, 4, 3))
REFUSED = {
    "orders": [(), (3,) * 17, (0,), (5, 361), (-1,), (2.5,), ("5",)],
    "palette": ["", "\x1b[2J"],
    "offset": [0.91, -1, nan, inf, 10**400],
    "zoom": [0.99, 0, MAX_ZOOM * 2, nan, inf],
    "centre": [1.1, -1.1j, complex(nan, 0), complex(0, nan), complex(0, inf)],
    "turn": [-0.1, 1.1, nan],
    "levels": [-1, 17, 1.5, nan],
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_value_past_its_limit_is_refused_by_name(name):
    for value in REFUSED[name]:
        with pytest.raises(ValueError, match=name.rstrip("s")) as refusal:
            Scene(**{"orders": (5,), name: value})
        assert str(refusal.value).isprintable()


def test_a_scene_at_every_limit_crosses_processes_as_the_same_key():
    scene = Scene((1, 360) * 8, "ember", True, -MAX_OFFSET, MAX_ZOOM, 1 - 1j, 1, 16)
    assert pickle.loads(pickle.dumps(scene)) in {scene}


def test_steps_stop_at_the_limits():
    assert SCENE.zoomed(0.5) == SCENE
    assert SCENE.zoomed(1e99).zoom == MAX_ZOOM
    assert SCENE.slid(-5).offset == -MAX_OFFSET
    assert SCENE.panned(9, -9).centre == 1 - 1j


def test_a_pan_is_a_fraction_of_the_view():
    assert SCENE.zoomed(8).panned(0.5, -0.25).centre == 0.125 - 0.0625j


def test_zooming_right_out_returns_to_the_middle():
    assert SCENE.panned(0.3, 0.3).zoomed(2).centre == 0.6 + 0.6j
    assert SCENE.panned(0.3, 0.3).zoomed(2).zoomed(0.5) == SCENE


@given(st.sampled_from([1.1, 1.25, 1.5, 2**0.5]), st.integers(1, 40))
def test_steps_undone_give_the_shared_scene_again(factor, times):
    scene = SCENE
    for _ in range(times):
        scene = scene.zoomed(factor).slid(0.02)
    for _ in range(times):
        scene = scene.zoomed(1 / factor).slid(-0.02)
    assert scene == SCENE


def test_the_palettes_come_round():
    scene, seen = SCENE, set()
    for _ in PALETTES:
        seen.add((scene := scene.next_palette()).palette)
    assert (scene, seen) == (SCENE, set(PALETTES))
