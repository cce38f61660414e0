"""Pin a new format version: `python -m tests.storage.pin` writes the shapes and pins that tests/saves lacks.

It never overwrites a file, since those that exist describe what was released.
"""

import sys

from tests.storage import kept
from tests.storage.shapes import as_lines, shape_of

SHAPES = kept.SAVES / "shapes"
GAMES = sorted({path.name.partition("-")[0] for path in kept.files()})


def current_shape(game, form):
    """Return the name of the snapshot for today's version of a format, and the shape that is read today."""
    roots = {}
    for path in sorted(kept.files(form, game=game), key=lambda path: path.stem[-1], reverse=True):
        roots |= kept.decoded(path)
        if form != "journal":
            break
    if form == "journal":
        del roots["encounter"]  # the fight in a journal has its own format and version
    shape = shape_of({name: kind for name, (kind, _value) in roots.items()})
    return f"{game}-{form}-{kept.FORMATS[form].version}.json", shape


def write_shapes(folder):
    """Write each snapshot that the folder lacks, and return their paths."""
    shapes = dict(current_shape(game, form) for game in GAMES for form in kept.FORMATS)
    missing = [folder / name for name in shapes if not (folder / name).exists()]
    for path in missing:
        _create(path, as_lines(shapes[path.name], 3))
    return missing


def write_pins():
    """Write what each kept file shows unless that is pinned already, and return the new paths."""
    unpinned = [path for path in kept.files() if not kept.pin_of(path).exists()]
    for path in unpinned:
        _create(kept.pin_of(path), as_lines(kept.shown(path), 2))
    return [kept.pin_of(path) for path in unpinned]


def _create(path, text):
    path.parent.mkdir(exist_ok=True)
    with path.open("xb") as file:
        file.write(text.encode())


def main():
    kept.use_english()
    written = write_shapes(SHAPES) + write_pins()
    if not written:
        sys.exit("Every format version is pinned already, and a released one is never overwritten.")
    for path in written:
        print(f"Wrote {path.relative_to(kept.SAVES)}")


if __name__ == "__main__":
    main()
