"""The editor: its screen, palette, menus and test runs."""
