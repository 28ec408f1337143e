"""Spares a new hall the slow part of a first start: the migrations and the RSA host key."""

import atexit
import functools
import shutil
import tempfile
from contextlib import closing
from pathlib import Path

from mazehall.server import app
from mazehall.server.runtime.settings import HOST_KEY_FILE, RSA_HOST_KEY_FILE, Settings
from mazehall.server.transport import host_key


def prepare(data):
    """A folder that exists is left as it is, so an empty one has a true first start."""
    if not data.exists():
        shutil.copytree(_template(), data)


def add_rsa_key(data):
    """For a folder whose database is the test's own."""
    data.mkdir(0o700, exist_ok=True)
    if not (data / RSA_HOST_KEY_FILE).exists():
        shutil.copy(_template() / RSA_HOST_KEY_FILE, data)


def prepared(settings):
    # A node must bring a key of its own, to show that it takes the database's.
    if not settings.database_url:
        prepare(settings.data)
    return settings


@functools.cache
def _template():
    settings = Settings(data=Path(tempfile.mkdtemp("-mazehall")))
    atexit.register(shutil.rmtree, settings.data)
    with closing(app.open_store(settings)) as store:
        host_key.load(settings, store)
    (settings.data / HOST_KEY_FILE).unlink()  # quick to make, and it tells halls apart
    return settings.data
