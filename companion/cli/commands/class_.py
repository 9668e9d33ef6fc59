"""Run a lesson: the teacher's page, with a table.

The table is a virtual one, unless this is a Raspberry Pi or --port is given.
"""

from __future__ import annotations

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from companion.base.mistake import blame
from companion.cli.playing import add_table_arguments, launch_options, run_table

if TYPE_CHECKING:
    from companion.classroom.messages import Invitation


def add_page_arguments(parser: argparse.ArgumentParser, listen: str) -> None:
    about = f"where the page listens: 127.0.0.1 is this computer alone, and 0.0.0.0 its networks ({listen})"
    parser.add_argument("--listen", default=listen, metavar="ADDRESS[:PORT]", help=about)
    parser.add_argument("--no-browser", action="store_true", help="do not open the page in a browser")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_table_arguments(parser, games=False)
    add_page_arguments(parser, "127.0.0.1")
    about = "print the pupils in a class list, and store nothing"
    roster = parser.add_subparsers(metavar="roster").add_parser("roster", help=about, description=about)
    roster.add_argument("roster", type=Path, metavar="FILE", help="CSV, xlsx, or a name on each line")
    roster.add_argument("--encoding", metavar="NAME", help="such as cp1252, if the guess is wrong")


def run(args: argparse.Namespace) -> int:
    if "roster" in args:
        return _print_roster(args.roster, args.encoding)
    from companion.classroom.addresses import read_listen
    from companion.table.stack import play_mode

    with blame(where="--listen"):
        read_listen(args.listen)
    virtual_unless_wired(args)

    def invited(invitation: Invitation) -> None:
        invite(invitation, not (args.no_browser or args.script))

    return run_table(
        replace(launch_options(args), listen=args.listen, invited=invited), play_mode, args.script
    )


def virtual_unless_wired(args: argparse.Namespace) -> None:
    from companion.devices.chip import on_a_pi

    args.virtual = args.virtual or not (args.port or on_a_pi())


def invite(invitation: Invitation, browser: bool) -> None:
    import os
    import threading
    import webbrowser

    print(f"The teacher's page: {invitation.link}", file=sys.stderr, flush=True)
    # With no desktop, a text browser would take over the terminal.
    if browser and (sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ)):
        threading.Thread(target=webbrowser.open, args=(invitation.link,), daemon=True).start()


def _print_roster(path: Path, encoding: str | None) -> int:
    import io

    from companion.base.textfile import read_bytes
    from companion.classroom.roster import read_roster

    with blame(path):
        names = read_roster(read_bytes(path), str(path), encoding)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    print(*names, sep="\n")
    return 0
