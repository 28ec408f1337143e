"""The badge that admins wear. No name can hold a bracket, and no remark can hold a pair of them."""

import re

ADMIN = "admin"  # a tag, as "guest" and "bot" are
BADGE = "[admin]"

# With all that looks like them, or that some terminal is sent as one.
_OPENING = "[［⁅⟦⦋⦍⦏❲〚【〖〔〘⟬⦗⹕⹗﹇﹝⎡⎢⎣⌈⌊⊏⸢⸤ꓚ"
_CLOSING = "]］⁆⟧⦌⦎⦐❳〛】〗〕〙⟭⦘⹖⹘﹈﹞⎤⎥⎦⌉⌋⊐⸣⸥ꓛ"
_AROUND_A_WORD = re.compile(f"[{re.escape(_OPENING)}].{{4,}}[{re.escape(_CLOSING)}]")
_ROUNDED = str.maketrans(_OPENING + _CLOSING, "(" * len(_OPENING) + ")" * len(_CLOSING))


def badged(name: str, admin: bool) -> str:
    return f"{name} {BADGE}" if admin else name


def unforged(text: str) -> str:
    """A user's line, in which brackets that could hold the badge's word are made round."""
    return text.translate(_ROUNDED) if _AROUND_A_WORD.search(text) else text
