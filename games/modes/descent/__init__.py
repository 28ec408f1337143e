"""The Descent: eight floors, one life, and a minotaur. `docs/descent.md` has the rules."""
