"""A lobby's help page: the invitation, the keys and the legend."""

from mazehall.games.modes.table import MODES
from mazehall.games.perception.sight import Sight
from mazehall.server.lobby.state import LobbySettings
from mazehall.server.screens import controls
from mazehall.server.screens.lobby import round_text
from mazehall.server.screens.page import TextPage
from mazehall.server.services.invitations import Invitation

HOTKEYS = """\
  t         Talk. Enter sends
  {h}         What has been said
  {s}         The standings and the score, in full
  r         Ready, between rounds
  w         Host: wait for friends, or change the game
  e         Host: end a round that no other human is in
  {a} n       Watching: from above or eyes; the next runner
  x         Explore, if you came late
  n         Results: one runner's route. The arrows scroll
  f         Results: the next floor
"""


def help_page(
    settings: LobbySettings, invitation: Invitation, keymap: controls.Keymap, sight: Sight | None
) -> TextPage:
    mode, moves = MODES[settings.mode], keymap.help(settings.view)
    own_keys = round_text.own_keys(mode, keymap).items()
    own = "".join(f"  {key:10}{own.hint.capitalize()}\n" for key, own in own_keys)
    legend = controls.legend(sight)
    if not (sight and sight.sorts_of_thing):  # or letters are things, and not players
        legend += f"\n{mode.legend}"
    ways = "\n".join([f"{invitation.heading}:", *invitation.ways])
    hotkeys = HOTKEYS.format_map({key: keymap.hotkey(key) for key in "hsa"})
    text = f"{ways}\n\n{controls.signs_read(sight)}{moves}\n{own}{hotkeys}{legend}"
    return TextPage("help", text, legends=controls.glyph_styles(sight) if sight else {})
