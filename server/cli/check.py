"""`mazehall check`."""

import json
import sys
from pathlib import Path

import click

from mazehall.maps.model import MapError
from mazehall.server.hall import report
from mazehall.server.hall.catalogue import read_file
from mazehall.server.text import clean


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="One object a line, for scripts.")
def check(files: tuple[str, ...], as_json: bool) -> None:
    """Read map files and report on each. Exit 1 if any is refused."""
    refused = False
    for file in files:
        try:
            reading = read_file(Path(file))
        except MapError as error:
            refused = True
            data = {"file": file, "error": str(error)}
            click.echo(json.dumps(data) if as_json else f"{clean(file)}: refused: {error}")
        else:
            if as_json:
                click.echo(json.dumps({"file": file} | report.as_data(reading)))
            else:
                click.echo(f"{clean(file)}: {report.in_words(reading)}")
    sys.exit(refused)
