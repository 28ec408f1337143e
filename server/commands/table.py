"""The one table of commands, and running a line against it."""

import difflib
import inspect

import click

from mazehall.server.commands import (
    account,
    admin,
    building,
    campaign,
    cleanup,
    curating,
    descent,
    lobbies,
    maps,
    player,
    rounds,
    scores,
    solo,
    steiner,
)
from mazehall.server.commands.base import Caller, Outcome, command
from mazehall.server.runtime import metrics
from mazehall.server.runtime.errors import USAGE, Refusal
from mazehall.server.screens.screen import Screen
from mazehall.server.screens.welcome import welcome_page

MAX_LINE = 1000


@command("help")
@click.argument("topic", metavar="[COMMAND]", required=False)
async def help_(caller: Caller, topic: str | None) -> str:
    """This list, or more about one command"""
    if topic:
        return _usage(_find(topic), detailed=True)
    sections = {"Commands": PLAYERS, "Admin commands": ADMINS if caller.player.client.admin else ()}
    lines = []
    for heading, commands in sections.items():
        if commands:
            lines += [f"{heading}:", *(f"  {_synopsis(c):22}  {c.help}" for c in commands), ""]
    how = "Type / and then a command." if caller.session else "Use ssh -t for those with a screen."
    return "\n".join([*lines, f"{how} 'help COMMAND' gives its options."])


@command()
async def welcome(caller: Caller) -> Outcome:
    """What the host has to say"""
    hall = caller.services.branding
    text = hall.welcome or f"Welcome to {hall.name}."
    return welcome_page(text) if caller.session else text


PLAYERS = (
    campaign.campaign,
    solo.play,
    solo.maze,
    solo.dungeon,
    solo.daily,
    descent.descent,
    solo.resume,
    steiner.steiner,
    lobbies.lobby,
    lobbies.lobbies,
    lobbies.who,
    lobbies.watch,
    lobbies.say,
    maps.maps,
    maps.download,
    building.edit,
    building.drafts,
    building.draft,
    building.test,
    building.publish,
    building.unpublish,
    scores.scores,
    scores.replay,
    rounds.results,
    player.name,
    account.link,
    account.keys,
    account.unlink,
    account.forget,
    player.settings,
    welcome,
    help_,
)
ADMINS = (
    maps.upload,
    maps.remove,
    maps.restore,
    maps.versions,
    curating.published,
    curating.feature,
    curating.unfeature,
    admin.kick,
    admin.mute,
    admin.ban,
    admin.unban,
    admin.bans,
    cleanup.purge,
    cleanup.unpurge,
    cleanup.rename,
    admin.close,
    admin.announce,
    admin.status,
    admin.log,
)
LOCAL = (
    campaign.campaign,
    solo.play,
    solo.maze,
    solo.dungeon,
    descent.descent,
    steiner.steiner,
    maps.maps,
    scores.replay,
    player.settings,
    help_,
)
_BY_NAME = {str(entry.name): entry for entry in PLAYERS + ADMINS}


async def run(caller: Caller, line: str) -> Outcome:
    if len(line) > MAX_LINE:
        raise Refusal(f"A command may be {MAX_LINE:,} characters long at most.", USAGE)
    name, *words = line.split()
    entry = _find(name.removeprefix("/"))
    if entry in ADMINS and not caller.player.client.admin:
        raise Refusal(f"'{entry.name}' is for admins, who connect as admin@ with their key.")
    if caller.player.client.local and entry not in LOCAL:
        raise Refusal(f"'{entry.name}' needs a server. Start one with: mazehall serve")
    if words[:1] in (["--help"], ["-h"]):
        return _usage(entry, detailed=True)
    try:
        options = entry.make_context(entry.name, _keeping_dashes(entry, words)).params
    except click.UsageError as error:
        raise Refusal(f"{error.format_message()}\n{_usage(entry)}", USAGE) from None
    metrics.COMMANDS.labels(entry.name).inc()
    caller.line = " ".join([str(entry.name), *words])
    assert entry.callback
    outcome: Outcome = await entry.callback(caller, **options)
    if isinstance(outcome, Screen) and outcome.is_game:
        outcome.way_back = outcome.way_back or caller.line
    return outcome


def _keeping_dashes(entry: click.Command, words: list[str]) -> list[str]:
    """Click drops the first `--`, which in a player's own text is just a word."""
    if entry.context_settings.get("ignore_unknown_options"):
        return ["--", *words]
    if "--" in words:
        before, after = words[: words.index("--")], words[words.index("--") :]
        if entry.make_context(entry.name, [*before], resilient_parsing=True).params.get("words"):
            return [*before, "--", *after]
    return list(words)


def _find(name: str) -> click.Command:
    if entry := _BY_NAME.get(name.lower()):
        return entry
    guesses = difflib.get_close_matches(name[:20].lower(), _BY_NAME, 1)
    advice = f" Did you mean '{guesses[0]}'?" if guesses else ""
    usage = f"Usage: {' | '.join(str(entry.name) for entry in PLAYERS)}"
    raise Refusal(f"There is no command '{name[:20]}'.{advice}\n{usage}", USAGE)


def _synopsis(entry: click.Command) -> str:
    context = click.Context(entry)
    pieces = [piece for one in entry.params for piece in one.get_usage_pieces(context)]
    return " ".join([str(entry.name), *pieces])


def _usage(entry: click.Command, *, detailed: bool = False) -> str:
    context = click.Context(entry)
    flags = [one for one in entry.params if isinstance(one, click.Option)]
    options = [record for one in flags if (record := one.get_help_record(context))]
    usage = " ".join([f"Usage: {_synopsis(entry)}", *(f"[{flag}]" for flag, _ in options)])
    if not detailed:
        return usage
    columns = max([len(flag) for flag, _ in options], default=0)
    meanings = [f"  {flag:{columns}}  {meaning}" for flag, meaning in options]
    return "\n".join([usage, inspect.cleandoc(entry.help or "") + ".", *meanings])
