"""Worker processes, kept warm, since starting them takes longer than a first estimate may."""

import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache, lru_cache
from typing import Any

from roundkeeper_rules.odds.batches import Batch, Player, player_for
from roundkeeper_rules.odds.tally import Tally

_TICKETS = 256
# Windows cannot wait on more.
_MOST_WORKERS = 60

_wanted: Any = None
"""In a worker: for each ticket in use, its number. A job whose number has gone stops."""


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(_MOST_WORKERS, usable or 1)


def _leave_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)


def _begin(wanted: Any) -> None:
    global _wanted
    _wanted = wanted
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Each worker has one core. NumPy's own threads would only fight over it.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


@lru_cache(maxsize=8)
def _player(fight: bytes) -> Player:
    return player_for(pickle.loads(fight))


def play(ticket: int, fight: bytes, batch: Batch) -> Tally:
    def stop() -> bool:
        return bool(_wanted[ticket % _TICKETS] != ticket)

    return Tally() if stop() else _player(fight).play(*batch, stop)


def work_out_round(fight: Any, orders: Any) -> Any:
    from roundkeeper_rules.odds.this_round import this_round

    return this_round(fight, orders)


class Workers:
    def __init__(self, count: int = 0) -> None:
        self.count = count or cores()
        self._context = multiprocessing.get_context("spawn")
        self._wanted = self._context.RawArray("q", _TICKETS)
        self._issued = 0
        self._pool: ProcessPoolExecutor | None = None

    def ticket(self) -> int:
        self._issued += 1
        # One that is still in use is passed over.
        while self._wanted[self._issued % _TICKETS] and 0 in self._wanted:
            self._issued += 1
        self._wanted[self._issued % _TICKETS] = self._issued
        return self._issued

    def withdraw(self, ticket: int) -> None:
        if self._wanted[ticket % _TICKETS] == ticket:
            self._wanted[ticket % _TICKETS] = 0

    def submit(self, work: Callable[..., Any], *arguments: Any) -> Future[Any]:
        if self._pool is not None:
            try:
                return self._pool.submit(work, *arguments)
            except BrokenProcessPool:
                pass
        self._pool = ProcessPoolExecutor(self.count, self._context, _begin, (self._wanted,))
        return self._pool.submit(work, *arguments)

    def close(self) -> None:
        self._wanted[:] = [0] * _TICKETS
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        self._pool = None


@cache
def shared_workers() -> Workers:
    return Workers()
