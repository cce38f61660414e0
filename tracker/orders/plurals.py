"""The name of one, from the name of several: `3 rats` are each a `rat`, and `3 клещей` are each a `клещ`.

It goes by endings alone, so it leaves a doubtful word as it was typed.
"""

import re

# The first ending that fits is replaced.
_NOUNS = (
    (r"(?<=[a-z]{2})men", "man"),
    (r"(?:(?<=[eao]l)|(?<=ar)|(?<=ie))ves", "f"),
    (r"(?<!zomb)(?<!pix)(?<!rook)ies", "y"),
    (r"(?:(?<=ss|ch|sh)|(?<=x))es", ""),
    (r"(?<=[a-z]{2}[^siu'’])s", ""),
    (r"(?<=[аеоуя])йц[ое]в", "ец"),
    (r"(?<=л)ьцев", "ец"),
    (r"(?<=[вдмнпрт])ц[ое]в", "ец"),
    (r"(?<=[бвдзлмпрст])ков", "ок"),
    (r"(?<=[аео])ев", "й"),
    (r"(?<=\w{3})ов", ""),
    (r"(?<=\w\w[жчшщ])ей", ""),
    (r"(?<=\w\w[лнрт])ей", "ь"),
    (r"(?<=\w{3})ы|(?<=\w\w[гкх])и", "а"),
)
_IRREGULAR = {"men": "man", "волков": "волк", "орков": "орк", "псов": "пёс", "львов": "лев", "мышей": "мышь"}
_ADJECTIVE = re.compile(r"(\w{2,})([ыи])[хе]")
_PREPOSITIONS = ("of", "in", "with", "from")


def singular(name: str) -> str:
    words = name.split()
    at = _noun_index(words)
    noun = _singular_noun(words[at])
    if noun == words[at]:
        return name
    adjectives = [_agreeing(word, noun) for word in words[:at]]
    return " ".join([*adjectives, noun, *words[at + 1 :]])


def _noun_index(words: list[str]) -> int:
    """Find the word that is counted: the first after the adjectives in Russian, the last before `of` in English."""
    if words[0].isascii():
        return next((at for at, word in enumerate(words[1:]) if word in _PREPOSITIONS), len(words) - 1)
    return next((at for at, word in enumerate(words) if not _ADJECTIVE.fullmatch(word)), len(words) - 1)


def _singular_noun(word: str) -> str:
    if irregular := _IRREGULAR.get(word.lower()):
        return word[0] + irregular[1:]
    for ending, replacement in _NOUNS:
        if found := re.search(f"(?:{ending})$", word):
            return word[: found.start()] + replacement
    return word


def _agreeing(word: str, noun: str) -> str:
    adjective = _ADJECTIVE.fullmatch(word)
    if adjective is None:
        return word
    return adjective[1] + ("ая" if noun.endswith("а") else f"{adjective[2]}й")
