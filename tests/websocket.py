"""A WebSocket client that speaks as the page does, for tests and benchmarks with no browser."""

import json
import secrets

from websockets.client import ClientProtocol
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory
from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.uri import parse_uri


class PageProtocol:
    """It has no I/O: `write` takes what it sends, and `feed` gives it what has come."""

    def __init__(self, port, write, headers=None, *, compress=True, **hello):
        """With a `secret` of None, it says no hello."""
        extensions = [ClientPerMessageDeflateFactory()] if compress else None
        uri = parse_uri(f"ws://127.0.0.1:{port}/ws")
        self.socket = ClientProtocol(uri, extensions=extensions, max_size=None)
        self.offer, self.answers_marks, self.marks = {}, True, 0
        self._write = write
        self._hello = {"secret": secrets.token_hex(32), "columns": 80, "rows": 24} | hello
        request = self.socket.connect()
        for name, value in ({"Origin": f"http://127.0.0.1:{port}"} | (headers or {})).items():
            request.headers.pop(name, None)
            request.headers[name] = value
        self.response = None
        self.socket.send_request(request)
        self.flush()

    def feed(self, data):
        """Gives the terminal's bytes."""
        shown = b""
        self.socket.receive_data(data)
        for event in self.socket.events_received():
            if not isinstance(event, Frame):
                self.response = event
                if self._hello["secret"] is not None:
                    self.tell("hello", **self._hello)
            elif event.opcode is Opcode.TEXT:
                self.offer = json.loads(event.data)
            elif event.opcode is Opcode.BINARY:
                shown += event.data
                self.marks += not event.data
                if self.answers_marks and not event.data:
                    self.send(b"")
        self.flush()
        return shown

    def send(self, data):
        if self.socket.state is State.OPEN:
            self.socket.send_binary(data)
            self.flush()

    def tell(self, kind, **fields):
        self.send_text(json.dumps({"type": kind, **fields}).encode())

    def send_text(self, text):
        if self.socket.state is State.OPEN:
            self.socket.send_text(text)
            self.flush()

    def flush(self):
        if data := b"".join(self.socket.data_to_send()):
            self._write(data)
