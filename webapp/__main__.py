"""The entry point of the `inkmatch` command and of `python -m webapp`."""

import gc


def main() -> None:
    """Import the command-line interface and run it."""
    # Importing makes no garbage, and looking for some would take a third of the start-up time.
    gc.disable()
    from webapp import cli

    gc.freeze()
    gc.enable()
    cli.main()


if __name__ == "__main__":
    main()
