import asyncio
import io

import numpy as np
import pytest
from PIL import Image

from mazehall.games.steiner import draw, turning
from mazehall.games.steiner.scene import Scene
from mazehall.server.screens import steiner
from mazehall.server.terminal.profile import Colours, Profile
from tests.server.screens.tour import pictures
from tests.visitors import Visitor, run


@pytest.fixture(autouse=True)
def hurry(monkeypatch):
    monkeypatch.setattr(steiner, "LEVEL_SECONDS", 0.02)
    monkeypatch.setattr(steiner, "FRAME_SECONDS", 0.02)


def scenes(hall):
    return [scene for _, (scene, _, _) in hall.chains._drawn]


async def test_it_appears_level_by_level_and_then_turns(hall):
    viewer = Visitor(hall, "steiner 5 4 3")
    await viewer.until(lambda: any(scene.turn for scene in scenes(hall)))
    assert [scene.levels for scene in scenes(hall)][:4] == [0, 1, 2, None]
    (picture,) = pictures(viewer)
    assert picture.pixels.shape == (44, 44, 3)


@pytest.mark.parametrize(
    ("colours", "code"),
    [(Colours.TRUE, b"48;2;"), (Colours.EXTENDED, b"48;5;"), (Colours.BASIC, b"44m")],
)
async def test_colour_follows_the_terminal(hall, colours, code):
    viewer = await Visitor(hall, "steiner", profile=Profile(colours=colours)).see("▀")
    await viewer.until(lambda: code in viewer.raw)
    assert (b"48;" in viewer.raw) == (colours is not Colours.BASIC)


async def test_the_explorer_keys_and_the_options_give_the_same_scene(hall):
    viewer = await Visitor(hall, "steiner 5 4").see("▀")
    viewer.press("e", "7, 3", "enter", "po]].>++", "right")
    await viewer.see("Steiner 8 3 3", "paused")
    chosen = Scene((8, 3, 3), "ember", True, 0.2, 2.25).panned(0.1, 0)
    await viewer.until(lambda: chosen in scenes(hall))
    words = (
        f"8 3 3 --palette EMBER --outlines --offset 0.2 --zoom 2.25 --centre {chosen.centre.real},0"
    )
    png = await run(hall, f"steiner {words} --size 40 --png")
    assert Image.open(io.BytesIO(png.raw)).tobytes() == draw.draw(chosen, 40, 40).tobytes()


async def test_viewers_share_frames(hall):
    viewers = [await Visitor(hall, "steiner 6 3").see("▀") for _ in range(2)]
    for viewer in viewers:
        viewer.press("+")
    await viewers[0].until(lambda: any(scene.zoom > 1 for scene in scenes(hall)))
    await viewers[0].until(lambda: pictures(viewers[0]) == pictures(viewers[1]))


async def test_nothing_is_drawn_or_queued_for_a_viewer_who_is_not_reading(hall):
    stalled = await Visitor(hall, "steiner 7 3").see("▀")
    stalled.congested, sent = True, len(stalled.raw)
    other = Visitor(hall, "steiner 4 4")
    await other.until(lambda: len(scenes(hall)) > 15)
    assert len(stalled.raw) == sent
    assert sum(scene.orders == (7, 3) for scene in scenes(hall)) < 8
    stalled.congested = False
    stalled.session.drained()
    await stalled.until(lambda: len(stalled.raw) > sent)


@pytest.mark.parametrize(
    "words", ["0", "361", "x", "3 " * 17, "--size 4097", "--zoom nan", "--centre 9"]
)
async def test_what_is_past_the_limits_gets_the_usage(hall, words):
    done = await run(hall, f"steiner {words}")
    assert (done.status, done.output) == (2, "") and b"Usage: steiner" in done.errors


async def test_one_address_waits_its_turn_and_leaves_the_queue_to_others(hall):
    async def png(address):
        done = await run(hall, "steiner 3 --png --size 300", address=address)
        order.append(address)
        return done.status

    order, addresses = [], ["192.0.2.1"] * 12 + ["192.0.2.2"]
    assert await asyncio.gather(*map(png, addresses)) == [0] * 13
    assert order.index("192.0.2.2") < 8


async def test_an_unwatched_chain_pauses_and_any_key_plays_it_on(hall, monkeypatch):
    monkeypatch.setattr(steiner, "UNWATCHED_SECONDS", 0.05)
    viewer = await Visitor(hall, "steiner").see("paused", "Any key plays on")
    monkeypatch.setattr(steiner, "UNWATCHED_SECONDS", 600)
    viewer.press("z")
    await viewer.until(lambda: "paused" not in viewer.text)


async def test_it_turns_in_a_few_colours_and_pauses_on_the_exact_picture(hall):
    def colours():
        (picture,) = pictures(viewer)
        return len(np.unique(picture.pixels.reshape(-1, 3), axis=0))

    viewer = Visitor(hall, "steiner 5 4", profile=Profile(colours=Colours.TRUE))
    await viewer.until(lambda: sum(scene.turn > 0 for scene in scenes(hall)) > 2)
    assert colours() <= turning.COLOURS
    viewer.press(" ")
    exact = draw.picture(viewer.session.game._now(), 44, 22).pixels
    await viewer.until(lambda: np.array_equal(pictures(viewer)[0].pixels, exact))
