"""A player's drafts and published maps, around the editor."""
