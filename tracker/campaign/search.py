"""Finding members by a few letters of their name, or of any kept column such as the player or the clan."""

from collections.abc import Iterable

from tracker.engine.names import caseless
from tracker.engine.state import Fighter


class MemberSearch:
    def __init__(self, members: Iterable[Fighter]) -> None:
        self._keys = {
            member.id: (caseless(member.name), [caseless(text) for text in member.columns.values()])
            for member in members
        }

    def find(self, text: str) -> list[str]:
        """Return the ids of those who have every word of the text somewhere, the likeliest first."""
        wanted = caseless(text)
        ranks = {id_: _rank(wanted, *keys) for id_, keys in self._keys.items()}
        found = {id_: rank for id_, rank in ranks.items() if rank is not None}
        return sorted(found, key=found.__getitem__)


def _rank(wanted: str, name: str, columns: list[str]) -> int | None:
    words = wanted.split()
    everything = " ".join((name, *columns))
    if not all(word in everything for word in words):
        return None
    signs = (
        wanted == name,
        wanted in columns,
        name.startswith(wanted),
        all(f" {word}" in f" {name}" for word in words),
        all(f" {word}" in f" {everything}" for word in words),
        True,
    )
    return signs.index(True)
