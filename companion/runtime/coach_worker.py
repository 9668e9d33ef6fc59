"""Asks the coach. On the real clock it thinks in another process, as a busy thread would slow the loop."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from companion.runtime.clocks import Clock
from companion.table.effects import AskCoach
from companion.table.events import Advised, Event

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor

    from companion.coach.advice import Advice


def _end_with_the_table() -> None:
    """Runs in the coach's process, which would otherwise outlive a table that is killed."""
    import multiprocessing
    import os
    import signal
    import threading

    def watch() -> None:
        if table := multiprocessing.parent_process():
            table.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _load_the_weights() -> None:
    from companion.coach.network import trained

    trained()


class CoachWorker:
    def __init__(self, clock: Clock, post: Callable[[Event], None]) -> None:
        self._clock, self._post = clock, post
        self._pool: ProcessPoolExecutor | None = None
        self._closed = False
        self._asked = self._answered = 0

    @property
    def busy(self) -> bool:
        return self._answered < self._asked

    def ask(self, effect: AskCoach) -> None:
        from companion.coach.advice import advise

        def answer(advice: Advice) -> None:
            self._post(Advised(self._clock.now(), effect.position, advice))
            self._answered += 1

        def finished(future: Future[Advice]) -> None:
            if self._closed:
                return
            if future.exception():  # its process has died: the next question starts another
                self._pool = None
            answer(advise(effect.position) if future.exception() else future.result())

        self._asked += 1
        if not self._clock.real:
            answer(advise(effect.position))
            return
        try:
            self._started().submit(advise, effect.position).add_done_callback(finished)
        except (OSError, RuntimeError):
            self._pool = None
            self._clock.later(lambda: answer(advise(effect.position)))

    def wake(self) -> None:
        """Start it ahead of its first question, which a slow Pi would otherwise answer seconds late."""
        if self._clock.real and not self._pool:
            with suppress(OSError, RuntimeError):
                self._started().submit(_load_the_weights)

    def close(self) -> None:
        if self._pool:
            self._closed = True
            # Python would wait at exit for a worker that is still starting. Only 3.14 has a public way.
            for worker in list(self._pool._processes.values()):
                worker.terminate()
            self._pool.shutdown(wait=False, cancel_futures=True)

    def _started(self) -> ProcessPoolExecutor:
        import multiprocessing
        from concurrent.futures import ProcessPoolExecutor

        self._pool = self._pool or ProcessPoolExecutor(
            1, multiprocessing.get_context("spawn"), _end_with_the_table
        )
        return self._pool
