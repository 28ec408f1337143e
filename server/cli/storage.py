"""`mazehall storage`."""

import time
from datetime import UTC, datetime
from pathlib import Path

import click

from mazehall.server.cli import common
from mazehall.server.runtime.addresses import one_address
from mazehall.server.runtime.errors import USAGE, Refusal
from mazehall.server.store import moderation, usage

MAX_LISTED_ADDRESSES = 20
BATCH_PAUSE = 0.05  # seconds between deletions, in which a running server can write


@click.group()
def storage() -> None:
    """See what players have stored, and free an address's share."""


@storage.command("list")
@common.data
@common.database_url
def list_(data: Path, database_url: str | None) -> None:
    """List the total, and the addresses that have the most lasting rows."""
    with common.existing_store(data, database_url) as store:
        rows = [store.call(usage.total)._replace(address="In all")]
        rows += store.call(usage.fullest, MAX_LISTED_ADDRESSES)
    width = max(len("Address"), *(len(row.address) for row in rows))
    click.echo(f"{'Address':{width}} {'Used':>12} {'Lasting':>12}")
    for address, size, lasting in rows:
        click.echo(f"{address:{width}} {_in_mib(size):>12} {_in_mib(lasting):>12}")


@storage.command()
@click.argument("typed", metavar="ADDRESS")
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
    typed: str, since: datetime | None, yes: bool, data: Path, database_url: str | None
) -> None:
    """Delete the runs, bests, saved games, drafts and maps of everyone at an address."""
    if not (address := one_address(typed)):
        raise Refusal(f"{typed} is not an IPv4 address, an IPv6 address or an IPv6 /64.", USAGE)
    start = since.replace(tzinfo=UTC).timestamp() if since else 0
    what = f"{address} since {since:%Y-%m-%d %H:%M} UTC" if since else address
    with common.existing_store(data, database_url) as store:
        if not (before := store.call(usage.of_address, address).bytes):
            raise Refusal(f"Nothing is stored from {address}.")
        if not yes and not click.confirm(
            f"Delete all runs, bests, saved games, drafts and maps from {what}?"
        ):
            raise Refusal("Nothing was deleted.")
        store.call(moderation.log, common.HOST, "storage free", what, time.time())
        while store.call(usage.delete_some, address, start):
            time.sleep(BATCH_PAUSE)
        store.call(usage.recount, address)
        after = store.call(usage.of_address, address).bytes
    click.echo(f"{address} used {_in_mib(before)}, and now uses {_in_mib(after)}.")


def _in_mib(size: int) -> str:
    return f"{size / 2**20:,.2f} MiB"
