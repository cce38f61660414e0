"""Prove that a wheel, and pip's install from Git, each work outside the checkout. Git gives what is committed."""

import tempfile
from pathlib import Path

from environment import ROOT, install, program, provide_libraries, run, say
from smoke import expect, smoke

from ui.system_libraries import needed


def resources(folder: Path) -> set[Path]:
    return {path.relative_to(folder) for path in folder.rglob("*.*") if path.suffix != ".pyc"}


def prove(folder: Path, requirement: str) -> None:
    say(f"Installing {requirement}")
    install(folder, requirement)
    [installed] = folder.glob("lib/*/site-packages/resources")
    expect(
        resources(installed) == resources(ROOT / "resources"), "every icon, catalogue, page and licence is installed"
    )
    smoke(program(folder, "phaseline"))


if __name__ == "__main__":
    provide_libraries(needed("xcb"))
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        prove(scratch / "from-git", f"git+{ROOT.as_uri()}")
        install(scratch / "builder", "pip")
        run(program(scratch / "builder", "pip"), "wheel", "--quiet", "--no-deps", "--wheel-dir", scratch, ROOT)
        prove(scratch / "from-wheel", str(next(scratch.glob("*.whl"))))
