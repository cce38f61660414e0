"""The clauses that are nearest to a sentence that was not read, with its numbers filled in."""

import re
from collections.abc import Iterator
from itertools import chain

from tracker.engine.dice import Dice
from tracker.games.forged.notation.defining import Definer
from tracker.games.forged.rules.cards import Card, Effect, EffectKind
from tracker.games.forged.views.describe import effect_text
from tracker.importing.clauses.words import AMOUNT, as_sentence, normalised
from tracker.importing.clauses.written import Unread, dice
from tracker.language import _

# The stems that hint at a usual condition, and those of the word that its level stands before.
_CONDITIONS = {
    "Stunned": ("оглуш|ошелом|парализ|пропуска|stun|skips", ""),
    "Rooted": ("обездвиж|опут|сковыв|не мож.. (?:двиг|перем)|root|immobil|cannot move", ""),
    "Shield": ("щит|барьер|блок|поглощ|shield|barrier|block|absorb|prevent", "урон|оз|damage|hp"),
    "Dodge": ("уклон|увор|избег|dodge|evade|avoid", ""),
    "Bleeding": ("кровот|утечк|корроз|ржав|яд|отрав|гор[ие]|bleed|poison|burn", "урон|damage"),
    "Marked": ("мет[ки]|помеча|уязвим|mark|vulnerab", "урон|damage"),
    "Armour": ("(?<!игнорирует )брон|получаемый урон|(?<!ignores )armou?r", "брон|armou?r"),
    "Haste": ("ускор|haste", "од|ap"),
    "Slowed": ("замедл|теря.. \\d од|slow", "од|ap"),
    "Guarded": ("прикрыв|заслон|защища|guard|protect", ""),
    "Thorns": ("шип|в ответ|thorn|retaliat", "урон|damage"),
    "Burning Ground": ("поджиг|пожар|ignit|fire", "урон|damage"),
    "Smoke": ("дым|туман|smoke|fog", ""),
}
_PLAIN: dict[EffectKind, str] = {
    "push": "отбрас|отталк|толка|push|knock",
    "pull": "притяг|подтяг|pull|drag",
    "charge": "рыво?к|charge",
    "light_trauma": "легк\\w+ травм|light trauma",
    "heavy_trauma": "тяжел\\w+ травм|heavy trauma",
}
_LOST_ARMOUR = r"(?:теря|сниж|lose|reduc)\w* (?:\S+ )?(?:брон|armou?r)"
_SUMMONING = r"призыва|ставит|устанавлива|summon|deploy|place|set up"  # its HP are no healing
_CURING = r"убира|снима|леч|remov|cure|heal"
_ON_ZONES = ("Burning Ground", "Smoke")


def nearest(sentence: str, card: Card, definer: Definer) -> Iterator[str]:
    """Yield clauses in the program's own wording, the likeliest first.

    The halves of a sentence with "and" keep their own numbers, and are first proposed together.
    """
    text = normalised(sentence)
    halves = [list(_clauses(half, card, definer)) for half in re.split(r",? (?:and|и) ", text, maxsplit=1)]
    if len(halves) > 1 and all(halves):
        yield " ".join(dict.fromkeys(as_sentence(half[0]) for half in halves))
        yield from chain(*halves)
    else:
        yield from _clauses(text, card, definer)


def _clauses(text: str, card: Card, definer: Definer) -> Iterator[str]:
    effects = [*_conditions(text, card, definer), *_instants(text)]
    named = (definer.definitions.get(effect.condition) for effect in effects)
    cards = {other.id: other for other in named if isinstance(other, Card)}
    for effect in effects:
        yield effect_text(effect, cards, passive=card.passive)
    if re.search("перезар|откат|cooldown|recharge", text):
        yield _("cooldown {count}").format(count=_first(text) or 1)
    if re.search(r"\b(?:раза?|times?) (?:в|за|a|per)\b", text):
        yield _("once a round") if re.search("ход|раунд|round|turn", text) else _("once a fight")
    if re.search("игнор|пробив|ignor|pierc", text):
        yield _("ignores armour")


def _conditions(text: str, card: Card, definer: Definer) -> Iterator[Effect]:
    for key, (hint, unit) in _CONDITIONS.items():
        if not re.search(rf"\b(?:{hint})", text) or (key == "Armour" and re.search(_LOST_ARMOUR, text)):
            continue
        level = _amount(text, unit, 1) if unit else Dice(bonus=1)
        condition = definer.find("condition", definer.names[key])
        if card.passive:
            yield Effect("apply", level, condition=condition)
            continue
        count = re.search(r"(\d{1,3}) (?:ход|раунд|round|turn)", text)
        for rounds in (int(count[1]),) if count else (1, 0):
            if key in _ON_ZONES:
                yield Effect("apply", level, on="zone", condition=condition, rounds=rounds)
            else:
                yield Effect("apply", level, condition=condition, rounds=rounds)


def _instants(text: str) -> Iterator[Effect]:
    if (damage := _amount(text, "урон|повреж|damage", 0)) != Dice():
        yield Effect("damage", damage)
    if (healing := _amount(text, "оз|хп|здоров|hp|health", 0)) != Dice() and not re.search(_SUMMONING, text):
        yield Effect("heal", healing)
        yield Effect("heal", healing, on="self")
    if re.search("перегрев|overheat", text) and (amount := _amount(text, "перегрев|overheat", 0).bonus or _first(text)):
        amount = -amount if re.search(r"сни[мж]|сбрас|охла|remov|reduc|vent|- ?\d", text) else amount
        yield Effect("overheat", amount=amount, on="self")
        yield Effect("overheat", amount=amount)
    for kind, hint in _PLAIN.items():
        if re.search(hint, text) and not (kind.endswith("trauma") and re.search(_CURING, text)):
            yield Effect(kind)


def _amount(text: str, unit: str, default: int) -> Dice:
    """Return the amount that stands before one of these words, or a word away from it."""
    found = re.search(rf"(?<![\w,-])({AMOUNT}) (?:[^\W\d]+ )?(?:{unit})", text)
    try:
        return dice(found[1]) if found else Dice(bonus=default)
    except Unread:
        return Dice(bonus=default)


def _first(text: str) -> int:
    found = re.search(r"\b\d{1,4}\b", text)
    return int(found[0]) if found else 0
