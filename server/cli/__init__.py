"""The `mazehall` command."""


def main() -> None:
    # Worker processes import the module that started the program, and need none of the rest.
    from mazehall.server.cli.group import mazehall

    mazehall()
