import json

import pytest

from mazehall.maps import bundled, formats
from tests.programs import Server, new_key
from tests.routes import solution
from tests.wire import HOME

MARKUP = "<img src=x onerror=alert(1)><b>hi</b>"
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def test_a_browser_and_ssh_race_and_chat(server, visit, tmp_path):
    ada = server.ssh("lobby crypt --map first-steps --bots off", "ada", new_key(tmp_path / "ada"))
    ada.see("Invite")
    bob = visit().see(HOME)
    bob.command("name bob")
    bob.see("You are bob")
    bob.page.evaluate("location.hash = 'lobby=crypt'")
    bob.see("crypt · race", "ada")
    ada.press("t", MARKUP, "enter")
    bob.see(f"ada: {MARKUP}")
    assert not bob.page.locator("img, b").count()
    bob.page.keyboard.type("tgood luck")
    bob.press("Enter", "r")
    ada.see("bob: good luck", "✓ bob")
    ada.press("r")
    bob.see("Find the goal!")
    for key in solution(formats.read(bundled.source("first-steps")).map):
        bob.press(key)
        bob.page.wait_for_timeout(150)  # a lobby takes moves no faster than its top speed
    ada.see("bob")
    ada.until(lambda: "bob finished" in ada.text or "bob reached" in ada.text)
    bob.page.reload()
    bob.see("crypt · race · round 1")


def test_a_reload_keeps_the_name_and_the_game(server, visit):
    tab = visit().see(HOME)
    tab.command("name cleo")
    tab.see("You are cleo")
    tab.page.mouse.click(*tab.place("Maze  "))
    tab.see("choose a maze")
    tab.command("play first-steps")
    tab.see("steps 0")
    tab.press("ArrowUp")
    tab.see("steps 1")
    tab.page.reload()
    tab.see("first-steps", "steps 1")
    tab.press("q")
    tab.see(HOME, "You are cleo")

    secret = tab.page.evaluate("localStorage['mazehall.secret']")
    assert len(secret) == 64
    assert secret not in json.dumps([tab.requests, tab.sockets, tab.page.url, server.log])
    assert {url.split("/")[2] for url in tab.requests + tab.sockets} == {tab.page.url.split("/")[2]}

    tab.press("q")
    tab.see("Thanks for playing")
    tab.button("Play again").click()
    tab.see("You are cleo")


def test_the_game_outlasts_a_restart_of_the_server(visit, tmp_path):
    with Server(tmp_path) as first:
        port = first.ports["web"]
        tab = visit("#play=first-steps", page=f"http://127.0.0.1:{port}/").see("steps 0")
        tab.press("f")
        tab.see("steps 1")
    tab.see("Trying again")
    with Server(tmp_path, "--web-port", port):
        tab.page.evaluate("dispatchEvent(new Event('online'))")
        tab.see("first-steps", "steps 1")


def test_copy_paste_and_an_input_method(server, visit):
    tab = visit("#lobby=den&code=ABCD", **CLIPBOARD).see("Invite")
    link = f"http://127.0.0.1:{server.ports['web']}/#lobby=den&code=ABCD"
    mouse, (x, y) = tab.page.mouse, tab.place("http:")
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + 9 * len(link), y)
    mouse.up()
    tab.press("Control+c", "t", "Control+v")
    tab.see(f"Say: {link}")
    tab.press("Escape")
    tab.page.evaluate("navigator.clipboard.writeText('')")
    tab.button("copy link").click()
    tab.button("copied").wait_for()
    assert tab.page.evaluate("navigator.clipboard.readText()") == link

    tab.press("t")
    tab.see("Say:")
    devtools = tab.context.new_cdp_session(tab.page)
    devtools.send("Input.imeSetComposition", {"text": "せ", "selectionStart": 1, "selectionEnd": 1})
    devtools.send("Input.insertText", {"text": "世界"})
    tab.press("!", "Enter")
    tab.find(r"\d: 世界!")


def test_described_mode_speaks_through_a_live_region(visit):
    tab = visit("#play=first-steps").see("steps 0")
    tab.press("Shift+Tab", "Enter")
    log = tab.page.get_by_role("log")
    tab.until(lambda: "Find the goal" in log.inner_text())
    assert log.get_attribute("aria-live") == "polite"
    said = len(tab.lines)
    tab.press("r")
    tab.until(lambda: len(tab.lines) > said)
    tab.press("/")
    tab.page.get_by_role("textbox", name="Command").fill(f"say {MARKUP}")
    tab.press("Enter")
    tab.see("You are not in a lobby.")
    tab.page.reload()
    tab.until(lambda: "Find the goal" in log.inner_text())
    tab.button("Describe").click()
    tab.see("steps 0")


@pytest.mark.parametrize("zoom", [0.67, 1, 1.1, 1.25, 1.75])
def test_the_picture_fills_the_window_on_whole_pixels(visit, zoom):
    """Any seam or blur would blend colours that the canvas doesn't have."""
    window = {"width": round(1001 / zoom), "height": round(701 / zoom)}
    tab = visit("#play=open-house", viewport=window, device_scale_factor=zoom).see("Find the star")
    box = tab.page.locator("#picture").bounding_box()
    assert window["width"] - box["width"] < 10
    assert window["height"] - box["height"] < 20
    view = tab.photograph().crop((20, 80, 600, 560))
    columns = [view.crop((x, 0, x + 1, view.height)).tobytes() for x in range(view.width)]
    rows = [view.crop((0, y, view.width, y + 1)).tobytes() for y in range(view.height)]
    for lines in (columns, rows):
        edges = [n for n in range(1, len(lines)) if lines[n] != lines[n - 1]]
        assert len(edges) > 20
        assert len({edge % round(9 * zoom) for edge in edges}) == 1


def test_the_screen_follows_the_window(visit):
    tab = visit().see(HOME)
    tab.page.set_viewport_size({"width": 720, "height": 432})
    tab.until(lambda: tab.size == (80, 24) and "q quit" in tab.lines[23])


def test_fewer_colours_and_line_mode_work_too(visit):
    tab = visit("#play=open-house").see("Find the star")
    tab.command("settings view wide")
    for setting, most in (("16", 17), ("256", 256)):
        tab.command(f"settings colours {setting}")
        tab.see(f"Colours: {setting}.")
        colours = {rgb for _, rgb in tab.photograph().crop((20, 80, 600, 560)).getcolors(9999)}
        assert 2 < len(colours) <= most
    assert all(set(rgb) <= {0, 95, 135, 175, 215, 255} or len(set(rgb)) == 1 for rgb in colours)
    tab.command("settings mode line")
    field = tab.page.get_by_role("textbox", name="A line to send")
    field.fill("ff")
    field.press("Enter")
    tab.see("Steps 2")
