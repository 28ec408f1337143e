"""Players who build and publish maps."""

from mazehall.server.screens.editor.trial import TrialScreen
from tests.server.commands.helpers import answer, arrive
from tests.visitors import run, until

CRYPT = b"title: Telltale Vault\n#######\n#p   >#\n#######\n"
LONGER = b"title: Telltale Vault\n########\n#p    >#\n########\n"
ADA, BOB = {"key": "ada"}, {"key": "bob"}


async def store(hall, text=CRYPT, draft="crypt", status=0, **who):
    done = await run(hall, f"draft {draft}", text, **who or ADA)
    assert done.status == status, done.errors
    return (done.errors if status else done.raw).decode()


async def finish_draft(hall, name="ada", draft="crypt", **who):
    author = await arrive(hall, name, f"test {draft}", **who or {"key": name})
    author.press("rrrrr")
    await author.see("can be published")
    await leave(author)


async def publish(hall, text=CRYPT, name="ada", draft="crypt", key=None):
    who = {"key": key or name}
    await store(hall, text, draft, **who)
    await finish_draft(hall, name, draft, **who)
    return await answer(hall, f"publish {draft}", **who)


async def solve(hall, name, command="play ada/crypt", **who):
    visitor = await arrive(hall, name, command, **who)
    assert not isinstance(visitor.session.focus.screen, TrialScreen)
    visitor.press("rrrrr")
    return await visitor.see("Saved as replay")


async def leave(visitor):
    name = visitor.session.player.name
    visitor.session.close()
    await until(lambda: name.lower() not in visitor.hall.roster._holders)


async def is_playable(hall, map="ada/crypt", **who):
    return (await run(hall, f"play {map}", **who)).status == 0
