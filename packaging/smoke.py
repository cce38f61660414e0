"""Try an installed or bundled program as a user would, on Linux: `python3 packaging/smoke.py PROGRAM`.

It runs in an empty folder, on an X server of its own, with no Python on its path.
"""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import islice
from pathlib import Path
from typing import Any

from environment import ROOT, provide_programs, say

TOOLS = {"Xvfb": "xvfb", "xdotool": "xdotool", "xprop": "x11-utils"}
PATIENCE = 60
LOOPBACK = "127.0.0.1"


def expect(holds: object, what: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {what}")
    say(f"ok: {what}")


class Trial:
    def __init__(self, program: Path, folder: Path, display: str) -> None:
        self.program, self.folder = program, folder
        self.console_program = program
        self.window_class = Window
        self.variables = {"HOME": str(folder), "PHASELINE_HOME": str(folder / "home"), "PATH": str(folder)}
        self.variables |= {"DISPLAY": display, "LANG": "C.UTF-8"}

    def output(self, *command: str | Path, check: bool = True) -> str:
        done = subprocess.run(
            command, stdout=subprocess.PIPE, cwd=self.folder, env=self.variables, timeout=PATIENCE, check=check
        )
        return done.stdout.decode().strip()

    def command(self, *arguments: str) -> Any:
        return json.loads(self.output(self.console_program, *arguments, "--json"))

    def tool(self, name: str, *arguments: str) -> str:
        return self.output(shutil.which(name) or name, *arguments, check=False)

    @contextmanager
    def window(self, *arguments: str) -> Iterator["Window"]:
        with subprocess.Popen([self.program, *arguments], cwd=self.folder, env=self.variables) as process:
            try:
                window = self.window_class(self, process)
                yield window
                window.press("ctrl+q")
                expect(process.wait(PATIENCE) == 0, "it quits cleanly")
                expect(not (self.folder / "home" / "errors.log").exists(), "it logged no error")
            finally:
                process.kill()


class Window:
    def __init__(self, trial: Trial, process: "subprocess.Popen[bytes]") -> None:
        self.trial, self.process = trial, process
        self.wait(self.all_shown, "the window opens")
        self.id = self.all_shown()[0]

    def all_shown(self) -> list[str]:
        return self.trial.tool("xdotool", "search", "--onlyvisible", "--pid", str(self.process.pid)).split()

    def title(self) -> str:
        return self.trial.tool("xdotool", "getwindowname", self.id)

    def has_icon(self) -> bool:
        return "=" in self.trial.tool("xprop", "-id", self.id, "-len", "8", "32c", "_NET_WM_ICON")

    def has_loaded(self, library: str) -> bool:
        return library.encode() in Path(f"/proc/{self.process.pid}/maps").read_bytes()

    def press(self, *keys: str, within: str = "") -> None:
        focus = ("windowfocus", "--sync", within or self.id)
        self.trial.tool("xdotool", *focus, "sleep", "0.5", "key", "--delay", "400", *keys)

    def save(self) -> None:
        self.wait(lambda: "*" in self.title(), "the fight has changed")
        self.press("ctrl+s")
        self.wait(lambda: "*" not in self.title(), "it is saved")

    def wait(self, condition: Callable[[], object], what: str) -> None:
        deadline = time.monotonic() + PATIENCE
        while not condition() and self.process.poll() is None and time.monotonic() < deadline:
            time.sleep(0.1)
        expect(condition(), what)


@contextmanager
def screen() -> Iterator[str]:
    reading, writing = os.pipe()
    command = ["Xvfb", "-displayfd", str(writing), "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, pass_fds=[writing], stderr=subprocess.DEVNULL) as server:
        try:
            os.close(writing)
            with os.fdopen(reading) as announced:
                yield f":{int(announced.readline())}"
        finally:
            server.terminate()


def first_start(trial: Trial) -> None:
    shutil.copy(ROOT / "tests" / "cases" / "forged-after-the-fight.toml", trial.folder / "case.toml")
    log = trial.output(trial.console_program, "--lang", "ru", "run", "case.toml")
    expect("опыт" in log, "it tells a fight in Russian")
    with trial.window("--lang", "ru") as window:
        window.wait(lambda: "Литейная" in window.title(), "the Russian sample is open")
        window.wait(window.has_icon, "the window has its icon")


def play_save_and_reopen(trial: Trial) -> None:
    def health() -> int:
        return sum(fighter["hp"] for fighter in trial.command("show", "fight.encounter")["fighters"].values())

    shutil.copy(ROOT / "tracker" / "games" / "forged" / "samples" / "fight.en.toml", trial.folder / "fight.toml")
    trial.command("run", "fight.toml", "--save", "fight.encounter")
    unhurt = health()
    with trial.window("fight.encounter") as window:
        # The first card at the target that it proposes, then its phase, with a typed 3.
        window.press("1", "Return", "space", "3", "Return")
        window.save()
    expect(health() == unhurt - 3, "the blow is in the file")
    with trial.window("fight.encounter") as window:
        window.press("ctrl+z")
        window.save()
    expect(health() == unhurt, "the reopened fight undoes it")


def forecast(trial: Trial) -> None:
    result = trial.command("forecast", "fight.encounter", "--fights", "400", "--seed", "1")
    expect(result["fights"] == 400 and abs(sum(result["wins"].values()) + result["draws"] - 1) < 1e-9, "it forecasts")
    with trial.window("fight.encounter") as window:
        window.press("F6")
        window.wait(lambda: window.has_loaded("numpy"), "the charts load")
        window.press("F5")
        window.wait(lambda: len(window.all_shown()) > 1, "the forecast opens")
        [dialog] = set(window.all_shown()) - {window.id}
        time.sleep(3)
        window.press("Escape", within=dialog)
        window.wait(lambda: window.all_shown() == [window.id], "it closes")


def phones(trial: Trial) -> None:
    with socket.create_server((LOOPBACK, 0)) as spare:
        port = spare.getsockname()[1]

    def listening() -> bool:
        with socket.socket() as probe:
            return probe.connect_ex((LOOPBACK, port)) == 0

    def fetch(path: str) -> str:
        with closing(HTTPConnection(LOOPBACK, port, PATIENCE)) as connection:
            connection.request("GET", path)
            response = connection.getresponse()
            return response.read().decode() if response.status == 200 else ""

    with trial.window("fight.encounter", "--phones", f"{LOOPBACK}:{port}") as window:
        window.wait(listening, "the table opens")
        named = re.findall(r'(?:src|href)="(/[^"]+)"', fetch("/"))
        expect(named and all(map(fetch, named)), "it serves the phones' page, and all that the page names")
        expect("Ваш ход" in fetch("/texts.json"), "the page has its Russian")
        with closing(HTTPConnection(LOOPBACK, port, PATIENCE)) as connection:
            connection.request("GET", "/events")
            view = next((line for line in islice(connection.getresponse(), 60) if line.startswith(b"data: {")), b"")
        expect(b"Bolt" in view, "a phone is offered the characters")
    deadline = time.monotonic() + PATIENCE
    while listening() and time.monotonic() < deadline:
        time.sleep(0.1)
    expect(not listening(), "the server ends with the window")


STEPS = (first_start, play_save_and_reopen, forecast, phones)


def smoke(program: Path) -> None:
    provide_programs(TOOLS)
    with tempfile.TemporaryDirectory() as folder, screen() as display:
        trial = Trial(program.absolute(), Path(folder), display)
        for step in STEPS:
            step(trial)


if __name__ == "__main__":
    if len(sys.argv) != 2 or not Path(sys.argv[1]).is_file():
        sys.exit(__doc__)
    smoke(Path(sys.argv[1]))
