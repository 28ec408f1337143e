"""What the subcommands share: options, and the event loop."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, TypeVar

import click

from mazehall.server import app
from mazehall.server.settings import Settings
from mazehall.server.store import Store

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])


def setting(name: str, help: str, **details: Any) -> Callable[[F], F]:
    """An option for a field of the settings, which is also an environment variable."""
    field = name.replace("-", "_")
    details.setdefault("default", getattr(Settings(), field))
    variable = f"MAZEHALL_{field.upper()}"
    return click.option(f"--{name}", envvar=variable, help=help, show_default=True, **details)


data = setting(
    "data", "The folder for the host key and the database.", type=click.Path(path_type=Path)
)
database_url = setting("database-url", "PostgreSQL, in place of SQLite.", metavar="URL")


@contextmanager
def store_in(folder: Path, url: str | None) -> Iterator[Store]:
    with closing(app.open_store(Settings(data=folder, database_url=url))) as store:
        yield store


def run(work: Coroutine[Any, Any, T]) -> T:
    try:
        import uvloop
    except ImportError:
        return asyncio.run(work)
    return uvloop.run(work)
