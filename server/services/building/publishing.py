"""Opening a draft to others, and taking it back."""

import secrets
import time

from mazehall.games.words import stopwatch
from mazehall.server.runtime import logs
from mazehall.server.runtime.errors import Refusal
from mazehall.server.runtime.settings import PlayerMaps
from mazehall.server.services.accounts import proven_key
from mazehall.server.services.building import checks
from mazehall.server.services.building.drafts import Drafts
from mazehall.server.services.invitations import Invitations
from mazehall.server.services.maps.catalogue import Catalogue
from mazehall.server.services.news import HallNews
from mazehall.server.services.player import Player
from mazehall.server.services.write_queue import WriteQueue
from mazehall.server.store import Store, audience, publishing
from mazehall.server.store.maps import is_players
from mazehall.server.store.player_maps import PlayerMap


class Publishing:
    def __init__(
        self,
        store: Store,
        drafts: Drafts,
        writes: WriteQueue,
        catalogue: Catalogue,
        news: HallNews,
        invitations: Invitations,
    ) -> None:
        self._store = store
        self._drafts = drafts
        self._writes = writes
        self._catalogue = catalogue
        self._news = news
        self._invitations = invitations

    async def publish(self, player: Player, name: str) -> str:
        """Gives the lines to show, of which the last is the one to send."""
        self._catalogue.published.check_on()
        draft = await self._drafts.existing(player, name)
        facts = draft.text, draft.recording if draft.finished else b"", secrets.token_hex(16)
        run = await self._drafts.lane.run(player.address, checks.authors_run, *facts, time.time())
        if not run:
            why = "has changed since you finished it" if draft.run_revision else "is untested"
            how = self._invitations.line(player.client, f"test {name}")
            raise Refusal(
                f"{name} {why}. To publish it, finish it yourself from the start.\n"
                f"Press t in the editor, or run: {how}"
            )
        map, before = await self._drafts.write(
            player, publishing.publish, name, draft.revision, run
        )
        logs.event("publish", map=map.map_name, version=map.version, address=player.address)
        if before and before.featured:
            await self._news.retract_maps()
        return "\n".join([*self._words(map, before), *self.ways(player, map)])

    def ways(self, player: Player, map: PlayerMap) -> tuple[str, ...]:
        return self._invitations.to(player.client, f"play {map.map_name}").ways

    async def deletable(self, player: Player, name: str) -> PlayerMap:
        """The map that `unpublish` would delete, or its refusal."""
        return await self._store.read(
            publishing.to_withdraw, proven_key(player), name, for_good=True
        )

    async def unpublish(self, player: Player, name: str, *, for_good: bool = False) -> str:
        if for_good:
            proven_key(player)
        write = self._drafts.write
        map = await write(
            player, lambda db, who: publishing.withdraw(db, who.key, name, for_good=for_good)
        )
        logs.event("unpublish", map=map.map_name, address=player.address)
        self._catalogue.recall(map.map_name)
        if map.featured:
            await self._news.retract_maps()
        if not for_good:
            return f"Took {map.map_name} back. 'publish {name}' opens it again, with its board."
        while await write(player, lambda db, _: publishing.delete_some(db, map.id)):
            pass
        return f"Deleted {map.map_name}, with its versions and results. Any draft stays."

    def note_try(self, player: Player, map_name: str) -> None:
        if is_players(map_name):
            facts = map_name, player.fingerprint, player.name
            self._writes.add(player.address, lambda db: audience.note_try(db, *facts), key=facts)

    def _words(self, map: PlayerMap, before: PlayerMap | None) -> list[str]:
        this = f"{map.map_name}, version {map.version}"
        if before and before.version == map.version and not before.withdrawn:
            lines = [f"{this}, is published already, and your draft is the same map."]
        else:
            lines = [f"Published {this}. Your time is {stopwatch(map.author_ms)}."]
        if before and before.featured and not map.featured:
            lines.append("It is off the list of maps until an admin features this version too.")
        if map.featured:
            return [*lines, "It is featured. To send it to a friend:"]
        if self._catalogue.published.policy is PlayerMaps.REVIEW:
            return [*lines, "Others can play it once an admin has featured it, with:"]
        return [*lines, "Only those who have its name can play it. Send them this:"]
