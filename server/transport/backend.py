"""What an SSH connection needs from the layers below it."""

from dataclasses import dataclass

from mazehall.server.runtime.settings import Settings
from mazehall.server.services.admins import Admins
from mazehall.server.services.maps.catalogue import Catalogue
from mazehall.server.services.maps.map_sizes import MapSizes
from mazehall.server.services.maps.uploading import Uploads
from mazehall.server.services.roster import Roster
from mazehall.server.session.visit import Visits


@dataclass(frozen=True)
class Backend:
    settings: Settings
    visits: Visits
    admins: Admins
    roster: Roster
    catalogue: Catalogue
    uploads: Uploads
    sizes: MapSizes
