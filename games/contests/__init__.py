"""Lobby rounds: race, tag and minotaur, their bots and their recordings."""
