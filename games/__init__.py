"""Rules and pictures. Nothing here does I/O, reads a clock or shares a random generator."""
