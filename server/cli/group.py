"""The subcommands, and how an expected failure reaches the host: one line, and exit 1.

A subcommand is imported only when it is wanted, so `check` doesn't wait for the whole server.
"""

import sys
from importlib import import_module
from io import TextIOWrapper
from typing import Any

import click

from mazehall.server.runtime.text import clean

MODULES = {
    "storage": "storage",
    "serve": "serve",
    "play": "play",
    "steiner": "play",
    "edit": "edit",
    "check": "check",
    "admin": "admin",
    "backup": "data",
    "recover": "data",
    "copy-store": "data",
}


class _Group(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in MODULES:
            return None
        module = import_module(f"mazehall.server.cli.{MODULES[cmd_name]}")
        command: click.Command = getattr(module, cmd_name.replace("-", "_"))
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except Exception as error:
            from mazehall.server.runtime.errors import EXPECTED, Refusal

            if not isinstance(error, (*EXPECTED, OSError)):
                raise
            click.echo(f"mazehall: {clean(str(error))}", err=True)
            sys.exit(error.status if isinstance(error, Refusal) else 1)


@click.group(cls=_Group, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="mazehall")
def mazehall() -> None:
    """A multiplayer maze server for SSH, telnet and browsers."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a locale may lack a name's letters
