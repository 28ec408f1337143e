"""`mazehall backup`, `recover`, `copy-store` and `storage`."""

import os
import time
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from ipaddress import ip_network
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource
from sqlalchemy import Connection

from mazehall.server.cli import common
from mazehall.server.cli.admin import HOST
from mazehall.server.runtime.addresses import address_group, network_of
from mazehall.server.runtime.errors import Refusal
from mazehall.server.store import Store, archive, moderation, secrets, sqlite, transfer, usage
from mazehall.server.transport import host_key

COPY_PATIENCE = 3600  # seconds for any one statement
MAX_LISTED_ADDRESSES = 20
BATCH_PAUSE = 0.05  # seconds between deletions, in which a running server can write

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
        raise Refusal("Give the PostgreSQL database with --database-url.", 2)
    with _existing_store(data, None) as source, common.store_in(data, database_url) as target:
        for kind in host_key.KINDS:
            if (key := data / kind.file).exists():
                source.call(secrets.keep, kind.secret, key.read_bytes())
        target.call(_be_patient)
        for table, rows in transfer.copy(source, target).items():
            click.echo(f"{table}: {rows:,} rows")


@click.group()
def storage() -> None:
    """See what players have stored, and free an address's share."""


@storage.command("list")
@common.data
@common.database_url
def list_(data: Path, database_url: str | None) -> None:
    """List the total, and the addresses that have the most lasting rows."""
    with _existing_store(data, database_url) as store:
        rows = [store.call(usage.total)._replace(address="In all")]
        rows += store.call(usage.fullest, MAX_LISTED_ADDRESSES)
    width = max(len("Address"), *(len(row.address) for row in rows))
    click.echo(f"{'Address':{width}} {'Used':>12} {'Lasting':>12}")
    for address, size, lasting in rows:
        click.echo(f"{address:{width}} {_in_mib(size):>12} {_in_mib(lasting):>12}")


@storage.command()
@click.argument("address")
@click.option(
    "--since",
    type=click.DateTime(["%Y-%m-%d", "%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M"]),
    metavar="'YYYY-MM-DD [HH:MM]'",
    help="Keep what was stored before this time, in UTC.",
)
@click.option("--yes", is_flag=True, help="Don't ask first.")
@common.data
@common.database_url
def free(
    address: str, since: datetime | None, yes: bool, data: Path, database_url: str | None
) -> None:
    """Delete the runs, bests, saved games, drafts and maps of everyone at an address."""
    address = _charged_address(address)
    start = since.replace(tzinfo=UTC).timestamp() if since else 0
    what = f"{address} since {since:%Y-%m-%d %H:%M} UTC" if since else address
    with _existing_store(data, database_url) as store:
        if not (before := store.call(usage.of_address, address).bytes):
            raise Refusal(f"Nothing is stored from {address}.")
        if not yes and not click.confirm(
            f"Delete all runs, bests, saved games, drafts and maps from {what}?"
        ):
            raise Refusal("Nothing was deleted.")
        store.call(moderation.log, HOST, "storage free", what, time.time())
        while store.call(usage.delete_some, address, start):
            time.sleep(BATCH_PAUSE)
        store.call(usage.recount, address)
        after = store.call(usage.of_address, address).bytes
    click.echo(f"{address} used {_in_mib(before)}, and now uses {_in_mib(after)}.")


def _charged_address(text: str) -> str:
    """An address as the store writes it. A wider network is refused."""
    if network := network_of(text):
        address = address_group(str(ip_network(network).network_address))
        if network_of(address) == network:
            return address
    raise Refusal(f"{text} is not an IPv4 address, an IPv6 address or an IPv6 /64.", 2)


def _existing_store(data: Path, database_url: str | None) -> AbstractContextManager[Store]:
    if not database_url and not (data / sqlite.FILE_NAME).is_file():
        raise Refusal(f"There is no database in {data}.")
    return common.store_in(data, database_url)


def _in_mib(size: int) -> str:
    return f"{size / 2**20:,.2f} MiB"


def _be_patient(connection: Connection) -> None:
    """A store that is used by one thread has one connection, so this holds for later calls."""
    driver: Any = connection.connection.dbapi_connection
    driver.patience = COPY_PATIENCE
