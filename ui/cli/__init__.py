"""The `phaseline` command. It imports Qt only to open a window."""

import argparse
import builtins
import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from tracker.errors import InputError
from tracker.language import LANGUAGES, N_, _, set_language, system_language

# Each has a module with `configure(parser)` and `run(arguments)`.
_COMMANDS = {
    "run": ("run", N_("play fight scripts")),
    "show": ("show", N_("print how a saved encounter, campaign or library stands")),
    "report": ("report", N_("write a report of a fight")),
    "forecast": ("forecast", N_("play a fight out many times")),
    "import": ("import_", N_("read cards or a roster")),
}


def main(argv: Sequence[str] | None = None) -> int:
    if getattr(sys, "frozen", False):
        import multiprocessing

        multiprocessing.freeze_support()
    _prepare_output()
    early = argparse.ArgumentParser(prog="phaseline", add_help=False, allow_abbrev=False)
    early.add_argument("--lang", choices=LANGUAGES)
    chosen, rest = early.parse_known_args(argv)
    set_language(chosen.lang or system_language())
    try:
        if rest and rest[0] in _COMMANDS:
            _subcommand(rest[0], rest[1:])
            return 0
        return _window(rest, chosen.lang)
    except InputError as error:
        print(" ".join(str(error).splitlines()), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        from tracker.storage.files import cause

        # Python would otherwise try the output again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if _is_closed_pipe(error):  # the reader has all that it wants, as with `| head`
            return 0
        print(f"{error.filename or 'phaseline'}: {cause(error)}", file=sys.stderr)
        return 2


def _prepare_output() -> None:
    """Write UTF-8. A Windows program without a console has no output, and is given one that leads nowhere."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115 (it lasts to the end)
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _is_closed_pipe(error: OSError) -> bool:
    """Windows reports one as an invalid argument. So it does a bad file name, but that error names the file."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return on_windows or isinstance(error, BrokenPipeError)


def _parser(name: str, description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=name, description=description, allow_abbrev=False, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--lang", choices=LANGUAGES, help=_("the language; by default the system's"))
    return parser


def _subcommand(name: str, argv: list[str]) -> None:
    module_name, description = _COMMANDS[name]
    module = import_module(f"ui.cli.{module_name}")
    parser = _parser(f"phaseline {name}", _(description))
    module.configure(parser)
    module.run(parser.parse_intermixed_args(argv))
    sys.stdout.flush()


def _host_and_port(text: str) -> tuple[str, int]:
    host, _colon, port = text.rpartition(":")
    if not (host and port.isascii() and port.isdigit() and len(port) < 6 and int(port) < 2**16):
        raise argparse.ArgumentTypeError(_("write an address and a port, such as 0.0.0.0:8417"))
    return host.strip("[]"), int(port)


def _load_qt() -> None:
    """Import PySide, and take its import hook out again.

    The hook reads the source of every module that is imported, in case it asks for `__feature__`. None here does.
    """
    plain_import = builtins.__import__
    import_module("PySide6.QtCore")
    builtins.__import__ = plain_import


def _window(argv: list[str], language: str | None) -> int:
    parser = _parser("phaseline", _("A combat tracker for Forged and Masquerade."))
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help=_("an encounter or a fight script to open"))
    parser.add_argument(
        "--phones", type=_host_and_port, metavar="HOST:PORT", help=_("open the table to phones at this address")
    )
    parser.epilog = "\n".join(f"phaseline {name:9} {_(about)}" for name, (_module, about) in _COMMANDS.items())
    arguments = parser.parse_args(argv)

    from ui.system_libraries import check

    check()
    # Nearly all that a start makes lives to the end, so collecting would only slow it; `start` turns it on again.
    gc.disable()
    _load_qt()

    from ui.application import start

    return start(arguments.file, language, arguments.phones)
