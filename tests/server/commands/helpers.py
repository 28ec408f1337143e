from tests.routes import solution
from tests.visitors import Visitor, run, until


async def answer(hall, command, status=0, **who):
    """What a command prints: an admin's, unless `who` says otherwise."""
    done = await run(hall, command, **who or {"admin": True})
    assert done.status == status, done.errors or done.raw
    return (done.errors if status else done.raw).decode()


async def arrive(hall, name, command="", **who):
    visitor = Visitor(hall, command, user=name, **who)
    await until(lambda: visitor.session in hall.sessions)
    return visitor


async def is_barred(hall, **who):
    return b"You are banned" in (await run(hall, "help", **who)).errors


async def finish(hall, name, command="maze first-steps", **who):
    """Someone who has just solved a map, and is still here."""
    visitor = await arrive(hall, name, command, **who)
    visitor.press(solution(visitor.session.game.play.attempt.walk.map))
    return await visitor.see("Saved as replay")
