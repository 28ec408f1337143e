"""Each theme's colours in the views that are made of characters."""

from mazehall.games.frame import Ink


class Palette:
    """`light` and `dark` are the walls of the 16x15 view: a shade and its grain for each depth.

    Shades lie near the 256 colours, and each kind has a stand-in among the 16. `floor` has a
    colour for each row, from far to near. From above, walls are `line`, and blocks lie on `mortar`.
    """

    def __init__(
        self, light: tuple[str, int], dark: tuple[str, int], floor: str, line: Ink, mortar: int
    ) -> None:
        kinds = _inks(*light), _inks(*dark)
        self.shades = [[(inks[n], inks[n + 1]) for inks in kinds] for n in (0, 2, 4)]
        self.floor = _inks(floor, 0)
        self.line = line
        self.mortar = Ink(mortar, 0)


def _inks(colours: str, basic: int) -> list[Ink]:
    return [Ink(int(colour, 16), basic) for colour in colours.split()]


PALETTES = {
    "stone": Palette(
        light=("aaaae8 8888d4  8c8cd2 6666b0  7e7eac 606090", 12),
        dark=("6262bc 58588e  5858a4 505084  505082 38385c", 4),
        floor="1c1a24 26222c 2e2932 363038 3e373e",
        line=Ink(0x8A90D6, 12),
        mortar=0x2C2C4C,
    ),
    "hedge": Palette(
        light=("87d75f 5faf30  6cb850 3c9030  5c945c 3c7c3c", 10),
        dark=("309020 106410  208018 106010  146014 143c1c", 2),
        floor="1e2018 282a20 323428 3c3e30 464838",
        line=Ink(0x6CBC54, 10),
        mortar=0x143C1C,
    ),
    "library": Palette(
        light=("d7af87 af875f  b48c64 8c6450  94845c 7c6454", 7),
        dark=("8c5c54 681414  845850 601414  641414 3c1818", 1),
        floor="201618 281a1c 321e20 3c2224 442628",
        line=Ink(0xD48C8C, 9),
        mortar=0x441C1C,
    ),
    "cave": Palette(
        light=("d7afa0 af8787  b08c84 8c6460  948478 786458", 7),
        dark=("8c6458 584844  805c54 4c403c  5c4c48 3c3430", 8),
        floor="161a1a 1c2222 242a2a 2a3232 323a3a",
        line=Ink(0xB49488, 7),
        mortar=0x382C28,
    ),
    "ice": Palette(
        light=("d7f4ff afd7ff  afd7ff 87afff  87afd7 5f87d7", 15),
        dark=("5fafd7 2c87d7  3c8cd0 1c64b0  1c64ac 145c88", 6),
        floor="181c24 202430 282c3c 303448 383c50",
        line=Ink(0xB4D4FC, 15),
        mortar=0x1C3450,
    ),
    "crypt": Palette(
        light=("afd7af 87af87  8cb48c 608860  84a084 5c805c", 7),
        dark=("5f875f 44544c  547c58 3c4c44  445c4c 2c3c34", 2),
        floor="16161c 1e1e24 26262c 2e2e34 36363c",
        line=Ink(0x8CB49C, 2),
        mortar=0x24342C,
    ),
    "sandstone": Palette(
        light=("ffd787 d7af5f  e4c484 c4a060  d4ac84 ac8c5c", 11),
        dark=("d7875f af5f5f  b8684c 905848  9c5848 7c4c44", 9),
        floor="241a18 30201c 3a2620 442c24 4e3228",
        line=Ink(0xE0D0A4, 11),
        mortar=0x44341C,
    ),
    "foundry": Palette(
        light=("b4bcc4 8c949c  949ca4 747c84  7c848c 5c646c", 7),
        dark=("646c74 6c2414  545c64 641c14  444c54 342c2c", 1),
        floor="1c1414 261a16 301e18 3a221a 44261c",
        line=Ink(0xA0A8B4, 7),
        mortar=0x40241C,
    ),
}
