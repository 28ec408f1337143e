"""What the subcommands share: options, and the event loop."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Any, TypeVar

import click

from mazehall.server import app
from mazehall.server.runtime.errors import Refusal
from mazehall.server.runtime.settings import Settings
from mazehall.server.store import Store, sqlite
from mazehall.server.transport.admin_keys import file_of

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

HOST = "host"  # who the admin log says made a change


def setting(name: str, help: str, **details: Any) -> Callable[[F], F]:
    """An option for a field of the settings, which is also an environment variable."""
    field = name.replace("-", "_")
    details.setdefault("default", getattr(Settings(), field))
    variable = f"MAZEHALL_{field.upper()}"
    shown = details["default"] != ""
    return click.option(f"--{name}", envvar=variable, help=help, show_default=shown, **details)


data = setting(
    "data", "The folder for the host key and the database.", type=click.Path(path_type=Path)
)
database_url = setting("database-url", "PostgreSQL, in place of SQLite.", metavar="URL")
admin_keys = setting(
    "admin-keys",
    "A file of admins' public keys. [default: DATA/authorized_keys]",
    type=click.Path(path_type=Path),
)


def keys_file(folder: Path, file: Path | None) -> Path:
    return file_of(Settings(data=folder, admin_keys=file))


@contextmanager
def store_in(folder: Path, url: str | None) -> Iterator[Store]:
    with closing(app.open_store(Settings(data=folder, database_url=url))) as store:
        yield store


def has_store(folder: Path, url: str | None) -> bool:
    """Opening the store would make one, even in a folder whose name was mistyped."""
    return bool(url) or (folder / sqlite.FILE_NAME).is_file()


def existing_store(folder: Path, url: str | None) -> AbstractContextManager[Store]:
    if not has_store(folder, url):
        raise Refusal(f"There is no database in {folder}.")
    return store_in(folder, url)


def run(work: Coroutine[Any, Any, T]) -> T:
    try:
        import uvloop
    except ImportError:
        return asyncio.run(work)
    return uvloop.run(work)
