# PyInstaller's recipe. packaging/bundle.py runs it.
import sys
from pathlib import Path

ROOT = Path(SPECPATH).parent

# Commands, features and adapters are imported by name, which PyInstaller cannot follow.
modules = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for package in ("tracker", "ui", "resources")
    for path in (ROOT / package).rglob("*.py")
    if path.name != "__main__.py"
]
data = [
    (str(path), str(path.parent.relative_to(ROOT)))
    for package in ("tracker", "resources")
    for path in (ROOT / package).rglob("*")
    if path.is_file() and path.suffix not in (".py", ".pyc", ".po")
]
analysis = Analysis(
    [str(ROOT / "packaging" / "launcher.py")],
    pathex=[str(ROOT)],
    hiddenimports=modules,
    datas=data,
    excludes=["tkinter", "setuptools"],
)
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="phaseline",
    # One program serves both uses: on Windows it hides its console unless it was started from one.
    console=True,
    hide_console="hide-early" if sys.platform == "win32" else None,
)
COLLECT(program, analysis.binaries, analysis.datas, name="phaseline")
