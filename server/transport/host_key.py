"""The key by which clients know this server."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

import asyncssh

from mazehall.server.errors import Refusal
from mazehall.server.settings import HOST_KEY_FILE, Settings
from mazehall.server.store import Store, secrets

SECRET = "host-key"


def load(settings: Settings, store: Store) -> asyncssh.SSHKey:
    """The key in the data folder, made on first start. Nodes that share a database share a key."""
    path = settings.data / HOST_KEY_FILE
    if not path.exists():
        _create(path)
    data = path.read_bytes()
    if settings.database_url:
        data = store.call(secrets.keep, SECRET, data)
    try:
        return asyncssh.import_private_key(data)
    except ValueError:
        raise Refusal(f"{path} is not an SSH private key without a passphrase.") from None


def _create(path: Path) -> None:
    """Write it privately, whole or not at all, and never over another server's."""
    with tempfile.NamedTemporaryFile(dir=path.parent) as draft:
        draft.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            path.hardlink_to(draft.name)
