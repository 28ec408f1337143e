import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazehall.server.runtime.text import is_text
from mazehall.server.terminal.keys import MAX_PENDING, NAMES, UNDO_ESCAPE, AnsiKeys

ALT_CHORDS = [
    *(b"\x1b" + bytes([code]) for code in range(256) if code not in b"\x1b[O]P_^X"),
    *(f"\x1b{key}".encode() for key in ("é", "й", "漢", "\U0001fa77", "\r\n", "\r\0")),
    *(b"\x1b\x1b" + tail for tail in (b"[A", b"OD", b"[3~", b"[a", b"[3$", b"[[A", b"Ov", b"OM")),
    *(b"\x1b[1;%dD" % modifiers for modifiers in (3, 4, 7, 8, 9, 10, 67)),
    *(b"\x1b" + tail for tail in (b"O3A", b"O1;3A", b"[3A", b"[3;3~", b"O3M", b"[1;3:1A")),
    *(b"\x1b[%d;3u" % code for code in (13, 27, 113, 127, 1081)),
    *(b"\x1b[27;3;%d~" % code for code in (13, 27, 113, 127)),
    *(b"\x1b[99;7u", b"\x1b[27;7;99~"),
    *(bytes([code]) for code in range(128, 256)),  # 8-bit meta
]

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
    ("\U0001fa77\u200d\ufe0f\u202e\x9b".encode(), ["\U0001fa77", "\u200d", "\ufe0f"]),
    (b"\x1bOx\x1bOv\x1bOr\x1bOt\x1bOk\x1bOM", [*"8624+", "enter"]),
    *((b"\x1b" + up, ["up"]) for up in (b"[1;2A", b"[a", b"O2A", b"O1;2A", b"[2A", b"[1;130A")),
    (b"\x1b[27u\x1b[13;2u\x1b[99;5u\x1b[27;2;70~", ["escape", "enter", "ctrl-c", "F"]),
    (b"\x1b[200~a\x1b\x1b[201~", ["paste-start", "a", "paste-end"]),
    # Unknown sequences: an arrow with Ctrl, function keys, a terminal's own replies.
    *(
        (unknown, [])
        for unknown in (
            b"\x1b[1;5D",
            b"\x1b[15~",
            b"\x1bOP",
            b"\x1b[[A",
            b"\x1b[3$",
            b"\x1b[7^",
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


def test_no_alt_chord_is_a_key_wherever_it_is_split():
    for chord in ALT_CHORDS:
        for cut in range(len(chord)):
            assert keys_of(chord[:cut], chord[cut:], b"f") == ["f"], chord


def test_no_alt_chord_is_a_key_after_a_wait():
    for chord in [*ALT_CHORDS, *(b"\x1b" + bytes([code]) for code in b"\x1b[O]P_^X")]:
        decoder = AnsiKeys()
        assert decoder.feed(chord) + decoder.timeout() + decoder.feed(b"f") == ["f"], chord


def test_a_lone_escape_is_a_key_only_after_a_wait():
    decoder = AnsiKeys()
    assert (decoder.feed(b"\x1b"), decoder.timeout(), decoder.timeout()) == ([], ["escape"], [])
    assert decoder.feed(b"f") == ["f"]


@pytest.mark.parametrize(
    ("timeouts", "packets", "keys"),
    [
        (1, [b"[D"], [UNDO_ESCAPE, "left"]),
        (1, [b"O", b"D"], [UNDO_ESCAPE, "left"]),
        (1, [b"[1;3", b"D"], [UNDO_ESCAPE]),
        (2, [b"[D"], [UNDO_ESCAPE, "left"]),
        (2, [b"[", b"D"], ["[", "D"]),
    ],
)
def test_a_tail_that_arrives_late_is_not_taken_for_letters(timeouts, packets, keys):
    decoder = AnsiKeys()
    decoder.feed(b"\x1b")
    for _ in range(timeouts):
        decoder.timeout()
    assert [key for packet in packets for key in decoder.feed(packet)] == keys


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
    assert all(key in NAMES.values() or is_text(key) for key in keys)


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
    assert len(decoder.pending) < MAX_PENDING
