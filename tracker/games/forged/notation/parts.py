"""The parts of an ordinary sentence, each with whom it reaches and the marks that govern it."""

import re
from dataclasses import dataclass, field

from tracker.games.forged.notation.wordings import GRAMMAR
from tracker.importing.clauses.grammar import Mark, Part
from tracker.importing.clauses.words import AMOUNT, normalised, stem
from tracker.importing.clauses.written import Unread
from tracker.importing.text import fold

OPENERS = ("label", "smoke")  # they name a condition, and the words after them may say what it does

_SUBJECT = re.compile(
    r"(?!(?:по|на|у|с|со|для|против|to|on|of|from|at|for|against) )(?:.* )?"
    r"(?:цель|противник|враг|союзник|существо|жертва|вы|персонаж|владелец|носитель|пользователь|она?|сама?|они|все|каждый"
    r"|враги|противники|союзники|цели(?<=все цели)|[a-z]+)(?: без сознания)?"
)
_GIVING = re.compile(
    r"нанос|нанес|причин|наклад|вызыва|да[ею]т|обрушива|deal|inflict|give|appl|оглушает|обездвиживает|stuns?$"
)
_RECEIVING = re.compile(
    r"получ|обрета|теря|потеря|не мо|не смо|избега|уклоня|уворач|блокир|поглощ|имеет|регенер|восстанавливаете|лечится"
    r"|take|gain|get|suffer|receive|lose|regain|recover|regenerate|can|dodge|avoid|evade|block|absorb|ha[sv]"
)
_VERBLESS = re.compile(r"[+\d]|[dдк]\d|(?:an? )?(?:легк|тяжел|light|heavy)|или |or ")
_HARMFUL = ("damage", "trauma", "pull", "push", "Stunned", "Rooted", "attacking", "named")


@dataclass
class Said:
    """A part, with its marks by their slots. Whoever understands a mark takes it out."""

    kind: str
    words: str
    groups: dict[str, str]
    marks: dict[str, str] = field(default_factory=dict)
    aim: str = ""  # "self", "target", "unconscious", "crowd", or "" if it names nobody
    has_subject: bool = False  # as in "the target takes"; the next part may share that subject
    against: bool = False  # as in "attacks against the target"

    def take(self, slot: str) -> str:
        return self.marks.pop(slot, "")


def is_understood(sentence: str) -> bool:
    """Return whether the sentence looks like known clauses, whatever card it may be on."""
    try:
        parts = GRAMMAR.parts(normalised(sentence))
    except Unread:
        return False
    sets = any(mark.slot.startswith("=") for part in parts for mark in part.marks)
    return sets or any(part.groups.keys() & {"amount", "n"} or (part.kind and part.marks) for part in parts)


def said_in(sentence: str, owner: str) -> tuple[list[Said], dict[str, str]]:
    """Return the sentence's parts, and what it sets for the whole card."""
    text = re.sub(rf" \((?:или |or )?((?:{AMOUNT})\b[^()]*(?:если|if) [^()]*)\)", r" или \1", normalised(sentence))
    text = re.sub(r"(?<=перегрева), чтобы |(?<=overheat) to (?=deal|heal|gain|stun)", ", ", text)
    parts = GRAMMAR.parts(_with_user(text, owner))
    slots = {mark.slot for part in parts for mark in part.marks}
    settings = _settings(parts)
    if "test" in slots and settings:
        raise Unread  # a setting cannot hang on a test
    said = [_said(part) for part in _attached(parts)]
    _share_aims(said)
    for slot in ("test", "when"):
        _share(said, slot, leads=any(mark.slot == slot and mark.leads for mark in _opening_marks(parts)))
    return said, settings


def _with_user(text: str, owner: str) -> str:
    """Put "you" in place of the owner's name."""
    if not owner.strip():
        return text
    text = re.sub(rf"(?<![\w«“-]){re.escape(fold(owner))}(?![\w'-]| \()", "вы", text)
    text = text.replace(f"{fold(owner)}'s", "your")
    return re.sub(rf"(?<![\w«“-]){re.escape(stem(owner))}(?:[аяуюыие]|о[йм])(?![\w-]| \()", "себе", text)


def _opening_marks(parts: list[Part]) -> list[Mark]:
    first = next((index for index, part in enumerate(parts) if part.kind), 0)
    return [mark for part in parts[: first + 1] for mark in part.marks]


def _settings(parts: list[Part]) -> dict[str, str]:
    """Take the settings out of the parts."""
    settings: dict[str, str] = {}
    for part in parts:
        for mark in part.marks:
            if mark.slot.startswith("=") and settings.setdefault(mark.slot[1:], mark.value) != mark.value:
                raise Unread
        part.marks = [mark for mark in part.marks if not mark.slot.startswith("=")]
    return settings


def _attached(parts: list[Part]) -> list[Part]:
    """Return the parts that have cores, with the marks of those that have none."""
    cores: list[Part] = []
    waiting: list[Mark] = []
    for part in parts:
        if not part.kind:
            waiting += part.marks
            continue
        if cores and cores[-1].kind not in (*OPENERS, "named") and {mark.slot for mark in waiting} - {"lasts"}:
            raise Unread  # marks between two cores may belong to either
        cores.append(Part(part.kind, part.words, part.groups, waiting + part.marks))
        waiting = []
    if waiting and not cores:
        if [mark.words for mark in waiting] != ["на себя"]:
            raise Unread
        return [Part("self", "")]
    if waiting:
        cores[-1].marks += (mark._replace(leads=False) for mark in waiting)
    return cores


def _said(part: Part) -> Said:
    named = [mark for mark in part.marks if mark.slot in ("aim", "crowd")]
    subject = next((mark for mark in named if mark.leads and _SUBJECT.fullmatch(mark.words)), None)
    giving = _GIVING.match(part.words) and not part.kind.startswith("+")
    if subject and subject.value == "self" and (giving or len(named) > 1):
        named.remove(subject)
        subject = None
    elif subject and giving:
        raise Unread  # somebody else does it
    if part.kind == "Guarded":
        named = [mark for mark in named if mark.value != "self"]
    elif part.kind == "heat damage":
        own = [mark for mark in named if mark.words == "your"]
        if not own and not re.search("сво|ваш", part.words):
            raise Unread
        named = [mark for mark in named if mark not in own]
    aims = {"crowd" if mark.slot == "crowd" else mark.value for mark in named}
    aims = aims - {"it"} or aims
    if len(aims) > 1:
        raise Unread
    marks = {mark.slot: part.value(mark.slot) for mark in part.marks if mark.slot != "aim"}
    against = any(re.match("(?:по|против|against|on) ", mark.words) for mark in named)
    return Said(part.kind, part.words, part.groups, marks, aims.pop() if aims else "", bool(subject), against)


def _share_aims(said: list[Said]) -> None:
    """Give an aim to each part that leaves it to its neighbours."""
    for before, part in zip([None, *said], said, strict=False):
        verbless = _VERBLESS.match(part.words)
        if before and verbless and part.aim and not before.aim:
            # In "deals 1d4 damage and 2 overheat to the target", the last words aim both effects.
            if part.aim == "self":
                raise Unread
            _aim_like(before, part)
        elif part.aim == "it":
            part.aim = "it" if part.has_subject else "target"
            if before and before.aim not in ("", "self"):
                _aim_like(part, before)
            elif before:
                part.aim = "target"
        elif part.aim:
            continue
        elif part.kind == "overheat" and _inflicts(part, before):
            part.aim = "target"
        elif before and (verbless or (before.has_subject and not _GIVING.match(part.words))):
            _aim_like(part, before)
            part.has_subject = before.has_subject
        elif before and before.aim == "crowd" and part.kind in _HARMFUL and not _RECEIVING.match(part.words):
            _aim_like(part, before)
        elif "attacker" in part.marks:
            part.aim = "target"
        elif _RECEIVING.match(part.words) and part.kind != "Guarded":
            part.aim = "self"


def _inflicts(part: Said, before: Said | None) -> bool:
    """Return whether overheat that names nobody is dealt as damage is, and so goes to the target."""
    if before and before.aim not in ("", "target"):
        return False
    follows_damage = before and before.kind == "damage" and part.words[0].isdigit()
    return bool(follows_damage or re.match("нанос|наклад|deal|inflict|appl", part.words))


def _aim_like(part: Said, other: Said) -> None:
    part.aim = other.aim
    if other.aim == "crowd":
        part.marks = {
            slot: other.marks[slot] for slot in ("crowd", "where", "radius") if slot in other.marks
        } | part.marks


def _share(said: list[Said], slot: str, leads: bool) -> None:
    """Spread a test or a moment that opens the sentence over all of it. Elsewhere its reach has to be plain."""
    for index, part in enumerate(said):
        if slot == "when" and part.take("attacker"):
            leads = leads or not index
            if part.marks.setdefault("when", "attacked") != "attacked":
                raise Unread
        before = said[index - 1] if index else None
        if not before or part.kind == "instead" or before.kind in (*OPENERS, "named"):
            continue
        verbless = _VERBLESS.match(part.words)
        if slot in before.marks and (leads or verbless):
            part.marks.setdefault(slot, before.marks[slot])
        elif slot in part.marks and slot not in before.marks and (slot == "test" or verbless):
            raise Unread
