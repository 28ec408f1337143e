"""Each theme's look in the wide view."""

from dataclasses import replace

from mazehall.games.views.wide import ground_patterns as ground
from mazehall.games.views.wide import ornaments
from mazehall.games.views.wide import wall_patterns as walls
from mazehall.games.views.wide.scenery import Scenery
from mazehall.games.views.wide.surface import Ramp

SCENERIES = {
    "stone": Scenery(
        Ramp("0c0c1c 1c1c34 2c2c4c 444464 545484 8484bc b4b4e4"),
        walls.bricks,
        Ramp("1c1414 3c2c2c 7c5444 ac7c54"),
        ground.diamonds,
        Ramp("14141c 2c2c3c"),
        ground.panels,
        ornaments.torch,
    ),
    "hedge": Scenery(
        Ramp("0c140c 14241c 1c3c2c 145c14 248414 54ac24 84dc5c"),
        walls.leaves,
        Ramp("4c4c44 5c5c54 6c6c5c acac84"),
        ground.stepping_stones,
        Ramp("5c84d4 5cacfc 84c4fc b4dcfc"),
        ground.clouds,
        ornaments.ROSES,
        open_air=True,
    ),
    "library": Scenery(
        Ramp("0c0c0c 241c1c 3c2c24 54443c 7c5c54 9c846c e4bc9c"),
        walls.shelves,
        Ramp("140c0c 2c1414 5c0c14 841424"),
        ground.rugs,
        Ramp("1c1414 3c2c24"),
        ground.beams,
        ornaments.CLOCK,
    ),
    "cave": Scenery(
        Ramp("0c0c0c 241c1c 3c3434 54443c 84645c ac8c7c e4b49c"),
        walls.rock,
        Ramp("0c0c0c 141c1c 242c2c 3c4444"),
        ground.slabs,
        Ramp("140c0c"),
        ground.gloom,
        ornaments.FUNGI,
    ),
    "ice": Scenery(
        Ramp("0c0c2c 0c145c 14248c 0c64ac 5c84dc 84acfc b4dcfc"),
        walls.glacier,
        Ramp("14141c 24242c 3c3c54 5c5c84"),
        ground.cobbles,
        Ramp("0c0c1c"),
        ground.aurora,
        ornaments.FISH,
        open_air=True,
    ),
    "crypt": Scenery(
        Ramp("0c0c0c 1c2424 2c3434 3c4c44 5c845c 84ac8c ace4bc"),
        walls.tombs,
        Ramp("0c0c14 1c1c24 34343c 54545c"),
        ground.lozenges,
        Ramp("0c1414 243434"),
        ground.vaults,
        ornaments.SKULL,
    ),
    "sandstone": Scenery(
        Ramp("1c1414 3c2c24 5c4434 7c5c54 9c846c c4ac8c f4dc94"),
        walls.frieze,
        Ramp("241c1c 443434 845c54 a45c4c"),
        ground.flagstones,
        Ramp("2c2c6c 5c5c94 ac5c8c fc6c6c"),
        ground.sky,
        ornaments.PAINTED_EYE,
        open_air=True,
    ),
    "foundry": Scenery(
        Ramp("0c0c0c 1c1c24 34343c 444c54 5c646c 7c848c acb4bc"),
        walls.plates,
        Ramp("0c0c0c 1c1414 2c2424 443c3c"),
        ground.hot_plates,
        Ramp("0c0c0c 241c1c"),
        ground.beams,
        ornaments.FURNACE,
    ),
}
_STONE = SCENERIES["stone"]
# For a floor that lies under another, and so can have no sky.
ROOFED = {
    name: replace(it, ceiling=_STONE.ceiling, ceiling_pattern=_STONE.ceiling_pattern)
    if it.open_air
    else it
    for name, it in SCENERIES.items()
}
