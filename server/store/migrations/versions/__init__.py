"""One module for each change of tables. A released one is never edited."""
