"""One maze, drawn in the many styles that people draw them in."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from tests.maps.reading import picture, pixels, png, read, refusal, summary

PLAN = """\
# #########
#   #     #
### # ### #
#   #   # #
# ##### # #
#       # #
######### #
#         #
# #########
#         #
######### #"""
LEVELS = pixels(PLAN)
MAZE = read(png(LEVELS)).map
CLOSED = pixels(PLAN.replace("# #", "###", 1)[:-2] + "##")
PITCH, MARGIN = 20, 40


def blocks(wall, passage, levels=LEVELS, margin=6):
    rows, columns = (np.resize([wall, passage], side) for side in levels.shape)
    scaled = levels.repeat(rows, axis=0).repeat(columns, axis=1)
    return Image.fromarray(np.pad(scaled, margin, constant_values=255)).convert("RGB")


def oblong(wall, height, width, levels=LEVELS):
    rows, columns = np.resize([wall, height], len(levels)), np.resize([wall, width], len(levels.T))
    return levels.repeat(rows, axis=0).repeat(columns, axis=1)


def at(x, y):
    """The middle of a cell of the plan, in a drawing made of lines."""
    return MARGIN + (x - 1) * PITCH // 2, MARGIN + (y - 1) * PITCH // 2


def lines(width=2, colour="black", ground="white", levels=LEVELS):
    image = Image.new("RGB", (5 * PITCH + 2 * MARGIN,) * 2, ground)
    for y, x in (np.argwhere(levels == 0) + 1).tolist():
        dx, dy = 1 - x % 2, 1 - y % 2
        ImageDraw.Draw(image).line([at(x - dx, y - dy), at(x + dx, y + dy)], colour, width)
    return image


def drawn_on(image, shape, *arguments, **options):
    getattr(ImageDraw.Draw(image), shape)(*arguments, **options)
    return image


def scaled(image, factor, method=Image.Resampling.LANCZOS):
    return image.resize((round(image.width * factor), round(image.height * factor)), method)


def dotted(image, *cells):
    for cell, colour in zip(cells, ("green", "red"), strict=True):
        drawn_on(image, "circle", at(*cell), 7, colour)
    return image


def ruled(image, step, colour):
    for offset in range(0, image.width, step):
        drawn_on(image, "line", [offset, 0, offset, image.height], colour)
        drawn_on(image, "line", [0, offset, image.width, offset], colour)
    return image


def turned():
    exif = Image.Exif()
    exif[0x0112] = 6
    return picture(blocks(3, 12).rotate(90), "JPEG", exif=exif)


def transparent():
    image = Image.fromarray(np.asarray(blocks(2, 9).convert("L")) // 255)
    image.putpalette([0] * 6)
    return picture(image, "GIF", transparency=1)


WAY = [at(*cell) for cell in [(2, 1), (2, 2), (4, 2), (4, 4), (2, 4), (2, 6), (8, 6)]]
UNEVEN = [4, 9, 2, 14, 3, 8, 2, 11, 2, 9, 5]
STYLES = {
    "a pixel a cell, as a JPEG": lambda: picture(LEVELS, "JPEG"),
    "BMP": lambda: picture(blocks(8, 8), "BMP"),
    "thin": lambda: png(blocks(1, 15)),
    "thin and fine": lambda: png(blocks(1, 2)),
    "thick, with narrow ways": lambda: png(blocks(7, 1)),
    "walls three passages thick": lambda: png(blocks(12, 4)),
    "twice as wide": lambda: png(blocks(2, 10).resize((148, 74), Image.Resampling.NEAREST)),
    "uneven": lambda: png(LEVELS.repeat(UNEVEN, axis=0).repeat(UNEVEN, axis=1)),
    "square-cut lines": lambda: png(lines(5)),
    "a poor JPEG": lambda: picture(lines(1), "JPEG", quality=25),
    "smoothed": lambda: png(scaled(blocks(4, 36), 0.37)),
    "faint": lambda: png(scaled(blocks(2, 38), 0.3)),
    "enlarged": lambda: png(scaled(blocks(1, 1), 7.3, Image.Resampling.BICUBIC)),
    "blurred": lambda: png(blocks(4, 16).filter(ImageFilter.GaussianBlur(1.3))),
    "navy on cream": lambda: picture(lines(2, "navy", "#ffd"), "JPEG"),
    "grey": lambda: png(lines(2, "#999")),
    "a way drawn in red": lambda: picture(drawn_on(lines(), "line", WAY, "red", 3), "JPEG"),
    "dots in the gaps": lambda: picture(dotted(lines(), (2, 1), (10, 11)), "JPEG"),
    "a title": lambda: png(drawn_on(lines(1), "text", (30, 2), "My maze", "black", font_size=26)),
    "an arrow": lambda: png(drawn_on(lines(), "polygon", [45, 28, 55, 28, 50, 39], "black")),
    "a letter": lambda: png(drawn_on(lines(), "text", (47, 44), "S", "black")),
    "ruled in black": lambda: png(ruled(blocks(16, 16, margin=0), 16, "black")),
    "ruled in grey": lambda: png(ruled(blocks(16, 16, margin=0), 16, "#ccc")),
    "wide cells": lambda: png(oblong(2, 14, 30)),
    "tall cells": lambda: png(oblong(1, 19, 9)),
    "a thin frame that closes its gaps": lambda: png(
        ImageOps.expand(scaled(blocks(1, 1, margin=0), 33.6, Image.Resampling.NEAREST), 1)
    ),
    "on a black page": lambda: png(ImageOps.expand(blocks(7, 7, margin=0), (50, 20, 31, 44))),
    "turned by its EXIF": turned,
    "transparent": transparent,
    "animated": lambda: picture(lines(), "GIF", save_all=True, append_images=[lines(9)]),
}


@pytest.mark.parametrize("style", STYLES)
def test_the_same_maze_in_any_style(style):
    assert read(STYLES[style]()).map == MAZE
    assert MAZE.par == 50


@pytest.mark.parametrize("widths", [(1, 9), (6, 6), (4, 12)])
def test_a_line_of_posts_with_no_wall_along_it_is_kept(widths):
    levels = pixels("# #####\n#     #\n" + "# # # #\n" * 3 + "# #   #\n# ### #\n#   # #\n##### #")
    assert read(png(blocks(*widths, levels))).map == read(png(levels)).map


OPEN = """\
# #########
#         #
### ### # #
#       # #
#       # #
#       # #
# ##### ###
#         #
######### #"""


@pytest.mark.parametrize("widths", [(1, 2, 2), (2, 14, 14), (1, 9, 13), (3, 30, 15), (2, 12, 24)])
def test_a_line_with_neither_walls_nor_posts_is_kept(widths):
    assert summary(png(oblong(*widths, pixels(OPEN)))) == ("png", (11, 9), (2, 1), [(10, 9)], 16)


@pytest.mark.parametrize("passage", [2, 3, 9])
def test_a_missing_post_changes_nothing_else(passage):
    levels = pixels(PLAN.replace("# ##### # #", "#   ### # #"))
    assert read(png(oblong(1, passage, passage, levels))).map == read(png(levels)).map


ROOMS = """\
    ##############
    ######     ###
               ###
    ######     ###
##########     ###
############ #####
############ #####
####   ##### #####
####         #####
####   ###########"""


@pytest.mark.parametrize("side", [1, 2, 9])
def test_rooms_in_solid_rock_keep_their_size(side):
    file = png(blocks(side, side, np.pad(pixels(ROOMS), 3)))
    assert summary(file, start=(4, 4), goals=((8, 13),))[1:] == ((24, 16), (4, 4), [(8, 13)], 29)


@pytest.mark.parametrize("side", [1, 2, 9])
def test_rooms_drawn_in_blocks_keep_their_size(side):
    room = "#" + " " * 12 + "#\n"
    plan = "#### #########\n" + room * 9 + "######### ####\n" + room * 9 + "#### #########"
    assert summary(png(blocks(side, side, pixels(plan)))) == (
        "png",
        (14, 21),
        (5, 1),
        [(5, 21)],
        30,
    )


@pytest.mark.parametrize("margin", [0, 6])
def test_light_walls_need_invert(margin):
    file = png(ImageOps.invert(blocks(3, 9, margin=margin)))
    assert "give --invert" in refusal(file)
    assert read(file, invert=True).map == MAZE
    assert "leave out --invert" in refusal(png(blocks(3, 9, margin=margin)), invert=True)


def test_coloured_marks_are_named_and_not_guessed_at():
    file = png(dotted(lines(levels=CLOSED), (2, 2), (6, 4)))
    assert "found marks at (2,2) and (6,4); give --start X,Y and --goal X,Y" in refusal(file)
    assert read(file, start=(2, 2), goals=((6, 4),)).map.par == 18


def hexagons():
    image = Image.new("RGB", (200, 200), "white")
    for x in range(30, 180, 30):
        for y in range(30 + x % 60 // 30 * 17, 180, 34):
            drawn_on(image, "regular_polygon", (x, y, 20), 6, outline="black", width=2)
    return png(image)


REFUSED = {
    "hexagons": (hexagons, "curved, slanted or untidy"),
    "askew": (lambda: png(lines(3).rotate(8, fillcolor="white")), "curved, slanted or untidy"),
    "framed": (lambda: png(ImageOps.expand(blocks(6, 6), 6, "black")), "a frame around it"),
    "growing": (
        lambda: picture(lines(levels=CLOSED), "GIF", save_all=True, append_images=[lines()]),
        "an animation",
    ),
    "blocked": (
        lambda: png(drawn_on(lines(), "line", [at(9, 5), at(11, 5)], "black", 2)),
        "a way between the two gaps",
    ),
}


@pytest.mark.parametrize("style", REFUSED)
def test_refusals(style):
    draw, cause = REFUSED[style]
    assert cause in refusal(draw())


@pytest.mark.parametrize("format", ["GIF", "BMP", "JPEG"])
def test_the_size_is_refused_before_the_pixels_are_missed(format):
    file = picture(np.random.default_rng(0).integers(0, 255, (8, 4097), np.uint8), format)
    assert "at most 4,096 pixels a side, found 4097 by 8" in refusal(file[: len(file) // 2])
    assert f"a whole {format}" in refusal(picture(lines(), format)[:-200])
