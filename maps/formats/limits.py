"""How much a map file may hold. Each limit is checked before the work that it bounds."""

MAX_BYTES = 8 * 2**20
MAX_SIZE = f"{MAX_BYTES // 2**20} MiB"
MAX_SIDE = 2048  # cells
MAX_PIXELS = 4096  # along a side of a picture
MAX_LABEL = 80  # characters in a title or an author
MAX_SIGN = 200  # characters
MAX_WALLS = 16  # characters that may be named as walls
MAX_HEADING = 200  # header and title lines above a map
MAX_LINES = MAX_BYTES // len("0 0 0 0 0 0\n")  # no format has more lines than a number list
