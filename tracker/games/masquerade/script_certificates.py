"""Numbered certificates in a fight script: what they are called, and who starts with them."""

from collections.abc import Iterable, Mapping

from tracker.engine.names import caseless
from tracker.errors import InputError
from tracker.games.masquerade.rules.certificates import plain_namesake, with_weapon, without_weapon
from tracker.games.masquerade.rules.state import Fighter
from tracker.games.masquerade.rules.weapons import Weapon
from tracker.games.masquerade.script_keys import MasqueradeScript
from tracker.language import _
from tracker.scripts.common import Names


class ScriptCertificates:
    def __init__(self, script: MasqueradeScript, cards: Names) -> None:
        self._cards = cards
        self._weapons = script.weapons
        self._listed = {fighter.name: fighter.weapons for fighter in script.fighters}
        numbers = set()
        for number in (str(weapon.number) for weapon in script.weapons if weapon.number is not None):
            if caseless(number) in numbers:
                raise InputError(_("the number {number} is used twice").format(number=number))
            numbers.add(caseless(number))

    def id_for(self, who: str, name: str) -> str:
        """Return the id of the card that a fighter means. A bare name is its own certificate, or else the only one."""
        namesakes = [weapon for weapon in self._weapons if caseless(weapon.name) == caseless(name)]
        for weapon in namesakes:
            is_own = weapon.holder == who or (weapon.title in self._listed[who] and name not in self._listed[who])
            if weapon.number is not None and is_own:
                return self._cards[weapon.title]
        if name not in self._cards.ids and len(namesakes) == 1 and namesakes[0].number is not None:
            return self._cards[namesakes[0].title]
        return self._cards[name]

    def with_own(self, fighter: Fighter, cards: Mapping[str, Weapon]) -> Fighter:
        """Give a fighter the weapons that name it as their holder, each in the place of its unnumbered namesake."""
        for weapon in self._weapons:
            if weapon.holder == fighter.name:
                card = cards[self._cards[weapon.title]]
                if plain := plain_namesake(cards, fighter, card) if card.unique else None:
                    fighter = without_weapon(fighter, plain.id)
                fighter = with_weapon(cards, fighter, card.id)
        return fighter


def check_holders(fighters: Iterable[Fighter], cards: Mapping[str, Weapon]) -> None:
    holders: dict[str, str] = {}
    for fighter in fighters:
        for card in (cards[id_] for id_ in fighter.sheet.cards):
            if card.unique and holders.setdefault(card.id, fighter.name) != fighter.name:
                fault = _("{card} is one object, and both {one} and {other} hold it")
                raise InputError(fault.format(card=card.title, one=holders[card.id], other=fighter.name))
