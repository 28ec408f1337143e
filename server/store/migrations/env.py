"""Run by Alembic, inside the transaction that `upgrade` was given."""

from alembic import context

from mazehall.server.store.migrations import VERSION_TABLE

context.configure(context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
