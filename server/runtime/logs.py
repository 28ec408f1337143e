"""The log: one line an event. Values are quoted as JSON, so no text can forge or style a line.

No client can fill the disk through it, since each kind of event has an allowance, and nothing
waits for it, since a thread does the writing. What is left out is counted in the next line.
"""

import json
import logging
import os
import queue
import re
import threading
import time
from collections import Counter
from contextlib import suppress

from mazehall.server.runtime.rates import Buckets

LINES_A_SECOND, BURST = 1, 1000  # of each kind
TRACEBACK = 20  # counts as this many lines
MAX_WAITING = 2000  # lines

_log = logging.getLogger("mazehall")
_BARE = re.compile(r"[\w.:/+-]+", re.ASCII)


def event(what: str, /, **details: object) -> None:
    if _log.isEnabledFor(logging.INFO):
        pairs = (f" {key}={_quoted(value)}" for key, value in details.items() if value is not None)
        _log.info("%s%s", what, "".join(pairs), extra={"kind": what})


def fault(where: str, error: BaseException) -> None:
    """Record a bug, with its traceback."""
    _log.error("fault where=%s", where, exc_info=error)


def configure() -> None:
    logging.basicConfig(level=logging.WARNING, handlers=[Journal(2)])
    logging.captureWarnings(True)
    _log.setLevel(logging.INFO)
    # These report each odd byte from a client.
    for library in ("asyncssh", "telnetlib3"):
        logging.getLogger(library).setLevel(logging.CRITICAL)


class Journal(logging.Handler):
    def __init__(self, descriptor: int) -> None:
        super().__init__()
        self._descriptor = descriptor
        self._allowances = Buckets(LINES_A_SECOND, BURST)
        self._skipped: Counter[str] = Counter()
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._writer = threading.Thread(target=self._write, daemon=True)
        self._writer.start()

    def emit(self, record: logging.LogRecord) -> None:
        kind = getattr(record, "kind", record.name)
        allowance = self._allowances[kind]
        if self._lines.qsize() >= MAX_WAITING or not allowance.allows():
            self._skipped[kind] += 1
            return
        message = record.getMessage()
        if not (message.isascii() and message.isprintable()):
            message = json.dumps(message)
        if skipped := self._skipped.pop(kind, 0):
            message += f" skipped={skipped}"
        if record.exc_info:
            allowance.spend(TRACEBACK - 1)
            traceback = logging.Formatter().formatException(record.exc_info)
            message += f" traceback={json.dumps(traceback)}"
        when = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(record.created))
        self._lines.put(f"{when} {message}\n".encode())

    def close(self) -> None:
        self._lines.put(b"")
        self._writer.join(timeout=1)
        super().close()

    def _write(self) -> None:
        while line := self._lines.get():
            with suppress(OSError):  # a full disk, or nobody reading
                while line:
                    line = line[os.write(self._descriptor, line) :]


def _quoted(value: object) -> str:
    text = str(value)[:300]
    return text if _BARE.fullmatch(text) else json.dumps(text)
