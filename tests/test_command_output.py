"""Where a command's output goes: a file, a pipe that closes, or nowhere."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ui.cli import main

ROOT = Path(__file__).parent.parent
CASE = str(ROOT / "tests" / "cases" / "forged-after-the-fight.toml")


def test_a_report_is_written_to_a_file_as_it_would_be_printed(tmp_path, capsys):
    command = ["--lang", "ru", "report", CASE, "--format", "html"]
    assert main([*command, "--output", str(tmp_path / "отчёт.html")]) == 0
    assert capsys.readouterr() == ("", "")
    main(command)
    assert "Бой окончен" in (written := (tmp_path / "отчёт.html").read_text("utf-8"))
    assert written == capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "cause"),
    [("fight.toml", "it is the fight itself"), ("absent/report.txt", "there is no such file"), (".", "it is a folder")],
)
def test_a_report_that_cannot_be_written_says_why_and_spares_the_fight(tmp_path, capsys, name, cause):
    fight = shutil.copy(CASE, tmp_path / "fight.toml")
    assert main(["report", str(fight), "--output", str(tmp_path / name)]) == 2
    assert capsys.readouterr().err.startswith(f"{tmp_path / name}: {cause}")
    assert fight.read_bytes() == Path(CASE).read_bytes()


def test_a_reader_that_has_gone_is_no_error():
    reading, writing = os.pipe()
    os.close(reading)
    ended = subprocess.run([sys.executable, "-m", "ui", "run", CASE], stdout=writing, stderr=subprocess.PIPE, cwd=ROOT)
    os.close(writing)
    assert (ended.returncode, ended.stderr) == (0, b"")


@pytest.mark.parametrize(("system", "file", "status"), [("win32", None, 0), ("win32", "a?b", 2), ("linux", None, 2)])
def test_windows_calls_a_closed_pipe_an_invalid_argument(system, file, status):
    program = (
        "import errno, sys, tracker.storage.files, ui.cli.run\n"
        "def fail(arguments):\n"
        f"    sys.platform = {system!r}\n"
        f"    raise OSError(errno.EINVAL, 'Invalid argument', {file!r})\n"
        "ui.cli.run.run = fail\n"
        "sys.exit(ui.cli.main())\n"
    )
    ended = subprocess.run([sys.executable, "-c", program, "run", CASE], capture_output=True, cwd=ROOT)
    assert (ended.returncode, bool(ended.stderr)) == (status, bool(status))


def test_a_program_without_a_console_still_does_its_work(tmp_path):
    program = "import sys; from ui.cli import main; sys.stdout = sys.stderr = None; sys.exit(main())"
    command = [sys.executable, "-c", program, "run", CASE, "--save", tmp_path / "fight.encounter"]
    assert subprocess.call(command, cwd=ROOT) == 0
    assert (tmp_path / "fight.encounter").exists()
