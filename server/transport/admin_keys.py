"""Reads admins' public keys, from .pub files and authorized-keys files.

A line that is malformed, or has an option that we can't enforce, is skipped.
"""

import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import asyncssh

from mazehall.server.runtime import logs
from mazehall.server.runtime.errors import Refusal
from mazehall.server.runtime.settings import ADMIN_KEYS_FILE, Settings
from mazehall.server.runtime.text import clean

MAX_BYTES = 1 << 20

# A line, or a key that is saved over several, as PuTTYgen does.
_ENTRY = re.compile(r"-{4,5} ?BEGIN(?s:.{0,20000}?)\n-{4,5} ?END.*|\S.*")
_OPTIONS = re.compile(r'((?:[^\s"]|"(?:\\.|[^"\\])*")+)\s+((?:ssh|ecdsa|sk)-.*)')
_UNUSED = re.compile(r"restrict|no-[\w-]+", re.IGNORECASE)  # options about a shell account


class PublicKey(NamedTuple):
    fingerprint: str
    text: str
    comment: str


class PublicKeyFile(NamedTuple):
    keys: tuple[PublicKey, ...] = ()
    faults: tuple[str, ...] = ()  # why each other line was passed over


def parse(data: bytes) -> PublicKeyFile:
    """A .pub or authorized-keys file."""
    if len(data) > MAX_BYTES:
        return PublicKeyFile(faults=("it is too large to be a file of keys",))
    if b"\0" in data:
        return PublicKeyFile(faults=("it is not UTF-8 text; save it as UTF-8",))
    text = data.decode("utf-8-sig", errors="replace").replace("\r\n", "\n")
    keys, faults = [], []
    number, place = 1, 0
    for entry in _ENTRY.finditer(text):
        number, place = number + text.count("\n", place, entry.start()), entry.start()
        if not entry[0].startswith("#"):
            try:
                keys.append(_key(entry[0].strip()))
            except Refusal as refusal:
                faults.append(f"line {number}: {refusal}")
    return PublicKeyFile(tuple(keys), tuple(faults))


def file_of(settings: Settings) -> Path:
    return settings.admin_keys or settings.data / ADMIN_KEYS_FILE


def read(path: Path) -> PublicKeyFile:
    """A file that need not exist."""
    try:
        with path.open("rb") as file:
            return _parsed(file.read(MAX_BYTES + 1))
    except FileNotFoundError:
        return PublicKeyFile()
    except OSError as error:
        return PublicKeyFile(faults=(f"can't be read: {error.strerror}",))


def fingerprints_in(path: Path) -> set[str]:
    found = read(path)
    _log_once(path, found.faults)
    return {key.fingerprint for key in found.keys}


def _key(entry: str) -> PublicKey:
    if re.match(r"-+ ?BEGIN.* PRIVATE KEY|PuTTY-User-Key", entry):
        raise Refusal("that is a private key; give the public one, such as the .pub file beside it")
    if not entry.startswith(("ssh-", "ecdsa-", "sk-")) and (split := _OPTIONS.fullmatch(entry)):
        options, entry = split.groups()
        if kept := [one for one in options.split(",") if not _UNUSED.fullmatch(one)]:
            option = clean(kept[0].partition("=")[0])[:30]
            raise Refusal(f"the option '{option}' can't be enforced here, so the key is not used")
    try:
        key = asyncssh.import_public_key(entry.encode() + b"\n")
    except ValueError:
        raise Refusal("expected a public key such as 'ssh-ed25519 AAAA...'") from None
    comment = clean((key.get_comment_bytes() or b"").decode(errors="replace"))[:100]
    key.set_comment(None)
    return PublicKey(key.get_fingerprint(), key.export_public_key().decode().strip(), comment)


# Anyone can make us read the file, by trying to log in. That must be cheap, and not fill the log.
_parsed = lru_cache(1)(parse)


@lru_cache(1)
def _log_once(path: Path, faults: tuple[str, ...]) -> None:
    for fault in faults[:20]:
        logs.event("admin-key-ignored", file=path, reason=fault)
