"""Time starting and a turn with a great many stored games, against none."""

from __future__ import annotations

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from companion.bench._measure import count, report

ROUNDS = 9
TURNS = 60


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--games", type=count, default=100_000)


def run(args: argparse.Namespace) -> int:
    with tempfile.TemporaryDirectory() as name:
        empty, full = Path(name, "empty"), Path(name, "full")
        _fill(empty, 0)
        _fill(full, args.games)
        met = []
        for what, measure in (("starting", _start), ("a turn", _turn)):
            times = [(measure(full), measure(empty)) for _ in range(ROUNDS)]
            many, none = (1000 * statistics.median(column) for column in zip(*times, strict=True))
            met.append(
                report(
                    f"{what}, {args.games} games / none",
                    many / none,
                    1.5,
                    f"{many:.1f} ms against {none:.1f} ms",
                )
            )
    return 0 if all(met) else 1


def _fill(folder: Path, number: int) -> None:
    import random

    from companion.rules.dice import Dice
    from companion.rules.game import Game
    from companion.rules.position import Setup
    from companion.store.games import Games, Stored
    from companion.store.rows import Row

    chance, game = random.Random(0), Game.start("", Setup(("pink", "blue")), Dice(""))
    while not game.outcome:
        game = game.play(chance.choice(game.position.legal()))
    row = Row.of(game)
    with closing(Games.to_write(folder)) as games:
        games.put(Stored(row._replace(id=chance.randbytes(8).hex()), None, 1) for _ in range(number))


def _start(folder: Path) -> float:
    command = [sys.executable, "-m", "companion", "kiosk", "--script=-", f"--data={folder}"]
    began = time.perf_counter()
    subprocess.run(command, input=b"show\n", check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def _turn(folder: Path) -> float:
    from companion.rules.board import STANDARD_BOARD
    from companion.runtime.running import LaunchOptions
    from companion.runtime.wiring import wire_up
    from companion.scripting.script import Script
    from companion.settings import Settings
    from companion.settings.file import SettingsFile
    from companion.table.events import DIE
    from companion.table.home import Start
    from companion.table.stack import play_mode

    start = Start(("pink", "blue"), (6,) * TURNS)
    plan = LaunchOptions(
        folder, SettingsFile(None, folder), Settings(guide="never"), STANDARD_BOARD, start, scripted=True
    )
    with wire_up(plan, play_mode) as running:
        running.start()
        script, began = Script(running), time.perf_counter()
        for turn in range(TURNS):
            script.press(DIE)
            script.put(start.players[turn % 2], "21"[turn // 2 % 2])
            script.wait(300)
        taken = time.perf_counter() - began
        assert running.table.game and len(running.table.game.actions) == 2 * TURNS and running.table.saved
    return taken / TURNS
