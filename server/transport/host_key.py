"""The keys by which clients know this server: Ed25519, and RSA for clients that lack it."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import asyncssh

from mazehall.server.runtime.errors import Refusal
from mazehall.server.runtime.settings import HOST_KEY_FILE, RSA_HOST_KEY_FILE, Settings
from mazehall.server.store import Store, secrets


class HostKeyType(NamedTuple):
    algorithm: str
    file: str  # in the data folder
    secret: str  # its name in a shared database


KINDS = (
    HostKeyType("ssh-ed25519", HOST_KEY_FILE, "host-key"),
    HostKeyType("ssh-rsa", RSA_HOST_KEY_FILE, "host-key-rsa"),
)


def load(settings: Settings, store: Store) -> list[asyncssh.SSHKey]:
    """The keys in the data folder, made if missing. Nodes that share a database share keys."""
    return [_load(kind, settings, store) for kind in KINDS]


def _load(kind: HostKeyType, settings: Settings, store: Store) -> asyncssh.SSHKey:
    path = settings.data / kind.file
    if not path.exists():
        _create(path, kind.algorithm)
    data = path.read_bytes()
    _parse(data, path)  # before it is shared, which can't be undone
    if settings.database_url:
        data = store.call(secrets.keep, kind.secret, data)
    return _parse(data, path)


def _parse(data: bytes, path: Path) -> asyncssh.SSHKey:
    try:
        # Testing RSA's primes is slow, and is meant for keys from strangers.
        return asyncssh.import_private_key(data, unsafe_skip_rsa_key_validation=True)
    except ValueError:
        raise Refusal(f"{path} is not an SSH private key without a passphrase.") from None


def _create(path: Path, algorithm: str) -> None:
    """Write it privately, whole or not at all, and never over another server's."""
    with tempfile.NamedTemporaryFile(dir=path.parent) as draft:
        draft.write(asyncssh.generate_private_key(algorithm).export_private_key())
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            path.hardlink_to(draft.name)
