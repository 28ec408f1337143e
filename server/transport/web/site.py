"""The page's files, read and compressed once, and the headers that go with every answer."""

import gzip
import hashlib
import html
from http import HTTPStatus
from importlib.resources import files
from typing import NamedTuple

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "svg": "image/svg+xml",
}
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
HEADERS = {
    "Connection": "close",
    "Cache-Control": "no-cache",  # or an upgrade could mix old modules with new
    "Content-Security-Policy": POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class File(NamedTuple):
    type: str
    body: bytes
    gzipped: bytes
    tag: str


class Site:
    def __init__(self, hall_name: str) -> None:
        self._files: dict[str, File] = {}
        for path in (files(__package__) / "page").iterdir():
            if kind := TYPES.get(path.name.rpartition(".")[2]):
                name, body = path.name, path.read_bytes()
                if name == "index.html":
                    name, body = "", body.replace(b"{hall}", html.escape(hall_name).encode())
                tag = f'W/"{hashlib.sha256(body).hexdigest()[:16]}"'
                self._files[f"/{name}"] = File(kind, body, gzip.compress(body), tag)

    def answer(self, request: Request, path: str) -> Response:
        if request.method not in ("GET", "HEAD"):
            refusal = plain(HTTPStatus.METHOD_NOT_ALLOWED, "There is only a page to get.")
            refusal.headers["Allow"] = "GET, HEAD"
            return refusal
        if not (file := self._files.get(path)):
            return plain(HTTPStatus.NOT_FOUND, "There is no such page. The game is at /.")
        headers = {"ETag": file.tag, "Vary": "Accept-Encoding"}
        if file.tag in request.headers.get_all("If-None-Match"):
            return Response(304, "Not Modified", Headers(HEADERS | headers))
        headers["Content-Type"] = file.type
        if any("gzip" in line for line in request.headers.get_all("Accept-Encoding")):
            return _response(HTTPStatus.OK, file.gzipped, headers | {"Content-Encoding": "gzip"})
        return _response(HTTPStatus.OK, file.body, headers)


def plain(status: HTTPStatus, message: str) -> Response:
    return _response(status, f"{message}\n".encode(), {"Content-Type": "text/plain; charset=utf-8"})


def _response(status: HTTPStatus, body: bytes, headers: dict[str, str]) -> Response:
    headers = HEADERS | headers | {"Content-Length": str(len(body))}
    return Response(status.value, status.phrase, Headers(headers), body)
