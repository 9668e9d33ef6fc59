"""Visiting the readers, one field at a time, and telling the Pi what they hold.

The next mat is always the one that has waited longest, among the watched mats or among the others.
The others get an even share of turns, and a new tag gets a turn just before it is due to be confirmed.
"""

import tags
from clock import ms_since, sleep_us, ticks_ms, ticks_us, us_since
from host import Host
from link import MOST_PAYLOAD, Link
from machine import Pin
from mat import Mat
from rc522 import Fault

REST_US = 5100  # without a field, so that halted tags forget
READ_MS = 12  # about how long it takes to read a known tag
OTHERS_MS = 190  # for a turn at each mat that is not watched
OVERDUE_MS = 270  # such a mat goes first, whatever is watched
SOONEST_MS, SOONEST_WATCHED_MS = 50, 10  # between two visits to a mat: few readers must not flood the Pi
LONGEST_SILENCE_MS = 120  # nor many leave it waiting


class Scanner:
    def __init__(self, mats: list[Mat], reset: Pin, link: Link, host: Host, power_up_us: int) -> None:
        self._mats, self._reset, self._link, self._host = mats, reset, link, host
        self._power_up_us = power_up_us
        self._queue = list(mats)  # the one that has waited longest is first
        self._new: list[Mat] = []  # these hold a tag that is read afresh for each snapshot
        self._told_at = self._other_at = ticks_ms()

    def run(self) -> None:
        self.reset_readers()
        for mat in self._mats:  # even the first snapshot must be whole
            self._visit(mat)
        self._tell(self._mats[-1])
        while True:
            self._take_a_turn()

    def reset_readers(self) -> None:
        """Turns every field off, even that of a chip that no longer listens."""
        self._reset.value(0)
        sleep_us(100)
        self._reset.value(1)
        for mat in self._mats:
            mat.suspect = True

    def _take_a_turn(self) -> None:
        for mat in self._new:
            if mat.told_at is not None and ms_since(mat.told_at) >= mat.owed[0] - 2 * READ_MS:
                self._confirm(mat, mat.told_at, mat.owed[0])
                return
        mat = self._next_mat()
        self._idle((SOONEST_WATCHED_MS if mat in self._host.watched else SOONEST_MS) - ms_since(mat.read_at))
        changed = self._visit(mat)
        swept = not self._queue[0].told  # every mat has been read since the last snapshot
        if changed or swept or ms_since(self._told_at) > LONGEST_SILENCE_MS:
            self._tell(mat)

    def _confirm(self, mat: Mat, told_at: int, due_ms: int) -> None:
        """Read a new tag again, just in time for a snapshot at `due_ms` after the first one."""
        self._idle(due_ms - READ_MS - ms_since(told_at))
        if not self._visit(mat):
            self._idle(due_ms - ms_since(told_at))
        self._tell(mat)

    def _next_mat(self) -> Mat:
        watched, queue = self._host.watched, self._queue
        others = len(queue) - len(watched)
        if not watched or not others or ms_since(queue[0].read_at) > OVERDUE_MS:
            return queue[0]
        others_turn = queue[-1] in watched and ms_since(self._other_at) * others >= OTHERS_MS
        if others_turn:
            self._other_at = ticks_ms()
        for mat in queue:
            if (mat in watched) != others_turn:
                break
        return mat

    def _idle(self, ms: int) -> None:
        if ms > 0:
            self._host.serve(ticks_us(), ms * 1000)

    def _visit(self, mat: Mat) -> bool:
        """Read a mat. True if it has changed."""
        uids, unread, fault = self._read(mat, mat.suspect)
        if fault and not mat.fault:
            mat.lapsed |= not mat.suspect
            uids, unread, fault = self._read(
                mat, True
            )  # a brown-out or a burst of noise is not a dead reader
        if fault:
            self._idle(1)  # with no field to wait for, the Pi would never be served
        self._queue.remove(mat)
        self._queue.append(mat)
        changed = mat.saw(uids, unread, fault)
        if changed:
            self._new = [mat for mat in self._mats if mat.owed]
        return changed

    def _read(self, mat: Mat, refresh: bool) -> tuple[list[bytes], bool, str | None]:
        """The tags, whether something more could not be read, and why the chip failed if it did."""
        reader, host = mat.reader, self._host
        try:
            if refresh or mat.fault:
                reader.revive()
            elif not reader.is_set_up():
                mat.lapsed = True
                reader.revive()
            if us_since(reader.dark_at) < REST_US:
                host.serve(reader.dark_at, REST_US)
            reader.field_on()
            on_at = ticks_us()
            try:
                tags.prepare(reader)
                host.serve(on_at, self._power_up_us)
                uids, unread = tags.read_all(reader, mat.uids)
            finally:
                if not reader.field_off():
                    self.reset_readers()
        except Fault as fault:
            return [], False, fault.args[0]
        return sorted(uids) if len(uids) > 1 else uids, unread, None

    def _tell(self, just_read: Mat) -> None:
        for mat in self._new:
            if mat is not just_read:
                self._visit(mat)
        self._link.send(_snapshot([mat.words for mat in self._mats]))
        self._told_at = ticks_ms()
        for mat in self._mats:
            mat.told = True
        for mat in self._new:
            if mat.told_at is None:
                mat.told_at = self._told_at
            elif ms_since(mat.told_at) >= mat.owed[0]:
                mat.owed = mat.owed[1:]
        self._new = [mat for mat in self._new if mat.owed]


def _snapshot(fields: list[list[str]]) -> str:
    while True:
        text = "TAGS " + " ".join([",".join(field) for field in fields])
        if len(text) <= MOST_PAYLOAD:
            return text
        fullest = max(fields, key=lambda field: len("".join(field)))
        fields[fields.index(fullest)] = fullest[: -2 if fullest[-1] == "?" else -1] + ["?"]  # noqa: RUF005
