"""The `trashfree` command. Each module in `commands` is one subcommand."""

from __future__ import annotations

import argparse
import importlib
import logging
import os
import pkgutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from types import ModuleType

from companion.base.mistake import Mistake
from companion.cli import commands

log = logging.getLogger(__name__)


class _StandardError(logging.Handler):
    """Writes to whatever standard error is at the moment. A log on a full disk must not stop a game."""

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError, ValueError, AttributeError):  # full, closed, or absent
            sys.stderr.write(f"trashfree: {self.format(record)}\n")
            sys.stderr.flush()


_HANDLER = _StandardError()


def start_logging() -> None:
    """From now on, any warning or error is printed as `trashfree: its text`. Calling it again is harmless."""
    logging.getLogger().addHandler(_HANDLER)


def add_commands(parser: argparse.ArgumentParser, package: ModuleType, wanted: str | None, dest: str) -> None:
    """Offer a package's modules as subcommands. Importing only the wanted one keeps starting quick."""
    modules = {
        found.name.rstrip("_"): found.name
        for found in pkgutil.iter_modules(package.__path__)
        if found.name[0] != "_"
    }
    choices = parser.add_subparsers(required=not parser.get_default(dest), metavar=dest.upper())
    for name in [wanted] if wanted in modules else sorted(modules):
        module = importlib.import_module(f"{package.__name__}.{modules[name]}")
        about = module.__doc__ or ""
        command = choices.add_parser(name, help=about.partition("\n")[0], description=about)
        module.add_arguments(command)
        command.set_defaults(**{dest: module.run})


def main(argv: Sequence[str] | None = None) -> int:
    start_logging()
    words = list(sys.argv[1:] if argv is None else argv)
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # standard output is for results
    parser = argparse.ArgumentParser(prog="trashfree", description="A table for the board game B Trash Free.")
    add_commands(parser, commands, words[0] if words else None, "command")
    args = parser.parse_args(words)
    try:
        status: int = args.command(args)
        sys.stdout.flush()
    except Mistake as mistake:
        log.error("%s", mistake)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status
