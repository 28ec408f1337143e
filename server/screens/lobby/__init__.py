"""A lobby, as one of its members sees it."""
