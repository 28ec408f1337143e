"""How long a leaderboard takes to open with 1,000 stored runs, and with 1,000,000.

Every run is on the board that is opened, four to a player, and every player has a name to look
up. Twenty players are banned. Run it with `python -m benchmarks boards`.
"""

import statistics
import time
from collections.abc import Callable, Sized
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, text

from mazehall.maps import build
from mazehall.server.store import Store, boards, maps, scores

SIZES = (1_000, 1_000_000)
RUNS_EACH = 4
ROWS_SHOWN = 50
REPEATS = 200
MAP = build.dungeon(["   >"], (1, 1))

# In bulk, because a million durable saves would take far longer than the measurement.
_FILL = (
    """
    INSERT INTO runs (id, token, digest, map_name, view, ms, steps, rules, checksum, time,
                      recording)
    WITH RECURSIVE numbers(n) AS (
        SELECT CAST(1 AS BIGINT) UNION ALL SELECT n + 1 FROM numbers WHERE n < :runs
    )
    SELECT n, 'run' || n, :digest, 'hall', 'maze', 10000 + n * 7919 % 100003, 50, 1, '', 0,
           :recording
    FROM numbers
    """,
    """
    INSERT INTO players (id, name, folded_name, chosen, settings, time)
    SELECT id, 'p' || id, 'p' || id, true, '{}', 0 FROM runs WHERE id <= :players
    """,
    """
    INSERT INTO bests (owner, board, player_id, name, ms, steps, run_id)
    SELECT 'player ' || id, :board, id, 'p' || id, ms, steps, id FROM runs WHERE id <= :players
    """,
    """
    INSERT INTO bans (target, label, reason, admin, time, owner)
    SELECT 'SHA256:' || player_id, name, '', '', 0, owner FROM bests ORDER BY ms LIMIT 20
    """,
)


def fill(connection: Connection, runs: int) -> None:
    maps.keep(connection, MAP)
    values = {
        "runs": runs,
        "players": runs // RUNS_EACH,
        "digest": MAP.digest,
        "board": boards.of_map("hall", MAP, "maze"),
        "recording": bytes(100),
    }
    for statement in _FILL:
        connection.execute(text(statement), values)


def median_ms(work: Callable[[], object]) -> float:
    times = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times) * 1000


def opening_ms(runs: int) -> float:
    with TemporaryDirectory() as data, closing(Store.open(Path(data))) as store:
        store.call(fill, runs)

        def open_board() -> Sized:
            return store.call(scores.board, "hall", MAP, "maze", ROWS_SHOWN)

        assert len(open_board()) == ROWS_SHOWN
        return median_ms(open_board)


def main(sizes: tuple[int, int] = SIZES) -> None:
    few, many = times = [opening_ms(runs) for runs in sizes]
    print(f"Opening a board's top {ROWS_SHOWN} on SQLite, median of {REPEATS}")
    for runs, ms in zip(sizes, times, strict=True):
        print(f"{runs:>11,} runs  {ms:.3f} ms")
    print(f"{'ratio':>16}  {many / few:.2f}")


if __name__ == "__main__":
    main()
