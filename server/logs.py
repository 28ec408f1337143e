"""The log: one line an event. Values are quoted as JSON, so no text can forge or style a line."""

import json
import logging
import re
import time

_log = logging.getLogger("mazehall")
_BARE = re.compile(r"[\w.:/+-]+", re.ASCII)


def event(what: str, /, **details: object) -> None:
    if _log.isEnabledFor(logging.INFO):
        pairs = (f"{key}={_quoted(value)}" for key, value in details.items() if value is not None)
        _log.info(" ".join((what, *pairs)))


def fault(where: str, error: BaseException) -> None:
    """Record a bug, with its traceback."""
    _log.error("fault where=%s", where, exc_info=error)


def configure() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_OneLine())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    _log.setLevel(logging.INFO)
    # These report each odd byte from a client, which would let anyone fill the disk.
    for library in ("asyncssh", "telnetlib3"):
        logging.getLogger(library).setLevel(logging.CRITICAL)


def _quoted(value: object) -> str:
    text = str(value)[:300]
    return text if _BARE.fullmatch(text) else json.dumps(text)


class _OneLine(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        message = record.getMessage()
        if not (message.isascii() and message.isprintable()):
            message = json.dumps(message)
        if record.exc_info:
            message += f" traceback={json.dumps(self.formatException(record.exc_info))}"
        return f"{time.strftime('%Y-%m-%dT%H:%M:%SZ', time.gmtime(record.created))} {message}"
