"""Works out which characters mark an imported grid's start and goals, and what is in doubt."""

import re
from collections import Counter
from typing import NamedTuple

from mazehall.maps.formats.page import Page, quoted

STARTS = "SAsa"
GOALS = "EBFGTebfgt"
MARKS = STARTS + GOALS + "Pp@>"
LABEL = re.compile(r"([^\W\d_])(?!\1)([^\W\d_])(?!\1|\2)[^\W\d_]+")  # three different letters
LONE_PLAYER = re.compile(r"\b[pP]\b")
PLACE = re.compile(r"start|begin|entr|source|end|exit|goal|finish|target|dest", re.I)
RARE = 2  # times that a symbol is drawn, if it is a mark and not a kind of ground

_MAX_GOALS = 9  # cells of a goal area
_SOKOBAN_ROW = re.compile(r"[ _-]*#[#@+$*. _-]*")


class Marks(NamedTuple):
    starts: str
    goals: str
    start_names: str  # how a start is marked, in words
    start_doubt: str = ""
    goal_doubt: str = ""


def in_characters(page: Page, walls: str, counts: Counter[str]) -> Marks:
    drawn = _drawn(counts, walls)
    # Walls and floor may be letters too, but they spell no word.
    text = page.text.translate(dict.fromkeys(map(ord, walls + _floor(drawn)), " "))
    starts = _starts(drawn, ["Ss", "Aa"], "@") or (["Pp"] if LONE_PLAYER.search(text) else [])
    goals = [mark for mark in ("Ee", "Gg", "Ff", ">", "Tt", "Bb") if _count(drawn, mark)]
    if starts == ["@"] and ">" in goals:  # as in a roguelike, whose letters are monsters
        goals = [">"]
    elif [mark for mark in goals if _count(drawn, mark) == 1] == goals[:1]:
        goals = goals[:1]  # one exit, and many traps or coins
    marks = _checked(page, drawn, starts, goals, "S or A")
    for label in LABEL.finditer(text):
        is_word = len(label[0]) > 3 or label[0].islower() or PLACE.match(label[0])
        if is_word and not set(label[0]).isdisjoint("".join(starts + goals)):
            found = f"found the label {quoted(label[0])}"
            doubt = f"{_place(page, label.start())}: expected one character for a mark, {found}"
            return Marks("", "", marks.start_names, doubt, doubt)
    return marks


def in_digits(page: Page, walls: str, counts: Counter[str]) -> Marks:
    drawn = _drawn(counts, walls)
    starts = _starts(drawn, ["Ss", "Pp", "@"], "2")
    return _checked(page, drawn, starts, _first(drawn, ["Ee", "Gg", "3"]), "S, P, @ or 2")


def in_pacman(page: Page, walls: str, counts: Counter[str]) -> Marks:
    drawn = _drawn(counts, walls)
    return _checked(page, drawn, ["P"], _first(drawn, ["."]), "P")


def is_sokoban(page: Page) -> bool:
    """Whether there is a player, and a place for every box."""
    rows = [line for line in page.lines if line.count("#") > 1]
    if not all(map(_SOKOBAN_ROW.fullmatch, rows)):
        return False
    counts = Counter("".join(rows))
    places = counts["."] + counts["+"]
    return counts["@"] + counts["+"] > 0 < counts["$"] + counts["*"] and counts["$"] == places


def unexplained(page: Page, drawn: Counter[str], known: str) -> str:
    """A doubt about a character that may be the goal, for a file that marks none."""
    for character, count in drawn.items():
        if character not in known and (character.isalnum() or count <= RARE):
            where = _place(page, page.text.index(character))
            found = f"found only {quoted(character)}, whose meaning is unknown"
            return f"{where}: expected a mark for the goal, {found}"
    return ""


def _checked(
    page: Page, drawn: Counter[str], starts: list[str], goals: list[str], start_names: str
) -> Marks:
    marks = Marks("".join(starts), "".join(goals), start_names)
    if len(starts) > 1:
        marks = marks._replace(starts="", start_doubt=_rivals(page, starts, "start"))
    if len(goals) > 1:
        return marks._replace(goals="", goal_doubt=_rivals(page, goals, "goal"))
    if not goals:
        known = "".join(starts) + _floor(drawn) + " "
        return marks._replace(goal_doubt=unexplained(page, drawn, known))
    return marks


def _starts(drawn: Counter[str], marks: list[str], last: str) -> list[str]:
    """The start marks that are drawn. The last is also a kind of ground, if there is much of it."""
    found = [mark for mark in marks if _count(drawn, mark)]
    return [*found, last] if drawn[last] == 1 or (drawn[last] and not found) else found


def _rivals(page: Page, marks: list[str], role: str) -> str:
    matches = (re.search(f"[{mark}]", page.text) for mark in marks)
    first, second, *_ = sorted(match.start() for match in matches if match)
    both = f"{quoted(page.text[first])} and {quoted(page.text[second])}"
    cause = f"expected one {role}, found two marks that could be the {role}: {both}"
    return f"{_place(page, second)}: {cause}"


def _drawn(counts: Counter[str], walls: str) -> Counter[str]:
    """All but the walls. A letter that covers most of the rest is ground, and counts as a blank."""
    drawn = Counter({it: count for it, count in counts.items() if it not in walls})
    for it, count in drawn.most_common(1):
        if it in MARKS and count > max(_MAX_GOALS, 0.75 * drawn.total()):
            drawn[" "] += drawn.pop(it)
    return drawn


def _floor(drawn: Counter[str]) -> str:
    """The commonest character that isn't a wall. A lone letter is more likely a mark."""
    ground = (it for it, count in drawn.most_common() if count > RARE or it in " .-01")
    return next(ground, "")


def _first(drawn: Counter[str], marks: list[str]) -> list[str]:
    return [mark for mark in marks if _count(drawn, mark)][:1]


def _count(drawn: Counter[str], mark: str) -> int:
    return sum(drawn[character] for character in mark)


def _place(page: Page, offset: int) -> str:
    before = page.text[:offset]
    return page.place(before.count("\n"), offset - before.rfind("\n") - 1)
