"""How each thing looks and is worded, in every view."""
