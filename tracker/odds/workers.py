"""A forecast that runs in other processes. Whoever starts it collects its results, and needs no thread."""

import multiprocessing
import os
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
        self._workers: dict[Connection, multiprocessing.process.BaseProcess] = {}
        count = workers or min(_cores(), _MAX_WORKERS, 1 + fights // _WORTH_A_WORKER)
        # A fork would copy the window, its threads and its locks.
        context = multiprocessing.get_context("spawn")
        try:
            for first in range(count):
                results, sender = context.Pipe(duplex=False)
                with sender:
                    share = range(first, fights, count)
                    process = context.Process(target=_work, args=(sender, rules.id, state, seed, share), daemon=True)
                    process.start()
                self._workers[results] = process
        except BaseException:
            self.cancel()
            raise

    @property
    def running(self) -> bool:
        return bool(self._workers)

    def collect(self, timeout: float | None = 0) -> None:
        """Take in what the workers have reported, waiting up to `timeout` seconds for the first report."""
        try:
            while self.running and (ready := wait(list(self._workers), timeout)):
                for results in [worker for worker in self._workers if worker in ready]:
                    self._receive(results)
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
        for results in list(self._workers):
            self._stop_worker(results)

    def _receive(self, results: Connection) -> None:
        try:
            report = results.recv()
        except (EOFError, OSError):
            raise InputError(_("The forecast stopped: one of its processes was ended from outside.")) from None
        if isinstance(report, Estimate):
            self.estimate.add(report)
        elif report is None:
            self._stop_worker(results)
        else:
            raise RuntimeError(report)

    def _stop_worker(self, results: Connection) -> None:
        process = self._workers.pop(results)
        process.kill()
        process.join()
        process.close()
        results.close()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _work(sender: Connection, game_id: str, state: State, seed: int, share: range) -> None:
    """Play a worker's share of the fights. Send estimates and then None, or else the text of an exception."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    batch = Estimate()
    reported = time.monotonic()
    try:
        for number in share:
            batch.add(play_out(GAMES[game_id], state, seed, number))
            if time.monotonic() - reported >= _REPORT_EVERY:
                sender.send(batch)
                batch = Estimate()
                reported = time.monotonic()
        sender.send(batch)
        sender.send(None)
    except BrokenPipeError:
        pass
    except Exception:
        sender.send(traceback.format_exc())


def _end_with_the_parent() -> None:
    """Exit when the parent process ends, even if it is killed, and even in the middle of a long fight."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
