"""A player's keys, and having themselves forgotten."""

import click

from mazehall.server.commands.base import Caller, Outcome, command, json_download
from mazehall.server.commands.options import as_json
from mazehall.server.commands.resuming import first_home_screen
from mazehall.server.runtime.errors import USAGE, Refusal
from mazehall.server.screens.account import KeysMenu
from mazehall.server.screens.listing import Listing
from mazehall.server.services.accounts import FORGOTTEN, proven_key
from mazehall.server.services.moderation import moment
from mazehall.server.store.expiring import LINK_SECONDS


@command()
@click.argument("parts", metavar="[CODE]", nargs=-1)
async def link(caller: Caller, parts: tuple[str, ...]) -> Outcome:
    """Get a code with your key; give it with another"""
    services, player, code = caller.services, caller.player, "".join(parts)
    if not code:
        return await _new_code(caller)
    _check_no_game(caller)
    _finish_despite_hangup(caller)
    if player.client.fingerprint:
        await services.accounts.link(player, code)
        done = f"This key is {player.name} now.\nAny results that it had have come along."
    elif not caller.interactive:
        raise Refusal("With no SSH key a code signs in one visit, so use ssh -t.", USAGE)
    else:
        await services.accounts.sign_in(player, code)
        done = f"You are {player.name}, for this visit."
        if not caller.session:
            caller.remarks.append(done)
            return await first_home_screen(services, player)
    if caller.session:
        caller.session.start_over(" ".join(done.split("\n")))
        return ""
    return done


@command()
@as_json
async def keys(caller: Caller, as_json: bool) -> Outcome:
    """List the SSH keys and browsers that are you"""
    found, own = await caller.services.accounts.keys(caller.player), proven_key(caller.player)
    if as_json:
        return json_download([one._asdict() | {"this": one.fingerprint == own} for one in found])
    rows = [
        (key, moment(linked) if linked else "first", "this one" if key == own else "")
        for key, linked in found
    ]
    if caller.session:
        return KeysMenu(rows)
    return Listing("your keys", ("Key", "Linked (UTC)", ""), rows)


@command()
@click.argument("key", metavar="[KEY]", required=False)
async def unlink(caller: Caller, key: str | None) -> Outcome:
    """Remove this key, or another that 'keys' lists"""
    own = proven_key(caller.player)
    _check_no_game(caller)
    _finish_despite_hangup(caller)
    leaving = "SHA256:" + key.removeprefix("SHA256:") if key else own
    name = await caller.services.accounts.unlink(caller.player, leaving)
    if leaving == own:
        return _farewell(caller, f"This key is no longer {name}.")
    return f"That key is no longer {name}."


@command()
@click.option("--yes", is_flag=True, help="Do it. It can't be undone")
async def forget(caller: Caller, yes: bool) -> Outcome:
    """Delete all that is stored about you"""
    player = caller.player
    proven_key(player)
    if not yes:
        whose = f"{player.stored.name}'s" if player.stored else "your"
        what = "name, settings, results, replays, drafts and maps"
        raise Refusal(
            f"That deletes {whose} {what} for good, with everyone's results on those maps. "
            "To do it: forget --yes",
            USAGE,
        )
    _finish_despite_hangup(caller)
    await caller.services.accounts.forget(player)
    return _farewell(caller, FORGOTTEN)


async def _new_code(caller: Caller) -> str:
    player = caller.player
    if not player.key:
        raise Refusal("Run 'link' with your SSH key to get a code, and give it here: link CODE")
    code = await caller.services.accounts.new_code(player)
    line = caller.services.invitations.line(player.client, f"link {code}")
    return "\n".join(
        [
            f"Your code is {code}",
            f"It works once, within {LINK_SECONDS // 60} minutes.",
            "Whoever uses it becomes you, so give it to nobody.",
            f"On your other machine: {line}",
            f"In a browser: /link {code}",
            f"On telnet, for one visit: /link {code}",
        ]
    )


def _check_no_game(caller: Caller) -> None:
    if caller.session and caller.session.game:
        raise Refusal("Leave the game first.")


def _finish_despite_hangup(caller: Caller) -> None:
    """Hanging up must not cancel a change before the other connections have heard of it."""
    if caller.pipe:
        caller.pipe.task = None


def _farewell(caller: Caller, words: str) -> str:
    """Ends a visit whose player is gone."""
    if caller.session:
        caller.session.close(words)
    return words
