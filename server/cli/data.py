"""`mazehall backup`, `recover` and `copy-store`."""

import os
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource
from sqlalchemy import Connection

from mazehall.server.cli import common
from mazehall.server.runtime.errors import USAGE, Refusal
from mazehall.server.store import archive, secrets, transfer
from mazehall.server.transport import host_key

COPY_PATIENCE = 3600  # seconds for any one statement

archive_file = click.argument("file", type=click.Path(dir_okay=False, path_type=Path))


@click.command()
@archive_file
@common.data
@common.admin_keys
def backup(file: Path, data: Path, admin_keys: Path | None) -> None:
    """Write the embedded database, host keys and admin keys to one private archive."""
    # The server's own setting may name a file that nobody has made yet. A typed name must exist.
    source = click.get_current_context().get_parameter_source("admin_keys")
    if admin_keys and source is ParameterSource.ENVIRONMENT and not admin_keys.exists():
        click.echo(f"There is no file of admin keys at {admin_keys}, so it is left out.", err=True)
        admin_keys = None
    archive.backup(data, file, admin_keys)
    click.echo(f"Backed up {data} to {file}")
    if os.environ.get("MAZEHALL_DATABASE_URL"):
        click.echo("That leaves out the PostgreSQL database. Back it up with pg_dump.", err=True)


@click.command()
@archive_file
@common.data
def recover(file: Path, data: Path) -> None:
    """Unpack a backup into an empty data folder."""
    archive.recover(file, data)
    click.echo(f"Recovered {file} into {data}")


@click.command("copy-store")
@common.data
@common.database_url
def copy_store(data: Path, database_url: str | None) -> None:
    """Copy the embedded database and the host keys into an empty PostgreSQL database."""
    if not database_url:
        raise Refusal("Give the PostgreSQL database with --database-url.", USAGE)
    with common.existing_store(data, None) as source, common.store_in(data, database_url) as target:
        for kind in host_key.KINDS:
            if (key := data / kind.file).exists():
                source.call(secrets.keep, kind.secret, key.read_bytes())
        target.call(_be_patient)
        for table, rows in transfer.copy(source, target).items():
            click.echo(f"{table}: {rows:,} rows")


def _be_patient(connection: Connection) -> None:
    """A store that is used by one thread has one connection, so this holds for later calls."""
    driver: Any = connection.connection.dbapi_connection
    driver.patience = COPY_PATIENCE
