"""Admins' public keys: those in the store, and those in an authorized-keys file."""

import asyncio
from pathlib import Path
from typing import NamedTuple

import asyncssh

from mazehall.server import logs
from mazehall.server.errors import Refusal
from mazehall.server.hall.hall import Hall
from mazehall.server.settings import Settings
from mazehall.server.store import StoreError, admins
from mazehall.server.text import clean

MOST_BYTES = 1 << 20


class PublicKey(NamedTuple):
    fingerprint: str
    text: str
    comment: str


def parse(data: bytes) -> list[PublicKey]:
    """The keys in a .pub or authorized-keys file. Any line that is no key refuses the whole."""
    if b"PRIVATE KEY" in data or b"Private-Lines" in data:
        raise Refusal("that is a private key; give the .pub file beside it")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("it is not UTF-8 text; save it as UTF-8") from None
    # PuTTYgen saves one key over several lines.
    lines = [text] if text.lstrip().startswith("---- BEGIN") else text.splitlines()
    keys = []
    for number, line in enumerate(map(str.strip, lines), 1):
        if line and not line.startswith("#"):
            try:
                key = asyncssh.import_public_key(line.encode() + b"\n")
            except ValueError:
                expected = "expected a public key such as 'ssh-ed25519 AAAA...', with no options"
                raise Refusal(f"line {number}: {expected}") from None
            comment = clean((key.get_comment_bytes() or b"").decode(errors="replace"))[:100]
            key.set_comment(None)
            keys.append(
                PublicKey(key.get_fingerprint(), key.export_public_key().decode().strip(), comment)
            )
    return keys


def file_of(settings: Settings) -> Path:
    return settings.admin_keys or settings.data / "authorized_keys"


def in_file(path: Path) -> list[PublicKey]:
    try:
        with path.open("rb") as file:
            return parse(file.read(MOST_BYTES))
    except FileNotFoundError:
        return []
    except (OSError, Refusal) as error:
        logs.event("admin-keys-ignored", file=path, reason=error)
        return []


async def is_admin(hall: Hall, key: asyncssh.SSHKey) -> bool:
    """Both places are read each time, so that a change takes effect at once."""
    fingerprint = key.get_fingerprint()
    listed = await asyncio.to_thread(in_file, file_of(hall.settings))
    if any(one.fingerprint == fingerprint for one in listed):
        return True
    try:
        known = await hall.store.run(admins.has, fingerprint)
    except StoreError:
        # An admin who was here lately can still get in, to be told what is wrong.
        return fingerprint in hall.recent_admins
    if known:
        hall.recent_admins.add(fingerprint)
    else:
        hall.recent_admins.discard(fingerprint)
    return known
