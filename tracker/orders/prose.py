"""The ordinary words of an order: which may be skipped, and which hold it back.

A word is skipped only beside a card that is named, and only if nothing suggests that it matters. Words are told
apart by their place and their endings. The only lists are those of words that must never be skipped.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tracker.language import N_, _
from tracker.orders.names import EXACT, INFLECTED, PREFIX, Hit, fold
from tracker.orders.phrases import AIMS, Crowd, Phrase, Scanner
from tracker.orders.plan import Fix, Plan, UnreadableOrder

ACTING = ("card", "verb", "put", "idle")
PRONOUNS = ("same", "them", "there")
TARGETS = ("fighters", "self", "boss", *PRONOUNS)

_AIMING = (*TARGETS, "zone", "air", "ground")
_HELD_BACK = {
    "negation": N_("“{text}” denies or limits something. Leave only what is done."),
    "condition": N_("“{text}” makes the order uncertain. Leave only what is done this round."),
    "musing": N_("“{text}” may be talk about an action, and not an order."),
    "unused": N_("“{text}” may mean that the card is not played."),
    "vague": N_("“{text}” does not say exactly who, or how many."),
}
_VERB = re.compile(r"пью|.{2,}(?:[аяеь]ю|[бвмп]лю|ирую|кую|[еиаяую]т|[еи]м|ть|с[ья]|ing)")
_FIRST_PERSON = re.compile(r".{2,}[ую](?:сь)?")
_THIRD_PERSON = re.compile(r".{2,}[еиуюая]т(?:ся)?")
_ANOTHER = re.compile(r"\s+(?:he|she|they|он|она|они)\b", re.IGNORECASE)
_INFINITIVE = re.compile(r".{2,}[аяеиыу]ть(?:ся)?")
_MANNER = re.compile(r".{3,}(?:[нркгхл]о|ее|ясь|ly)")
_ADJECTIVE = re.compile(r".{3,}(?:[ыио]й|ая|(?<!ир)(?<!аст)(?<!ак)ую|[оы]е|ыми?)")
_ORDINAL_AS_TARGET = re.compile(r".*(?:го|му|ую)")
_LARGE_NUMERAL = re.compile(r".*(?:дцать|десят|teen)|eleven|twelve|twenty|dozen")
_ARTICLES = ("a", "an", "the", "my")
_FROM = ("from", "из", "из-за", "с", "со")
_UP_TO = ("за", "к", "ко", "над", "против", "against", "toward", "towards")
_DASHES = ("-", ":", "(")


def not_understood(plan: Plan, phrase: Phrase) -> UnreadableOrder:
    return UnreadableOrder(_("“{text}” is not understood.").format(text=plan.said(phrase)[:40]))


def hold_back(plan: Plan, phrases: Sequence[Phrase]) -> None:
    """Raise, naming the word, if one of the phrases changes what the others mean."""
    for phrase in phrases:
        if phrase.kind in _HELD_BACK:
            raise held_back(plan, phrase)


def held_back(plan: Plan, phrase: Phrase) -> UnreadableOrder:
    """Return the error for a phrase whose kind holds an order back."""
    return UnreadableOrder(_(_HELD_BACK[phrase.kind]).format(text=_whole_word(plan.text, phrase)))


def plain_runs(plan: Plan, scanner: Scanner, phrases: Sequence[Phrase]) -> list[list[Phrase]]:
    """Split the phrases at commas and conjunctions, with the ordinary words marked `skipped`.

    Raise, naming the word, if one of them cannot be skipped. Each run but the first begins with its conjunction.
    """
    hold_back(plan, [one for one in phrases if one.kind != "unused" or not _cards_of_verb(plan, scanner, one)])
    runs: list[list[Phrase]] = [[]]
    for phrase in _with_ordinals(plan, phrases):
        if phrase.kind in ("and", "then"):
            runs.append([])
        runs[-1].append(phrase)
    plain: list[list[Phrase]] = []
    for run in runs:
        run = _with_card_from_verb(plan, scanner, run)
        hold_back(plan, run)
        run = _without_asides(plan, _without_gloss(plan, run))
        for at, phrase in enumerate(run):
            if phrase.kind == "unknown":
                _check_skipping(plan, scanner, run, at, plain[-1] if plain else [])
        run = [_skipped(plan, phrase) if phrase.kind == "unknown" else phrase for phrase in run]
        plan.skipped += [(phrase.start, phrase.end) for phrase in run if phrase.kind == "skipped"]
        plain.append([phrase for phrase in run if phrase.kind != "filler"])
    return [run for run in plain if any(phrase.kind != "and" for phrase in run)]


def _skipped(plan: Plan, phrase: Phrase) -> Phrase:
    """Mark an unknown word as skipped. Its value is `doing` unless it only says how a thing is done."""
    return phrase._replace(kind="skipped", value=None if _MANNER.fullmatch(_word(plan, phrase)) else "doing")


def _word(plan: Plan, phrase: Phrase) -> str:
    return fold(plan.said(phrase))


def _whole_word(text: str, phrase: Phrase) -> str:
    """Return the phrase with the letters that are joined to its start: `don't`, not `'t`."""
    head = re.search(r"\w*$", text[: phrase.start]) if text[phrase.start] != "?" else None
    return text[head.start() if head else phrase.start : phrase.end]


def _has(run: Sequence[Phrase], *kinds: str) -> bool:
    return any(phrase.kind in kinds for phrase in run)


def _is_whole(card: Phrase) -> bool:
    return card.rank >= (INFLECTED, True) and card.rank[1]


def _with_ordinals(plan: Plan, phrases: Sequence[Phrase]) -> Iterator[Phrase]:
    """Read an ordinal that stands for a name, as in `the first cutter, then the second`, by the nearest namesakes."""
    numbered = [one for one in phrases if one.kind == "fighters" and one.value.family and one.value.family.ids[1:]]
    for at, phrase in enumerate(phrases):
        if phrase.kind != "ordinal":
            yield phrase
            continue
        led = at and (phrases[at - 1].kind == "to" or _word(plan, phrases[at - 1]) == "the")
        following = phrases[at + 1 : at + 3]
        if not (led or _ORDINAL_AS_TARGET.fullmatch(_word(plan, phrase))) or _has(following[:1], "card", "unknown"):
            yield phrase._replace(kind="skipped") if phrase.value == 1 else phrase  # `first I shoot`
            continue
        earlier = [one for one in reversed(numbered) if one.start < phrase.start]
        nearest = [one for one in following if one in numbered] or earlier
        ids = nearest[0].value.family.by_number.get(phrase.value, ()) if nearest else ()
        yield phrase._replace(kind="fighters", value=Crowd(tuple(ids), len(ids) == 1, inflected=True))


def _with_card_from_verb(plan: Plan, scanner: Scanner, run: list[Phrase]) -> list[Phrase]:
    """In a run with no action, read a verb as the card that has its root."""
    for at, phrase in enumerate(() if _has(run, *ACTING) else run):
        if phrase.kind in ("unknown", "unused") and (cards := _cards_of_verb(plan, scanner, phrase)):
            hits = [Hit(0, PREFIX, False, card) for card in cards]
            return [*run[:at], phrase._replace(kind="card", value=hits, rank=hits[0].rank), *run[at + 1 :]]
    return run


def _cards_of_verb(plan: Plan, scanner: Scanner, phrase: Phrase) -> list[str]:
    word = _word(plan, phrase)
    return scanner.names.cards_from_root(word) if _VERB.fullmatch(word) else []


def _without_gloss(plan: Plan, run: list[Phrase]) -> list[Phrase]:
    """Skip a description that a card's full name then explains: `I raise my shield — Stonewall`."""
    for at, (mark, card) in enumerate(pairwise(run)):
        gloss = run[:at]
        if _word(plan, mark) in _DASHES and card.kind == "card" and _is_whole(card) and _has(gloss, "unknown"):
            loose = [one for one in gloss if one.kind == "card" and not _is_whole(one)]
            if not _has(gloss, *_AIMING, "count", "number"):
                return [one._replace(kind="skipped") if one in loose else one for one in run]
    return run


def _without_asides(plan: Plan, run: list[Phrase]) -> list[Phrase]:
    """Skip what only looks like a target or an action: `from the Yard`, `her claws`, `place the Turret`."""
    run = [one._replace(kind="filler") if _is_possessive(plan, run, at) else one for at, one in enumerate(run)]
    for at, phrase in enumerate(run):
        word = _word(plan, phrase)
        rest = [index for index in range(at + 1, len(run)) if run[index].kind not in ("filler", "beside")]
        following = run[rest[0]] if rest else None
        others = [one for one in run if one is not phrase and one is not following]
        if phrase.kind == "beside" or (phrase.kind == "filler" and word in (*_FROM, "with")):
            if following and following.kind in (*TARGETS, "zone"):
                together = word in ("with", "с", "со") and following.kind != "zone"
                if together or not _has(others, *_AIMING):
                    said = plan.text[phrase.start : following.end]
                    raise UnreadableOrder(_("“{text}” names no target or destination.").format(text=said))
                run[rest[0]] = following._replace(kind="skipped")
                run[at] = phrase._replace(kind="skipped")
            elif phrase.kind == "beside":
                run[at] = phrase._replace(kind="unknown")
        elif phrase.kind == "verb" and [_word(plan, one) for one in run[at + 1 : at + 2]] in (["в"], ["into"]):
            if _has(run[at + 2 : at + 3], "card") and not _has(run, *_AIMING):  # `I go into Stealth`
                run[at] = phrase._replace(kind="skipped")
        elif _has(run, "card") and (phrase.kind in ("again", "repeat") or word in ("put", "place", "поставить")):
            run[at] = phrase._replace(kind="skipped") if phrase.kind != "card" else phrase
        elif phrase.kind == "rest" and _has(run[at + 1 : at + 2], "fighters"):
            raise held_back(plan, phrase._replace(kind="vague"))
    return run


def _is_possessive(plan: Plan, run: list[Phrase], at: int) -> bool:
    before_a_card = run[at].kind == "same" and _has(run[at + 1 : at + 2], "card")
    return before_a_card and (_word(plan, run[at]) == "her" or _has(run, *AIMS))


def _check_skipping(plan: Plan, scanner: Scanner, run: list[Phrase], at: int, before: list[Phrase]) -> None:
    """Raise unless the unknown word at `at` can be skipped. `before` is the run before this one."""
    phrase = run[at]
    said, word = plan.said(phrase), _word(plan, phrase)
    if meant := scanner.names.misspelt(word):
        fixes = [plan.rewritten(phrase.start, phrase.end, name) for name in meant]
        raise UnreadableOrder(
            _("“{text}” looks like a misspelt name.").format(text=said), [*fixes, _skip(plan, phrase)]
        )
    if not word.isalpha() or _LARGE_NUMERAL.fullmatch(word) or _has(run[:at], "amount"):
        raise not_understood(plan, phrase)
    if not _has(run, *ACTING):
        # `I take a grenade and throw it into the Yard`
        if _has(run, "same") and _has(run, *AIMS) and _has(before, "card") and not _has(before, *_AIMING):
            return
        raise not_understood(plan, phrase)
    names_its_action = any(one.kind == "card" or (one.kind == "verb" and one.value.like_a_card) for one in run)
    if _may_be_a_name(plan, run, at) or not (names_its_action or _MANNER.fullmatch(word)):
        doubt = not_understood(plan, phrase)
        doubt.fixes = (_skip(plan, phrase),)
        raise doubt
    if _opens_a_condition(plan, run, at):
        raise held_back(plan, phrase._replace(kind="condition"))
    if _governs_a_verb(plan, run, at) or _is_said_of_the_card(plan, run, at) or _leads_to_the_card(plan, run, at):
        raise UnreadableOrder(_(_HELD_BACK["musing"]).format(text=said), [_skip(plan, phrase)])
    first = next(one for one in run if one.kind not in ("and", "then", "filler"))
    if first.kind == "fighters" and not first.value.inflected:
        raise UnreadableOrder(_("Each fighter's order needs a line of its own."))


def _opens_a_condition(plan: Plan, run: list[Phrase], at: int) -> bool:
    """Whether the unknown word begins another's deed: `… supposing he stays`, `полезет Прораб — Удар Щитом`."""
    if _ANOTHER.match(plan.text, run[at].end):
        return True
    dash = next((index for index, one in enumerate(run) if index > at and _word(plan, one) == "-"), at)
    doers = [one for one in run[at:dash] if one.kind == "fighters" and not one.value.inflected]
    return bool(doers and _THIRD_PERSON.fullmatch(_word(plan, run[at]))) and not _has(run[:dash], *ACTING)


def _leads_to_the_card(plan: Plan, run: list[Phrase], at: int) -> bool:
    """Whether the card is only where the unknown word takes the fighter: `прячусь за Турель`."""
    return _has(run[at + 2 : at + 3], "card") and _word(plan, run[at + 1]) in _UP_TO


def _governs_a_verb(plan: Plan, run: list[Phrase], at: int) -> bool:
    """Whether the unknown word says how things stand with an action: `рано ставить`, `scared to throw`."""
    following = [(one.kind, _word(plan, one)) for one in run[at + 1 : at + 3]]
    if following and following[0][0] != "card" and _INFINITIVE.fullmatch(following[0][1]):
        return True
    return len(following) == 2 and following[0][1] == "to" and following[1][0] in (*ACTING, "unknown", "filler")


def _is_said_of_the_card(plan: Plan, run: list[Phrase], at: int) -> bool:
    """Whether the card is the subject and the unknown word its predicate: `Турель подождёт`, `Boost sounds risky`."""
    words = [one for one in run if one.kind not in ("and", "then", "filler")]
    opens = words[0].kind == "card" and words[0].rank[0] == EXACT
    doing = (one.kind == "unknown" and _FIRST_PERSON.fullmatch(_word(plan, one)) for one in words)
    return opens and not (_has(words, "verb") or any(doing) or _word(plan, run[at]).endswith("ly"))


def _may_be_a_name(plan: Plan, run: list[Phrase], at: int) -> bool:
    """Whether the unknown word stands where a target would, or a part of a card's name."""
    phrase = run[at]
    said, word = plan.said(phrase), _word(plan, phrase)
    head = plan.text[: phrase.start].rstrip()
    opens = not head or not (head[-1].isalnum() or head[-1] == ",") or not _has(run[:at], *ACTING, "unknown", "to")
    if said.istitle() and not opens:
        return True
    if any(one.kind == "card" and not _is_whole(one) for one in run[at + 1 : at + 2]):
        after_article = at and _word(plan, run[at - 1]) in _ARTICLES
        if after_article or _ADJECTIVE.fullmatch(word):
            return True
    if _has(run, *_AIMING):
        return False
    led = _has([one for one in run[:at] if one.kind != "filler"][-1:], "to")
    return led or (_has(run[:at], *ACTING) and not (_VERB.fullmatch(word) or _MANNER.fullmatch(word)))


def _skip(plan: Plan, phrase: Phrase) -> Fix:
    text = f"{plan.text[: phrase.start].rstrip()} {plan.text[phrase.end :].lstrip()}"
    return Fix(_("Skip the word"), text.strip())
