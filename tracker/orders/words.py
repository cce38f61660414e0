"""The keywords of an order, as opposed to names. Both languages are always understood; `*` stands for any ending."""

import gettext
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TypeVar

from tracker.language import catalogue
from tracker.orders.names import EXACT, INFLECTED, Hit, Token, tokens

T = TypeVar("T")

WORDS = {
    # Between the parts of an order
    "and": ", | ; | . | + | & | / | and | also | plus | и | а | также | плюс | еще",
    "then": "then | after that | затем | потом | далее | после чего | после этого",
    "to": "-> | --> | => | > | → | ⇒ | ➡ | ➔ | ➜ | at | on | to | into | in | onto | over | vs | against | toward* | "
    "after | по | в | во | на | к | ко | за | над | против | до",
    "filler": ": | - | — | – | ! | … | ( | ) | \" | « | » | “ | ” | ' | ’ s | ' s | the | a | an | i | my | with | "
    "from | use | uses | play | plays | card | я | с | со | из | из-за | сво* | карт* | использ* | примен* | игра* | "
    "дела* | заявка | заявля* | же | stay put | stays put | оста* на месте | сто* на месте",
    # Whom and where
    "all": "all | everyone | everybody | both | все | всем | всех | оба | обе | обоим | обоих",
    "self": "self | myself | himself | herself | itself | себя | себе",
    "same": "him | her | it | them | его | ее | ему | ей | него | нее | нему | ней",
    "air": "air | up | воздух* | вверх",
    "ground": "ground | down | земл* | вниз",
    # When
    "late": "late | after moving | after move | after the move | after movement | in phase 2 | phase 2 | "
    "после движ* | после перемещ* | после прыжка | в фазе 2 | в фазу 2 | во 2 фаз* | во второй фазе | фаза 2",
    "early": "before moving | before move | before the move | before movement | до движ* | до перемещ* | "
    "перед движ* | перед перемещ*",
    # About the order as a whole
    "update": "upd | update | updated | edit | instead | correction | апд | упд | апдейт | вместо этого | замена | "
    "исправление | поправка | перезаявка | передумал* | меняю заявку",
    "overrule": "overrule | вопреки правилам",
    "improvise": "improvis* | импровиз*",
    # The GM's direct changes
    "add": "add | добавить | добавь | доб",
    "harm": "damage | dmg | урон*",
    "heal": "heal | heals | healing | лечение | лечения | лечить | вылечить",
    "put": "@ | put | place | поставить | поставь | переставить",
    "withdraw": "withdraw | cancel | отозвать | отзыв* | отмена | отменяю | снять",
    "aim": "aim | re-aim | retarget | перенацелить | нацелить",
    "repeat": "repeat | again | same | same again | same as before | same as last round | повтор* | то же | "
    "то же самое | как в прошл* ход* | как в прошлый раз",
    "shift": "shift | сдвинуть | перенести",
}
_ALSO_CALLED = {"Fled": ("Сбежал", "Сбежала"), "Hidden from the Players": ("Скрыт от игроков",)}
NUMERALS = {
    2: "two | twice | two times | два | две | двух | дважды | два раза",
    3: "three | thrice | three times | три | трех | трижды | три раза",
    4: "four | four times | четыре | четырежды | четыре раза",
    5: "five | five times | пять | пять раз",
}
ORDINALS = {
    number: " | ".join([words, *(f"{number}{dash}{end}" for dash in ("", "-") for end in ("й", "го", "му", "м"))])
    for number, words in enumerate(
        ("first | 1st | перв*", "second | 2nd | втор*", "third | 3rd | трет*", "fourth | четверт*", "fifth | пят*"), 1
    )
}


def find_words(typed: Sequence[Token], at: int, table: Iterable[tuple[T, str]]) -> list[Hit[T]]:
    """Return the longest keywords of `table` at token `at`. Unlike a name, a keyword cannot be abbreviated."""
    hits = []
    for meaning, spellings in table:
        for words in _spellings(spellings):
            written = [token.text for token in typed[at : at + len(words)]]
            if len(written) == len(words) and all(map(_spells, written, words)):
                hits.append(Hit(at + len(words), INFLECTED if words[-1].endswith("*") else EXACT, True, meaning))
    end = max((hit.end for hit in hits), default=0)
    return [hit for hit in hits if hit.end == end]


def in_both_languages(message: str) -> tuple[str, ...]:
    """Return what a label may be called in an order: its English, its Russian, and its other Russian names."""
    return message, _russian().gettext(message), *_ALSO_CALLED.get(message, ())


@cache
def _russian() -> gettext.NullTranslations:
    return catalogue("ru")


def _spells(typed: str, word: str) -> bool:
    return typed.startswith(word[:-1]) if word.endswith("*") else typed == word


@cache
def _spellings(spellings: str) -> list[list[str]]:
    spelt = (" ".join(token.text for token in tokens(spelling)) for spelling in spellings.split(" | "))
    return [spelling.replace(" *", "*").split() for spelling in spelt]
