"""Short signs for the names of conditions, for where a token has no room for words."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import count


@lru_cache(maxsize=64)
def abbreviations(names: frozenset[str]) -> Mapping[str, str]:
    """Give each name a sign of about three letters that none of the others has. Shorter names choose first."""
    signs: dict[str, str] = {}
    taken: set[str] = set()
    for name in sorted(names, key=lambda name: (len(name), name)):
        signs[name] = next(sign for sign in _candidates(name) if sign.casefold() not in taken)
        taken.add(signs[name].casefold())
    return signs


def _candidates(name: str) -> Iterator[str]:
    """Yield signs, best first: `Stu` for stunned, `ShC` for shield cooling, `Щит` for щит 6."""
    first, *others = re.findall(r"[^\W\d_]+", name) or [name]
    if others:
        yield first[:2].capitalize() + others[0][0].upper()
    yield first[:3].capitalize()
    for letter in first[3:] + "".join(others):
        yield (first[:2] + letter).capitalize()
    for number in count(2):
        yield f"{first[:2].capitalize()}{number}"
