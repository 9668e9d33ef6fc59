"""One MFRC522 reader: its registers, its field, and one frame out and back."""

from clock import ms_since, sleep_us, ticks_ms, ticks_us, us_since
from machine import SPI, Pin
from settings import GAINS, Settings

COMMAND, IRQ, ERROR, FIFO, LEVEL, FRAMING, COLL = 0x01, 0x04, 0x06, 0x09, 0x0A, 0x0D, 0x0E
TX_MODE, RX_MODE, TX_CONTROL, TX_ASK, RF_CFG = 0x12, 0x13, 0x14, 0x15, 0x26
T_MODE, T_PRESCALER, T_RELOAD_HIGH, T_RELOAD_LOW, VERSION = 0x2A, 0x2B, 0x2C, 0x2D, 0x37

IDLE, TRANSCEIVE, SOFT_RESET, ASLEEP = 0x00, 0x0C, 0x0F, 0x10
RECEIVED, TIMED_OUT = 0x20, 0x01
TOO_HOT, COLLIDED, DAMAGED = 0x40, 0x08, 0x17
DRIVERS, FIELD_OFF = 0x03, 0x80
ZERO_AT_RESET = (TX_ASK, T_MODE, T_PRESCALER, T_RELOAD_LOW)  # so these show whether a set-up was taken

RESET_AGAIN_MS = 5000  # a chip that is slow to wake must not be reset while it wakes
AGREEING = 3  # so many reads that are alike are no noise
BYTE_US = 85  # on the air


def _reading(*registers: int) -> bytes:
    return bytes([0x80 | register << 1 for register in registers] + [0])


STATUS = _reading(IRQ, ERROR, LEVEL, COLL)  # IRQ first: the others are final once it says so
STOP, CLEAR_IRQ = bytes((COMMAND << 1, IDLE)), bytes((IRQ << 1, 0x7F))
EMPTY_FIFO, START = bytes((LEVEL << 1, 0x80)), bytes((COMMAND << 1, TRANSCEIVE))
SWITCH_ON, SWITCH_OFF = bytes((TX_CONTROL << 1, FIELD_OFF | DRIVERS)), bytes((TX_CONTROL << 1, FIELD_OFF))
WRITE_FIFO, READ_FIFO = bytes((FIFO << 1,)), _reading(FIFO)[:1]
READ_FIELD, READ_COMMAND, READ_VERSION = _reading(TX_CONTROL), _reading(COMMAND), _reading(VERSION)
START_SEND = [bytes((FRAMING << 1, 0x80 | bits)) for bits in range(8)]  # by the bits of the last byte

# Making an object costs a Pico as much as a whole transfer, so every read of a length uses the same buffer.
_BUFFERS = [bytearray(length) for length in range(11)]
_ANSWERS = [memoryview(buffer)[1:] for buffer in _BUFFERS]


class Fault(Exception):
    """The chip does not work. The argument says how, in a word that the Pi knows."""


class Reader:
    """One chip, genuine or a clone. Setting it up learns how it differs from the data sheet."""

    def __init__(self, bus: SPI, select: Pin, chosen: Settings) -> None:
        self._bus, self._select = bus, select
        self._answer_us, self._wake_ms = chosen.answer_us, chosen.wake_ms
        reload = chosen.answer_us // 25 - 1
        self._setup = (
            (TX_MODE, 0),
            (RX_MODE, 0),
            (TX_CONTROL, FIELD_OFF),
            (TX_ASK, 0x40),
            (RF_CFG, GAINS[chosen.gain]),
            (T_MODE, 0x80),
            (T_PRESCALER, 0xA9),  # 25 us a count
            (T_RELOAD_HIGH, reload >> 8),
            (T_RELOAD_LOW, reload & 0xFF),
        )
        self._check = _reading(*[register for register, _ in self._setup])
        self._written = bytes([value for _, value in self._setup])
        self._expected: bytes | None = None  # how this chip reads its set-up back, once it has one
        self._reset_at: int | None = None  # of a reset that no set-up has followed yet
        self._singly = False  # this chip can give only one register in a transfer
        self._slow = False
        self._length = 0
        self.version = 0
        self.dark_at = ticks_us()
        self.error = 0  # of the last exchange
        self.collision = 0  # CollPos of the last exchange, from 1; 0 if the chip does not know

    def oddities(self) -> list[str]:
        """How a chip that works differs from a genuine one."""
        found = ["slow"] * self._slow + ["single"] * self._singly
        for index, value in enumerate(self._expected or b""):
            if value != self._written[index]:
                found.append(f"r{self._setup[index][0]:02X}")
        return found

    def is_set_up(self) -> bool:
        """A brown-out resets the registers silently, and noise can change any."""
        return self._expected is not None and self._read(self._check) == self._expected

    def revive(self) -> None:
        """Reset the chip and set it up, or raise `Fault`. One that is still waking is only set up again."""
        self._expected, self._singly = None, False
        self._identify()
        if self._reset_at is None or ms_since(self._reset_at) > RESET_AGAIN_MS:
            self._set(COMMAND, SOFT_RESET)
            self._reset_at = ticks_ms()
        while True:
            late = ms_since(self._reset_at) > self._wake_ms
            try:
                self._set_up()
            except Fault:
                if late:
                    raise
                sleep_us(200)
            else:
                self._reset_at, self._slow = None, late
                return

    def _identify(self) -> None:
        """A line that nothing drives is high, low or random."""
        self.version = self._read(READ_VERSION)[0]
        for _ in range(AGREEING - 1):
            if self._read(READ_VERSION)[0] != self.version:
                raise Fault("unsteady")
        if self.version in (0x00, 0xFF):
            raise Fault("silent")

    def _set_up(self) -> None:
        """A clone reads back wrongly in the same way each time, and a loose wire never does."""
        if self._read(READ_COMMAND)[0] & ASLEEP:
            raise Fault("asleep")
        before, singly = None, True
        for _ in range(AGREEING):
            for register, value in self._setup:
                self._set(register, value)
            together = bytes(self._read(self._check))
            if together == self._written:
                self._expected = together
                return
            apart = self._read_singly(self._check)
            if not any(apart[index] for index, pair in enumerate(self._setup) if pair[0] in ZERO_AT_RESET):
                raise Fault("unset")
            if before is not None and apart != before:
                raise Fault("unsteady")
            before, singly = apart, singly and together != apart
        self._expected, self._singly = before, singly

    def field_on(self) -> None:
        self._write(SWITCH_ON)

    def field_off(self) -> bool:
        """False if the chip will not confirm it."""
        for _ in range(3):
            self._write(SWITCH_OFF)
            self.dark_at = ticks_us()
            if self._read(READ_FIELD)[0] & (FIELD_OFF | DRIVERS) == FIELD_OFF:
                return True
        return False

    def load(self, frame: bytes) -> None:
        """Get a frame ready. This needs no tag, so it can fill a wait."""
        write = self._write
        write(STOP)
        write(CLEAR_IRQ)
        write(EMPTY_FIFO)
        write(WRITE_FIFO + frame)
        write(START)
        self._length = len(frame)

    def send(self, last_bits: int = 0, align: int = 0) -> None:
        if align:
            self._set(FRAMING, 0x80 | align << 4 | last_bits)
        else:
            self._write(START_SEND[last_bits])

    def wait(self, expected: int) -> int:
        """Wait for an answer of about that many bytes. Gives the number that came."""
        sleep_us((self._length + expected) * BYTE_US)  # asking sooner would only add noise to the bus
        began = None
        while True:
            irq, self.error, level, position = self._read(STATUS)
            if self.error & TOO_HOT:
                raise Fault("hot")
            if irq & (RECEIVED | TIMED_OUT):
                self.collision = 0 if position & 0x20 else position & 0x1F or 32
                return level if irq & RECEIVED or self.error & COLLIDED else 0
            if began is None:
                began = ticks_us()
            elif us_since(began) > self._answer_us + 3000:
                raise Fault("stuck")

    def exchange(self, frame: bytes, expected: int, split: int = 0) -> bytes:
        """The answer, or nothing if it has another length. Send `split` bits of the last byte; 0 is all."""
        self.load(frame)
        self.send(split, split)
        level = self.wait(expected)
        if level == expected or (0 < level < expected and self.error & COLLIDED):
            return bytes(self._read(READ_FIFO * level + b"\0"))
        return b""

    def _set(self, register: int, value: int) -> None:
        self._write(bytes((register << 1, value)))

    def _write(self, data: bytes) -> None:
        self._select.value(0)
        self._bus.write(data)
        self._select.value(1)

    def _read_singly(self, addresses: bytes) -> bytes:
        return bytes([self._read(bytes((address, 0)))[0] for address in addresses[:-1]])

    def _read(self, addresses: bytes) -> memoryview | bytes:
        """The answer holds only until the next read."""
        length = len(addresses)
        if self._singly and length > 2:
            return self._read_singly(addresses)
        self._select.value(0)
        self._bus.write_readinto(addresses, _BUFFERS[length])
        self._select.value(1)
        return _ANSWERS[length]
