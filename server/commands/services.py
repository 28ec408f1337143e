"""The services that commands may call."""

from dataclasses import dataclass

from mazehall.server.cluster.bus import Bus
from mazehall.server.lobby.directory import Lobbies
from mazehall.server.runtime.branding import Branding
from mazehall.server.runtime.shares import Shares
from mazehall.server.runtime.workers import Workers
from mazehall.server.services.accounts import Accounts
from mazehall.server.services.admins import Admins
from mazehall.server.services.broadcasts import Broadcasts
from mazehall.server.services.building.curating import Curating
from mazehall.server.services.building.drafts import Drafts
from mazehall.server.services.building.publishing import Publishing
from mazehall.server.services.cleanup import Cleanup
from mazehall.server.services.daily import Daily
from mazehall.server.services.descent.daily import DailyDescent
from mazehall.server.services.descent.descents import Descents
from mazehall.server.services.invitations import Invitations
from mazehall.server.services.maps.catalogue import Catalogue
from mazehall.server.services.maps.uploading import Uploads
from mazehall.server.services.moderation import Moderation
from mazehall.server.services.news import HallNews
from mazehall.server.services.picture_cache import PictureCache
from mazehall.server.services.progress import Progress
from mazehall.server.services.replays import Replays
from mazehall.server.services.results import Results
from mazehall.server.services.roster import Roster
from mazehall.server.services.saved_games import SavedGames
from mazehall.server.services.traps import Traps
from mazehall.server.store import Store


@dataclass(eq=False, repr=False)
class Services:
    accounts: Accounts
    admins: Admins
    branding: Branding
    broadcasts: Broadcasts
    bus: Bus
    catalogue: Catalogue
    chains: PictureCache  # of the Steiner chain
    cleanup: Cleanup
    curating: Curating
    daily: Daily
    drafts: Drafts
    daily_descent: DailyDescent
    descents: Descents
    invitations: Invitations
    lobbies: Lobbies
    moderation: Moderation
    news: HallNews
    progress: Progress
    publishing: Publishing
    replays: Replays
    results: Results
    roster: Roster
    saved_games: SavedGames
    shares: Shares
    store: Store
    traps: Traps
    uploads: Uploads
    workers: Workers
