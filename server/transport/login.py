"""Who an SSH client is. Everyone gets in with no prompt, and an SSH key counts once it has signed.

Clients offer one key at a time, and never say which is the last. So when a name belongs to
another key, a key is deferred with a "partial success", in case the owner's comes later. A client
that has no such key must then be able to come back:

- OpenSSH goes round its keys again after a partial success, and this time they are taken.
- PuTTY, Dropbear and paramiko go on to keyboard-interactive. Their first key signs before it is
  deferred, so it still says who they are.
- Other clients might give up or ask for a password, so their first key is taken at once.
"""

import re

import asyncssh

from mazehall.server.runtime.errors import Refusal, StoreError
from mazehall.server.services import names
from mazehall.server.transport.backend import Backend

_OFFERS_AGAIN = re.compile("OpenSSH")
_TRIES_NEXT_METHOD = re.compile("PuTTY|WinSCP|dropbear|paramiko")


class Authenticator(asyncssh.SSHServer):
    """Answers one connection's login requests, and notes which SSH key signed."""

    def __init__(self, backend: Backend) -> None:
        self.fingerprint: str | None = None  # of the key in the latest request
        self._backend = backend
        self._user = ""
        self._seen: set[str] = set()  # keys that were deferred before they had signed
        self._proven: str | None = None  # a key that was deferred after it had signed
        self._provisional = False  # whether the key is to sign, and then be deferred
        self._partial = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn

    def begin_auth(self, username: str) -> bool:
        self._user, self._seen, self._proven = username.lower(), set(), None
        self._set_candidate(None)
        return self._user != "guest"

    def public_key_auth_supported(self) -> bool:
        return True

    async def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # This is called for a key that is only offered, too. Any other way in forgets it, and any
        # new request cancels this one, so the key that stands at the end is the one that signed.
        self._set_candidate(None)
        fingerprint = key.get_fingerprint()
        if username.lower() == "admin":
            if await self._backend.admins.has(fingerprint):
                self._set_candidate(fingerprint)
        elif await self._should_defer(username, fingerprint):
            self._defer(fingerprint)
        else:
            self._set_candidate(fingerprint)
        return self.fingerprint is not None

    def kbdint_auth_supported(self) -> bool:
        return self._user != "admin"

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        return self._admit_without_key(username)

    def password_auth_supported(self) -> bool:
        return self._user != "admin"

    def validate_password(self, username: str, password: str) -> bool:
        return self._admit_without_key(username)

    def admits(self) -> bool:
        """Asked when the library has accepted a request, and checked any signature in it."""
        if self._provisional:
            self._proven = self.fingerprint
        return not self._provisional

    def take_partial_success(self) -> bool:
        """Whether the refusal that is being sent should invite the client to go on."""
        partial, self._partial = self._partial, False
        return partial

    def _set_candidate(self, fingerprint: str | None, *, provisional: bool = False) -> None:
        self.fingerprint = fingerprint
        self._provisional = provisional
        self._partial = False

    def _defer(self, fingerprint: str) -> None:
        if fingerprint in self._seen:
            self._set_candidate(fingerprint)
        elif self._client_is(_OFFERS_AGAIN):
            self._seen.add(fingerprint)
            self._partial = True
        elif not self._proven:
            self._set_candidate(fingerprint, provisional=True)

    def _admit_without_key(self, username: str) -> bool:
        self._set_candidate(self._proven)
        return username.lower() != "admin"

    async def _should_defer(self, name: str, fingerprint: str) -> bool:
        """Whether the name is another key's, and this client can safely be asked for that key."""
        if not (self._client_is(_OFFERS_AGAIN) or self._client_is(_TRIES_NEXT_METHOD)):
            return False
        try:
            owners = await self._backend.roster.keys_of(names.for_player(name))
        except (Refusal, StoreError):
            return False
        return bool(owners) and fingerprint not in owners

    def _client_is(self, programs: re.Pattern[str]) -> bool:
        return bool(programs.search(self._connection.get_extra_info("client_version")))
