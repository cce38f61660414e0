"""The sentences of a card's description that the program can apply, in Russian and English."""

import re
from typing import Literal, NamedTuple

from tracker.engine.dice import Dice
from tracker.errors import InputError
from tracker.games.forged.rules.cards import Effect
from tracker.importing.text import fold

Aim = Literal["", "target", "unconscious", "area", "self"]

_NUMBERS = {
    1: "одну|один|одно|one",
    2: "две|два|двух|two",
    3: "три|трех|three",
    4: "четыре|четырех|four",
    5: "пять|пяти|five",
}
_WHOM = r"(?:цел[иь]|противник[ау]|враг[ау]|союзник[ау]|персонажу|существу)"
_WHO = r"(?:(?:the|a|an|one|any) )?(?:single |chosen )?(?:target|enemy|foe|ally)"
_AIMS: dict[Aim, str] = {
    "unconscious": rf"(?:бессознательно\w+|потерявше\w+ сознание) {_WHOM}|{_WHOM} без сознания"
    r"|(?:(?:the|an|one) )?unconscious (?:target|ally|fighter)",
    "area": r"всем (?:целям |персонажам |существам |бойцам )?в (?:целевой |выбранной |указанной |одной )?зоне(?: цели)?"
    r"|(?:всем целям |всем )?(?:площади|области)|зоне(?: цели)?"
    r"|(?:everyone|everybody|all|all targets|each target) in (?:the|a|one) (?:target(?:'s)? )?(?:zone|area)"
    r"|in an area",
    "target": rf"(?:себе или )?(?:одно\w+ |выбранно\w+ |любо\w+ )?{_WHOM}(?: или себе)?|{_WHO}(?:'s)?",
    "self": r"(?:самому )?себ[ея]|сво[йие]|пользовател[юья]|владел(?:ец|ьц[ау])|вы|ваш"
    r"|(?:your|it|one)?self|your?|(?:its |their |your )?own|(?:the |its )?user(?:'s)?",
}
_ANY_AIM = "|".join(_AIMS.values())
_PARTS = {
    "AMOUNT": r"(?P<amount>(?:\d+ ?\+ ?)?(?:\d* ?[dдк] ?\d+ ?\+ ?)*\d* ?[dдк] ?\d+(?: ?[+-] ?\d+)?|\d{1,9})",
    "CHANGE": r"(?P<amount>[+-]? ?\d{1,4})",
    "POINTS": r"(?:(?:ед\.?|единиц\w?|очк\w+|уров\w+|points? of) )?",
    "BEFORE": rf"(?:(?:(?:по|на|у|с) )?(?P<before>{_ANY_AIM}) )?",
    "AFTER": rf"(?: \(?(?:(?:по|на|у|с|to|on|of|from) )?(?P<after>{_ANY_AIM})\)?)?",
    "SUBJECT": rf"(?:(?P<subject>{_ANY_AIM}) )?",
    "HEALTH": r"(?:оз|хп|hp|здоровья|health|hit points?)",
    "OVERHEAT": r"(?:перегрев[а]?|overheat)",
    "ZONES": r"(?:зон[аыу]?|шаг(?:а|ов)?|zones?|steps?)",
    "TRAUMA": r"(?:1 |an? )?(?P<amount>легк|тяжел|light|heavy)\w* (?:травм[ау]|trauma)",
    "GETS": r"(?:получает|получаете|получите|takes?|gains?|gets?|suffers?)",
    "GIVES": r"(?:наносит|нанесите|нанести|причиняет|накладывает|дает|добавляет|deals?|inflicts?|does|gives?|adds?)",
    "IS": r" ?[-:=]? ?",
    "MOVE": r"(?:(?:позволяет |вы |персонаж )?перемес?[тщ]\w+|рывок|(?:you |lets you |allows you to )?(?:moves?|dash))",
}
# A clause whose kind ends in "!" applies to the user when it names nobody: "Take 2 damage."
_CLAUSES = (
    ("damage", r"(?:GIVES )?BEFOREAMOUNT POINTS(?:урона?|повреждений|damage|dmg)AFTER"),
    ("damage", r"(?:GIVES )?BEFORE(?:урон|damage)ISAMOUNTAFTER"),
    ("damage!", r"SUBJECTGETS AMOUNT POINTS(?:урона?|damage)"),
    ("heal", r"(?:восстан\w+|восполняет|лечит|исцеляет|heals?|restores?) BEFORE(?:на |for )?AMOUNT POINTSHEALTHAFTER"),
    ("heal", r"(?:лечит|исцеляет|лечение|heals?|healing)IS(?<= )BEFORE(?:на |for )?AMOUNTAFTER"),
    ("heal", r"BEFORE\+ ?AMOUNT HEALTHAFTER"),
    ("heal!", r"SUBJECT(?:восстанавливает|восстанавливаете|regains?|recovers?) AMOUNT POINTSHEALTH"),
    ("overheat!", r"SUBJECTGETS (?:CHANGE POINTS(?:к )?OVERHEATу?)"),
    ("overheat!", r"SUBJECTGETS OVERHEAT CHANGE"),
    ("overheat", r"(?:GIVES )?BEFOREOVERHEAT(?: ?:)? ?CHANGEAFTER"),
    ("overheat", r"OVERHEAT BEFORECHANGE"),
    ("overheat", r"(?:GIVES )?BEFORECHANGE POINTS(?:к )?OVERHEATу?AFTER"),
    ("overheat", r"(?:повыша\w+|увеличива\w+|raises?|increases?) BEFOREOVERHEATAFTER (?:на|by) (?P<amount>\d{1,4})"),
    ("cool", r"(?:сниж|сниз|уменьш|пониж|reduce|lower)\w* BEFOREOVERHEATAFTER (?:на|by) (?P<amount>\d{1,4})"),
    ("cool", r"(?:снима\w+|сбрасыва\w+|убира\w+|removes?|vents?) BEFORE(?P<amount>\d{1,4}) POINTSOVERHEATAFTER"),
    ("trauma", r"(?:GIVES )?BEFORETRAUMAAFTER"),
    ("trauma!", r"SUBJECTGETS TRAUMA"),
    ("range", r"\(?(?:дальность|дистанция|дальн\.|range|на дальности|на дальность|at range)IS(?:до |up to |0 ?- ?)?"
              r"(?P<amount>\d{1,4})(?: ZONES)?\)?"),
    ("here", r"в (?:той же|этой же|своей) зоне|in (?:the same|your) zone"),
    ("next", r"в соседней зоне|in (?:an?|the) (?:adjacent|neighbou?ring|next) zone"),
    ("steps", r"MOVE (?:на |до |на расстояние до |up to )?(?P<amount>\d{1,4}) ZONES"),
    ("steps", r"MOVE (?:в соседнюю зону|(?:in)?to (?:an?|the) (?:adjacent|neighbou?ring|next) zone)"),
    ("pursuit", r"(?:может быть использован\w?|можно использовать|может использоваться|подходит) для преследования"
                r"(?: конкретной| выбранной)?(?: цели)?|(?:can|may) be used to (?:pursue|chase) a (?:\w+ )?target"),
    ("area", r"по площади|по области|area(?: of effect)?|aoe"),
    ("self", r"(?:(?:применяется|действует|можно применять) )?только на себя|на себя|self[- ]only|target: self"),
    ("target", r"(?:можно применять|можно применить|можно использовать|применяется) на (?:других|союзник\w+|любую цель)"
               r"|(?:can|may) be used on (?:others|an ally|allies|anyone)"),
)  # fmt: skip


def _compile(pattern: str) -> re.Pattern[str]:
    """Compile a clause's pattern, with its upper-case placeholders expanded from `_PARTS`."""
    expanded = re.sub("|".join(_PARTS), lambda part: _PARTS[part[0]], pattern)
    return re.compile(rf"(?:{expanded})(?![\w+*/%-])")


_PATTERNS = [(kind, _compile(pattern)) for kind, pattern in _CLAUSES]
_AND = r"(?:,? (?:а также|и|а|and|plus)|;) "
_JOINT = re.compile(rf"{_AND}|,? (?:а затем|затем|но|then|but) |, | (?=\(?(?:дальн|на дальн|range|at range|в |in ))")
_VERBLESS = re.compile(r"\d|[dдк]\d|(?:an? )?(?:легк|тяжел|light|heavy)")
_CONDITION = re.compile(
    r"\b(?:если|когда|пока|при|не|ни|нет|без|кроме|или|либо|только|вместо|иначе|шанс\w*|кажд\w+|следующ\w+|через|после"
    r"|ход\w*|случае|if|when(?:ever)?|while|unless|not?|never|without|except|or|only|instead|otherwise|chance|each|per"
    r"|every|next|after|until|rounds?|turns?|on a)\b|n't"
)
_CHOICE = re.compile(
    r"^(?:или|либо|or|either)\b|\b(?:выбер\w+ (?:1|эффект)|на выбор|1 из|choose (?:1|an effect)|pick 1|1 of)\b"
)


class Clause(NamedTuple):
    """One parsed clause: an effect, or a setting of the whole card (its range, its steps, or whom it is for)."""

    kind: str
    aim: Aim = ""
    effect: Effect | None = None
    number: int = 0
    has_subject: bool = False  # as in "the target takes"; the next clause may share that subject


def is_choice(sentence: str) -> bool:
    """Return whether the sentence makes the card's other sentences alternatives."""
    return _CHOICE.search(_normalise(sentence)) is not None


def is_conditional(sentence: str) -> bool:
    return _CONDITION.search(fold(sentence)) is not None


def governs(sentence: str) -> bool:
    """Return whether the sentence is a heading such as "On a hit:", which limits what follows."""
    text = fold(sentence)
    if re.fullmatch("(?:эффекты?|effects?|описание|description):", text):
        return False
    return text.endswith(":") or re.fullmatch(r"(?:если|при|когда|пока|if|on|when|while) .*[^.!?…]", text) is not None


def read_sentence(sentence: str) -> tuple[list[Clause], str]:
    """Parse a sentence, and return its clauses and the words left over.

    A sentence is read whole or not at all, except that a plain "and" may add what only the GM can apply.
    """
    if len(sentence) > 500:
        return [], sentence
    if clauses := _parse_clauses(_normalise(sentence)):
        return clauses, ""
    if is_conditional(sentence):
        return [], sentence
    for joint in reversed(list(re.finditer(_AND, sentence))):
        if clauses := _parse_clauses(_normalise(sentence[: joint.start()])):
            return clauses, sentence[joint.end()].upper() + sentence[joint.end() + 1 :]
    opening, _comma, last = sentence.rpartition(", ")
    if (clauses := _parse_clauses(_normalise(last))) and [clause.kind for clause in clauses] == ["range"]:
        more, rest = read_sentence(f"{opening}.")
        return more + clauses, rest
    return [], sentence


def _normalise(sentence: str) -> str:
    """Return the sentence folded for matching, with no "Effect:" or closing punctuation, and with numbers as digits."""
    text = re.sub("^(?:эффект|effect): ", "", fold(sentence).rstrip(".!;, "))
    for number, words in _NUMBERS.items():
        text = re.sub(rf"\b(?:{words})\b(?! (?:target|enemy|ally|zone\b.|unconscious))", str(number), text)
    return text


def _parse_clauses(text: str, before: Clause | None = None) -> list[Clause]:
    """Parse the text into clauses. Return none unless it is known clauses from end to end."""
    for kind, pattern in _PATTERNS:
        found = pattern.match(text)
        if not found:
            continue
        clause = _build_clause(kind, found, before)
        if not clause:
            continue
        if found.end() == len(text):
            return [clause]
        if joint := _JOINT.match(text, found.end()):
            others = _parse_clauses(text[joint.end() :], clause)
            if others and clause.effect and not clause.aim and _VERBLESS.match(text, joint.end()):
                # In "deals 1d4 damage and 2 overheat to the target", the last words aim both effects.
                return [] if others[0].aim == "self" else [clause._replace(aim=others[0].aim), *others]
            return [clause, *others] if others else []
    return []


def _build_clause(kind: str, found: re.Match[str], before: Clause | None) -> Clause | None:
    groups = found.groupdict()
    named = {_aim(words) for key, words in groups.items() if words and key != "amount"}
    if len(named) > 1:
        return None
    aim: Aim = named.pop() if named else ""
    if not aim and kind.endswith("!"):
        aim = before.aim if before and before.has_subject else "self"
    elif not aim and before and _VERBLESS.match(found[0]):
        aim = before.aim
    amount = (groups.get("amount") or "1").replace(" ", "")
    match kind.rstrip("!"):
        case "damage" | "heal" as what:
            try:
                effect = Effect("damage" if what == "damage" else "heal", Dice.parse(amount))
            except InputError:
                return None
        case "overheat" if " - " in found[0]:
            return None  # a dash between words, or a minus
        case "overheat" | "cool":
            effect = Effect("overheat", amount=-int(amount) if kind == "cool" else int(amount))
        case "trauma":
            effect = Effect("light_trauma" if amount in ("легк", "light") else "heavy_trauma")
        case "here" | "next":
            # With nobody named before it, "in the next zone" may mean everyone there.
            aimed = before and before.aim in ("target", "unconscious")
            if not aimed:
                return None
            return Clause("range", number=1 if kind == "next" else 0)
        case _:
            return Clause(kind, number=int(amount))
    return Clause("effect", aim, effect, has_subject=kind.endswith("!"))


def _aim(words: str) -> Aim:
    return next(aim for aim, pattern in _AIMS.items() if re.fullmatch(pattern, words))
