"""The subcommands, and how an expected failure reaches the host: one line, and exit 1."""

import sys
from typing import Any

import click

from mazehall.server.cli import admin, check, data, play, serve
from mazehall.server.errors import EXPECTED, Refusal
from mazehall.server.text import clean


class _Group(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (*EXPECTED, OSError) as error:
            click.echo(f"mazehall: {clean(str(error))}", err=True)
            sys.exit(error.status if isinstance(error, Refusal) else 1)


@click.group(cls=_Group, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="mazehall")
def mazehall() -> None:
    """A multiplayer maze server for SSH and telnet."""


for subcommand in (
    serve.serve,
    play.play,
    play.steiner,
    check.check,
    admin.admin,
    data.backup,
    data.recover,
    data.copy_store,
):
    mazehall.add_command(subcommand)
