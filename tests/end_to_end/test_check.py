"""`mazehall check`: its options, its preview and its refusals."""

import json
import pickle

import pytest
from click.testing import CliRunner

from mazehall.maps import bundled
from mazehall.maps.formats import Options
from mazehall.maps.model import MapError
from mazehall.server.cli.check import check
from mazehall.server.services.maps import report
from tests.maps import furnished


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(text, *words, status=0):
        (tmp_path / "map").write_text(text)
        done = CliRunner().invoke(check, ["map", *words])
        assert done.exit_code == status, done.output
        return done.output.splitlines()

    return run


def test_options_settle_a_file(run):
    words = ["--json", "--wall", "1", "--start", "1,1", "--goal", "4,1", "--goal", "(3, 3)"]
    [line] = run("0010\n1010\n0000\n0111", *words)
    assert line.endswith('"start": [1, 1], "goals": [[4, 1], [3, 3]], "par": 4}')


@pytest.mark.parametrize("words", [("--start", "3"), ("--goal", "a,b"), ("--wall", "")])
def test_a_bad_option_is_a_usage_error(run, words):
    assert f"Invalid value for '{words[0]}': expected" in run("#p>#", *words, status=2)[-1]


def test_the_preview_hides_nothing(run):
    assert run("goal: 3,2\nWNDH HNS. WN.E\nWDSE .NSH W.SE") == [
        "map: edge-maze, 3x2, start (1,1), goal (3,2), par 3",
        "  +---+---+---+",
        "  | p H   >   |",
        "  + D +---+   +",
        "  |   <   H>> |",
        "  +---+---+---+",
        "  legend: p start, > goal, | --- wall, D door, H hidden passage, "
        "< > ^ v in a wall: one way",
    ]


def test_the_keep_is_shown_whole_and_a_larger_map_in_part(run):
    _, *drawing, _ = run(bundled.source("keep").decode())
    assert [len(line) for line in drawing] == [2 + 4 * 17 + 1] * (2 * 15 + 1)
    assert run("#" * 300 + "p>#")[1:3] == [f"  {'#' * 98}p>#", "  (only 203,1 to 303,1 of 303x1)"]


def test_a_refusal_shows_what_was_seen_but_not_in_json(run):
    cause = "line 1, column 11: expected a way from the start (2,1) to a goal; out of reach: (11,1)"
    assert run("#p  ~    #>", status=1) == [
        f"map: refused: {cause}",
        "             11",
        "    12345678901",
        "  1 #p  ~    #>",
        "  legend: p start, > goal, # wall",
    ]
    assert [json.loads(line)["error"] for line in run("#p  ~    #>", "--json", status=1)] == [cause]


def test_an_upload_s_options_and_refusal_can_cross_to_a_worker():
    options = pickle.loads(pickle.dumps(Options(goals=((3, 1),))))
    assert report.examine(b"#p #>", options)[0].par == 1
    with pytest.raises(MapError) as caught:
        report.examine(b"#p #>")
    assert "\n  1 #p #>\n" in str(pickle.loads(pickle.dumps(caught.value)))


def test_things_and_floors_are_previewed_with_a_route(run):
    assert run(furnished.source("p?d#", ">.u#"), "--route") == [
        "map: dungeon, 4x1, 2 floors, start (1,1), goal (1,1,2), par 4",
        "  route: rrll",
        "  floor 1",
        "  p?d#",
        "  floor 2",
        "  >.u#",
        "  legend: p start, > goal, # wall",
        "  things: d down, u up",
        "  things: ? sign Mind the Gap",
    ]


def test_routes_and_floors_in_json(run):
    [line] = run(furnished.CISTERN, "--json", "--route", "--goal", "2,1,2")
    assert line.endswith('"goals": [[2, 1, 2]], "par": 7, "floors": 2, "route": "rrldrul"}')
    assert json.loads(run("#p.\n##>", "--json", "--route")[0])["route"] == "rd"
    assert json.loads(run("#p.", "--json", "--route")[0])["route"] is None
