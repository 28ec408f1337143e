"""The bytes that move the cursor. Columns and rows count from 0."""


def move(x: int, y: int) -> bytes:
    return b"\x1b[%d;%dH" % (y + 1, x + 1)


def next_line(x: int) -> bytes:
    """Not for after the last column, where some terminals wrap whatever they are told."""
    return b"\r\n\x1b[%dC" % x if x else b"\r\n"
