import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazehall.server.terminal.keys import MOST_PENDING, NAMES, AnsiKeys
from mazehall.server.text import JOINERS

PRESSES = [
    *((enter, ["enter"]) for enter in (b"\r", b"\n", b"\r\n", b"\r\0")),
    (b"\r\n\r\n\n", ["enter"] * 3),
    (b"\x1b[[\r\n", ["enter"]),
    (b"\x1b[A", ["up"]),
    (b"\x1bOA", ["up"]),
    (b"\x1b[5~\x7f\x08", ["page-up", "backspace", "backspace"]),
    (b"\x03\x04\x0c", ["ctrl-c", "ctrl-d", "ctrl-l"]),
    ("é漢".encode(), ["é", "漢"]),
    (b"\xff\xfe", []),
    (b"\x1b\x1b[D", ["escape", "left"]),
    # Unknown sequences: a modified arrow, function keys, Alt-f, a terminal's own replies.
    *(
        (unknown, [])
        for unknown in (
            b"\x1b[1;5D",
            b"\x1b[15~",
            b"\x1bOP",
            b"\x1b[[A",
            b"\x1bf",
            b"\x1b[?62;4c",
            b"\x1b[<0;10;5M",
            b"\x1b]11;rgb:ff/dd/bb\x07",
            b"\x1bP>|left\x1b\\",
            b"\x1b]52;" + b"f" * 500 + b"\x07",
        )
    ),
]


def keys_of(*packets):
    decoder = AnsiKeys()
    return [key for packet in packets for key in decoder.feed(packet)]


@pytest.mark.parametrize(("data", "keys"), PRESSES)
def test_whole_or_byte_by_byte_and_with_keys_around_it(data, keys):
    data = b"x" + data + b"y"
    assert keys_of(data) == ["x", *keys, "y"]
    assert keys_of(*(bytes([byte]) for byte in data)) == ["x", *keys, "y"]


def test_a_lone_escape_is_a_key_only_after_a_wait():
    decoder = AnsiKeys()
    assert (decoder.feed(b"\x1b"), decoder.timeout(), decoder.timeout()) == ([], ["escape"], [])
    assert decoder.feed(b"f") == ["f"]


def test_an_arrow_that_arrives_late_is_not_taken_for_letters():
    decoder = AnsiKeys()
    decoder.feed(b"\x1b")
    decoder.timeout()
    assert decoder.feed(b"[D") == ["left"]


def test_cp437():
    decoder = AnsiKeys()
    decoder.use("cp437")
    assert decoder.feed(b"\x82") == ["é"]


PIECES = st.binary(max_size=3) | st.sampled_from(
    [b"\x1b", b"[", b"O", b"]", b"\r", b"\n", b"1;", b"A"]
)


@given(st.lists(PIECES, max_size=40))
def test_any_bytes_give_the_same_safe_keys_however_they_are_split(packets):
    keys = keys_of(*packets)
    assert keys == keys_of(b"".join(packets))
    assert all(key in NAMES.values() or key.isprintable() or key in JOINERS for key in keys)


@given(st.lists(PIECES | st.sampled_from([b"f", b"\x1b[A", b"\x1bOM", b"\xc3", b"\xa9", None])))
def test_keys_taken_at_once_are_those_that_feeding_would_give(packets):
    fed, spared = AnsiKeys(), AnsiKeys()
    for packet in packets:
        if packet is None:
            assert fed.timeout() == spared.timeout()
        else:
            key = spared.at_once.get(packet)
            assert fed.feed(packet) == ([key] if key else spared.feed(packet))


def test_an_endless_sequence_takes_no_memory():
    decoder = AnsiKeys()
    decoder.feed(b"\x1b[")
    assert not any(decoder.feed(b"1;" * 50) for _ in range(100))
    assert len(decoder._pending) < MOST_PENDING
