"""Each theme's look in the wide view."""

from mazehall.games.views.wide.scenery import STONE
from mazehall.maps.themes import THEMES

SCENERIES = dict.fromkeys(THEMES, STONE)
