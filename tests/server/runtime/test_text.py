import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazehall.games.frame import width
from mazehall.games.words import ordinal, stopwatch
from mazehall.server.runtime.text import JOINERS, clean, duration
from mazehall.server.screens.widgets import wrapped


def test_controls_of_every_kind_are_dropped():
    assert clean("a\x1b[2J\x9b1m\x1b]0;b\x07\u202ec\u2066\td\u2028") == "a[2J1m]0;bc d "


def test_any_script_is_kept():
    text = "привет 你好 مرحبا می\u200cخواهم नमस्ते"
    assert clean(text) == text


@pytest.mark.parametrize(
    "emoji",
    [
        "\U0001fa77",
        "\U0001fae9\U0001faff",
        "\U0001f426\u200d\U0001f525",
        "\U0001faf7\U0001f3fd",
        "\u26d3\ufe0f\u200d\U0001f4a5",
        "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
        "\U0002ebf0\U000e0100",
    ],
)
def test_new_and_joined_characters_are_kept_and_fit_their_lines(emoji):
    text = f"a{emoji} " * 30
    assert clean(text) == text
    lines = wrapped(text, 30)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(map(width, lines)) <= 30


def test_no_invisible_control_is_kept():
    every = map(chr, range(sys.maxunicode + 1))
    controls = "".join(c for c in every if unicodedata.category(c) == "Cf")
    assert clean(controls + "\u2065\ufff0\uffff\U000e0080\U0010fffe") == JOINERS


def test_a_stack_of_accents_is_cut():
    assert len(clean("e" + "\u0301" * 99)) == 5


@given(st.text())
def test_clean_text_has_no_controls_and_can_be_measured(text):
    assert all(unicodedata.category(c) not in ("Cc", "Cs", "Co") for c in clean(text))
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
