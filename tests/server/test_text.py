import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from mazehall.games.frame import width
from mazehall.games.words import ordinal, stopwatch
from mazehall.server.text import JOINERS, clean, duration


def test_controls_of_every_kind_are_dropped():
    assert clean("a\x1b[2J\x9b1m\x1b]0;b\x07\u202ec\u2066\td\u2028") == "a[2J1m]0;bc d "


def test_any_script_is_kept():
    text = "привет 你好 مرحبا می\u200cخواهم नमस्ते"
    assert clean(text) == text


def test_a_stack_of_accents_is_cut():
    assert len(clean("e" + "\u0301" * 99)) == 5


@given(st.text())
def test_clean_text_has_no_controls_and_can_be_measured(text):
    assert all(unicodedata.category(c)[0] != "C" or c in JOINERS for c in clean(text))
    assert width(clean(text)) >= 0


def test_numbers_in_words():
    assert [ordinal(n) for n in (1, 2, 3, 4, 11, 22, 113)] == [
        "1st",
        "2nd",
        "3rd",
        "4th",
        "11th",
        "22nd",
        "113th",
    ]
    assert (stopwatch(61_239), duration("2H")) == ("1:01.23", 7200)
