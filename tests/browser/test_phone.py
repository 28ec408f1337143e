import pytest

from mazehall.games.engine.moves import view_of
from mazehall.maps.campaign import LEVELS
from tests.chromium import ARROWS, PHONE, SIDEWAYS, Tab
from tests.routes import solution
from tests.wire import HOME


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_a_level_is_finished_by_touch(visit, device):
    phone, map = visit(device=device).see(HOME), LEVELS[0].map
    columns, rows = phone.size
    assert columns >= 40
    assert rows >= 24
    phone.tap("Campaign")
    phone.see(map.title, "Steps 0")
    pad = {key: phone.button(name).bounding_box() for key, name in ARROWS.items()}
    for key in solution(map, view_of(map)):
        phone.page.touchscreen.tap(pad[key]["x"] + 20, pad[key]["y"] + 20)
    phone.see("You reached the goal!", "Saved as")
    phone.button("back").tap()
    phone.see(HOME, "2 of")
    phone.tap("More")
    phone.see("Settings")
    assert phone.size == (columns, rows)


def test_chat_raises_the_keyboard_and_takes_its_corrections(visit):
    phone = visit("#lobby=pocket", PHONE).see("Invite")
    columns, _ = phone.size
    # A phone raises its keyboard only for a field that gets the focus within the tap.
    tap = "(button) => { button.click(); return document.activeElement.id }"
    assert phone.button("talk").evaluate(tap) == "field"
    phone.page.set_viewport_size({"width": 390, "height": 330})
    phone.page.keyboard.type("helo")
    phone.see("Say: helo")
    phone.page.locator("#field").fill("hello all")
    phone.see("Say: hello all")
    assert phone.size == (columns, 20)
    phone.button("Send").tap()
    phone.page.set_viewport_size(PHONE["viewport"])
    phone.find(r"\d: hello all")
    assert phone.button("Up").is_visible()


def test_a_phone_that_slept_comes_back_to_its_game(browser, server):
    """Its socket still seems open at both ends, and carries nothing."""
    context, routes = browser.new_context(**PHONE), []
    context.route_web_socket(
        "**/ws", lambda route: routes.append((route, route.connect_to_server()))
    )
    phone = Tab(context, f"http://127.0.0.1:{server.ports['web']}/#play=first-steps")
    phone.see("Steps 0").button("Up").tap()
    phone.see("Steps 1")
    for end in routes[0]:
        end.on_message(lambda _: None)
        end.on_close(lambda *_: None)
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.until(lambda: phone.lines and len(routes) == 2)
    phone.page.wait_for_function("() => document.querySelector('kbd')")
    phone.until(lambda: phone.button("Down").tap() or "Steps 2" in phone.text)
    context.close()


def test_a_map_is_built_by_touch_and_outlasts_a_reload(visit):
    phone = visit(device=PHONE).see(HOME)
    phone.button("command").tap()
    phone.page.keyboard.type("edit crypt\n")
    phone.tap("An open dungeon")
    phone.see("crypt", "carve")
    phone.button("gem").tap()
    phone.tap("palette")  # the editor's own list, by a mouse report
    phone.button("place").wait_for()
    phone.button("back").tap()
    phone.see("saved")
    drawn = phone.lines[1:20]
    phone.page.reload()
    phone.see("crypt", "carve")
    assert phone.lines[1:20] == drawn
