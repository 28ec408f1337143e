"""`mazehall backup`, `recover` and `copy-store`."""

import os
from pathlib import Path

import click

from mazehall.server.cli import common
from mazehall.server.errors import Refusal
from mazehall.server.store import archive, secrets, sqlite, transfer
from mazehall.server.transport import host_key

archive_file = click.argument("file", type=click.Path(dir_okay=False, path_type=Path))


@click.command()
@archive_file
@common.data
@common.admin_keys
def backup(file: Path, data: Path, admin_keys: Path | None) -> None:
    """Write the embedded database, host keys and admin keys to one private archive."""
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
        raise Refusal("Give the PostgreSQL database with --database-url.", 2)
    if not (data / sqlite.FILE_NAME).is_file():
        raise Refusal(f"There is no database in {data}.")
    with common.store_in(data, None) as source, common.store_in(data, database_url) as target:
        for kind in host_key.KINDS:
            if (key := data / kind.file).exists():
                source.call(secrets.keep, kind.secret, key.read_bytes())
        for table, rows in transfer.copy(source, target).items():
            click.echo(f"{table}: {rows:,} rows")
