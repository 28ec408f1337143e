"""A player's name and settings."""

import click

from mazehall.server.commands.base import Caller, Outcome, command
from mazehall.server.commands.options import choice
from mazehall.server.runtime.errors import USAGE, Refusal
from mazehall.server.screens.lobby.screen import LobbyScreen
from mazehall.server.screens.settings import SettingsScreen
from mazehall.server.services import names
from mazehall.server.services.accounts import proven_key
from mazehall.server.services.preferences import PREFERENCES, choose, chosen

NO_KEY = "Only an SSH key can keep that between visits."


@command()
@click.argument("wanted", metavar="NAME")
async def name(caller: Caller, wanted: str) -> Outcome:
    """Set your name. An SSH key keeps it"""
    player = caller.player
    names.for_player(wanted)
    if player.signed_in:
        proven_key(player)  # or whoever overheard a code could give the name away
    if caller.session and isinstance(caller.session.game, LobbyScreen):
        raise Refusal("Leave the lobby to change your name.")
    if player.guest and not caller.session:
        raise Refusal(f"{NO_KEY} For one visit, connect as {wanted}@.")
    if caller.session:
        await caller.services.roster.rename(player, wanted)
    else:
        await caller.services.roster.reserve(player, wanted)
    return f"You are {wanted}, for this visit." if player.guest else f"You are {wanted}."


@command()
@click.argument("setting", metavar="[NAME", type=choice(list(PREFERENCES)), required=False)
@click.argument("value", metavar="VALUE]", required=False)
async def settings(caller: Caller, setting: str | None, value: str | None) -> Outcome:
    """Colours, glyphs, line mode, screen reader"""
    player = caller.player
    if not setting and caller.interactive:
        await caller.enter()
        return SettingsScreen(caller.terminal)
    if not setting:
        return "\n".join(f"{name} {chosen(player.settings, name)}" for name in PREFERENCES)
    choices = PREFERENCES[setting].choices
    if (value := (value or "").lower()) not in choices:
        raise Refusal(f"Usage: settings {setting} {'|'.join(choices)}", USAGE)
    if caller.session:
        caller.session.prefer(setting, value)
    elif player.guest:
        raise Refusal(f"{NO_KEY} Type /settings once you are in.")
    else:
        choose(player.settings, setting, value)
        if not await caller.services.roster.save_setting(player, setting):
            raise Refusal("That is not saved yet: the server will keep trying its database.")
    return f"{setting.capitalize()}: {value}."
