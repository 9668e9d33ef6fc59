"""Checksummed lines to and from the Pi, over USB. Nothing here waits for the Pi, or grows."""

import select
import sys
from binascii import crc32

from clock import ms_since, ticks_ms, us_since

MOST_BYTES = 1024
MOST_PAYLOAD = MOST_BYTES - len("*01234567\r\n")
STALL_MS = 100


def _checksum(payload: bytes) -> bytes:
    return f"*{crc32(payload):08X}".encode()


class Link:
    def __init__(self) -> None:
        self._readable, self._writable = select.poll(), select.poll()
        self._readable.register(sys.stdin, select.POLLIN)
        self._writable.register(sys.stdout, select.POLLOUT)
        self._byte = bytearray(1)
        self._line = bytearray(MOST_BYTES)
        self._length = 0  # one more than fits marks a line that is being thrown away
        self._torn = True  # what went before may have had no line end

    def receive(self, stamp: int, us: int) -> bytes | None:
        """The payload of the next good line. None if input runs out first, or at `us` after `stamp`."""
        byte, line, poll = self._byte, self._line, self._readable.poll
        read = sys.stdin.buffer.readinto  # type: ignore[union-attr]
        count = 0
        while poll(0):
            read(byte)
            if byte[0] in (10, 13):
                length, self._length = self._length, 0
                if 9 < length <= MOST_BYTES:
                    payload = bytes(line[: length - 9])
                    if bytes(line[length - 9 : length]) == _checksum(payload):
                        return payload
            elif self._length < MOST_BYTES:
                line[self._length] = byte[0]
                self._length += 1
            else:
                self._length = MOST_BYTES + 1
            count += 1
            if not count & 3 and us_since(stamp) >= us:  # asking the time costs half as much as a byte
                break
        return None

    def send(self, text: str) -> None:
        """Drops the line if the Pi has stopped reading: each is a whole state, so nothing is lost."""
        if not self._writable.poll(0):
            return
        payload = text.encode()
        began = ticks_ms()
        sys.stdout.buffer.write((b"\n" if self._torn else b"") + payload + _checksum(payload) + b"\n")
        self._torn = ms_since(began) > STALL_MS
