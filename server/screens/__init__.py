"""What a player sees. A screen takes keys and gives frames, and knows no transport."""
