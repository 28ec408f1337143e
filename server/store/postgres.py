"""Connections to PostgreSQL that give up on a silent server and never show their password."""

import re
import time
from typing import Any

import psycopg
from psycopg.abc import RV, PQGen
from psycopg.conninfo import conninfo_to_dict
from psycopg.errors import InsufficientPrivilege, InvalidSchemaName
from sqlalchemy import Engine, create_engine, event
from sqlalchemy.engine import ExceptionContext

from mazehall.server.runtime.errors import StoreError

CONNECT_SECONDS = 2
REPLY_SECONDS = 3.0

_SETTINGS = """
    -- Less than REPLY_SECONDS, since the server would go on with a query that we had hung up on.
    SET statement_timeout = '2750ms';
    SET lock_timeout = '2500ms';
    -- A node that hangs in a transaction can't keep its locks.
    SET idle_in_transaction_session_timeout = '10s';
    -- The plan that suits the most played map would scan a whole table for every other map.
    SET plan_cache_mode = force_custom_plan
"""


class ImpatientConnection(psycopg.Connection[Any]):
    """Limits the wait for each reply. TCP can't: the kernel of a hung server still answers."""

    _patience: float | None = None

    @property
    def patience(self) -> float:
        """Seconds to wait for a reply. Setting it lets the server's statements run as long."""
        return self._patience or REPLY_SECONDS

    @patience.setter
    def patience(self, seconds: float) -> None:
        self.execute("SELECT set_config('statement_timeout', %s, false)", [f"{seconds}s"])
        self._patience = seconds

    def wait(self, gen: PQGen[RV], *args: Any, **kwargs: Any) -> RV:
        return super().wait(self._limited(gen), *args, **kwargs)

    def _limited(self, exchange: PQGen[RV]) -> PQGen[RV]:
        heard = time.monotonic()
        try:
            wanted = next(exchange)
            while True:
                if ready := (yield wanted):
                    heard = time.monotonic()
                elif time.monotonic() - heard > self.patience:
                    self.pgconn.finish()
                    raise psycopg.OperationalError("the server does not answer")
                wanted = exchange.send(ready)
        except StopIteration as end:
            result: RV = end.value
            return result


def engine(url: str) -> Engine:
    defaults = {"connect_timeout": CONNECT_SECONDS, "application_name": "mazehall"}
    engine = create_engine(
        "postgresql+psycopg://",
        connect_args=defaults | _parse(url) | {"client_encoding": "utf8"},
        isolation_level="READ COMMITTED",
        pool_pre_ping=True,
        pool_timeout=REPLY_SECONDS,
        hide_parameters=True,
        use_native_hstore=False,
    )
    event.listen(engine, "do_connect", _connect)
    event.listen(engine, "handle_error", _explain_ownership)
    return engine


def _parse(url: str) -> dict[str, Any]:
    # The library's own complaints quote the URL, so none is passed on.
    malformed = StoreError(
        "The database URL must look like postgresql://user:password@host:5432/name, "
        "with any @, / or % in the password percent-encoded."
    )
    scheme, _, rest = url.partition("://")
    if scheme not in ("postgresql", "postgres", "postgresql+psycopg"):
        raise malformed
    try:
        parts = conninfo_to_dict(f"postgresql://{rest}")
    except (psycopg.Error, UnicodeError):
        raise malformed from None
    # A bare @ or / leaves a piece of the password in a part that errors do show.
    host, port, name = (str(parts.get(part, "")) for part in ("host", "port", "dbname"))
    if "@" in host + name or not re.fullmatch(r"[\d,]*", port):
        raise malformed
    return parts


def _explain_ownership(context: ExceptionContext) -> None:
    """Since PostgreSQL 15, all privileges on a database are not enough to make tables in it."""
    error = context.original_exception
    if context.connection and isinstance(error, InsufficientPrivilege | InvalidSchemaName):
        driver: Any = context.connection.connection.dbapi_connection
        name, role = driver.info.dbname, driver.info.user
        raise StoreError(
            f"The database failed: {error.diag.message_primary}. It and its tables must be owned "
            f'by the role that connects: ALTER DATABASE "{name}" OWNER TO "{role}"'
        ) from error


def _connect(
    _dialect: object, _record: object, args: list[Any], options: dict[str, Any]
) -> ImpatientConnection:
    connection = ImpatientConnection.connect(*args, **options)
    connection.execute(_SETTINGS)
    connection.commit()
    return connection
