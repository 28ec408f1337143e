"""The few ways in which we word numbers."""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def ordinal(number: int) -> str:
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{'th' if number % 100 in (11, 12, 13) else suffix}"


def clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def stopwatch(ms: int) -> str:
    return f"{clock(ms // 1000)}.{ms % 1000 // 10:02}"


def ago(seconds: float) -> str:
    for unit, length in (("d", 86_400), ("h", 3600), ("min", 60)):
        if seconds >= length:
            return f"{int(seconds // length)} {unit} ago"
    return "just now"


def gap(ms: int) -> str:
    """To a rival, who is so many milliseconds quicker."""
    seconds = f"{abs(ms) / 1000:.{2 if abs(ms) < 10_000 else 0}f}"
    return "level" if seconds == "0.00" else f"{seconds} s {'behind' if ms > 0 else 'ahead'}"


def against_par(steps: int, par: int | None) -> str:
    if par is None:
        return ""
    return "par" if steps == par else f"{steps - par:+}"
