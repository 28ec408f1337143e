"""What players build: their drafts, publishing those, and what admins do about it."""
