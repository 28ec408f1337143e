"""A model of the Commodore 64's screen editor, in its upper-case and graphics set.

It has the traps of the real one: printing in column 40 joins two rows into a logical line,
printing in the last cell scrolls, and after a `"` or an Insert, control bytes are printed.
"""

from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

COLUMNS, ROWS = 40, 25
UNNAMED = "\N{REPLACEMENT CHARACTER}"

# By screen code. Graphics that had no place in Unicode before version 13 are left unnamed.
GLYPHS = (
    "@ABCDEFGHIJKLMNOPQRSTUVWXYZ[£]↑← !\"#$%&'()*+,-./0123456789:;<=>?"
    + "─♠~~~~~~~╮╰╯~╲╱~~●~♥~╭╳○♣~♦┼~│π◥\xa0▌▄▔▁▏▒▕~◤~├▗└┐▂┌┴┬┤▎▍~~~▃~▖▝┘▘▚".replace("~", UNNAMED)
)
INVERSES = dict(zip(" ▄▌◤◥▘▝▖▗▚", "█▀▐◢◣▟▙▜▛▞", strict=True))

COLOURS = {
    0x90: ("black", "#000000"),
    0x05: ("white", "#ffffff"),
    0x1C: ("red", "#813338"),
    0x9F: ("cyan", "#75cec8"),
    0x9C: ("purple", "#8e3c97"),
    0x1E: ("green", "#56ac4d"),
    0x1F: ("blue", "#2e2c9b"),
    0x9E: ("yellow", "#edf171"),
    0x81: ("orange", "#8e5029"),
    0x95: ("brown", "#553800"),
    0x96: ("light red", "#c46c71"),
    0x97: ("dark grey", "#4a4a4a"),
    0x98: ("grey", "#7b7b7b"),
    0x99: ("light green", "#a9ff9f"),
    0x9A: ("light blue", "#706deb"),
    0x9B: ("light grey", "#b2b2b2"),
}


class Cell(NamedTuple):
    glyph: str = " "
    colour: str | None = None  # None where nothing shows
    reverse: bool = False

    @property
    def looks(self):
        return INVERSES.get(self.glyph, self.glyph) if self.reverse else self.glyph


def is_control(byte):
    return byte & 0x7F < 0x20


def glyph_of(byte):
    """What a printable byte shows."""
    offset = (None, 0, 0x40, 0x20, None, 0x40, 0x80, 0x80)[byte >> 5]
    return "π" if byte == 0xFF else GLYPHS[byte - offset]


class C64:
    def __init__(self):
        self.colour = "light blue"
        self.graphics_set = False  # as terminal programs start
        self.reverse = self.quoting = False
        self.inserts = self.scrolls = 0
        self._clear()

    @property
    def lines(self):
        """The rows as they look: a reversed space is `█`, and a reversed `◤` is `◢`."""
        return ["".join(cell.looks for cell in row) for row in self.rows]

    @property
    def text(self):
        """The same, with spaces for solid blocks, so that reversed words can be found."""
        return "\n".join(line.replace("█", " ").rstrip() for line in self.lines)

    def feed(self, data):
        for byte in data:
            if not is_control(byte):
                self.quoting ^= byte == ord('"')
                self._print(glyph_of(byte), self.reverse)
            elif byte in (0x0D, 0x8D):
                self._return()
            elif (self.inserts and byte != 0x94) or (self.quoting and byte != 0x14):
                self._print(glyph_of(byte + 0x40), True)
            else:
                self._obey(byte)
        return self

    def _obey(self, byte):
        match byte:
            case 0x12 | 0x92:
                self.reverse = byte == 0x12
            case 0x0E | 0x8E:
                self.graphics_set = byte == 0x8E
            case 0x93:
                self._clear()
            case 0x13:
                self.x = self.y = 0
            case 0x11:
                self._down()
            case 0x91:
                self.y = max(self.y - 1, 0)
            case 0x1D:
                self._right()
            case 0x9D:
                self._left()
            case 0x14:
                self._delete()
            case 0x94:
                self._insert()
            case _ if byte in COLOURS:
                self.colour = COLOURS[byte][0]

    def _clear(self):
        self.rows = [[Cell()] * COLUMNS for _ in range(ROWS)]
        self.linked = [False] * ROWS  # whether each row continues the one above
        self.x = self.y = 0

    def _print(self, glyph, reverse):
        shows = reverse or glyph != " "
        self.rows[self.y][self.x] = Cell(glyph, self.colour, reverse) if shows else Cell()
        self.inserts = max(self.inserts - 1, 0)
        if self.x < COLUMNS - 1:
            self.x += 1
        elif self.linked[self.y]:
            self._return()
        else:
            self._right()
            self.linked[self.y] = True

    def _return(self):
        self.reverse = self.quoting = False
        self.inserts = self.x = 0
        self.y = self._line()[-1]
        self._down()

    def _down(self):
        self.y += 1
        while self.y == ROWS or self.linked[0]:
            self.rows = [*self.rows[1:], [Cell()] * COLUMNS]
            self.linked = [*self.linked[1:], False]
            self.y -= 1
            self.scrolls += 1

    def _right(self):
        self.x = (self.x + 1) % COLUMNS
        if self.x == 0:
            self._down()

    def _left(self):
        self.y, self.x = divmod(max(self.y * COLUMNS + self.x - 1, 0), COLUMNS)

    def _line(self):
        """The rows of the cursor's logical line."""
        first = self.y - self.linked[self.y]
        return range(first, first + 1 + (first + 1 < ROWS and self.linked[first + 1]))

    def _line_cells(self):
        line = self._line()
        return [cell for y in line for cell in self.rows[y]], (self.y - line[0]) * COLUMNS + self.x

    def _set_line(self, cells):
        for n, y in enumerate(self._line()):
            self.rows[y] = cells[n * COLUMNS : (n + 1) * COLUMNS]

    def _delete(self):
        if self.x or self.y:
            self._left()
            cells, at = self._line_cells()
            self._set_line([*cells[:at], *cells[at + 1 :], Cell()])

    def _insert(self):
        cells, at = self._line_cells()
        if cells[-1] != Cell() or at == len(cells) - 1:
            if len(cells) > COLUMNS:
                return
            self._down()  # a full row opens a new one below it
            self.rows = [*self.rows[: self.y], [Cell()] * COLUMNS, *self.rows[self.y : -1]]
            self.linked = [*self.linked[: self.y], True, *self.linked[self.y : -1]]
            self.y -= 1
            cells, at = self._line_cells()
        self._set_line([*cells[:at], Cell(), *cells[at:-1]])
        self.inserts += 1

    def image(self):
        """A picture of the screen. The lettering is Pillow's, not the machine's."""
        image = Image.new("RGB", ((COLUMNS + 2) * SIDE, (ROWS + 2) * SIDE))
        inks = dict(COLOURS.values())
        for y, row in enumerate(self.rows, 1):
            for x, cell in enumerate(row, 1):
                if cell.colour:
                    image.paste(inks[cell.colour], (x * SIDE, y * SIDE), _mask(cell))
        return image


SIDE = 24  # pixels; the drawings below are in eighths of it

_POLYGONS = {
    "◤": (0, 0, 8, 0, 0, 8),
    "◥": (0, 0, 8, 0, 8, 8),
    "♦": (4, 0.5, 7.5, 4, 4, 7.5, 0.5, 4),
    "↑": (4, 0, 7, 4, 5, 4, 5, 8, 3, 8, 3, 4, 1, 4),
    "←": (0, 4, 4, 1, 4, 3, 8, 3, 8, 5, 4, 5, 4, 7),
    "╲": (0, 0, 1, 0, 8, 7, 8, 8, 7, 8, 0, 1),
}
_BOXES = {
    "▘▌▚": (0, 0, 4, 4),
    "▝": (4, 0, 8, 4),
    "▖▌▄": (0, 4, 4, 8),
    "▗▄▚": (4, 4, 8, 8),
    "▁": (0, 7, 8, 8),
    "│└┘├┤┴┼╰╯": (3, 0, 5, 5),
    "│┌┐├┤┬┼╭╮": (3, 3, 5, 8),
    "─┐┘┤┬┴┼╮╯": (0, 3, 5, 5),
    "─┌└├┬┴┼╭╰": (3, 3, 8, 5),
}


def _mask(cell):
    def scaled(numbers):
        return [number * SIDE / 8 for number in numbers]

    paper, ink = (255, 0) if cell.reverse else (0, 255)
    mask = Image.new("L", (SIDE, SIDE), paper)
    pen = ImageDraw.Draw(mask)
    boxes = [box for glyphs, box in _BOXES.items() if cell.glyph in glyphs]
    if cell.glyph == "▒":
        boxes = [(x, y, x + 1.7, y + 1.7) for y in range(0, 8, 2) for x in range(y % 4, 8, 4)]
    for box in boxes:
        pen.rectangle(scaled(box), ink)
    if cell.glyph in _POLYGONS:
        pen.polygon(scaled(_POLYGONS[cell.glyph]), ink)
    elif cell.glyph in "●○":
        pen.ellipse(scaled((1, 1, 7, 7)), ink if cell.glyph == "●" else paper, ink, SIDE // 6)
    elif not boxes:
        font = ImageFont.load_default(SIDE - 2)
        pen.text(scaled((4, 6.6)), cell.glyph, ink, font, "ms", stroke_width=1)
    return mask
