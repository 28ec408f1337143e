import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazehall.server.runtime.errors import Refusal
from mazehall.server.services.links import LINKABLE, command_of, link_to


@pytest.mark.parametrize(
    ("link", "command"),
    [
        ("lobby", "lobby"),
        ("lobby=friday&code=K3X9QA", "lobby friday --code K3X9QA"),
        ("play=ada/crypt", "play ada/crypt"),
        ("play=level.long-way-round", "play level.long-way-round"),
        ("maze=random&seed=7&size=20x10&things", "maze random --seed 7 --size 20x10 --things"),
        ("campaign=3", "campaign 3"),
        ("daily", "daily"),
        ("descent&daily", "descent --daily"),
        ("replay=12&code=AB12", "replay 12 --code AB12"),
    ],
)
def test_a_link_and_its_command_give_each_other(link, command):
    assert command_of(link) == command.split()
    assert link_to(command) == link


def test_a_link_that_an_app_has_escaped_still_works():
    assert command_of("play%3Dada%2Fcrypt") == ["play", "ada/crypt"]


@pytest.mark.parametrize(
    "link",
    [
        *("forget&yes", "link=ABCD", "unlink", "name=x", "settings=mode", "say=hi", "edit=x"),
        *("publish=x", "resume", "Daily", "/daily", "daily&share", "replay=1&cast", "replay"),
        *("lobby=--new", "lobby=a%20--private", "lobby=a%0Ab", "lobby=a&bots=off", "descent&d"),
        *("descent=--daily", "descent&seed=1%20--daily", "descent&daily=1", "play=" + "a" * 300),
    ],
)
def test_other_links_are_refused(link):
    with pytest.raises(Refusal, match="A link can open only"):
        command_of(link)


def test_a_code_for_linking_keys_is_never_a_link():
    assert link_to("link ABCD-EFGH-JKLM") is None


@given(st.sampled_from(list(LINKABLE)), st.lists(st.sampled_from([*"=&- a1\n", "%20", "daily"])))
def test_no_link_smuggles_a_word_in(name, pieces):
    try:
        words = command_of(name + "".join(pieces))
    except Refusal:
        return
    assert " ".join(words).split() == words
    assert {word[2:] for word in words if word[0] == "-"} <= set(LINKABLE[name].options)
