"""Building a map: the cursor, what is in hand, and the picture of a draft."""
