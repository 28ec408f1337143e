"""Makes the screens of games, each with the services that it uses."""

from typing import Any

from mazehall.server.commands.services import Services
from mazehall.server.lobby.membership import Membership
from mazehall.server.screens.descent.screen import DescentScreen
from mazehall.server.screens.lobby.screen import LobbyScreen
from mazehall.server.screens.solo.screen import SoloScreen
from mazehall.server.services import days
from mazehall.server.services.attempt import Attempt
from mazehall.server.services.descent.crawl import Crawl
from mazehall.server.services.replays import opener
from mazehall.server.services.solo_play import SoloPlay, SoloServices

RANKED = "Your ranked try. The clock is running."


async def solo_screen(
    services: Services, attempt: Attempt, rival: str | None = None, **options: Any
) -> SoloScreen:
    used = services.saved_games, services.results, services.replays, services.broadcasts
    play = SoloPlay(SoloServices(*used, services.traps), attempt)
    if rival:
        await play.summon(rival)
    day = days.day_of(attempt.map_name)
    if day and not attempt.walk.actor.steps and (twist := services.daily.twist(day)):
        options["remark"] = (
            f"{options.get('remark', '')} {twist.name}: {twist.explanation}".lstrip()
        )
    return SoloScreen(services.progress, play, **options)


def descent_screen(services: Services, crawl: Crawl) -> DescentScreen:
    return DescentScreen(services.descents, services.broadcasts, services.invitations, crawl)


def lobby_screen(
    services: Services, membership: Membership, follow: str | None = None
) -> LobbyScreen:
    state = membership.state
    where = state.name + opener(state.code, state.settings.unlisted)
    invitation = services.invitations.to(membership.player.client, f"lobby {where}")
    screen = LobbyScreen(services.catalogue, membership, invitation, follow)
    screen.way_back = f"watch {where}" if membership.me.spectator else f"lobby {where} --join"
    return screen
