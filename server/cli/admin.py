"""`mazehall admin`: the keys that may act as admin."""

import time
from collections.abc import Sequence
from pathlib import Path

import click

from mazehall.server.cli import common
from mazehall.server.runtime.errors import Refusal
from mazehall.server.runtime.text import clean
from mazehall.server.store import admins, moderation
from mazehall.server.transport import admin_keys as keys
from mazehall.server.transport.admin_keys import PublicKey


@click.group()
def admin() -> None:
    """Manage admin keys. A running server sees a change at once."""


@admin.command()
@click.argument("file", metavar="KEY.pub")
@common.data
@common.database_url
def add(file: str, data: Path, database_url: str | None) -> None:
    """Make the keys in a file admins. - reads standard input."""
    given, fresh = _given(file), not common.has_store(data, database_url)
    with common.store_in(data, database_url) as store:
        for key in given:
            if store.call(admins.add, *key, time.time()):
                store.call(moderation.log, common.HOST, "admin add", _shown(key), time.time())
                click.echo(f"Added {_shown(key)}")
            else:
                click.echo(f"Already an admin: {_shown(key)}")
    if fresh:
        click.echo(f"No server has used {data} yet. If yours has another folder, give --data.")


@admin.command()
@click.argument("file", metavar="KEY.pub|SHA256:...")
@common.data
@common.database_url
@common.admin_keys
def remove(file: str, data: Path, database_url: str | None, admin_keys: Path | None) -> None:
    """Take a key's admin rights away."""
    wanted = [file] if file.startswith("SHA256:") else [key.fingerprint for key in _given(file)]
    removed = False
    if common.has_store(data, database_url):
        with common.store_in(data, database_url) as store:
            for fingerprint in wanted:
                if store.call(admins.remove, fingerprint):
                    store.call(
                        moderation.log, common.HOST, "admin remove", fingerprint, time.time()
                    )
                    click.echo(f"Removed {fingerprint}")
                    removed = True
    path = common.keys_file(data, admin_keys)
    if any(key.fingerprint in wanted for key in keys.read(path).keys):
        raise Refusal(f"That key is still an admin, because it is in {path}. Delete it there.")
    if not removed:
        raise Refusal("That key is not an admin. 'mazehall admin list' shows those that are.")


@admin.command("list")
@common.data
@common.database_url
@common.admin_keys
def list_(data: Path, database_url: str | None, admin_keys: Path | None) -> None:
    """List the admins' keys."""
    lines: list[str] = []
    if common.has_store(data, database_url):
        with common.store_in(data, database_url) as store:
            lines += map(_shown, store.call(admins.listing))
    listed = keys.read(path := common.keys_file(data, admin_keys))
    lines += [f"{_shown(key)} (in {path})" for key in listed.keys]
    click.echo("\n".join(lines) or "Nobody is admin. To add a key: mazehall admin add KEY.pub")
    for fault in listed.faults:
        click.echo(clean(f"Ignored: {path}: {fault}"), err=True)


def _shown(key: PublicKey | admins.Admin) -> str:
    return f"{key.fingerprint} {key.comment}".strip()


def _given(file: str) -> Sequence[PublicKey]:
    """The keys in a file that the host named. One bad line refuses them all."""
    try:
        with click.open_file(file, "rb") as opened:
            found = keys.parse(opened.read(keys.MAX_BYTES + 1))
    except OSError as error:
        raise Refusal(f"{file}: can't be read: {error.strerror}") from None
    if found.faults or not found.keys:
        raise Refusal(f"{file}: {found.faults[0] if found.faults else 'there is no key in it'}")
    return found.keys
