import asyncio
from functools import partial
from itertools import zip_longest

import pytest

from mazehall.games.engine.moves import View
from mazehall.games.frame import flattened
from mazehall.maps import bundled, formats
from mazehall.server.screens import home
from mazehall.server.services import news
from mazehall.server.terminal.profile import DisplayMode, Profile
from tests.engines import Redis
from tests.routes import solution
from tests.server.screens.test_daily import solved
from tests.server.screens.tour import CELLAR, FIRST_STEPS, SOLVED, choose, frame_of, pictures
from tests.visitors import Visitor, locked, run, until, written

LINES = Profile(mode=DisplayMode.LINE)
CORRIDOR = "title: {}\n#####\n#p{}>#\n#####\n"


@pytest.fixture(autouse=True)
def quick_news(monkeypatch):
    monkeypatch.setattr(news, "PERIOD", 0.02)
    monkeypatch.setattr(home, "GRACE", 60)


@pytest.fixture
def held_reads(hall, monkeypatch):
    """Once the event is cleared, every reading of the store but a login's waits for it."""
    going, read = asyncio.Event(), hall.store.read

    async def held(query, *arguments):
        if not query.__module__.endswith(("store.arrivals", "store.players")):
            await going.wait()
        return await read(query, *arguments)

    going.set()
    monkeypatch.setattr(hall.store, "read", held)
    return going


async def finish(hall, command, keys, **who):
    visitor = await Visitor(hall, command, **who).see("teps 0")
    visitor.press(keys)
    return await visitor.see("You reached the goal!")


async def drop_a_game(hall):
    ada = await Visitor(hall, "play keep", user="ada", key="ada").see("steps 0")
    ada.press("f")
    await ada.see("steps 1")
    ada.drop()
    await written(hall)


async def test_home_follows_the_hall_with_no_key_pressed(hall):
    eve = await Visitor(hall).see("only you")
    await finish(hall, "play", solution(FIRST_STEPS), user="ada", key="ada")
    bob = await Visitor(hall, "lobby crypt --mode tag --bots off", user="bob").see("Invite")
    await eve.see("ada, bob", "crypt (tag, 1)", "ada  First Steps  just now")
    bob.drop()
    await eve.until(lambda: "bob" not in eve.text)
    assert "› Campaign" in eve.text


async def test_the_news_is_of_all_nodes(open_hall):
    with Redis() as redis:
        one, other = [await open_hall(redis_url=redis.url) for _ in range(2)]
        eve = await Visitor(one).see("only you")
        await finish(other, "play", solution(FIRST_STEPS), user="ada", key="ada")
        await Visitor(other, "lobby crypt --bots off", user="bob").see("Invite")
        await eve.see("ada, bob", "crypt (race, 1)", "ada  First Steps")
    await eve.until(lambda: "crypt" not in eve.text and "ada  First Steps" in eve.text)


async def test_the_news_keeps_secrets(hall):
    for user in ("ada", "shy"):  # the second is no quicker, and so holds no record
        await finish(hall, "dungeon cellar", CELLAR, user=user, key=user)
    await finish(hall, "play", solution(FIRST_STEPS), user="shy", key="shy")
    await solved(Visitor(hall, "daily", key="ada"))
    await solved(Visitor(hall, "play random --size 3x3", key="ada"))
    guest = await Visitor(hall).see("Quit")
    guest.press("/settings watchers off\r/dungeon first-steps\r", solution(FIRST_STEPS, View.ABOVE))
    await guest.see("--code")
    await run(hall, "upload gone", CORRIDOR.format("Gone", " ").encode(), admin=True)
    await finish(hall, "play gone", "rr", key="ada")
    await Visitor(hall, "lobby den --private").see("--code")

    async def told():
        summary = await hall.news._gather()
        assert not summary.lobbies
        return [(record.name, record.map_label) for record in summary.records]

    assert await told() == [("ada", "Gone"), ("shy", "First Steps"), ("ada", "The Cellar")]
    await run(hall, "remove gone", admin=True)
    await run(hall, "settings watchers off", key="shy")
    assert await told() == [("ada", "The Cellar")]


async def test_a_crowd_is_counted_and_only_so_many_are_redrawn_at_a_time(hall, monkeypatch):
    monkeypatch.setattr(news, "MAX_NAMED", 2)
    visitors = [await Visitor(hall).see("Quit") for _ in range(3)]
    await visitors[0].see("3 players")
    for visitor in visitors:
        visitor.press("q")
    await until(hall.news._reading.done)
    monkeypatch.setattr(news, "MAX_AGE", 0)

    readings, told, gather = [], [], hall.news._gather
    monkeypatch.setattr(hall.news, "_gather", lambda: (readings.append(len(told)), gather())[1])
    for number in range(120):
        hall.news.read(partial(told.append, number))
    await until(hall.news._reading.done)
    assert readings == [0, 50, 100] and told == list(range(120))


async def test_a_waiting_game_is_first_and_one_enter_away(hall):
    await drop_a_game(hall)
    daily = await Visitor(hall, "daily", key="ada").see("Your ranked try")
    daily.drop()
    ada = await Visitor(hall, key="ada").see("› Resume daily", "keep is waiting")
    ada.press("down", "enter")
    await ada.see("The Keep", "steps 1")
    ada.press("q")
    await ada.until(lambda: "Quit" in ada.text and "keep is waiting" not in ada.text)


@pytest.mark.parametrize(
    ("keys", "grace", "item"), [(["down"], 60, "Daily maze"), ([], 0, "Campaign")]
)
async def test_a_slow_database_holds_up_nothing_and_moves_no_choice(
    hall, held_reads, monkeypatch, keys, grace, item
):
    await drop_a_game(hall)
    monkeypatch.setattr(home, "GRACE", grace)
    held_reads.clear()
    ada = await Visitor(hall, key="ada").see("› Campaign")
    ada.press(*keys)
    await ada.see(f"› {item}")
    held_reads.set()
    await ada.see("keep is waiting", f"› {item}")


async def test_numbers_that_have_been_read_keep_their_meaning(hall, held_reads, monkeypatch):
    await drop_a_game(hall)
    monkeypatch.setattr(home, "GRACE", 0)
    held_reads.clear()
    ada = await Visitor(hall, key="ada", profile=LINES).hear("1. Campaign")
    held_reads.set()
    await ada.hear("A game is waiting")
    ada.press("1", "enter")
    await ada.hear("The Doorstep")


async def test_line_mode_gets_the_news_once(hall):
    await finish(hall, "play", solution(FIRST_STEPS), user="ada", key="ada")
    mud = await Visitor(hall, profile=LINES).hear("Also here: ada. Latest record: ada, First Steps")
    await Visitor(hall, user="bob").see("ada, ")
    mud.press("more", "enter", "q", "enter")
    await until(lambda: mud.output.count("1. Campaign") == 2)
    assert mud.output.count("Also here") == 1


@pytest.mark.parametrize("key", ["ada", None])
async def test_the_picker_shows_titles_and_bests(hall, key):
    visitor = await Visitor(hall, key=key).see("Quit")
    visitor.press(SOLVED, "q")
    await choose(visitor, "Maze")
    await visitor.see("First Steps           ★ 0:0", "Open House", "1 of 8 done")
    visitor.press("q")
    await choose(visitor, "Dungeon")
    await visitor.see("› The Cellar")
    assert "★ 0:" not in visitor.text


async def test_a_best_outlasts_a_new_title_and_not_a_new_layout(hall):
    await run(hall, "upload hall", CORRIDOR.format("Old", " ").encode(), admin=True)
    await finish(hall, "play hall", "rr", key="ada")
    for text, kept in [(CORRIDOR.format("New", " "), True), ("######\n#p  >#\n######\n", False)]:
        await run(hall, "upload hall --replace", text.encode(), admin=True)
        ada = await Visitor(hall, key="ada").see("Quit")
        assert bool((await hall.progress.of(ada.session.player)).bests) == kept


@pytest.mark.parametrize("command", ["play", "maze"])
async def test_next_keeps_the_command_and_skips_what_is_finished(hall, command):
    open_house = formats.read(bundled.source("open-house")).map
    await finish(hall, "play open-house", solution(open_house), key="ada")
    ada = await finish(hall, f"{command} first-steps", solution(FIRST_STEPS), key="ada")
    await ada.see("› Next: Turnstiles")
    ada.press(" ")
    await ada.see("No Turning Back", "steps 0")
    assert bool(pictures(ada)) == (command == "play")


async def test_next_climbs_through_the_maps_made_for_the_view(hall):
    index, finished, name = hall.catalogue.index, [], ""
    while entry := index.unfinished(finished, View.ABOVE, name):
        finished.append((name := entry.name, View.ABOVE))
    assert [name for name, _ in finished] == ["cellar", "hedges", "undercity"]
    assert index.unfinished([], View.FIRST_PERSON, "keep").name == "first-steps"
    assert index.harder(View.FIRST_PERSON, "cellar").name == "open-house"
    assert index.harder(View.FIRST_PERSON, "keep") is None


async def test_no_preview_is_blank(hall):
    visitor = await Visitor(hall).see("Quit")
    await choose(visitor, "Maze")
    picker = visitor.session.focus.screen
    for name in bundled.NAMES:
        picker.cursor = picker.find(name)
        frame_of(visitor)
        await until(lambda: not picker._loading)
        rows = flattened([layer for layer in frame_of(visitor) if layer[0] > 30 and layer[1] > 3])
        assert len(set(zip_longest(*rows, fillvalue=" "))) > 4, (
            name
        )  # a wall has three kinds of column


async def test_home_reads_only_what_an_arriving_player_has(hall, monkeypatch):
    async def modules_read(text):
        """Those of the queries that a visit costs, until it shows this."""
        asked.clear()
        ada = await Visitor(hall, user="ada", key="ada").see(text)
        ada.drop()
        return {name.rpartition(".")[2] for name in asked} - {"players", "pen_names"}

    async def noted(query, *arguments):
        asked.append(query.__module__)
        return await read(query, *arguments)

    asked, read = [], hall.store.read
    monkeypatch.setattr(hall.news, "read", lambda _: None)
    monkeypatch.setattr(hall.store, "read", noted)
    for _ in ("new", "known"):
        assert await modules_read("You are ada") == {"arrivals"}
    await drop_a_game(hall)
    assert await modules_read("keep is waiting") == {"arrivals", "saved_games", "saved_descents"}


async def test_home_offers_a_dropped_game_that_is_not_stored_yet(hall):
    ada = await Visitor(hall, "play keep", user="ada", key="ada").see("steps 0")
    await written(hall)
    with locked(hall):
        ada.press("f")
        ada.drop()
        await Visitor(hall, user="ada", key="ada").see("keep is waiting")
