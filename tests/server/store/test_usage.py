"""What an admin sees of the storage, and frees."""

import pytest
from click.testing import CliRunner

from mazehall.server.cli.storage import storage
from mazehall.server.store import moderation, quota, runs, saved_games, scores, usage
from mazehall.server.store.quota import Account
from tests.server.store.helpers import ADA, BOB, HALL, begin_daily, dump, guest, new_run, solo
from tests.server.store.test_quota import BIG, ELSEWHERE, SCHOOL, fill_for_good, flood, kept

NOON = 1_893_499_200  # 2030-01-01 12:00 UTC


def test_the_fullest_addresses_are_those_with_the_most_lasting_bytes(store):
    assert (store.call(usage.total), store.call(usage.fullest, 9)) == (("*", 0, 0), [])
    flood(store, ELSEWHERE, 2)
    solo(store, guest("eve"), 1, account=SCHOOL)
    school, elsewhere = (store.call(quota.used, one.address) for one in (SCHOOL, ELSEWHERE))
    listed = [(SCHOOL.address, school, school), (ELSEWHERE.address, elsewhere, 0)]
    assert (store.call(usage.fullest, 9), store.call(usage.fullest, 1)) == (listed, listed[:1])
    assert store.call(usage.total) == ("*", school + elsewhere, school)


@pytest.fixture
def hosted(open_store, url, tmp_path):
    """A store, and a way to run `mazehall storage` on it."""
    place = ["--data", str(tmp_path / "data"), *(["--database-url", url] if url else [])]

    def command(*words, typed=None):
        return CliRunner().invoke(storage, [*words, *place], input=typed)

    return open_store(url), command


def test_freeing_an_address_gives_it_its_whole_share_and_touches_no_other(hosted, monkeypatch):
    store, command = hosted
    monkeypatch.setattr(usage, "BATCH_ROWS", 4)
    other = solo(store, ADA, 900, account=ELSEWHERE).id
    begin_daily(store, BOB, account=SCHOOL)
    fill_for_good(store, SCHOOL)
    assert command("list").output.splitlines()[2].split()[:3] == [SCHOOL.address, "0.06", "MiB"]
    before = dump(store)
    assert command("free", SCHOOL.address, typed="n\n").exit_code == 1
    assert dump(store) == before
    assert "now uses 0.00 MiB" in command("free", SCHOOL.address, typed="y\n").output
    assert store.call(quota.used, SCHOOL.address) == 0
    assert [score.run_id for score in store.call(scores.board, "hall", HALL, "maze", 9)] == [other]
    assert not store.call(saved_games.any_waiting)
    assert store.call(moderation.recent, 1)[0][:3] == ("host", "storage free", SCHOOL.address)
    assert solo(store, BOB, 1, tape=BIG, account=SCHOOL).best


def test_what_came_before_a_flood_can_be_kept(hosted):
    store, command = hosted
    account, ids = Account("2001:db8::/64", 2**40), []
    for who, time in (("early", NOON - 1), ("flood", NOON)):
        run = new_run(store, [guest(who)])._replace(time=time)
        ids.append(store.call(runs.save_solo, run, account, ranked=True).id)
    assert command("free", "2001:DB8::7", "--since", "2030-01-01 12:00", "--yes").exit_code == 0
    assert kept(store, ids) == [True, False]
    assert store.call(quota.held, account.address) == store.call(quota.held)


@pytest.mark.parametrize("address", ["*", "", "ada", "192.0.2.0/24", "2001:db8::/32"])
def test_only_one_address_can_be_freed(address):
    assert "is not an IPv4 address" in str(CliRunner().invoke(storage, ["free", address]).exception)


def test_a_mistyped_folder_gets_no_database(tmp_path):
    result = CliRunner().invoke(storage, ["list", "--data", str(tmp_path / "typo")])
    assert "There is no database" in str(result.exception) and not (tmp_path / "typo").exists()
