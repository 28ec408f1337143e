"""`mazehall admin`: the keys that may act as admin."""

import time
from pathlib import Path

import click

from mazehall.server.cli import common
from mazehall.server.errors import Refusal
from mazehall.server.settings import Settings
from mazehall.server.store import admins
from mazehall.server.transport import admin_keys
from mazehall.server.transport.admin_keys import PublicKey

in_file = common.setting(
    "admin-keys", "The server's file of keys.", type=click.Path(path_type=Path)
)


@click.group()
def admin() -> None:
    """Manage admin keys. A running server sees a change at once."""


@admin.command()
@click.argument("file", metavar="KEY.pub")
@common.data
@common.database_url
def add(file: str, data: Path, database_url: str | None) -> None:
    """Make the keys in a file admins. - reads standard input."""
    keys = _read(file)
    with common.store_in(data, database_url) as store:
        for key in keys:
            added = store.call(admins.add, *key, time.time())
            click.echo(
                f"{'Added' if added else 'Already an admin:'} {key.fingerprint} {key.comment}"
            )


@admin.command()
@click.argument("file", metavar="KEY.pub|SHA256:...")
@common.data
@common.database_url
@in_file
def remove(file: str, data: Path, database_url: str | None, admin_keys: Path | None) -> None:
    """Take a key's admin rights away."""
    fingerprints = [file] if file.startswith("SHA256:") else [k.fingerprint for k in _read(file)]
    path, listed = _listed(data, admin_keys)
    with common.store_in(data, database_url) as store:
        removed = [one for one in fingerprints if store.call(admins.remove, one)]
    for fingerprint in removed:
        click.echo(f"Removed {fingerprint}")
    if any(key.fingerprint in fingerprints for key in listed):
        raise Refusal(f"That key is still an admin, because it is in {path}. Delete it there.")
    if not removed:
        raise Refusal("That key is not an admin.")


@admin.command("list")
@common.data
@common.database_url
@in_file
def list_(data: Path, database_url: str | None, admin_keys: Path | None) -> None:
    """List the admins' keys."""
    path, listed = _listed(data, admin_keys)
    with common.store_in(data, database_url) as store:
        lines = [f"{one.fingerprint} {one.comment}" for one in store.call(admins.listing)]
    lines += [f"{key.fingerprint} {key.comment} (in {path})" for key in listed]
    click.echo("\n".join(lines) or "Nobody is admin. To add a key: mazehall admin add KEY.pub")


def _listed(data: Path, file: Path | None) -> tuple[Path, list[PublicKey]]:
    path = admin_keys.file_of(Settings(data=data, admin_keys=file))
    return path, admin_keys.in_file(path)


def _read(file: str) -> list[PublicKey]:
    with click.open_file(file, "rb") as opened:
        try:
            keys = admin_keys.parse(opened.read(admin_keys.MOST_BYTES))
        except Refusal as refusal:
            raise Refusal(f"{file}: {refusal}") from None
    if not keys:
        raise Refusal(f"{file}: there is no key in it")
    return keys
