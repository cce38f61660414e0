"""The library's cards that a roster can name."""

from msgspec.structs import replace

from tracker.engine.ruleset import Rules
from tracker.engine.state import Card
from tracker.language import LANGUAGES
from tracker.library.data import LibraryData, with_samples
from tracker.library.samples import sample_library
from tracker.scripts.loading import play_script, sample_script


def known_cards(rules: Rules, library: LibraryData) -> list[Card]:
    """Return the cards that the Library tab shows, or will when it is first opened. Nothing is stored.

    A sample is also there under its name in each other language, since a roster need not be in the window's.
    Of namesakes, the last is the one to use.
    """
    if "script" not in rules.adapters or "library" not in rules.adapters:
        return list(library.cards.values())
    cards = with_samples(rules, library, sample_library(rules)).cards
    translated = (
        replace(cards[id_], name=name)
        for id_, names in _sample_names(rules).items()
        if id_ in cards and cards[id_].name in names
        for name in names
    )
    return [*translated, *cards.values()]


def _sample_names(rules: Rules) -> dict[str, list[str]]:
    """Return the names of each sample card in all languages, by its id in the library."""
    names: dict[str, list[str]] = {}
    for code in LANGUAGES:
        for card in play_script(sample_script(rules, "library", code)).session.state.cards.values():
            names.setdefault(f"sample-{card.id}", []).append(card.name)
    return names
