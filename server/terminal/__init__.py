"""Bytes to keys, and frames to bytes."""
