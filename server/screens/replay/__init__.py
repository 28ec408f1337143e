"""Stored runs and rounds, played back or exported."""
