"""Finding cards among other text. A card is `Name [Tag] (AP: cost, phase)` and the description that follows."""

import re
from typing import NamedTuple

from tracker.engine.records import MAX_NAME
from tracker.errors import InputError
from tracker.games.forged.notation.parts import is_understood
from tracker.games.forged.rules.cards import Phase
from tracker.importing.clauses.words import DOT, QUOTED, STOP, split_sentences, unquoted
from tracker.importing.text import FILLED_DOTS, fold
from tracker.language import _

MAX_CARDS = 1_000
MAX_DESCRIPTION = 10_000
MAX_TEXT = 1_000_000

AP = r"(?:[оo]д|ap|очк\w+ действия|action points?|стоимость|цена|cost)"
PHASES: dict[Phase, str] = {
    "instant": r"мгновенн\w+|мгнов\w*\.?|instant",
    "fast": r"быстр\w*\.?|fast|quick",
    "normal": r"обычн\w*\.?|normal",
    "movement": r"движ\w*\.?|move(?:ment)?",
    "slow": r"медл\w*\.?|slow",
}
ONE_USE = r"одноразов\w+|расходник|consumable|(?:single|one)[- ]use|one[- ]shot"
PASSIVE = r"пассив\w*|passive"
DEFINITIONS = {"condition": r"эффект|состояние|condition", "template": r"призыв|summon"}

_PHASE = "|".join(PHASES.values())
_COST = rf"(?:\d{{1,4}}|[{FILLED_DOTS}\ufe0f ]{{1,20}}|[-−–—])"
_HEAD = re.compile(
    rf"\((?P<inside>[^()]{{1,160}})\)"
    rf"|(?P<bare>(?<!\w)(?:{AP} ?[:=]? ?{_COST}|\d{{1,4}} ?{AP})[ ]?[,;|\n]\s{{0,3}}(?:(?:фаза|phase):? )?(?:{_PHASE})"
    rf"(?:, (?:{ONE_USE}))?)(?!\w)",
    re.IGNORECASE,
)
_IS_HEAD = re.compile(
    rf"(?:^|[,;] ?){AP}(?![^\W\d])|^{_COST} ?(?:{AP}\b|[,;] ?(?:{_PHASE}))|^[{FILLED_DOTS} ]+$"
    rf"|^(?:{_PHASE}|{ONE_USE}|пассив\w*|passive|реакция|reaction)(?:$|[,;])"
)
_DEFINITION = re.compile("|".join(DEFINITIONS.values()), re.IGNORECASE)
_SHEET = re.compile(r"\b(?:оз|хп|hp)\b", re.IGNORECASE)  # in brackets, it marks a summon's numbers
_TAGS = re.compile(r"(?:\[[^\[\]\n]{1,40}\]\s*){1,4}$")
_MARKUP = re.compile(
    r"\*\*|__|^[ ]*(?:[-*•–—>]|#+|\d{1,3}[.)])[ ]+|^```.*"
    r"|\[/?(?:[biu*]|color|size|list|spoiler|quote)(?:=[^\]\n]{0,60})?\]"
    r"|</?(?:b|i|u|p|em|strong|li|ul)>",
    re.MULTILINE | re.IGNORECASE,
)
_BEFORE_NAME = re.compile(
    r".*(?:(?:дальность|range) ?[-−–—:]? ?\d+[.;,]? |; |^(?:карта|card|название|name): )",
    re.IGNORECASE,
)
_NOT_A_NAME = re.compile(r"(?:^|\s)(?:как|с|со|за|это|стоит|as|with|for|is|costs?|like)$")


class CardText(NamedTuple):
    """One card's text, split into its parts. `head` holds the cost and the phase."""

    line: int
    name: str
    tags: list[str]
    head: str
    sentences: tuple[str, ...] = ()
    beyond: str = ""  # the line at which the description was taken to end
    owner: str = ""  # the fighter whose name, in the description, means the card's user


def find_cards(text: str) -> tuple[list[CardText], list[int]]:
    """Return the cards in the text, and the numbers of the lines where a cost has no name before it."""
    if len(text) > MAX_TEXT:
        raise InputError(_("the text is longer than the limit of {count} characters").format(count=MAX_TEXT))
    text = _MARKUP.sub("", re.sub(r"[ \t]+", " ", text))
    heads = [found for found in _HEAD.finditer(text) if _is_head(found)]
    if len(heads) > MAX_CARDS:
        raise InputError(_("it has more than {count} cards").format(count=MAX_CARDS))
    cards: list[CardText] = []
    bodies: list[tuple[int, int]] = []
    nameless = []
    for index, head in enumerate(heads):
        previous_end = heads[index - 1].end() if index else 0
        floor = max(previous_end, head.start() - 600)
        offset, name, tags = _find_name(text[floor : head.start()])
        line = text.count("\n", 0, head.start()) + 1
        if not name:
            nameless.append(line)
        if bodies and bodies[-1][1] == len(text):
            # Whatever follows a cost is not the description of the card before it.
            bodies[-1] = (bodies[-1][0], floor + offset if name else head.end())
        if name:
            head_text = head[0].strip("()").replace("\n", ", ")
            cards.append(CardText(line, name, tags, " ".join(head_text.split())))
            bodies.append((head.end(), len(text)))
    cards = [_with_description(card, text[start:end]) for card, (start, end) in zip(cards, bodies, strict=True)]
    for card in cards:
        if sum(map(len, card.sentences)) > MAX_DESCRIPTION:
            fault = _("line {line}: the description of “{name}” is longer than {count} characters")
            raise InputError(fault.format(line=card.line, name=card.name, count=MAX_DESCRIPTION))
    return cards, nameless


def _is_head(found: re.Match[str]) -> bool:
    inside = found["inside"]
    if not inside:
        # In quotes, it is part of a name or of a reminder.
        before, after = (
            found.string[max(0, found.start() - 1000) : found.start()],
            found.string[found.end() : found.end() + 1000],
        )
        return not (re.search(r"[“«][^”»\n]*\Z", before) and re.match(r"[^“«\n]*[”»]", after))
    if _DEFINITION.fullmatch(inside):
        return True
    return bool(_IS_HEAD.search(fold(inside))) and not _SHEET.search(inside)


def _find_name(before: str) -> tuple[int, str, list[str]]:
    """Find the name in the text before a cost. Return its offset, the name ("" if there is none), and its tags."""
    before = before.rstrip(" \n:-–—|,")
    tags: list[str] = []
    if tagged := _TAGS.search(before):
        tags = re.findall(r"\[(.*?)\]", tagged[0])
        before = before[: tagged.start()]
    before = before.rstrip()
    line = before.rpartition("\n")[2]
    if re.fullmatch(QUOTED, line) and 0 < len(unquoted(line).strip()) <= MAX_NAME:
        return len(before) - len(line), unquoted(line), tags
    name = STOP.split(line.strip())[-1]
    if lead := _BEFORE_NAME.match(name):
        name = name[lead.end() :]
    words = name.split(" ")
    # The description of the card before may lack its full stop.
    for count in range(min(len(words) - 1, 20), 1, -1):
        if words[count][:1].isupper() and is_understood(" ".join(words[:count])):
            name = " ".join(words[count:])
            break
    start = len(before) - len(name)
    if leading := re.match(r"\[(.*?)\] ?", name):
        name = name[leading.end() :]
        tags = [leading[1], *tags]
    name = re.sub(r'^[«"“*](.*)[»"”*]$', r"\1", name).strip()
    prose = _NOT_A_NAME.search(name) or len(name.split()) > 8 or (name.endswith(".") and is_understood(name))
    if len(name) > 100 or not re.search(r"\w", name) or (prose and not tags):
        return start, "", []
    return start, name, tags


def _with_description(card: CardText, text: str) -> CardText:
    """Return the card with the sentences of its description.

    They end at a heading, a ruled line or a gap after which the card does not plainly go on.
    """
    lines: list[str] = []
    gap = False
    beyond = ""
    text = text.lstrip(" .:").removeprefix("— ").removeprefix("- ")
    for line in map(str.strip, text.split("\n")):
        if not line:
            gap = True
            continue
        ended = not lines or lines[-1].endswith((".", "!", "?", "…"))
        understood = DOT in line or is_understood(STOP.split(line)[0])
        heading = len(line.split()) <= 3 and line[0].isupper() and not re.search(r"[\d.!?…,;]", line)
        if not re.search(r"[^\W\d]" if ended else r"[^\W_]", line):
            gap = True
            continue
        if lines and not understood and (gap or (heading and not line.endswith(":") and lines[-1][-1] not in ",:")):
            beyond = line
            break
        wrapped = not ended and not lines[-1].endswith(":") and not line[0].isupper()
        if wrapped and not (understood and is_understood(STOP.split(lines[-1])[-1])):
            lines[-1] += f" {line}"
        else:
            lines.append(line)
        gap = False
    sentences = tuple(sentence for line in lines for sentence in split_sentences(line))
    return card._replace(sentences=sentences, beyond=beyond)
