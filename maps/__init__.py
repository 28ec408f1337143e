"""What a map is, and where maps come from."""
