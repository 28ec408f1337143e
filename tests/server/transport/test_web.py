import gzip
import logging
import re
from ipaddress import ip_network

import asyncssh
import pytest
from websockets.datastructures import Headers

from mazehall.server.cli.serve import page_url
from mazehall.server.runtime.settings import Settings
from mazehall.server.transport.web import requests, trust, websocket
from mazehall.server.transport.web.terminal import fingerprint
from tests import visitors
from tests.visitors import until
from tests.wire import HOME

ADA, BOB = "a" * 64, "b" * 64
PROXY = (ip_network("127.0.0.2"),)


async def fetch(wire, path, *headers, method="GET"):
    request = "\r\n".join([f"{method} {path} HTTP/1.1", "Host: localhost", *headers, "", ""])
    client = await (await wire.socket("web", request.encode())).ended()
    head, _, body = bytes(client.raw).partition(b"\r\n\r\n")
    return head.decode(), body


async def name_of(client):
    await client.see("You are ")
    return re.search(r"You are ([\w-]+)", client.text)[1]


def test_a_bare_server_has_no_web_port():
    assert Settings().web_port is None


async def test_the_page_is_small_whole_and_strict(wire):
    await wire.open(name="<b>Club")
    head, page = await fetch(wire, "/?from=chat")
    assert b"<title>&lt;b&gt;Club</title>" in page
    assert "default-src 'none'" in head
    assert "unsafe" not in head
    names = re.findall(r'(?:href|src)="(.*?)"', page.decode())
    bodies = {name: (await fetch(wire, f"/{name}"))[1] for name in names}
    imported = re.findall(r'from "\./(.*?)"', b"".join(bodies.values()).decode())
    assert set(imported) <= set(names)  # so that all are fetched at once
    assert len(page) + sum(map(len, bodies.values())) < 60_000

    head, packed = await fetch(wire, "/main.js", "Accept-Encoding: br, gzip")
    assert gzip.decompress(packed) == bodies["main.js"]
    tag = re.search(r"ETag: (.*)\r", head)[1]
    assert " 304 " in (await fetch(wire, "/main.js", f"If-None-Match: {tag}"))[0]
    assert (await fetch(wire, "/", method="HEAD"))[1] == b""
    assert " 405 " in (await fetch(wire, "/", method="POST"))[0]
    assert " 400 " in (await fetch(wire, "/ws"))[0]
    assert " 400 " in (await fetch(wire, "/", *[f"Cookie: {'x' * 4000}"] * 9))[0]
    assert " 400 " in (await fetch(wire, "/", f"Cookie: {'x' * 8200}"))[0]
    for path in ("/../site.py", "/site.py", "//etc/passwd", "/metrics"):
        assert " 404 " in (await fetch(wire, path))[0]
    assert b" 400 " in (await (await wire.socket("web", b"\x16\x03\x01\n")).ended()).raw
    await wire.emptied()


@pytest.mark.parametrize(
    ("origin", "host", "reached", "public", "page"),
    [
        ("http://localhost:2280", "localhost:2280", "127.0.0.1", "", "http://localhost:2280/"),
        ("http://[::1]:2280", "[::1]:2280", "::1", "", "http://[::1]:2280/"),
        ("http://den.lan", "den.lan", "192.0.2.1", "", "http://den.lan/"),
        ("https://a.test", "127.0.0.1:2280", "127.0.0.1", "https://a.test/m/", "https://a.test/m/"),
        ("http://localhost", "localhost", "127.0.0.1", "https://a.test/", "https://a.test/"),
        ("http://localhost:3000", "localhost:2280", "127.0.0.1", "", None),
        ("http://rebound.test", "rebound.test", "127.0.0.1", "", None),
        ("http://rebound.test", "rebound.test", "192.0.2.1", "https://a.test/", None),
        ("http://a.test", "a.test", "192.0.2.1", "https://a.test/", None),
        ("https://a.tes", "a.test", "192.0.2.1", "https://a.test/", None),
        ("https:/", "a.test", "192.0.2.1", "https://a.test/", None),
        ("null", "localhost", "127.0.0.1", "", None),
        ("http://[", "[", "192.0.2.1", "", None),
        ("http://a\x9b", "a\x9b", "192.0.2.1", "", None),
    ],
)
def test_which_pages_are_ours(origin, host, reached, public, page):
    headers = Headers()
    headers.set_insecure("Origin", origin)
    headers.set_insecure("Host", host)
    assert trust.page_url(headers, reached, Settings(public_url=public)) == page


def test_a_public_url_is_spelt_as_a_browser_would():
    assert page_url("HTTPS://Maze.Example.org:443") == "https://maze.example.org/"
    assert page_url("http://[::1]:8080/maze") == "http://[::1]:8080/maze/"
    for wrong in ("maze.example.org", "ftp://a", "https://a/#b", "https://u@a", "https://a:b"):
        with pytest.raises(ValueError, match=r"expected|Port"):
            page_url(wrong)


async def test_a_socket_from_another_origin_is_refused(wire):
    await wire.open()
    client = await wire.web({"Origin": "https://elsewhere.test"})
    assert client.page.response.status_code == 403
    assert 'refused_total{reason="origin"}' in await wire.get("/metrics")


async def test_a_secret_keeps_a_name_and_is_itself_kept_nowhere(wire, caplog):
    caplog.set_level(logging.INFO)
    await wire.open()
    first = await (await wire.web(secret=ADA)).see(HOME)
    first.command("name ada")
    await first.see("You are ada")
    assert 'mazehall_connections{via="web"}' in await wire.get("/metrics")
    first.drop()
    await wire.emptied()
    assert await name_of(await wire.web(secret=ADA)) == "ada"
    assert await name_of(await wire.web(secret=BOB)) != "ada"
    stored = b"".join(path.read_bytes() for path in wire.hall.settings.data.glob("mazehall.db*"))
    assert fingerprint(ADA).encode() in stored
    assert ADA.encode() not in stored
    assert "via=web" in caplog.text
    assert ADA not in caplog.text


async def test_link_joins_a_browser_and_a_key_both_ways_and_makes_no_admin(wire):
    await wire.open(public_url="https://maze.test/")
    key, other = (asyncssh.generate_private_key("ssh-ed25519") for _ in range(2))
    for admin in (key.get_fingerprint(), fingerprint(ADA)):
        wire.hall.store.call(visitors.admins.add, admin, "", "", 0)
    await wire.name("ada", key)
    said = (await (await wire.connect("play", [key])).run("link")).stdout
    assert "https:" not in said
    browser = await (await wire.web(secret=ADA)).see(HOME)
    browser.command(f"link {said.splitlines()[0].split()[-1]}")
    await browser.see("You are ada")
    browser.command("status")
    await browser.see("is for admins")
    browser.command("link")
    await browser.see("Your code is")
    code = re.search(r"Your code is (\S+)", browser.text)[1]
    done = await (await wire.connect("play", [other])).run(f"link {code}")
    assert "is ada now" in done.stdout


async def test_invitations_carry_the_link_that_opens_their_lobby(wire):
    await wire.open(public_url="https://maze.test/")
    host = await visitors.Visitor(wire.hall, "lobby den --private", user="ada").see("or: ssh -t")
    link = re.search(r"https://maze.test/#(lobby=den&code=\w+)", host.text)
    friend = await (await wire.web(link=link[1])).see("den · race", "ada")
    await friend.offered(share=link[0])
    friend.press("q")
    await friend.see(HOME)
    line = wire.hall.invitations.to_share(host.session.player.client, "daily")
    assert line.startswith("https://maze.test/#daily or ssh -t ")


async def test_a_published_map_has_a_link(wire):
    await wire.open(public_url="https://maze.test/")
    ada = {"user": "ada", "key": "ada"}
    await visitors.run(wire.hall, "draft crypt", b"####\n#p>#\n####\n", **ada)
    author = await visitors.Visitor(wire.hall, "test crypt", **ada).see("test run")
    author.press("r")
    await author.see("publish")
    await visitors.written(wire.hall)
    said = (await visitors.run(wire.hall, "publish crypt", **ada)).output
    assert "https://maze.test/#play=ada/crypt" in said
    await (await wire.web(link="play=ada/crypt")).see("ada/crypt", "By ada")


async def test_a_link_starts_nothing_else(wire):
    await wire.open()
    name = await name_of(await wire.web(secret=ADA))
    for hello in ({"link": "forget&yes"}, {"link": "name=eve"}, {"way_back": "forget --yes"}):
        client = await wire.web(secret=ADA, **hello)
        assert await name_of(client) == name
        assert ("A link can open only" in client.text) == ("link" in hello)
    await (await wire.web(link="play=nowhere")).see(HOME, "nowhere")


async def test_a_failed_link_says_why_to_a_player_whose_seat_is_held(wire):
    await wire.open()
    (await (await wire.web(secret=ADA, link="lobby=den")).see("den · race")).drop()
    await wire.emptied()
    await (await wire.web(secret=ADA, link="play=nowhere")).see("is back", "nowhere")


async def test_a_link_asks_before_the_ranked_try(wire):
    await wire.open()
    client = await (await wire.web(secret=ADA, link="daily")).see("first try is ranked")
    client.press("enter")
    await client.see(HOME)
    client = await (await wire.web(secret=ADA, link="daily")).see("first try is ranked")
    client.press("y")
    await client.see("Your ranked try. The clock is running.")
    await client.offered(way_back="resume")
    await (await wire.web(secret=ADA, way_back="resume")).see("Your ranked try.")


async def test_a_link_asks_before_a_descent_is_spent_or_replaced(wire):
    await wire.open()
    await (await wire.web(link="descent&daily")).see("today's descent now?")
    client = await (await wire.web(secret=ADA, link="descent&seed=7")).see("takes the place of")
    client.press("y")
    await client.offered(way_back="descent --resume")
    back = await wire.web(secret=ADA, way_back="descent --resume")
    await back.offered(way_back="descent --resume")
    assert set(".1234") <= {button["key"] for button in back.page.offer["buttons"]}
    await client.see(HOME)


async def test_a_tab_gets_its_own_game_back_and_not_an_older_one(wire):
    await wire.open()
    older = await (await wire.web(secret=ADA, link="play=cellar")).see("cellar")
    older.drop()
    await wire.emptied()
    asleep = await (await wire.web(secret=ADA, link="play=first-steps")).see("steps 0")
    asleep.press("f")
    await asleep.see("steps 1")
    await (await wire.web(secret=ADA, way_back="resume")).see("first-steps", "steps 1")


async def test_a_tab_gets_its_seat_back_or_joins_anew(wire):
    await wire.open()
    host = await visitors.Visitor(wire.hall, "lobby den --code ABCD", user="ada").see("den")
    client = await (await wire.web(secret=BOB, link="lobby=den&code=ABCD")).see("den · race")
    await client.offered(way_back="lobby den --code ABCD --join")
    way_back = client.page.offer["way_back"]
    client.drop()
    await host.see("away")
    client = await (await wire.web(secret=BOB, way_back=way_back)).see("den · race")
    await host.until(lambda: "away" not in host.text)
    client.press("q")
    await client.offered(way_back="")
    await (await wire.web(secret=BOB, way_back=way_back)).see("den · race")


async def test_the_offer_follows_the_screen(wire):
    await wire.open()
    client = await (await wire.web(columns=120, rows=40)).see(HOME)
    client.command("settings")
    await client.see("Glyphs")
    await until(lambda: len(client.page.offer["buttons"]) == 2)  # Enter and q
    menu = client.page.offer["menu"]
    assert menu["x"] > 10  # in its card
    client.press("/", "a")
    await client.offered(line="/", typed="a")
    client.page.tell("describe", on=True)
    await client.offered(described=True, menu=None)


@pytest.mark.parametrize(
    ("source", "header", "address"),
    [
        ("127.0.0.2", "192.0.2.7", "192.0.2.7"),
        ("127.0.0.2", "203.0.113.1, 192.0.2.7:4711, 127.0.0.2", "192.0.2.7"),
        ("127.0.0.2", "[2001:db8::1]:80", "2001:db8::1"),
        ("127.0.0.3", "192.0.2.7", "127.0.0.3"),
    ],
)
async def test_only_a_named_proxy_may_name_a_client(wire, source, header, address):
    await wire.open(web_proxies=PROXY, proxy_protocol=PROXY)
    await (await wire.web({"X-Forwarded-For": header}, source=source)).see(HOME)
    assert wire.session.player.client.address == address


async def test_limits_and_bans_follow_the_forwarded_address(wire):
    await wire.open(web_proxies=PROXY, proxy_protocol=PROXY, max_per_address=1)

    def come(address, **more):
        return wire.web({"X-Forwarded-For": address}, source="127.0.0.2", **more)

    await (await come("192.0.2.7")).see(HOME)
    await (await come("192.0.2.8")).see(HOME)
    assert "too many connections" in (await (await come("192.0.2.7")).closing()).reason
    balanced = await come("192.0.2.9", first=b"PROXY TCP4 192.0.2.8 127.0.0.1 1 2\r\n")
    assert "too many connections" in (await balanced.closing()).reason
    assert (await come("unknown")).page.response.status_code == 400
    for who in ("192.0.2.10", fingerprint(BOB)):
        assert (await visitors.run(wire.hall, f"ban {who}", admin=True)).status == 0
    for banned in (await come("192.0.2.10"), await come("192.0.2.11", secret=BOB)):
        await banned.see("You are banned")
        assert (await banned.closing()).code == 1000  # so the page doesn't try again


@pytest.mark.parametrize("compress", [True, False])
async def test_a_huge_message_ends_the_connection(wire, compress):
    await wire.open()
    client = await (await wire.web(compress=compress)).see(HOME)
    client.send(bytes(websocket.MAX_MESSAGE + 1))
    assert (await client.closing()).code == 1009
    await wire.emptied()


async def test_a_message_in_fragments_is_one_message(wire):
    await wire.open()
    client = await (await wire.web()).see(HOME)
    client.page.socket.send_text(b'{"type": "resize", ', fin=False)
    client.page.socket.send_continuation(b'"columns": 99999, "rows": 50}', fin=True)
    client.page.flush()
    await until(lambda: wire.session.terminal.size == (320, 50))


async def test_nonsense_ends_the_connection(wire):
    await wire.open()
    hello = b'{"type": "hello", "columns": 1, "rows": 1, "secret": "%s"}'
    for text in (b"{", b"[" * 4000, b'{"type": "probe"}', hello % b"short", hello % b"\xff"):
        client = await wire.web(secret=None)
        client.page.send_text(text)
        assert (await client.closing()).code == 1008
    client = await wire.web(secret=None)
    client.send(b"keys before hello")
    assert (await client.closing()).code == 1008
    await wire.emptied()


async def test_half_open_requests_give_way_and_have_a_deadline(wire, monkeypatch):
    monkeypatch.setattr(requests, "MAX_OPEN_AN_ADDRESS", 3)
    monkeypatch.setattr(requests, "MAX_OPEN", 4)
    await wire.open(max_per_address=1)
    slow = [await wire.socket("web", b"GET / HT") for _ in range(4)]
    await slow[0].ended()
    for _ in range(2):
        await wire.socket("web", source="127.0.0.3")
    await slow[1].ended()
    assert not slow[3].closed
    await (await wire.web()).see(HOME)


async def test_a_request_and_a_hello_have_a_deadline(wire):
    await wire.open(login_timeout=0.3)
    for client in (await wire.socket("web", b"GET / HT"), await wire.web(secret=None)):
        await client.ended()
    await wire.emptied()


async def test_a_flood_of_requests_is_refused(wire, monkeypatch):
    monkeypatch.setattr(requests, "BURST", 1)
    monkeypatch.setattr(requests, "A_SECOND", 0.001)
    await wire.open()
    assert [(await fetch(wire, "/"))[0].split()[1] for _ in range(2)] == ["200", "429"]


async def test_marks_are_answered_and_a_silent_client_is_dropped(wire, monkeypatch):
    monkeypatch.setattr(websocket, "PING_SECONDS", 0.1)
    await wire.open()
    client = await (await wire.web()).see(HOME)
    await until(lambda: wire.session.terminal.gauge.trusted)
    client.freeze()
    await wire.emptied()


async def test_a_restart_tells_the_page_to_come_back(wire):
    await wire.open()
    client = await (await wire.web()).see(HOME)
    wire.admission.open = False
    wire.hall.sessions.close("Goodbye")
    assert (await client.closing()).code == 1012
    assert "restarting" in (await (await wire.web()).closing()).reason
