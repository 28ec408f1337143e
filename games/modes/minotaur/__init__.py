"""Minotaur: together, take all the treasure and reach the exit. Whoever gets out has won."""
