"""Run these first on a new release of asyncssh or telnetlib3. Each failure names what changed."""

import ast
import inspect
import sys
from pathlib import Path

import asyncssh
import pytest

from mazehall.server import app
from mazehall.server.runtime.errors import Refusal
from mazehall.server.store import admins
from mazehall.server.transport import asyncssh_private, telnetlib3_private
from mazehall.server.transport.asyncssh_private import FileSession, SshConnection
from mazehall.server.transport.private_api import PrivateApi
from tests.wire import HOME, shell

MODULES = {"asyncssh": asyncssh_private, "telnetlib3": telnetlib3_private}
SOURCES = sorted(Path(app.__file__).parent.rglob("*.py"))
PUBLIC_MODULES = {"asyncssh", "telnetlib3", "telnetlib3.telopt"}


def listed(api):
    signatures = [one for some in api.methods.values() for one in some]
    methods = {one.removeprefix("async ").partition("(")[0] for one in signatures}
    return methods.union(*api.attributes.values())


def nodes(path, kind):
    return [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, kind)]


def private(names):
    return {name for name in names if name.startswith("_") and not name.endswith("__")}


def names_of(cls):
    """A class's own methods, and the attributes that it uses on `self`."""
    tree = ast.parse(inspect.getsource(cls))
    attributes = (node for node in ast.walk(tree) if isinstance(node, ast.Attribute))
    return {*vars(cls), *(one.attr for one in attributes if ast.unparse(one.value) == "self")}


def our_classes():
    for name, module in list(sys.modules.items()):
        if name.startswith("mazehall.server."):
            classes = filter(inspect.isclass, vars(module).values())
            yield from (cls for cls in classes if cls.__module__ == name)


def library_bases(cls, library):
    return [base for base in cls.__mro__ if base.__module__.partition(".")[0] == library]


@pytest.mark.parametrize("library", MODULES)
def test_the_installed_library_has_every_name_that_we_use(library):
    changes = "\n".join(MODULES[library].API.changes())
    assert not changes, changes


def test_a_name_that_is_gone_or_has_changed_is_named():
    class Base:
        def __init__(self):
            self._inherited = None

    class Library(Base):
        def same(self, a, *more, b=1): ...
        def longer(self, a, b): ...
        async def awaited(self): ...

    methods = {Library: ("same(a, *more, b)", "longer(a)", "awaited()", "async _old()")}
    api = PrivateApi("asyncssh", "1.0", methods, {Library: ("_inherited", "_renamed")})
    assert list(api.changes()) == [
        "Library.longer is now longer(a, b), not longer(a)",
        "Library.awaited is now async awaited(), not awaited()",
        "Library._old is gone",
        "Library._renamed is gone",
    ]


async def test_the_server_does_not_start_without_a_name(wire, monkeypatch):
    monkeypatch.delattr(asyncssh.SSHServerConnection, "start_userauth_request")
    with pytest.raises(Refusal, match=r"start_userauth_request is gone\. .* asyncssh==2\."):
        await wire.open()


async def test_asyncssh_calls_every_method_that_we_override(wire, monkeypatch):
    uncalled = set()

    def watch(cls, name):
        method = getattr(cls, name)
        uncalled.add(name)

        def watched(*args, **options):
            if inspect.currentframe().f_back.f_globals["__name__"].startswith("asyncssh."):
                uncalled.discard(name)
            return method(*args, **options)

        monkeypatch.setattr(cls, name, watched)

    for cls in (SshConnection, FileSession):
        for name in vars(cls).keys() & listed(asyncssh_private.API) - {"__init__"}:
            if name != "connection_made":  # which we call
                watch(cls, name)
    await wire.open()
    key = asyncssh.generate_private_key("ssh-ed25519")
    wire.hall.store.call(admins.add, key.get_fingerprint(), "", "", 0)
    connection = await wire.connect("admin", [key])
    await (await shell(connection)).see(HOME)
    async with connection.start_sftp_client() as files:
        assert await files.listdir()
    assert uncalled == set()


@pytest.mark.parametrize("library", MODULES)
def test_our_subclasses_share_no_unlisted_private_name_with_the_library(library):
    """This also finds a name of ours that a new release has begun to use for itself."""
    module = MODULES[library]
    ours = {cls for cls in our_classes() if library_bases(cls, library)}
    assert ours
    for cls in ours:
        theirs = set().union(*map(names_of, library_bases(cls, library)))
        allowed = listed(module.API) if cls.__module__ == module.__name__ else set()
        assert private(names_of(cls) & theirs) - allowed == set(), cls


def test_no_other_module_reaches_into_the_libraries():
    for path in SOURCES:
        if path.stem.removesuffix("_private") in MODULES:
            continue
        imported = {node.module for node in nodes(path, ast.ImportFrom)}
        imported |= {alias.name for node in nodes(path, ast.Import) for alias in node.names}
        inner = {name for name in imported if name and name.partition(".")[0] in MODULES}
        assert inner <= PUBLIC_MODULES, path
        if path.parent.name == "transport":
            foreign = (
                one for one in nodes(path, ast.Attribute) if ast.unparse(one.value) != "self"
            )
            assert private(one.attr for one in foreign) == set(), path
