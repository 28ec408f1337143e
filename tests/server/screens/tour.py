"""The way to every screen, and a phrase that shows that it has been reached."""

from mazehall.games.engine.moves import View
from mazehall.maps import bundled, formats
from mazehall.maps.campaign import LEVELS
from tests.levels import keys, par_route
from tests.routes import solution
from tests.visitors import Visitor

FIRST_STEPS = formats.read(bundled.source("first-steps")).map
SOLVED = f"/maze first-steps\r{solution(FIRST_STEPS)}"
CELLAR = solution(formats.read(bundled.source("cellar")).map, View.ABOVE)
DOWN = "\x1b[B"

TOUR = {
    "home": ("", "Quick match"),
    "maze picker": (f"{DOWN * 4}\r", "par 11"),
    "dungeon picker": (f"{DOWN * 5}\rskeep", "par 83"),
    "picker with a best": (f"{SOLVED}q{DOWN * 9}\r\r", "★ 0:0"),
    "home with a record": (f"{SOLVED}q", "First Steps"),
    "daily menu": (f"{DOWN}\r", "midnight"),
    "maze": ("/maze keep\rffrf", "[Q]uit?"),
    "wide maze": ("/maze keep\rv", "[Q]uit?"),
    "wide play": ("/play keep\r", "Find the star."),
    "wide maze with no map": ("/maze keep\rvm", "[Q]uit?"),
    "dungeon": ("/dungeon undercity\r", "How do you want to move?"),
    "maze from above": ("/dungeon keep\r", "How do you want to move?"),
    "dungeon from within": ("/maze cellar\rffrff", "[Q]uit?"),
    "things from above": ("/dungeon random --things --seed 4\r", "keys none"),
    "things help": ("/dungeon random --things --seed 4\r? ", "lock"),
    "game help": ("/maze\r?", "Forward"),
    "finish": (SOLVED, "Play again"),
    "level list": ("/campaign --list\r", "The Doorstep"),
    "level finish": (f"\r{keys(LEVELS[0].map, par_route(LEVELS[0].map))}", "Still to get"),
    "daily": ("/daily\r", "Yesterday"),
    "descent menu": (f"{DOWN * 6}\r", "Daily descent"),
    "descent": ("/descent --seed 3\r", "Find the stairs"),
    "descent from above": ("/descent --seed 3\rv", "l r u d"),
    "descent explained": ("/descent --seed 3\r?", "what you see"),
    "tombstone": ("/descent --seed 3\r.xy", "Descend again"),
    "steiner": ("/steiner\r", "Steiner"),
    "help": ("/help\r", "dungeon"),
    "maps": ("/maps\r", "first-steps"),
    "who": ("/who\r", "in the hall"),
    "scores": (f"{SOLVED}/scores first-steps\r", "Enter replay"),
    "own scores": (f"{SOLVED}/scores\r", "streak"),
    "replay": (f"{SOLVED}/replay 1\r ", "paused"),
    "settings": ("/settings\r", "Watchers"),
    "your keys": (f"{DOWN * 9}\r{DOWN * 7}\r", "Sign in with a code"),
    "waiting room": ("/lobby --private\r", "--code"),
    "race": ("/lobby --new\rr", "Find the goal"),
    "tag from above": ("/lobby --new --mode tag --above\rr", "It"),
    "minotaur": ("/lobby --new --mode minotaur\rr", "Treasure"),
}


async def reach(hall, name, **who):
    keys, phrase = TOUR[name]
    visitor = await Visitor(hall, **who).see("Quit")
    visitor.press(keys)
    await visitor.see(phrase)
    if "wide" in name or name == "steiner":
        await visitor.until(lambda: visitor.session.focus.screen and pictures(visitor))
    return visitor


async def choose(visitor, *labels):
    """Goes through menus with the arrow keys."""
    for label in labels:
        await visitor.see(label)
        menu = visitor.session.focus.screen
        items = [item.label.strip() for item in menu.items()]
        visitor.press(*["down"] * ((items.index(label) - menu.cursor) % len(items)), "enter")


def frame_of(visitor):
    return visitor.session.focus.screen.frame(visitor.size)


def pictures(visitor):
    return [art for _, _, art in frame_of(visitor) if hasattr(art, "pixels")]
