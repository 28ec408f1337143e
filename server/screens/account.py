"""The menu for a player's keys, and for having themselves forgotten."""

from collections.abc import Sequence
from functools import partial

from mazehall.server.screens.confirm import Confirm
from mazehall.server.screens.menu import Item, Menu
from mazehall.server.screens.prompt import Prompt

FORGET = (
    "Delete your name, settings, results, replays and maps, for good? "
    "Everyone's results on those maps go too. This can't be undone."
)


class AccountMenu(Menu):
    title = "your keys"

    def items(self) -> Sequence[Item]:
        player = self.session.player
        if player.signed_in:
            return [
                Item(f"Signed in as {player.name}", note="Until you leave. The rest needs a key")
            ]
        if not player.client.fingerprint:
            note = "Be your SSH key's player for this visit. 'link' over SSH gives the code"
            return [Item("Sign in with a code", self._ask_code, note=note)]
        forget = partial(self.session.command, "forget --yes")
        return [
            Item("Get a code", "link", note="To be this player on another machine, or on telnet"),
            Item("Enter a code", self._ask_code, note="This key and its results join that player"),
            Item("Unlink a key", "keys", note="Lists your keys"),
            Item(
                "Forget me",
                lambda: self.session.open(Confirm(FORGET, forget)),
                note="Deletes all that is stored about you",
            ),
        ]

    def _ask_code(self) -> None:
        def link(code: str) -> None:
            if code.strip():
                self.session.command(f"link -- {code}")

        self.session.ask(Prompt("Code: ", link))


class KeysMenu(Menu):
    title = "unlink a key"

    def __init__(self, keys: Sequence[tuple[str, str, str]]) -> None:
        """Each is a fingerprint, when it was linked, and a remark."""
        self._keys = keys

    def items(self) -> Sequence[Item]:
        return [
            Item(key[:19], partial(self._unlink, key), remark or linked, note=key)
            for key, linked, remark in self._keys
        ]

    def _unlink(self, key: str) -> None:
        def agreed() -> None:
            self.session.command(f"unlink -- {key}")
            self.back("Unlinking.")

        self.session.open(Confirm(f"Unlink {key}? It will no longer be you.", agreed))
