"""`mazehall edit`: the editor on a file, with no server."""

import os
from pathlib import Path

import click

from mazehall.server.cli.play import in_own_hall
from mazehall.server.commands.base import Caller, Outcome
from mazehall.server.runtime.errors import USAGE, Refusal
from mazehall.server.runtime.text import clean
from mazehall.server.screens.editor.screen import editor_for
from mazehall.server.services.building.local_draft import LocalDraft

BY_HAND = (
    "Change the file in any text editor, and try it with 'mazehall check' and 'mazehall play'."
)


@click.command()
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False))
def edit(file: Path) -> None:
    """Build a map in FILE, a new or an existing one. It is saved as you go."""
    draft = LocalDraft(file)
    if not (os.isatty(0) and os.isatty(1)):
        raise Refusal(f"The editor needs a terminal. {BY_HAND}", USAGE)

    async def request(caller: Caller) -> Outcome:
        await caller.enter()
        lane, address = caller.services.workers.drafts, caller.player.address
        return await editor_for(draft, lane, address, notice=draft.notice, by_hand=BY_HAND)

    try:
        in_own_hall(request)
    finally:
        for remark in draft.remarks:
            click.echo(clean(remark), err=True)
