"""The two ways that the store says no. Each message is one line and holds no password."""


class StoreError(Exception):
    """The database is unavailable, full, busy or damaged. A later try may succeed."""


class Refused(Exception):
    """A rule said no, in words for the user. Nothing was changed."""
