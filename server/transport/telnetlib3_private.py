"""Every private name of telnetlib3 that we use. `API` lists them."""

import asyncio
from collections import deque

from telnetlib3 import TelnetWriter

from mazehall.server.transport.private_api import PrivateApi

API = PrivateApi(
    "telnetlib3",
    tested_version="5.0.3",
    methods={},
    attributes={
        TelnetWriter: (
            "_sb_buffer",
            "_slc_buffer",
            "_slc_callback",
            "_ext_callback",
            "_ext_send_callback",
            "_ext_offer_callback",
            "_iac_callback",
        )
    },
)

MAX_SUBNEGOTIATION = 128  # bytes; the library's own limit is a megabyte


class TelnetParser(TelnetWriter):
    """The library's parser, made small. A subclass must handle every option itself."""

    def __init__(self, transport: asyncio.Transport) -> None:
        super().__init__(transport, None, server=True)
        self._sb_buffer = deque(maxlen=MAX_SUBNEGOTIATION)
        self.slc_simulated = False  # Ctrl-C and the like are passed on as keystrokes
        # These tables serve options that we refuse, and would add 7 KB to each connection.
        self.slctab, self._slc_callback = {}, {}
        del self._slc_buffer
        self._ext_callback, self._ext_send_callback, self._ext_offer_callback = {}, {}, {}
        self._iac_callback = dict.fromkeys(self._iac_callback, _ignore)  # its own only log


def _ignore(command: bytes) -> None:
    pass
