"""Maps in files on the host. This imports little, so that `mazehall check` starts quickly."""

from collections.abc import Iterator
from pathlib import Path

from mazehall.maps import formats
from mazehall.maps.model import MapError


def read_file(path: Path, options: formats.Options = formats.NO_OPTIONS) -> formats.Reading:
    """Read a map file, and no more of it than a map may be."""
    try:
        with path.open("rb") as file:
            return formats.read(file.read(formats.MAX_BYTES + 1), options)
    except OSError as error:
        raise MapError(f"can't be read: {error.strerror}") from None


def files_in(folder: Path) -> Iterator[Path]:
    """A folder's own files that aren't hidden, in order of name."""
    for path in sorted(folder.iterdir()):
        if not path.name.startswith(".") and path.is_file():
            yield path
