"""`mazehall check`."""

import json
import sys
from pathlib import Path

import click

from mazehall.maps.formats import Options
from mazehall.maps.model import MapError
from mazehall.server.commands.map_options import map_options
from mazehall.server.runtime.text import clean
from mazehall.server.services.maps import report
from mazehall.server.services.maps.map_files import read_file


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="One object a line, for scripts.")
@map_options
def check(files: tuple[str, ...], as_json: bool, options: Options, route: bool) -> None:
    """Read map files and report on each. Exit 1 if any is refused."""
    refused = False
    for file in files:
        shown = clean(click.format_filename(file))
        try:
            reading = read_file(Path(file), options)
        except MapError as error:
            refused = True
            data = {"file": file, "error": str(error)}
            click.echo(
                json.dumps(data) if as_json else f"{shown}: refused: {report.refusal(error)}"
            )
            continue
        if as_json:
            click.echo(json.dumps({"file": file} | report.as_data(reading, route=route)))
            for warning in reading.warnings:
                click.echo(f"{shown}: warning: {warning}", err=True)
        else:
            click.echo(f"{shown}: {report.in_words(reading, route=route)}")
    sys.exit(int(refused))
