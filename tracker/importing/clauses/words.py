"""Sentences, numbers and names as people write them on cards."""

import html
import re

from tracker.importing.text import fold
from tracker.language import _, capitalised

STOP = re.compile(r"(?<!\b[A-ZА-Я][a-zа-я]\.)(?<!\b[A-Z]\.)(?<!\bед\.)(?<=[.!?…])(?:[ ]+|(?=[A-ZА-ЯЁ][a-zа-яё]))")
DOT = " · "  # parts the clauses that the program writes
QUOTED = r"[“«][^“«”»]*[”»]"
AMOUNT = r"(?:\d+ ?\+ ?)?(?:\d* ?[dдк]\d+ ?\+ ?)*\d* ?[dдк] ?\d+(?: ?[+-] ?\d+)?|\d{1,4}"

_NUMBERS = {
    "1": "одну|один|одно|одна|одного|одной|одному|one|a single",
    "2": "две|два|двух|двум|two",
    "3": "три|трех|трем|three",
    "4": "четыре|четырех|four",
    "5": "пять|пяти|five",
    "6": "шесть|шести|six",
    "7": "семь|семи|seven",
    "8": "восемь|восьми|eight",
    "9": "девять|девяти|nine",
    "10": "десять|десяти|ten",
    "1 раз": "единожды|однократно|однажды",
    "2 раза": "дважды",
    "3 раза": "трижды",
    "1 time": "once",
    "2 times": "twice",
}
_CONDITION = re.compile(
    r"\b(?:если|когда|пока|при|не|ни|нет|без|кроме|или|либо|только|вместо|иначе|шанс\w*|кажд\w+|следующ\w+|через|после"
    r"|ход\w*|случае|if|when(?:ever)?|while|unless|not?|never|without|except|or|only|instead|otherwise|chance|each|per"
    r"|every|next|after|until|rounds?|turns?|on a)\b|n't"
)
_RULE = re.compile(
    r"\d|\b(?:о[зд]|хп|hp|ap|цел[иь]|целям?|целей|целью|ход(?:а|у|е|ы|ов)?|бо[йяюе]|зон\w{0,2}|фаз\w{1,2}|карт\w{0,2}"
    r"|если|пока|когда|кроме|только|нельзя|может|могут|можно|долж\w+|вместо|вдвое|все[мх]?"
    r"|if|while|when\w*|unless|only|can|cannot|can't|may|must|instead|all|everyone|die|dice)\b"
    r"|\b(?:урон|перегр|травм|брон[яиюе]|атак|раунд|дальност|союзн|враг|противник|куб|брос[ок]|эффект|сознани|бессозн"
    r"|получа|дает|нанос|восстан|леч|исцел|снима|снижа|повыша|увелич|уменьш|теря|тратит|требу|наклад|вызыва|призыва|игнор"
    r"|оглуш|обездвиж|замедл|ускор|ослеп|отбрас|отталк|притяг|перемещ|перемест|телепорт|поджиг|кровот|уклон|избега|блокир"
    r"|поглощ|невидим|неуязв|иммун|лета|взлет|полет|воздух|позволя|отмен|удва|перезар|заменя|преслед|убива|погиба|гибел"
    r"|воскре|становится|действ|провер|расходник|слот|регенер|реакци|reaction|максим|половин|копир|сквозь|щит(?!ом)|меня[ею]т|станов"
    r"|левит|парящ|задева|длит|примен|складыва|суммиру|пропуска|ранг|опыт|stack|lasts|duration|levitat|rank|skip|affect"
    r"|damag|overheat|trauma|armou?r|attack|round|turn|range|all(?:y|ies)|enem|foe|target|zone|roll|effect|conscious|gain"
    r"|unconscious|give|grant|deal|heal|restor|remov|reduc|increas|lose|spend|appl|summon|ignor|stun|root|slow|haste|blind"
    r"|push|pull|move|teleport|bleed|dodge|block|absorb|invisib|immun|fly|flies|hover|allow|cancel|doubl|cooldown|replac"
    r"|through|pursu|kill|dies|death|reviv|become|card|phase|fight|half|swap|regenerat)"
)


def normalised(sentence: str) -> str:
    """Return the sentence folded for matching, with no "Effect:" or closing punctuation, and with numbers as digits."""
    text = re.sub("^(?:эффект|effect): ", "", fold(sentence).rstrip(".!;, "))
    for number, words in _NUMBERS.items():
        text = re.sub(rf"\b(?:{words})\b", number, text)
    return text


def is_conditional(sentence: str) -> bool:
    return _CONDITION.search(fold(sentence)) is not None


def names_a_rule(sentence: str) -> bool:
    """Return whether the sentence has a number or a word of the rules. One that has neither is flavour."""
    return _RULE.search(normalised(sentence)) is not None


def split_sentences(line: str) -> list[str]:
    """Split a line at its full stops. A line of the program's own clauses stays whole."""
    if DOT in line and not STOP.search(re.sub(QUOTED, "", line)):
        return [line]
    sentences: list[str] = []
    for piece in STOP.split(line):
        # The full stop of an abbreviation must not part a condition from its effect.
        if sentences and piece[:1].islower() and is_conditional(sentences[-1][-500:]):
            sentences[-1] += f" {piece}"
        else:
            sentences.append(piece)
    return sentences


def split_outside_quotes(text: str, joint: str) -> list[str]:
    return re.split(rf"{re.escape(joint)}(?![^“«]*[”»])", text)


def as_sentence(clause: str) -> str:
    return f"{capitalised(clause)}."


def escaped(text: str) -> str:
    """Return the text with character references for whatever would be read as notation or markup."""
    return re.sub(r"[&“”«»(\[*_<·]|[^\S ]|(?<= ) ", lambda found: f"&#{ord(found[0])};", text)


def quoted(text: str) -> str:
    return _("“{name}”").format(name=escaped(text))


def unquoted(text: str) -> str:
    return html.unescape(text[1:-1]) if re.fullmatch(QUOTED, text) else text


def spelled(words: str, sentence: str) -> str:
    """Return folded words as the sentence spells them, with a capital and no quotes."""
    words = words.strip('«»“”" ')
    found = re.search(re.escape(words).replace("е", "[её]"), sentence, re.IGNORECASE)
    name = found[0] if found else words
    return capitalised(name)


def nominative(name: str) -> str:
    """Return a feminine Russian name that follows a verb in its dictionary form: "Утечку" gives "Утечка"."""
    for ending, plain in (("ую", "ая"), ("юю", "яя"), ("у", "а"), ("ю", "я")):
        name = re.sub(rf"(?<=\w\w){ending}\b", plain, name)
    return name


def stem(name: str) -> str:
    """Return a spelling that is the same for a Russian name in any grammatical case."""
    return re.sub(r"(?<=\w{3})(?:ого|его|ому|[аяыи]ми|[оеаяыи][мйх]|ую|ая|[оеыи]е|[аяуюыиеоь])\b", "", fold(name))
