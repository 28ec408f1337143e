"""`mazehall edit`, as a program in a terminal, with a real worker."""

from tests.programs import MAZEHALL, Program


def test_a_file_is_edited_and_the_terminal_restored(tmp_path):
    (file := tmp_path / "well.txt").write_text("note: Mine.\n#####\n#p >#\n#####\n")
    with Program([MAZEHALL, "edit", file]) as builder:
        builder.see("Par 2.", "well.txt.orig").press("r5q")
        assert builder.ended() == 0 and builder.restored
        assert b"kept as" in builder.raw.rpartition(b"Saved well.txt.")[2]
    assert file.read_text() == "note: Mine.\nthing: * gem\n#####\n#p*>#\n#####\n"
