"""The manual's nginx configuration, in which only names, ports and paths are changed."""

import re
import socket
import subprocess
from contextlib import ExitStack
from pathlib import Path

from tests.programs import Server, need, wait_for

MANUAL = Path(__file__).parents[2] / "docs" / "browser.md"
PROXY = "127.0.0.2"
MAIN = """daemon off; pid nginx.pid; events {{}}
http {{
    access_log access.log; proxy_bind {proxy};
    client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t;
    uwsgi_temp_path t; scgi_temp_path t;
    {site}
}}"""


def test_tls_behind_nginx(visit, tmp_path):
    certificate = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    words = [need("openssl"), *certificate.split(), "-subj", "/CN=maze.localhost"]
    subprocess.run(words, cwd=tmp_path, check=True, capture_output=True)
    with ExitStack() as stack:
        keeper = stack.enter_context(socket.socket())  # it holds the port, and never listens
        keeper.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        keeper.bind(("127.0.0.1", 0))
        port = keeper.getsockname()[1]
        url = f"https://maze.localhost:{port}/maze/"
        server = stack.enter_context(Server(tmp_path, "--web-proxies", PROXY, "--public-url", url))
        site = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]
        for old, new in {
            "listen 443": f"listen 127.0.0.1:{port}",
            "/etc/letsencrypt/live/maze.example.org": str(tmp_path),
            ":2280": f":{server.ports['web']}",
            "location /": "location /maze/",
        }.items():
            assert old in site
            site = site.replace(old, new)
        (tmp_path / "nginx.conf").write_text(MAIN.format(proxy=PROXY, site=site))
        nginx = subprocess.Popen(
            [need("nginx"), "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
        )
        stack.callback(nginx.wait)
        stack.callback(nginx.terminate)
        wait_for((tmp_path / "nginx.pid").exists)

        tab = visit("#lobby=den&code=SESAME", page=url, ignore_https_errors=True)
        tab.see(f"{url}#lobby=den&code=SESAME")
        assert tab.sockets == [f"wss://maze.localhost:{port}/maze/ws"]
        wait_for(lambda: "connect via=web address=127.0.0.1" in server.log)
        assert PROXY not in server.log
        assert "SESAME" not in (tmp_path / "access.log").read_text()
