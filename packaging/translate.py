"""Bring resources/locale/ru.po up to date with the source, compile it, and list what still needs translating."""

import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "resources" / "locale" / "ru.po"


def extracted() -> Catalog:
    """Every message that the source marks."""
    template = Catalog()
    for path in sorted([*(ROOT / "tracker").rglob("*.py"), *(ROOT / "ui").rglob("*.py")]):
        for _line, message, _comments, context in extract_from_file("python", path, DEFAULT_KEYWORDS):
            if message:
                template.add(message, context=context, locations=[(path.relative_to(ROOT).as_posix(), 0)])
    return template


def updated() -> Catalog:
    with SOURCE.open("rb") as file:
        catalogue = read_po(file)
    catalogue.update(extracted(), no_fuzzy_matching=True, update_creation_date=False)
    return catalogue


def untranslated(catalogue: Catalog) -> list[str]:
    return [str(each.id) for each in catalogue if each.id and not (each.string and all(each.string))]


def write(catalogue: Catalog) -> None:
    with SOURCE.open("wb") as file:
        write_po(file, catalogue, width=120, ignore_obsolete=True, include_lineno=False)
    with SOURCE.with_suffix(".mo").open("wb") as file:
        write_mo(file, catalogue)


if __name__ == "__main__":
    current = updated()
    write(current)
    sys.exit("\n".join(untranslated(current)) or None)
