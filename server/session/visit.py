"""A connection from its first command until it has either an answer or a screen."""

from collections.abc import Awaitable, Callable

from mazehall.server import logs
from mazehall.server.commands import table
from mazehall.server.commands.base import Caller, Download, Outcome, Script
from mazehall.server.errors import BUG, EXPECTED, Refusal, explain
from mazehall.server.hall.hall import Hall
from mazehall.server.screens.home import Home
from mazehall.server.screens.listing import Listing
from mazehall.server.screens.screen import Screen
from mazehall.server.session.pipe import Pipe
from mazehall.server.session.session import Session
from mazehall.server.terminal.terminal import Client, Terminal

Request = str | Callable[[Caller], Awaitable[Outcome]]  # a command line, or what one would do


def begin(hall: Hall, terminal: Terminal, client: Client, request: Request = "") -> None:
    terminal.listener = pipe = Pipe(terminal, hall.settings.idle_timeout)
    hall.tasks.spawn(_visit(hall, pipe, client, request))


async def _visit(hall: Hall, pipe: Pipe, client: Client, request: Request) -> None:
    caller = None
    try:
        if ban := hall.sanctions.barred(client):
            raise Refusal(ban)
        caller = Caller(hall, await hall.roster.recognise(client), pipe.terminal, pipe)
        outcome = await (
            request(caller) if callable(request) else _outcome(caller, request.strip())
        )
        if isinstance(outcome, Screen):
            Session(hall, pipe.terminal, caller.player).begin(outcome, caller.remarks, pipe)
            caller = None
        else:
            await _answer(pipe, outcome)
            pipe.terminal.close(0)
    except EXPECTED as error:
        pipe.say(explain(error))
        pipe.terminal.close(error.status if isinstance(error, Refusal) else 1)
    except Exception as error:
        logs.fault("command", error)
        pipe.say(BUG)
        pipe.terminal.close(1)
    finally:
        if caller:
            await hall.roster.leave(caller.player)


async def _outcome(caller: Caller, command: str) -> Outcome:
    if command or not caller.interactive:
        return await table.run(caller, command or "help")
    await caller.enter()
    return Home()


async def _answer(pipe: Pipe, outcome: str | Listing | Download | Script) -> None:
    if isinstance(outcome, Script):
        await outcome.play(pipe)
    elif isinstance(outcome, Download):
        await pipe.send(outcome.data)
    else:
        await pipe.send(f"{outcome}\n".encode())
