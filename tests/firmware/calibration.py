"""The first release's firmware in the model, beside its timings on an emulated RP2040 at 125 MHz."""

import statistics
from itertools import pairwise

from tests.firmware.landings import measure, p95, timed_pico
from tests.firmware.model.tag import Tag

# Each with the Python that is timed, and the microseconds that it took.
PIECES = {
    "an empty call": ("nothing()", 15),
    "`us_since`": ("us_since(0)", 36),
    "the CRC of 7 bytes": ("crc(b'1234567')", 195),
    "writing 2 ready bytes": ("reader._write(rc522.STOP)", 85),
    "setting a register": ("reader._set(1, 0)", 160),
    "a status read": ("reader._read(rc522.STATUS)", 215),
    "reading the set-up back": ("reader.is_set_up()", 290),
    "changing 36 pixels": ("strip.want(next(frames)); strip.update()", 18_000),
}
WORK_US = {name: us for name, (_, us) in PIECES.items()} | {
    "a visit to an empty mat": 7800,
    "a visit to one known tag": 17_500,
    "a sweep with four pawns": 117_000,
}
LANDINGS_US = {  # of 40 landings
    "first report, median": 75_000,
    "first report, 95th percentile": 131_000,
    "move, median": 235_000,
    "move, 95th percentile": 304_000,
}

_TIMER = """
def nothing():
    pass

def time_pieces(reader, strip, link):
    import rc522
    from clock import sleep_us, ticks_diff, ticks_us, us_since
    from tags import crc
    frames = iter([b" ".join([b"123" * 4] * 9), b" ".join([b"321" * 4] * 9)])
    strip.want(next(frames)); strip.update()
    sleep_us(200_000)
    def lap():
        return ticks_us()
    a = lap()
    b = lap()
    idle = ticks_diff(b, a)
{}

def main() -> None:"""
_PIECE = "    a = lap()\n    {}\n    b = lap()\n    link.send('TOOK ' + str(ticks_diff(b, a) - idle))"


def modelled_work_us() -> dict[str, float]:
    return dict(zip(WORK_US, [*_pieces(), *_visits()], strict=True))


def modelled_landings_us(landings: int) -> dict[str, float]:
    delays = measure(landings, old=True)
    figures = [1000 * of(ms) for ms in (delays.first_ms, delays.move_ms) for of in (statistics.median, p95)]
    return dict(zip(LANDINGS_US, figures, strict=True))


def _pieces() -> list[int]:
    timer = _TIMER.format("\n".join(_PIECE.format(code) for code, _ in PIECES.values()))
    start = (
        "scanner.reset_readers(); readers[0].revive(); time_pieces(readers[0], strip, link); scanner.run()"
    )
    edits = [("main.py", "def main() -> None:", timer), ("main.py", "scanner.run()", start)]
    with timed_pico(edits, old=True) as pico:
        pico.run(400)
        return [int(words[0]) for _, words in pico.said("TOOK")]


def _visits() -> list[float]:
    """From one field coming on to the next, with pawns on the first four mats."""
    with timed_pico(old=True) as pico:
        for mat in range(4):
            pico.board.place(mat, Tag(f"04A1B2C3D4E5F{mat}"))
        for _ in range(4):
            pico.send("LIGHTS " + " ".join(["000" * 4] * 9))
            pico.run(600)
        starts = [(mat, at) for mat, at in pico.board.air.lit_at if at > 700_000]
    visits = [(mat, later - earlier) for (mat, earlier), (_, later) in pairwise(starts)]
    sweeps = [later - earlier for earlier, later in pairwise(at for mat, at in starts if mat == 0)]
    empty, known = (statistics.median(us for mat, us in visits if mat == wanted) for wanted in (6, 1))
    return [empty, known, statistics.mean(sweeps)]
