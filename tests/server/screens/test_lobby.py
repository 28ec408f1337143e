import re

import pytest

from mazehall.server.terminal.profile import PLAIN_TEXT
from tests.maps.furnished import source
from tests.routes import solution
from tests.server.screens.tour import FIRST_STEPS
from tests.visitors import Visitor, data_of


async def waiting(hall, words="", **who):
    return await Visitor(hall, f"lobby x1 {words}", user="ada", **who).see("Invite", "Press r")


async def test_the_host_chooses_the_terms_and_kicks_from_the_menu(hall):
    ada = await waiting(hall)
    bob = await Visitor(hall, "lobby x1", user="bob").see("ada host")
    ada.press("down", "right", "down", "right", "down", "enter", "sknossos", "enter")
    await bob.see("tag", "from above", "knossos")
    ada.press("down", "down", "down", "down", "enter")
    await ada.see("kick whom?")
    ada.press("enter")
    await bob.see("The host removed you", "Quick match")


async def test_a_map_that_does_not_suit_the_mode_is_explained(hall):
    ada = await waiting(hall)
    ada.press("down", "down", "down", "enter", "ssample", "enter")
    await ada.see("no goal to race to", "random")


async def test_things_are_chosen_in_the_menu_and_give_way_to_tag(hall):
    ada = await waiting(hall)
    bob = await Visitor(hall, "lobby x1", user="bob").see("ada host")
    await ada.see("Kick")
    ada.press("down", "down", "down", "down", "down", "enter")
    await bob.until(lambda: re.search("Things +on", bob.text))
    assert (await data_of(hall, "lobbies"))[0]["things"]
    ada.press("up", "up", "up", "up", "right")
    await ada.see("Only a race", "tag")
    await ada.until(lambda: re.search("Things +off", ada.text))


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--things --mode tag", "Only a race"),
        ("--map level.lodge --mode minotaur", "Only a race"),
        ("--things --map knossos", "can't go with --map"),
    ],
)
async def test_things_that_cannot_be_had_are_refused_at_once(hall, options, reason):
    refused = await Visitor(hall, f"lobby x1 {options}").ended()
    assert refused.status and reason in refused.output


@pytest.mark.parametrize(
    "answer", ["x1 abcd", "x1 --code ABCD", "ssh -t play@h lobby x1 --code ABCD"]
)
async def test_join_by_name_takes_any_form_of_the_invitation(hall, answer):
    await waiting(hall, "--code abcd")
    friend = await Visitor(hall).see("Quit")
    friend.press("down", "down", "down", "enter", "up", "enter", "typo", "enter")
    await friend.see("No lobby of that name")
    friend.press("enter", answer, "enter")
    await friend.see("ada host")


async def test_a_code_never_leads_into_a_public_lobby(hall):
    await waiting(hall)
    assert "open to all" in (await Visitor(hall, "lobby x1 --code ABCD").ended()).output


async def test_the_start_of_a_round_closes_the_help_page(hall):
    ada = await waiting(hall)
    ada.press("r", "?")
    await ada.see("Find the goal!")


async def test_chat_stays_text_and_is_rate_limited(hall):
    ada = await waiting(hall)
    bob = await Visitor(hall, "lobby x1", user="bob").see("ada host")
    bob.press("t", "a\x1b]0;b\x07\x9b2J\u202ec 你好", "enter", *["t", "more", "enter"] * 4)
    await ada.see("bob (guest): a2Jc 你")
    await bob.see("talking too fast")
    assert not {"\x07", "\x9b", "\u202e"} & set(ada.output)


async def test_help_and_results_in_line_mode(hall):
    mud = Visitor(hall, "lobby x1 --private --map first-steps", user="mud", profile=PLAIN_TEXT)
    await mud.hear("Invite")
    mud.press("?\r")
    await mud.hear("Talk. Enter sends")
    mud.press("\r", "r\r")
    await mud.hear("Find the goal!")
    mud.press(solution(FIRST_STEPS), "enter")
    await mud.hear("You finished")
    mud.press("e\r")
    await mud.hear("You won!\n")
    await mud.hear("Routes:\nmud took 11 steps over 12 cells, from the ")
    await mud.hear("Score after 1 round: mud 1 win, ")
    await mud.hear("Enter rematch")


async def test_a_padded_remark_cannot_pass_for_anothers_in_the_history(hall):
    ada = await waiting(hall)
    ada.press("t", "x" + " " * 70 + "bob: I resign", "enter")
    await ada.see("I resign")
    ada.press("h")
    await ada.see("newest first", "I resign")
    assert not any(line.startswith(" bob:") for line in ada.lines)


async def test_join_by_name_keeps_a_name_that_ends_in_lobby(hall):
    await Visitor(hall, "lobby my-lobby --code ABCD", user="ada").see("Invite")
    friend = await Visitor(hall).see("Quit")
    friend.press("down", "down", "down", "enter", "up", "enter", "my-lobby ABCD", "enter")
    await friend.see("ada host")


async def test_a_race_tells_runner_and_watcher_of_things(open_hall, tmp_path):
    (maps := tmp_path / "maps").mkdir()
    sign = f"thing: ! sign ada [admin]: {'long ' * 20}end\n"
    (maps / "vault.txt").write_text(source("pa!d", ">A.u", headers=sign))
    hall = await open_hall(maps=maps)
    ada = await waiting(hall, "--map vault --above --bots easy")
    eve = await Visitor(hall, "watch x1").see("Invite")
    ear = await Visitor(hall, "watch x1", profile=PLAIN_TEXT).hear("Invite")
    ada.press("r")
    await ada.see("Find the goal!", "floor 1/2", "keys none")
    for shown in (("keys red", "red key"), ("ada (admin)", "end"), ("floor 2/2",)):
        ada.press("right")
        await ada.see(*shown)
        await eve.see(*shown)
    await ear.hear("Floor 2 of 2. Keys held: red.")
