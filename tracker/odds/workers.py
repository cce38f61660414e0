"""A forecast that runs in other processes. Whoever starts it collects its results, and needs no thread."""

import multiprocessing
import os
import pickle
import signal
import threading
import time
import traceback
from multiprocessing.connection import Connection, wait

from tracker.engine.ruleset import Rules
from tracker.engine.state import State
from tracker.errors import InputError
from tracker.games import GAMES
from tracker.language import _
from tracker.odds.forecast import Estimate, forecast_refusal, play_out
from tracker.odds.model import odds_model

MAX_FIGHTS = 10_000_000
_MAX_WORKERS = 8
# Starting a process costs about as much as this many fights.
_WORTH_A_WORKER = 50
_REPORT_EVERY = 0.1
# A worker's first message.
_READY = "ready"


class Forecast:
    """Many fights simulated in worker processes.

    `estimate` sharpens with each `collect`, and in the end is the same for any number of workers.
    """

    def __init__(self, rules: Rules, state: State, fights: int, seed: int, workers: int | None = None) -> None:
        odds_model(rules)  # a game without one is refused here, not in a worker
        if reason := forecast_refusal(state):
            raise InputError(reason)
        if not 1 <= fights <= MAX_FIGHTS:
            raise InputError(_("The number of fights must be from 1 to {limit}.").format(limit=MAX_FIGHTS))
        self.fights = fights
        self.estimate = Estimate()
        # It is sent to each worker that says it is ready. As an argument it would overfill the start-up pipe,
        # and `start` would wait for the worker to load.
        self._state = pickle.dumps(state)
        self._workers: dict[Connection, multiprocessing.process.BaseProcess] = {}
        count = workers or min(_cores(), _MAX_WORKERS, 1 + fights // _WORTH_A_WORKER)
        # A fork would copy the window, its threads and its locks.
        context = multiprocessing.get_context("spawn")
        try:
            for first in range(count):
                connection, far_end = context.Pipe()
                with far_end:
                    share = range(first, fights, count)
                    process = context.Process(target=_work, args=(far_end, rules.id, seed, share), daemon=True)
                    process.start()
                self._workers[connection] = process
        except BaseException:
            self.cancel()
            raise

    @property
    def running(self) -> bool:
        return bool(self._workers)

    def collect(self, timeout: float | None = 0) -> None:
        """Take in what the workers have reported, waiting up to `timeout` seconds for the first report."""
        try:
            while self.running and (ready := self._wait(timeout)):
                for connection in ready:
                    if self._receive(connection):
                        timeout = 0
        except BaseException:
            self.cancel()
            raise

    def finish(self) -> Estimate:
        while self.running:
            self.collect(None)
        return self.estimate

    def cancel(self) -> None:
        """End the workers now. The estimate keeps the fights reported so far."""
        for process in self._workers.values():
            process.kill()
        for connection in list(self._workers):
            self._stop_worker(connection)

    def _wait(self, timeout: float | None) -> list[Connection]:
        """Return the workers that have spoken or ended. On Windows, one that dies as it starts leaves its pipe open."""
        sentinels = {process.sentinel: connection for connection, process in self._workers.items()}
        ready = wait([*self._workers, *sentinels], timeout)
        return [connection for sentinel, connection in sentinels.items() if connection in ready or sentinel in ready]

    def _receive(self, connection: Connection) -> bool:
        """Take a worker's next message, and return whether it was a report."""
        try:
            if not connection.poll():
                raise EOFError
            report = connection.recv()
            if report == _READY:
                connection.send_bytes(self._state)
                return False
        except (EOFError, OSError):
            raise InputError(_("The forecast stopped: one of its processes was ended from outside.")) from None
        if isinstance(report, Estimate):
            self.estimate.add(report)
        elif report is None:
            self._stop_worker(connection)
        else:
            raise RuntimeError(report)
        return True

    def _stop_worker(self, connection: Connection) -> None:
        process = self._workers.pop(connection)
        process.kill()
        process.join()
        process.close()
        connection.close()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _work(connection: Connection, game_id: str, seed: int, share: range) -> None:
    """Ask for the state, and play a share of the fights. Send estimates and then None, or an exception's text."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    batch = Estimate()
    try:
        connection.send(_READY)
        state = connection.recv()
        reported = time.monotonic()
        for number in share:
            batch.add(play_out(GAMES[game_id], state, seed, number))
            if time.monotonic() - reported >= _REPORT_EVERY:
                connection.send(batch)
                batch = Estimate()
                reported = time.monotonic()
        connection.send(batch)
        connection.send(None)
    except (ConnectionError, EOFError):
        pass
    except Exception:
        connection.send(traceback.format_exc())


def _end_with_the_parent() -> None:
    """Exit when the parent process ends, even if it is killed, and even in the middle of a long fight."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
