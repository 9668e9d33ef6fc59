"""Print the operator's figures as CSV."""

from __future__ import annotations

import argparse

from companion.cli.playing import add_data_arguments
from companion.settings.file import data_folder
from companion.store.games import reading


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_arguments(parser, config=False)


def run(args: argparse.Namespace) -> int:
    from companion.runtime.operator_effects import count, figures_csv

    with reading(data_folder(args.data)) as games:
        print(figures_csv(count(games)).replace("\r\n", "\n"), end="")
    return 0
