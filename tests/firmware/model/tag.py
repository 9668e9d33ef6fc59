"""An ISO 14443-3A tag, as far as selecting and halting it."""

from functools import cache, reduce
from operator import xor
from typing import NamedTuple

POWER_UP_US = 5100
POWER_DOWN_US = 5000


class Frame(NamedTuple):
    """Bits on the air, the first one lowest."""

    bits: int
    length: int

    @classmethod
    def of(cls, data: bytes) -> "Frame":
        return cls(int.from_bytes(data, "little"), 8 * len(data))

    @property
    def data(self) -> bytes:
        return self.bits.to_bytes((self.length + 7) // 8, "little")


@cache
def crc(data: bytes, register: int = 0x6363) -> bytes:
    for byte in data:
        register ^= byte
        for _ in range(8):
            register = register >> 1 ^ (0x8408 if register & 1 else 0)
    return register.to_bytes(2, "little")


def with_crc(data: bytes) -> Frame:
    return Frame.of(data + crc(data))


REQA, WUPA, HLTA = Frame(0x26, 7), Frame(0x52, 7), with_crc(b"\x50\x00")
LEVELS = (0x93, 0x95, 0x97)


class Tag:
    def __init__(self, uid: str, sak: int = 0x00) -> None:
        self.uid, self.sak = uid, sak
        rest, parts = bytes.fromhex(uid), []
        assert len(rest) in (4, 7, 10)
        while len(rest) > 4:
            parts.append(b"\x88" + rest[:3])
            rest = rest[3:]
        self.parts = [part + bytes([reduce(xor, part)]) for part in [*parts, rest]]
        self.state = self.resting = "idle"
        self.level = 0
        self.powered_at: float | None = None
        self.dark_at = float("-inf")
        self.reads = 0

    def __repr__(self) -> str:
        return f"Tag({self.uid!r})"

    def power(self, on: bool, now: float) -> None:
        if on and self.powered_at is None:
            self.powered_at = now
            if now - self.dark_at >= POWER_DOWN_US:
                self.state = self.resting = "idle"
        elif not on and self.powered_at is not None:
            self.powered_at, self.dark_at = None, now

    def awake(self, now: float, after_us: int = POWER_UP_US) -> bool:
        return self.powered_at is not None and now - self.powered_at >= after_us

    def hear(self, frame: Frame, mismatch_resets: bool = False) -> Frame | None:
        if self.state in ("idle", "halt"):
            if frame == WUPA or (frame == REQA and self.state == "idle"):
                self.state, self.level = "ready", 0
                return Frame((len(self.parts) - 1) << 6 | 0x04, 16)
            return None
        if self.state == "ready" and frame.length >= 16 and frame.bits & 0xFF == LEVELS[self.level]:
            part = self.parts[self.level]
            if frame == with_crc(bytes([LEVELS[self.level], 0x70]) + part):
                return self._selected()
            known = frame.length - 16
            if known < 40 and frame.bits >> 8 & 0xFF == (2 + known // 8) * 16 + known % 8:
                own = Frame.of(part).bits
                if frame.bits >> 16 == own % (1 << known):
                    return Frame(own >> known, 40 - known)
                if not mismatch_resets:
                    return None
        if self.state == "active" and frame == HLTA:
            self.resting = "halt"
        self.state = self.resting
        return None

    def _selected(self) -> Frame:
        self.level += 1
        if self.level < len(self.parts):
            return with_crc(bytes([self.sak | 0x04]))
        self.state = "active"
        self.reads += 1
        return with_crc(bytes([self.sak]))
