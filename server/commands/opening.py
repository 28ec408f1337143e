"""Makes the screens of games, each with the services that it uses."""

from typing import Any

from mazehall.server.commands.services import Services
from mazehall.server.lobby.membership import Membership
from mazehall.server.screens.lobby.screen import LobbyScreen
from mazehall.server.screens.solo.screen import SoloScreen
from mazehall.server.services.attempt import Attempt
from mazehall.server.services.solo_play import SoloPlay, SoloServices

RANKED = "Your ranked try. The clock is running."


async def solo_screen(
    services: Services, attempt: Attempt, rival: str | None = None, **options: Any
) -> SoloScreen:
    used = services.saved_games, services.results, services.replays, services.broadcasts
    play = SoloPlay(SoloServices(*used), attempt)
    if rival:
        await play.summon(rival)
    return SoloScreen(services.progress, play, **options)


def lobby_screen(
    services: Services, membership: Membership, follow: str | None = None
) -> LobbyScreen:
    name, code = membership.state.name, membership.state.code
    command = f"lobby {name} --code {code}" if code else f"lobby {name}"
    invitation = services.invitations.line(membership.player.client, command)
    return LobbyScreen(services.catalogue, membership, invitation, follow)
