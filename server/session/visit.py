"""A connection from its first command until it has either an answer or a screen."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from mazehall.server.commands import table
from mazehall.server.commands.base import Caller, Download, Outcome, PipedGame
from mazehall.server.commands.resuming import first_home_screen
from mazehall.server.commands.services import Services
from mazehall.server.runtime import logs
from mazehall.server.runtime.addresses import address_group
from mazehall.server.runtime.errors import BUG, EXPECTED, Refusal, explain
from mazehall.server.runtime.settings import Settings
from mazehall.server.runtime.shares import SMALL_OUTPUT
from mazehall.server.runtime.tasks import Tasks
from mazehall.server.screens.listing import Listing
from mazehall.server.screens.screen import Screen
from mazehall.server.session.sessions import Sessions
from mazehall.server.terminal.pipe import Pipe
from mazehall.server.terminal.terminal import Client, Terminal

Request = str | Callable[[Caller], Awaitable[Outcome]]  # a command line, or what one would do
GOODBYE = "The server is shutting down. Thanks for playing Mazehall."


class Visits:
    """Where a transport hands over a terminal."""

    def __init__(
        self, settings: Settings, services: Services, tasks: Tasks, sessions: Sessions
    ) -> None:
        self._settings = settings
        self._services = services
        self._tasks = tasks
        self._sessions = sessions

    def begin(
        self,
        terminal: Terminal,
        client: Client,
        request: Request = "",
        *,
        refusal: str | None = None,
    ) -> None:
        charge = partial(self._services.shares.pipe, address_group(client.address))
        terminal.listener = pipe = Pipe(terminal, self._settings.idle_timeout, charge)
        if refusal:
            pipe.say(refusal)
            terminal.close(1)
        else:
            self._tasks.spawn(self._visit(pipe, client, request))

    async def _visit(self, pipe: Pipe, client: Client, request: Request) -> None:
        caller = None
        try:
            pipe.check()
            # What a script asked for is of no use once it has gone. An admin's change goes through.
            if not (pipe.terminal.interactive or client.admin):
                pipe.task = asyncio.current_task()
            caller = Caller(
                self._services, await self._services.roster.recognise(client), pipe.terminal, pipe
            )
            if ban := await self._services.moderation.barred(caller.player):
                raise Refusal(ban)
            outcome = await (
                request(caller) if callable(request) else _outcome(caller, request.strip())
            )
            if isinstance(outcome, Screen):
                session = self._sessions.add(pipe.terminal, caller.player)
                session.begin(outcome, caller.remarks, pipe)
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
                await self._services.roster.leave(caller.player)


async def _outcome(caller: Caller, command: str) -> Outcome:
    if command or not caller.interactive:
        return await table.run(caller, command or "help")
    await caller.enter()
    return await first_home_screen(caller.services, caller.player)


async def _answer(
    caller: Caller, pipe: Pipe, outcome: str | Listing | Download | PipedGame
) -> None:
    if isinstance(outcome, PipedGame):
        await outcome.play(pipe)
        return
    data = outcome.data if isinstance(outcome, Download) else f"{outcome}\n".encode()
    shares, address = caller.services.shares, caller.player.address
    if len(data) > SMALL_OUTPUT:
        shares.check_output(address)
    release = shares.hold_output(address, len(data))
    try:
        await pipe.send(data)
    finally:
        release()
