"""The keywords of an order, as opposed to names. Both languages are always understood; `*` stands for any ending."""

import gettext
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Generic, TypeVar

from tracker.language import catalogue
from tracker.orders.names import EXACT, INFLECTED, Hit, Index, Token, tokens

T = TypeVar("T")

WORDS = {
    # Between the parts of an order
    "and": ", | ; | . | + | & | / | and | also | plus | и | а | также | плюс | еще",
    "then": "then | after that | затем | потом | далее | после чего | после этого",
    "to": "-> | --> | => | > | → | ⇒ | ➡ | ➔ | ➜ | at | on | to | into | in | onto | over | vs | against | toward* | "
    "after | for | для | по | в | во | на | к | ко | за | над | против | до",
    "filler": ": | - | — | – | ! | … | ( | ) | \" | « | » | “ | ” | ' | ’ s | ' s | the | a | an | i | my | with | "
    "from | use | uses | play | plays | card | я | с | со | из | из-за | сво* | карт* | использ* | примен* | игра* | "
    "дела* | заявка | заявля* | же | stay put | stays put | оста* на месте | сто* на месте | "
    "' ll | ' m | using | his | its | their",
    # Whom and where
    "all": "all | everyone | everybody | both | все | всем | всех | оба | обе | обоим | обоих",
    "each": "each | every | each of the | кажд* | кажд* из",
    "self": "self | myself | himself | herself | itself | on me | себя | себе | на меня",
    "same": "him | her | it | same target | the same target | the same one | его | ее | ему | ей | него | нее | "
    "нему | ней | нем | ним | ту же цель | той же цели | того же | тому же",
    "them": "them | их | них | ними | по ним | к ним",
    "there": "there | same zone | same place | туда | там | ту же зону | той же зоне | то же место",
    "boss": "boss | босс | босса | боссу | боссом | боссе | главного | главному | главаря | главарю",
    # How many times
    "rest": "rest | rest of ap | rest of the ap | rest of my ap | remaining | remaining ap | leftover ap | all ap | "
    "all my ap | остальные | остальное | остаток | оставшиеся | оставшееся | остальн* од | оставш* од | остат* од | "
    "все од | все очки действ* | остальн* очк* | оставш* очк* | остальн* очк* действ* | оставш* очк* действ* | на все",
    "again": "once more | one more | one more time | another one | еще раз | еще разок | еще один | еще одну | "
    "еще одна | снова | опять",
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
    "то же самое | как в прошл* ход* | как в прошлый раз | same as last turn | same as last time | same thing | "
    "as before | ditto | все то же | все то же самое | тоже самое | так же | как раньше | аналогично | "
    "как в прошл* раунд* | повтор* прошл* ход* | повтор* прошл* раунд* | повтор* заявку | без изменений",
    "shift": "shift | сдвинуть | перенести",
    # Words that change what the others mean, so that they are never skipped
    "negation": "not | no | never | nor | neither | ' t | dont | doesnt | wont | cant | cannot | without | except | "
    "but | instead of | rather | stop | stops | forget | nevermind | nvm | scratch that | не | ни | нет | нельзя | "
    "никого | ничего | никуда | никогда | без | кроме | вместо | но | отмен* | отказ* | перестаю | перестает | "
    "прекращ* | отбой | незачем | неохота | раздумал* | забудь* | хватит | "
    "запрещ* | вряд | refus* | avoid* | quit | cease | forgo* | forego* | промах* | miss | misses",
    "condition": "if | unless | when | whenever | once he | once she | once it | once they | while | until | till | "
    "in case | as soon as | provided | assuming | depending | should | would | could | might | may | maybe | "
    "perhaps | probably | or | either | else | otherwise | whoever | whichever | who | which | ? | next | later | "
    "last | if so | on a hit | on a miss | если | ежели | коли | когда | пока | как только | в случае | при | раз уж | "
    "или | либо | иначе | а то | бы | ли | может | можно | возможно | наверн* | вероятно | кто | кого | кому | "
    "котор* | следующ* | прошл* | позже | вдруг | смотря | в ответ | через ход | через раунд | на потом | чуть что | "
    "завтра | вчера | tomorrow | yesterday | as long as | so long as | suppos* | уже | already",
    "musing": "think* | thought | consider* | wonder* | wish* | tempted | suggest* | recommend* | remember* | forgot | "
    "hate* | planned | wanted | was | were | did | does | can | what | how | why | regarding | дума* | подум* | "
    "размышля* | сомнева* | совет* | предлага* | рекоменд* | помню | вспомин* | забыл* | ненави* | люблю | мечта* | "
    "планировал* | хотел* | собирал* | был | была | было | были | насчет | по поводу | интересно | жаль | жалко | "
    "зря | зачем | почему | сколько | разве | неужели | пусть | пускай | хотя | шучу | шутка | kidding | jk",
    "vague": "other | others | another | nearest | closest | weakest | farthest | random | any | anyone | someone | "
    "somebody | half | few | several | couple | ally | allies | friend | enemy | enemies | другого | другому | "
    "другой | другую | других | другим | ближайш* | слабейш* | случайн* | любого | любому | любой | любую | "
    "последн* | соседн* | половин* | нескольк* | остальных | остальным | оставшихся | союзник* | врага | врагу | "
    "врагов | врагам | противник* | меня | мне | много | максимум | минимум | побольше | кучу | many | lots | max",
    "unused": "drop | drops | discard* | save | saves | saving | keep | keeps | hold | holds | ready | readies | "
    "prepar* | pretend* | feint* | fake* | steal* | ask | asks | threat* | sell* | buy* | stow* | holster* | "
    "выбрас* | выкид* | роня* | берегу | бережет | приберег* | эконом* | оставля* | готов* | приготов* | держу | "
    "держит | прячу | прячет | убира* | притвор* | дела* вид | краду | крадет | отбира* | забира* | подбира* | "
    "откладыва* | отлож* | postpon* | прошу | просит | угрожа* | пуга* | прода* | покупа* | показыва* | "
    "целюсь | целит* | прицел* | навожу | наводит | замахива* | блокиру* | париру* | отбива* | защища* | ломаю | "
    "ломает | тушу | тушит | разбира* | снима* | тычу | тычет | "
    "point | points | parry | parries | blocks | defend* | brandish*",
    # Before a name, these make it something other than a target
    "beside": "off | away | away from | out of | past | behind | near | next to | beside | around | through | via | "
    "between | under | by | of | about | like | от | ото | прочь | подальше | мимо | позади | около | возле | рядом | "
    "через | сквозь | между | под | у | вокруг | вслед | после | перед | про | как",
    # Words that say nothing, wherever they stand
    "chatter": "ok | okay | well | so | now | just | please | pls | lol | right | alright | finally | "
    "first of all | will | gonna | going to | want to | try to | let ' s | this round | this turn | my turn | he | "
    "she | they | we | thanks | ну | ок | окей | ладно | так | итак | тогда | значит | короче | вот | да | уж | "
    "просто | сразу | теперь | сейчас | сначала | сперва | первым делом | для начала | в конце | напоследок | тоже | "
    "пожалуй | пожалуйста | плиз | спасибо | лол | давай | буду | хочу | пытаюсь | пробую | попробую | мой ход | "
    "в этом ходу | в этот ход | в этом раунде | на этот раз | собой | сам | сама | он | она | они | мы | каждый | "
    "guys | folks | lads | screw it | here goes | take this | take that | haha | time to | decide to | "
    "ребят | ребята | народ | парни | мужики | друзья | ну все , | держись | держитесь | получай | получи | "
    "получайте | погнали | поехали | ура | эх | ага | хаха | ахах* | решаю | решил | решила | собираюсь | начинаю | "
    "каждая | вместе | дружно | со всей силы | изо всех сил | со всей дури | в упор | ну что | ну что ж | что ж | "
    "щас | подряд | с размаху | на сдачу | на всякий случай | всем удачи | in a row | follow* up | в лицо | в морду | "
    "в челюсть | в живот | in the face | in the gut | из-за угла",
}
_ALSO_CALLED = {"Fled": ("Сбежал", "Сбежала"), "Hidden from the Players": ("Скрыт от игроков",)}
NUMERALS = {
    1: "one | once | один | одна | одну | одним | одной | один раз | разок | по одному | по одной | по разу",
    2: "two | twice | two times | два | две | двух | двумя | пару | парочку | пару раз | double | дважды | "
    "два раза | двойной | двойную | двойная | двойным",
    3: "three | thrice | three times | три | трех | тремя | triple | трижды | три раза | тройной | тройную | тройным",
    4: "four | four times | четыре | четырежды | четыре раза",
    5: "five | five times | пять | пять раз",
    6: "six | six times | шесть | шесть раз",
    7: "seven | seven times | семь | семь раз",
    8: "eight | eight times | восемь | восемь раз",
    9: "nine | nine times | девять | девять раз",
    10: "ten | ten times | десять | десять раз",
}
ORDINALS = {
    number: " | ".join([words, *(f"{number}{dash}{end}" for dash in ("", "-") for end in ("й", "го", "му", "м"))])
    for number, words in enumerate(
        (
            "first | 1st | перв*",
            "second | 2nd | втор*",
            "third | 3rd | трет*",
            "fourth | 4th | четверт*",
            "fifth | 5th | пят*",
            "sixth | 6th | шест*",
            "seventh | 7th | седьм*",
            "eighth | 8th | восьм*",
            "ninth | 9th | девят*",
            "tenth | 10th | десят*",
        ),
        1,
    )
}


class Keywords(Generic[T]):
    """A table of meanings and their spellings, indexed. Unlike a name, a keyword cannot be abbreviated."""

    def __init__(self, table: Iterable[tuple[T, str]]) -> None:
        rows = ((words[0], (meaning, words)) for meaning, spellings in table for words in _spellings(spellings))
        self._index = Index(rows, _spells)

    def find(self, typed: Sequence[Token], at: int) -> list[Hit[T]]:
        """Return the longest keywords at token `at`."""
        rows = self._index.rows_for(typed[at].text) if at < len(typed) else ()
        if not rows:
            return []
        hits = []
        for meaning, words in rows:
            written = [token.text for token in typed[at : at + len(words)]]
            if len(written) == len(words) and all(map(_spells, written, words)):
                hits.append(Hit(at + len(words), INFLECTED if words[-1].endswith("*") else EXACT, True, meaning))
        end = max((hit.end for hit in hits), default=0)
        return [hit for hit in hits if hit.end == end]


@cache
def keywords(*table: tuple[T, str]) -> Keywords[T]:
    return Keywords(table)


def find_words(typed: Sequence[Token], at: int, table: Iterable[tuple[T, str]]) -> list[Hit[T]]:
    """Return the longest keywords of a fixed `table` at token `at`."""
    return keywords(*table).find(typed, at)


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
