"""The editor, on a file, as a builder meets it."""

import pytest

from mazehall.maps import campaign, formats
from mazehall.server.runtime.errors import Refusal
from mazehall.server.screens.controls import KEYMAPS
from mazehall.server.screens.editor import screen, wording
from mazehall.server.services.building.local_draft import LocalDraft
from mazehall.server.terminal.ansi import MOUSE_OFF, MOUSE_ON
from mazehall.server.terminal.keys import AnsiKeys
from mazehall.server.terminal.petscii import PetsciiPainter
from mazehall.server.terminal.profile import PLAIN_TEXT, Colours, Glyphs, Profile
from tests.c64 import C64
from tests.server.screens.test_every_screen import overflowing
from tests.server.screens.tour import choose, frame_of, pictures
from tests.visitors import Visitor, until

CORRIDOR = """\
view: above
floor: 1
+---+---+---+
| p       > |
+---+---+---+
|   |   |   |
+---+---+---+
"""
BUILT = """\
view: above
facing: south
thing: = ice
thing: s sign Mind the ice.
thing: d down
thing: u up
+---+---+---+---+
| p |       |   |
+   + D +   +   +
| d | s   =   = |
+---+---+---+---+
floor: 2
+---+---+---+---+
|   |   |   |   |
+---+---+---+---+
| u | > |   |   |
+---+---+---+---+
"""


class Place(LocalDraft):
    """A file that can be told to refuse, and that remembers finished runs."""

    refusal = ""

    def __init__(self, path):
        super().__init__(path)
        self.runs = []

    async def save(self, text, revision):
        if self.refusal:
            raise Refusal(self.refusal)
        return await super().save(text, revision)

    async def finished(self, text, walk):
        self.runs.append((text, walk))


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setattr(screen, "SAVE_SECONDS", 0.02)
    monkeypatch.setattr(screen, "RETRY_SECONDS", 0.02)
    return tmp_path / "crypt.txt"


def editing(hall, file, text=None, **who):
    if text:
        file.write_text(text)
    place = Place(file)

    async def request(caller):
        await caller.enter()
        return await screen.editor_for(place, hall.workers.drafts, caller.player.address)

    visitor = Visitor(hall, request, **who)
    visitor.place = place
    return visitor


async def holds(file, text):
    await until(lambda: file.exists() and text in file.read_text(), file.read_text)


def mouse(button, column, row):
    return f"\x1b[<{button};{column + 1};{row + 1}M\x1b[<{button & 3};{column + 1};{row + 1}m"


async def test_a_newcomer_is_led_to_a_maze_with_a_key_and_a_lock(hall, file):
    ada = await editing(hall, file).see("A solid maze")
    for keys, advice in [
        ("\r", "Press c, and carve"),
        ("crrdd", "8 puts the goal here"),
        ("8", "1 places a key, and 2 its lock"),
        ("cuul1rd2", "t tests the map"),
    ]:
        ada.press(keys)
        await ada.see(advice)
    await ada.see("Par 4. No traps.")
    assert pictures(ada)
    ada.press("trrdd")
    await ada.see("a perfect run")
    ada.press("enter")
    await ada.see("(3,2) A red lock")
    [(text, walk)] = ada.place.runs
    assert text == file.read_text() and walk.map == formats.read(file.read_bytes()).map
    ada.press("q")
    assert "Saved crypt.txt." in (await ada.ended()).output


async def test_leaving_at_once_makes_no_file(hall, file):
    ada = await editing(hall, file).see("A solid maze")
    ada.press("q")
    await ada.ended()
    await hall.tasks.finish(1)
    assert not file.exists()


async def test_a_test_from_the_cursor_or_with_half_a_portal_does_not_count(hall, file):
    ada = await editing(hall, file, CORRIDOR).see("Par 2")
    ada.press("rgr")
    await ada.see("1 step, par 1")
    ada.press("qd0")
    await ada.see("This portal has no other end yet.")
    ada.press("trr")
    await ada.see("2 steps, par 2")
    assert not ada.place.runs and ada.session.game is None


@pytest.mark.parametrize("leave", [Visitor.drop, lambda visitor: visitor.press("ctrl-c")])
async def test_any_way_of_leaving_saves_and_switches_the_mouse_off(hall, file, monkeypatch, leave):
    monkeypatch.setattr(screen, "SAVE_SECONDS", 60)
    ada = await editing(hall, file, CORRIDOR).see("Par 2")
    ada.press("r5")
    leave(ada)
    await holds(file, "| p   *   > |")
    assert ada.raw.rfind(MOUSE_OFF) > ada.raw.rfind(MOUSE_ON) >= 0


@pytest.mark.parametrize(
    ("choice", "kept", "copied"), [("Keep mine", "gem", "ice"), ("Take the other", "ice", "gem")]
)
async def test_a_conflict_loses_neither_version(hall, file, choice, kept, copied):
    ada, bob = (
        await editing(hall, file, CORRIDOR).see("Par 2"),
        await editing(hall, file).see("Par 2"),
    )
    bob.press("r6")
    await holds(file, "ice")
    ada.press("r5")
    await ada.see("NOT SAVED", "changed elsewhere")
    ada.press(" ")
    await choose(ada, choice)
    await ada.see("kept as crypt-copy.txt")
    assert kept in file.read_text() and copied in file.with_stem("crypt-copy").read_text()
    ada.press("d1")
    await holds(file, "key red")
    assert kept in file.read_text()


async def test_a_drop_in_a_conflict_saves_a_copy(hall, file):
    ada = await editing(hall, file, CORRIDOR).see("Par 2")
    file.write_text("theirs")
    ada.press("r5")
    ada.drop()
    await holds(file.with_stem("crypt-copy"), "gem")
    assert file.read_text() == "theirs"


async def test_a_refused_save_is_shown_and_tried_again(hall, file):
    ada = await editing(hall, file, CORRIDOR).see("Par 2")
    ada.place.refusal = "There is no room."
    ada.press("r5")
    await ada.see("Not saved. There is no room.")
    ada.press("q")
    await choose(ada, "Go on editing")
    ada.place.refusal = ""
    await holds(file, "gem")


async def test_the_menu_sets_the_title_theme_view_darkness_and_size(hall, file):
    ada = await editing(hall, file, CORRIDOR).see("Par 2")
    ada.press("m\rThe Crypt\r", "down", "down", "left", "down", "right", "down", "right")
    ada.press("down", "\r999x999\r")
    await ada.see("at most 16,384 cells")
    ada.press("\r5 4\r")
    await holds(file, "+---" * 5)
    map = formats.read(file.read_bytes()).map
    assert (map.title, map.theme, map.view, map.dark) == (
        "The Crypt",
        "foundry",
        "first-person",
        True,
    )
    assert (map.width, map.height, map.par) == (5, 4, 2)


@pytest.mark.parametrize(
    ("labels", "text"),
    [
        (["A generated maze"], ">"),
        (["A generated dungeon"], "###"),
        (["A copy of a map", "cellar"], "note: Based on cellar"),
    ],
)
async def test_other_beginnings(hall, file, labels, text):
    await choose(ada := editing(hall, file), *labels)
    await ada.see("No traps.")
    await holds(file, text)


async def test_the_mouse_carves_walls_places_and_erases(hall, file):
    ada = await editing(hall, file, CORRIDOR).see("Par 2")
    y, x = next((y, line.index("★")) for y, line in enumerate(ada.lines) if "★" in line)
    ada.press(mouse(0, x, y), mouse(32, x, y + 2), mouse(32, x - 8, y + 2), mouse(0, x - 2, y))
    ada.press(mouse(0, x - 4, y + 2) * 2, mouse(2, x, y))
    await holds(file, "| p     |   |\n+---+---+   +\n|     r     |")
    ada.press("?")
    await ada.see("Carve: open a way")
    assert ada.raw.rfind(MOUSE_OFF) > ada.raw.rfind(MOUSE_ON)


def test_an_old_mouse_report_is_no_keys_however_it_is_split():
    decoder, data = AnsiKeys(), b"\x1b[M xc\x1b[<0;3;4M\x1b[<0;3;4mz"
    decoder.mouse = True
    assert [key for byte in data for key in decoder.feed(bytes([byte]))] == ["mouse click 2 3", "z"]


async def test_no_choice_of_keys_takes_one_of_the_editors(hall, file):
    hotkeys = {key for key, _ in (*wording.KEYS, *wording.FOOTER)}
    assert not any(hotkeys & set(it.moves["dungeon"]) for it in KEYMAPS.values())
    ada = await editing(hall, file, CORRIDOR).see("Par 2")
    ada.session.prefer("keys", "vi")
    ada.press("lj")
    await ada.see("(2,2)")


async def test_in_line_mode_it_says_how_to_send_a_file(hall, file):
    ada = await editing(hall, file, profile=PLAIN_TEXT).hear("draft NAME < FILE")
    ada.press("q\r")
    await ada.ended()
    assert MOUSE_ON not in ada.raw and not file.exists()


@pytest.mark.parametrize("keys", ["", "fr", "p", "m", "t", "?"])
async def test_it_fits_every_window(hall, file, keys):
    ada = await editing(hall, file, campaign.BY_NAME["level.dropping-in"].source.decode()).see(
        "Par"
    )
    ada.press(keys)
    await ada.see("test run" if keys == "t" else " q ")
    for profile in Profile(), Profile(Glyphs.ASCII, Colours.NONE):
        ada.profile = profile
        ada.session.adapt()
        for size in (40, 20), (71, 20), (72, 24), (80, 24), (300, 20), (300, 100), (40, 25):
            ada.measure(*size)
            assert not overflowing(ada), size
    machine = C64().feed(PetsciiPainter().paint(frame_of(ada), whole=True))
    assert machine.scrolls == 0 and " Q " in machine.text


async def test_walls_passages_fills_and_floors_from_the_keyboard(hall, file):
    ada = await editing(hall, file).see("An open maze")
    ada.press("down", "\rm", *["down"] * 5, "\r4x2\rq")
    ada.press("rbddb", "ued", "de", "rrpuurr\rl", "dfl6", "l9Mind the ice.\r", "ul7", "d]>r8")
    await ada.see("floor 2/2", "saved")
    ada.press("q")
    await ada.ended()
    assert file.read_text() == BUILT


async def test_keys_that_a_slow_link_bunches_after_a_line_are_not_taken_for_a_paste(hall, file):
    ada = await editing(hall, file).see("A solid maze")
    ada.press("\r")
    await ada.see("Press c, and carve")
    ada.press("d9")
    ada.press("Hello\r")
    await holds(file, "sign Hello")
    ada.press("up", "c", *["right"] * 4, "c", "8")
    await ada.see("Par 4.")
