"""Checks that a library still has the private names that we use.

An override that the library no longer calls, or an attribute that it no longer reads, would fail
silently and could lift a bound. So the server checks as it starts, and the tests do the same.
"""

import inspect
from collections.abc import Callable, Iterator
from importlib.metadata import version
from typing import NamedTuple

from mazehall.server.runtime.errors import Refusal


class PrivateApi(NamedTuple):
    """The names that we use in one library. Its documentation promises none of them."""

    library: str
    tested_version: str
    methods: dict[type, tuple[str, ...]]  # each written as `signature` gives it
    attributes: dict[type, tuple[str, ...]]  # each set by the class's constructor

    def check(self) -> None:
        if changes := list(self.changes()):
            raise Refusal(
                f"Mazehall can't use {self.library} {version(self.library)}: {'; '.join(changes)}. "
                f"Upgrade Mazehall, or install {self.library}=={self.tested_version}."
            )

    def changes(self) -> Iterator[str]:
        for owner, signatures in self.methods.items():
            for expected in signatures:
                name = expected.removeprefix("async ").partition("(")[0]
                if not callable(method := getattr(owner, name, None)):
                    yield f"{owner.__name__}.{name} is gone"
                elif (found := signature(name, method)) != expected:
                    yield f"{owner.__name__}.{name} is now {found}, not {expected}"
        for owner, names in self.attributes.items():
            known = set(_names_in_constructors(owner))
            yield from (f"{owner.__name__}.{name} is gone" for name in names if name not in known)


def signature(name: str, method: Callable[..., object]) -> str:
    """A method with no types, defaults or `self`, such as `async read(n, *more)`."""
    found = inspect.signature(method)
    bare = [
        one.replace(annotation=one.empty, default=one.empty) for one in found.parameters.values()
    ]
    text = f"{name}{inspect.Signature(bare[1:])}"
    return f"async {text}" if inspect.iscoroutinefunction(method) else text


def _names_in_constructors(owner: type) -> Iterator[str]:
    for base in owner.__mro__:
        if inspect.isfunction(constructor := vars(base).get("__init__")):
            yield from inspect.unwrap(constructor).__code__.co_names
