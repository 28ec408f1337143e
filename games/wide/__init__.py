"""The wide view: first person, in true perspective, in half-block pixels."""
