# PyInstaller's recipe. packaging/bundle.py runs it.
import sys
from importlib.metadata import requires
from pathlib import Path

from packaging.requirements import Requirement
from PyInstaller.utils.hooks import copy_metadata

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
# A library's licence is in its metadata.
for library in {Requirement(line).name for line in requires("phaseline")}:
    data += copy_metadata(library, recursive=True)
analysis = Analysis(
    [str(ROOT / "packaging" / "launcher.py")],
    pathex=[str(ROOT)],
    hiddenimports=modules,
    datas=data,
    excludes=["tkinter", "setuptools"],
)
archive = PYZ(analysis.pure)


def executable(name, **options):
    return EXE(archive, analysis.scripts, exclude_binaries=True, name=name, **options)


if sys.platform == "win32":
    sys.path.append(SPECPATH)
    from icon import windows_icon

    icon = Path(workpath, "phaseline.ico")
    icon.write_bytes(windows_icon())
    # A Windows program either opens a console or cannot print to one, and Windows Terminal cannot be hidden.
    programs = [executable("phaseline", console=False, icon=str(icon)), executable("phaseline-cli", icon=str(icon))]
else:
    programs = [executable("phaseline")]
COLLECT(*programs, analysis.binaries, analysis.datas, name="phaseline")
