"""A draft in a file: nothing that was there is destroyed."""

import os

import pytest

from mazehall.server.runtime.errors import Refusal
from mazehall.server.services.building.editing import DraftConflict
from mazehall.server.services.building.local_draft import LocalDraft

OURS = "note: Mine.\nfloor: 1\n#####\n#p >#\n#####\n"
CHANGED = OURS.replace("p >", "p> ")


async def saved(path, text=CHANGED):
    draft = LocalDraft(path)
    await draft.save(text, (await draft.load()).revision)
    return draft


def names(folder):
    return sorted(path.name for path in folder.iterdir())


async def test_a_file_keeps_its_permissions_and_its_link(tmp_path):
    (file := tmp_path / "a.txt").write_text(OURS)
    file.chmod(0o640)
    (link := tmp_path / "link").symlink_to(file)
    draft = await saved(link)
    assert (file.read_text(), file.stat().st_mode & 0o777) == (CHANGED, 0o640)
    assert link.is_symlink() and names(tmp_path) == ["a.txt", "link"] and not draft.notice


async def test_a_failed_write_leaves_the_file_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (file := tmp_path / "a.txt").write_text(OURS)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Refusal, match="No space left"):
        await saved(file)
    assert file.read_text() == OURS and names(tmp_path) == ["a.txt"]


async def test_text_that_would_be_laid_out_anew_is_kept_once(tmp_path):
    original = b"The Well\r\nnote: Mine.\r\n#####\r\n#p >#\r\n#####\r\n"
    (file := tmp_path / "a.txt").write_bytes(original)
    (tmp_path / "a.txt.orig").write_text("older")
    draft = LocalDraft(file)
    loaded = await draft.load()
    assert "note: Mine." in loaded.text and "a.txt-2.orig" in draft.notice
    await draft.save(OURS, await draft.save(CHANGED, loaded.revision))
    assert (tmp_path / "a.txt-2.orig").read_bytes() == original
    assert names(tmp_path) == ["a.txt", "a.txt-2.orig", "a.txt.orig"]


async def test_an_imported_file_is_left_as_it_is(tmp_path):
    (file := tmp_path / "a.csv").write_text("1,1,1,1,1\n1,2,0,3,1\n1,1,1,1,1\n")
    before = file.read_bytes()
    draft = await saved(file)
    assert draft.notice == "a.csv is left as it is. Your changes go to a.txt."
    assert (file.read_bytes(), (tmp_path / "a.txt").read_text()) == (before, CHANGED)


async def test_a_file_that_changed_on_disk_is_not_overwritten(tmp_path):
    draft = LocalDraft(file := tmp_path / "a.txt")
    file.write_bytes(b"\xff not even text")
    with pytest.raises(DraftConflict) as conflict:
        await draft.save(OURS, (await draft.load()).revision)
    assert await draft.save_aside(conflict.value.theirs.text) == "a-copy.txt"
    await draft.save(OURS, conflict.value.theirs.revision)
    assert (tmp_path / "a-copy.txt").read_bytes() == b"\xff not even text"
    assert names(tmp_path) == ["a-copy.txt", "a.txt"]


def test_what_is_no_map_is_not_opened(tmp_path):
    (file := tmp_path / "letter.txt").write_text("Dear Sir,\n")
    os.mkfifo(pipe := tmp_path / "pipe")
    for path, cause in ((file, "not a map"), (pipe, "ordinary"), (tmp_path / "no" / "a", "folder")):
        with pytest.raises(Refusal, match=cause):
            LocalDraft(path)
