"""Run the table."""

from __future__ import annotations

import argparse

from companion.cli.playing import add_table_arguments, launch_options, run_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_table_arguments(parser)


def run(args: argparse.Namespace) -> int:
    from companion.table.stack import play_mode

    return run_table(launch_options(args), play_mode, args.script)
