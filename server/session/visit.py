"""A connection from its first command until it has either an answer or a screen."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from mazehall.server.commands import table
from mazehall.server.commands.base import Caller, Download, Outcome, PipedGame
from mazehall.server.runtime import logs
from mazehall.server.runtime.addresses import address_group
from mazehall.server.runtime.errors import BUG, EXPECTED, Refusal, explain
from mazehall.server.runtime.shares import SMALL_OUTPUT
from mazehall.server.screens.home import Home
from mazehall.server.screens.listing import Listing
from mazehall.server.screens.screen import Screen
from mazehall.server.session.session import Session
from mazehall.server.terminal.pipe import Pipe
from mazehall.server.terminal.terminal import Client, Terminal
from mazehall.server.wiring import Hall

Request = str | Callable[[Caller], Awaitable[Outcome]]  # a command line, or what one would do
GOODBYE = "The server is shutting down. Thanks for playing Mazehall."


class Visits:
    """Where a transport hands over a terminal."""

    def __init__(self, hall: Hall) -> None:
        self._hall = hall

    def begin(
        self,
        terminal: Terminal,
        client: Client,
        request: Request = "",
        *,
        refusal: str | None = None,
    ) -> None:
        hall = self._hall
        charge = partial(hall.shares.pipe, address_group(client.address))
        terminal.listener = pipe = Pipe(terminal, hall.settings.idle_timeout, charge)
        if refusal := refusal or hall.moderation.barred(client):
            pipe.say(refusal)
            terminal.close(1)
        else:
            hall.tasks.spawn(_visit(hall, pipe, client, request))


async def _visit(hall: Hall, pipe: Pipe, client: Client, request: Request) -> None:
    caller = None
    try:
        pipe.check()
        # What a script asked for is of no use once it has gone. An admin's change goes through.
        if not (pipe.terminal.interactive or client.admin):
            pipe.task = asyncio.current_task()
        caller = Caller(hall, await hall.roster.recognise(client), pipe.terminal, pipe)
        outcome = await (
            request(caller) if callable(request) else _outcome(caller, request.strip())
        )
        if isinstance(outcome, Screen):
            Session(hall, pipe.terminal, caller.player).begin(outcome, caller.remarks, pipe)
            caller = None
        else:
            await _answer(caller, pipe, outcome)
            pipe.terminal.close(0)
    except EXPECTED as error:
        pipe.say(explain(error))
        pipe.terminal.close(error.status if isinstance(error, Refusal) else 1)
    except asyncio.CancelledError:
        if not pipe.gone and not client.local:
            pipe.say(GOODBYE)
        pipe.terminal.close(1)
        raise
    except Exception as error:
        logs.fault("command", error)
        pipe.say(BUG)
        pipe.terminal.close(1)
    finally:
        pipe.task = None
        if caller:
            await hall.roster.leave(caller.player)


async def _outcome(caller: Caller, command: str) -> Outcome:
    if command or not caller.interactive:
        return await table.run(caller, command or "help")
    await caller.enter()
    return Home(returning=caller.player.stored is not None)


async def _answer(
    caller: Caller, pipe: Pipe, outcome: str | Listing | Download | PipedGame
) -> None:
    if isinstance(outcome, PipedGame):
        await outcome.play(pipe)
        return
    data = outcome.data if isinstance(outcome, Download) else f"{outcome}\n".encode()
    shares, address = caller.hall.shares, caller.player.address
    if len(data) > SMALL_OUTPUT:
        shares.check_output(address)
    release = shares.hold_output(address, len(data))
    try:
        await pipe.send(data)
    finally:
        release()
