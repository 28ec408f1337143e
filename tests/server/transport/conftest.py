import pytest

from tests.wire import Wire


@pytest.fixture
async def wire(open_hall, tmp_path):
    """Not yet open. It has `open_hall`'s quick workers, and its check for faults."""
    async with Wire(folder=tmp_path / "data") as wire:
        yield wire
