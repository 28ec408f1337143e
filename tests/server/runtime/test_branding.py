import pytest

from mazehall.server.runtime.branding import hall_name, welcome_in
from mazehall.server.terminal.profile import PLAIN_TEXT
from tests.programs import environment, mazehall
from tests.visitors import Visitor, run

TEXT = "Café night!\n\n  Be kind."
SAVED = "\x1b]0;title\x07\x1b[1;31mCafé night!\x1b[0m \r\n\r\n  Be\u202e kind.\x1b(B\r\n\x1a"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_a_welcome_reads_the_same_however_it_was_saved(tmp_path, encoding):
    (file := tmp_path / "welcome").write_bytes(SAVED.encode(encoding))
    assert welcome_in(str(file)) == TEXT


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (TEXT.encode("cp1252"), "save it as UTF-8"),
        (b"PK\x03\x04\x14\0", "not plain text"),
        (b"{\\rtf1 Hello}", "not plain text"),
        (b"x" * 4001, "4,000 characters"),
        (b"x\n" * 101, "100 lines"),
        (b"x" * 100_000, "too long"),
    ],
    ids=range(6),
)
def test_a_bad_welcome_is_refused_with_the_cause(tmp_path, data, cause):
    (file := tmp_path / "welcome").write_bytes(data)
    with pytest.raises(ValueError, match=cause):
        welcome_in(str(file))


@pytest.mark.parametrize("name", [" ", "x" * 33, "\x1b[31mClub", "a\u202eb"])
def test_a_bad_name_is_refused(name):
    with pytest.raises(ValueError, match="expected"):
        hall_name(name)


def test_a_missing_file_in_the_variable_stops_the_server_with_one_line(tmp_path):
    variables = environment(MAZEHALL_WELCOME=str(tmp_path / "none"))
    ports = "--ssh-port", "off", "--telnet-port", "off"
    done = mazehall("serve", "--data", tmp_path, *ports, env=variables)
    assert done.returncode and done.stderr.count(b"\n") == 1 and b"can't read" in done.stderr


@pytest.fixture
async def club(open_hall):
    return await open_hall(name="BBS Club", welcome=TEXT)


async def test_the_welcome_comes_before_home_and_again_from_the_menu(club):
    ada = await Visitor(club).see("BBS Club", "Be kind.", "Enter goes on")
    ada.press("enter")
    await ada.see("BBS Club", "Quit")
    ada.press("up", "up", "enter", "up", "enter")
    await ada.see("Be kind.")
    await Visitor(club, profile=PLAIN_TEXT).hear("  Be kind.\nBBS Club\n  1. ")


async def test_the_welcome_keeps_nobody_from_their_command(club):
    ada = await Visitor(club, "lobby x1").see("Café night! Be kind.", "Invite to BBS Club")
    ada.press("r")
    await ada.see("Find the goal!")
    assert (await run(club, "lobbies --json")).output.startswith("[")
    assert (await run(club, "welcome")).output == f"{TEXT}\n"
