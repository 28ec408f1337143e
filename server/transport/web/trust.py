"""What a request's headers may be believed about: its client's address, and its page."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from websockets.datastructures import Headers

from mazehall.server.runtime.addresses import is_loopback, is_within, normal_address
from mazehall.server.runtime.settings import Settings


def client_address(peer: str, headers: Headers, settings: Settings) -> str:
    """The nearest address that is not a named proxy's. What lies beyond it could be forged.

    A ValueError means that a named proxy gave something other than an address.
    """
    hops = [hop for line in headers.get_all("X-Forwarded-For") for hop in line.split(",")]
    while hops and is_within(peer, settings.web_proxies):
        peer = _address_in(hops.pop().strip())
    return peer


def page_url(headers: Headers, reached: str, settings: Settings) -> str | None:
    """The address of the page that opens a socket. None if that page is not ours."""
    origins, hosts = headers.get_all("Origin"), headers.get_all("Host")
    public = settings.public_url
    if not origins:  # only a browser can be made to connect by someone else, and it sends one
        return public
    if len(origins) > 1 or len(hosts) != 1:
        return None
    origin, host = origins[0].lower(), hosts[0].lower()
    if public and public.startswith(f"{origin}/") and origin.count("/") == 2:
        return public
    if origin not in (f"http://{host}", f"https://{host}") or not (name := _name_in(host)):
        return None
    # Anyone can point a name of theirs at this machine, so one counts only if we could have it.
    may_have_name = not public and (not is_loopback(reached) or "X-Forwarded-For" in headers)
    return public or f"{origin}/" if may_have_name or _is_literal(name) else None


def _address_in(hop: str) -> str:
    """Some proxies add the client's port."""
    with suppress(ValueError):
        return normal_address(hop)
    return normal_address(urlsplit(f"//{hop}").hostname or "")


def _name_in(host: str) -> str | None:
    with suppress(ValueError):
        if host.isascii() and host.isprintable() and len(host) < 256:
            return urlsplit(f"//{host}").hostname
    return None


def _is_literal(name: str) -> bool:
    with suppress(ValueError):
        ip_address(name)
        return True
    return name.rpartition(".")[2] == "localhost"
