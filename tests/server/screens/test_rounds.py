"""A lobby's round and results, as they are shown."""

import pytest

from mazehall.games.engine.moves import View
from mazehall.games.frame import flattened, text_of
from mazehall.games.modes.mode import Notice, OwnKey
from mazehall.games.modes.race import Race
from mazehall.server.lobby.state import ChatLine, Phase
from mazehall.server.screens.controls import KEYMAPS
from mazehall.server.screens.lobby import chat, round_text
from mazehall.server.screens.widgets import Rect
from mazehall.server.terminal.profile import Colours, Glyphs, Profile
from tests.engines import Redis
from tests.server.screens.test_every_screen import overflowing
from tests.server.screens.tour import frame_of
from tests.visitors import Visitor, run

DASH = "lobby x1 --map dash --above --bots off"
PLAIN = Profile(Glyphs.ASCII, Colours.NONE)


@pytest.fixture
def maps(tmp_path):
    (folder := tmp_path / "maps").mkdir()
    (folder / "dash.txt").write_text("#####\n#p >#\n#####\n")
    (folder / "vast.txt").write_text("p >" + " " * 97 + "\n" + ("#" + " " * 99 + "\n") * 60)
    return folder


async def racing(hall, command=DASH, **who):
    ada = await Visitor(hall, command, user="ada", **who).see("Waiting for you, the host")
    al = await Visitor(hall, command, user="al").see("Waiting for ada, the host")
    al.press("thello\r", "r")
    await ada.see("hello")
    ada.press("r")
    for runner in (ada, al):
        await runner.see("Find the goal!")
    return ada, al


async def finish(*runners, key="right"):
    for runner in runners:
        runner.press(key, key)
        await runner.until(
            lambda runner=runner: "Find the" not in runner.text and "Hurry" not in runner.text
        )


async def test_a_late_friend_on_another_node_is_heard_afterwards_and_sees_the_results(
    open_hall, maps
):
    with Redis() as redis:
        one, other = [await open_hall(maps=maps, redis_url=redis.url) for _ in "12"]
        ada, al = await racing(one)
        assert "hello" not in ada.text and "joined" not in ada.text
        late = await Visitor(other, DASH, user="cy", profile=PLAIN).see("Exploring")
        late.press("tgo east\r")
        await late.see("watching): go east")
        await finish(ada)
        assert "go east" not in ada.output + al.output
        await finish(al)
        await ada.see("cy (guest, watching): go east")
        later = Visitor(other, DASH, user="dee", profile=PLAIN)
        for visitor in (late, later):
            await visitor.see("#alA#", "2 L al", "score after 1 round", "1 win", "Waiting for ada")
        later.press("n", "n")
        await later.see("#llL#", "al: 2 steps")
        ada.press("h")
        await ada.see("hello")


@pytest.mark.parametrize(("keys", "east", "clash"), [("letters", "r", "r"), ("wasd", "d", "w")])
async def test_a_last_move_is_not_taken_for_a_key_of_the_results(
    open_hall, maps, keys, east, clash
):
    hall = await open_hall(maps=maps)
    await run(hall, f"settings keys {keys}", key="ada")
    ada, al = await racing(hall, key="ada")
    await finish(al)
    await finish(ada, key=east)
    await ada.see("rematch")
    ada.press(clash, "tdone\r")
    await al.see("done")
    state = al.session.game._membership.state
    assert state.phase is Phase.RESULTS and not any(one.ready for one in state.members)


@pytest.mark.parametrize("name", ["dash", "vast"])
async def test_the_results_fit_every_window(open_hall, maps, name):
    hall = await open_hall(maps=maps)
    ada, al = await racing(hall, DASH.replace("dash", name) + " --code SESAME")
    await finish(ada, al)
    await al.see("rematch")
    al.press("enter")
    await al.see("is replaced")
    for size in [(40, 20), (40, 25), (61, 23), (68, 20), (80, 24), (300, 20), (40, 100), (200, 55)]:
        al.measure(*size)
        assert not overflowing(al), size
        assert sum(y + art.height >= size[1] for _, y, art in frame_of(al)) == 1, size


@pytest.mark.parametrize("size", [(40, 25), (120, 40)])
@pytest.mark.parametrize("options", ["", "--above"])
async def test_a_shout_fills_a_row_above_the_view_and_one_below(hall, monkeypatch, options, size):
    monkeypatch.setattr(Race, "advice", lambda *_: Notice("It is behind!", 2, "HUNTED"))
    ada = await Visitor(hall, f"lobby x1 {options}", size=size).see("Invite")
    ada.press("r")
    await ada.see("It is behind!")
    assert "!!  HUNTED  !!" in ada.lines[0] and "resume" in ada.lines[0]
    bars = [art.rows[0] for *_, art in frame_of(ada) if hasattr(art, "rows") and art.rows]
    assert [len(text_of(row)) for row in bars if row and row[0][1] == round_text.DANGER] == [
        size[0]
    ] * 2


@pytest.mark.parametrize("keymap", KEYMAPS.values())
def test_no_key_of_a_round_is_also_a_move(keymap):
    mode = Race()
    mode.keys = {"k": OwnKey(32, "dig"), "d": OwnKey(33, "drop")}
    keys = [*map(keymap.hotkey, "thsanxevmq"), *round_text.own_keys(mode, keymap)]
    assert len(set(keys)) == 12
    assert not any(key in keymap.moves[view] for key in keys for view in View)


async def test_one_onlookers_flood_leaves_room_for_anothers_remark(hall):
    state = (await Visitor(hall, "lobby x1").see("Invite")).session.game._membership.state
    remarks = [ChatLine(n, "cy" if n == 1 else "dee", "", str(n), True) for n in range(1, 100)]
    log = chat.Chat()
    assert log.hear(state._replace(phase=Phase.PLAYING, chat=remarks), True) == []
    heard = log.hear(state._replace(phase=Phase.RESULTS, chat=()), True)
    assert heard == ["cy (watching): 1", *(f"dee (watching): {n}" for n in range(95, 100))]


def test_a_remark_with_too_few_rows_shows_its_start():
    log = chat.Chat()
    log._add("ada: ", "one two three four")
    assert flattened([log.layer(Rect(0, 0, 12, 1))]) == ["ada: one two"]
