"""Building Forged cards from their text. Whatever is not understood stays in the card's text, and is flagged."""

import re
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from tracker.games.forged.notation.card_text import DEFINITIONS, CardText
from tracker.games.forged.notation.clauses import Aimed, Meaning, read_sentence
from tracker.games.forged.notation.defining import Definer, summoned
from tracker.games.forged.notation.draft import Draft
from tracker.games.forged.notation.heads import read_head
from tracker.games.forged.notation.proposals import nearest
from tracker.games.forged.notation.written import OwnWording
from tracker.games.forged.roster import basic_named
from tracker.games.forged.rules.cards import BASIC_CARDS, Card, Condition
from tracker.games.forged.rules.fighter import Sheet
from tracker.importing.clauses.definitions import Definitions, Kind
from tracker.importing.clauses.proposals import fixes_for
from tracker.importing.clauses.words import DOT, is_conditional, names_a_rule, normalised, split_sentences
from tracker.importing.clauses.written import Unread, card_fields
from tracker.importing.result import Fix
from tracker.importing.text import excerpt, fold
from tracker.language import _, capitalised

_AND = re.compile(r"(?:,? (?:а также|и|а|and|plus)|;) ")
_CHOICE = re.compile(
    r"^(?:или|либо|or|either)\b|\b(?:выбер\w+ (?:1|эффект)|на выбор|1 из|choose (?:1|an effect)|pick 1|1 of)\b"
)
_ZONE_OPENER = re.compile(
    r"поджига|воспламен|загора|дым|созда|оставля|залива|покрыва|разлива|ignite|fire|ablaze|smoke|create"
)
_DURATION = re.compile(r"(?:эффект |the effect |it )?(?:длится|действует|длительность|lasts|duration)")
_OTHERS = re.compile(r"союзн|\bцел[иь]|враг|противник|\b(?:ally|allies|target|enem)")


class Flag(NamedTuple):
    """A warning for the GM to check."""

    text: str
    fixes: tuple[Fix, ...] = ()


class CardReading(NamedTuple):
    """A card built from text. With `needs_grant`, its text says that something else opens it."""

    card: Card
    flags: list[Flag]
    needs_grant: bool = False


def kind_written(written: CardText) -> Kind:
    if re.fullmatch(DEFINITIONS["condition"], fold(written.head)):
        return "condition"
    return "template" if re.fullmatch(DEFINITIONS["template"], fold(written.head)) else "card"


def read_card(written: CardText, id_: str, definitions: Definitions) -> CardReading:
    """Read a card or a definition. What it names is found, or drafted, in `definitions`."""
    russian = re.search("[а-я]", fold(" ".join(written.sentences))) is not None
    reader = _Reader(written, id_, Definer(definitions, written.name, russian))
    if kind_written(written) != "card":
        card = reader.definition()
    elif len(written.sentences) == 1 and DOT in written.sentences[0]:
        card = reader.in_own_wording()
    else:
        card = reader.in_ordinary_words()
    return CardReading(card, reader.flags, "granted" in reader.draft.settings)


class _Reader:
    def __init__(self, written: CardText, id_: str, definer: Definer) -> None:
        self.written = written
        self.definer = definer
        self.own = OwnWording(definer)
        self.head = read_head(written, id_)
        self.draft = Draft(self.head.card, (), {})
        self.flags: list[Flag] = []
        self.unread: list[str] = []
        self.flavour: list[str] = []

    def flag(self, text: str, fixes: tuple[Fix, ...] = ()) -> None:
        self.flags.append(Flag(text, fixes))

    def definition(self) -> Card:
        card = Card(id=self.head.card.id, name=self.written.name)
        clauses = []
        for clause in self._clauses():
            fields = card_fields(clause)
            if fields.keys() & {"text", "flavour"}:
                card = replace(card, **fields)
            else:
                clauses.append(clause)
        with suppress(Unread):
            if kind_written(self.written) == "template":
                return replace(card, template=self.own.template(card.name, clauses))
            return replace(card, condition=self.own.condition(clauses))
        text = " ".join(self.written.sentences)
        self.flag(_("no effect was understood, so the GM applies its text: “{text}”").format(text=excerpt(text)))
        if kind_written(self.written) == "condition":
            return replace(card, text=text, condition=Condition())
        self.flag(_("its numbers are not clear, and are set to 1 HP and 1 AP"))
        return replace(card, text=text, template=summoned(card.name, Sheet(max_hp=1, ap=1, regenerates=False)))

    def in_own_wording(self) -> Card:
        """Read a line that the program wrote. One that a person has changed may need ordinary reading."""
        card = self.head.card
        if not (self.head.flags or self.head.tags or self.head.others or self.head.doubtful):
            with suppress(Unread):
                clauses = self._clauses()
                for clause in clauses:
                    card = self.own.with_clause(card, clause)
                if any("target" in self.own.fields(clause) for clause in clauses):
                    return card
        self.written = self.written._replace(sentences=tuple(self._clauses()))
        return self.in_ordinary_words()

    def in_ordinary_words(self) -> Card:
        kept = self._read_head()
        sentences = list(self.written.sentences)
        # No sentence is applied if the card is a reaction, or offers a choice.
        governed = bool(re.search("реакци|reaction", fold(self.written.head)))
        governed = governed or any(_CHOICE.search(normalised(sentence)) for sentence in sentences)
        while sentences:
            sentence = sentences.pop(0)
            if governed:
                self.unread.append(sentence)
            elif sentences and _go_together(sentence, sentences[0]) and self._take(_joined(sentence, sentences[0])):
                sentences.pop(0)
            elif not self._take(sentence):
                self._take_part(sentence)
                governed = _governs(sentence)
        return self._finished(kept, governed)

    def _clauses(self) -> list[str]:
        return [clause.rstrip(".") for sentence in self.written.sentences for clause in sentence.split(DOT)]

    def _read_head(self) -> list[str]:
        """Read the settings among the cost and the phase, and return what has to be kept as text."""
        self.flags += map(Flag, self.head.flags)
        kept: list[str] = []
        for tag in self.head.tags:
            (kept if names_a_rule(tag) else self.flavour).append(f"[{tag}]")
        understood = [self._take(part) for part in self.head.others]
        return [*kept, f"({self.written.head})"] if self.head.doubtful or not all(understood) else kept

    def _take(self, sentence: str) -> bool:
        """Apply a whole sentence and return True, or else change nothing."""
        if taken := self._tried(sentence):
            self.draft, meaning = taken
            self.flags += map(Flag, meaning.warnings)
        return bool(taken)

    def _tried(self, sentence: str) -> tuple[Draft, Meaning] | None:
        for read in (self._ordinary_meaning, self._own_meaning):
            with suppress(Unread):
                meaning = read(sentence)
                return self.draft.taking(meaning), meaning
        return None

    def _ordinary_meaning(self, sentence: str) -> Meaning:
        meaning = read_sentence(sentence, self.draft.card, self.written.owner, self.definer)
        if not meaning.effects and not meaning.settings:
            raise Unread
        return meaning

    def _own_meaning(self, sentence: str) -> Meaning:
        effect = self.own.effect(sentence.rstrip("."), self.draft.card)
        if effect.on == "zone":
            return Meaning([Aimed("zone", effect)], {"centre": "chosen"})
        helps = effect.kind == "heal" or effect.amount < 0 or effect.amount_from == "clear"
        return Meaning([Aimed("self" if effect.on == "self" else "", effect, helps)])

    def _take_part(self, sentence: str) -> None:
        """Keep a sentence that was not read. A plain "and" may add what only the GM can apply to a known clause."""
        if not names_a_rule(sentence) and not _governs(sentence):
            self.flavour.append(sentence)
            return
        if not is_conditional(sentence) and len(sentence) <= 500:
            opening, _comma, last = sentence.rpartition(", ")
            if re.match("дальность|range", fold(last)) and opening and self._take(last):
                self._take_part(f"{opening}.")
                return
            for joint in reversed(list(_AND.finditer(sentence))):
                rest = sentence[joint.end() :]
                if rest and self._take(sentence[: joint.start()]):
                    self.unread.append(capitalised(rest))
                    return
        self.unread.append(sentence)

    def _finished(self, kept: list[str], governed: bool) -> Card:
        acts = bool(self.draft.effects or self.draft.card.moves or "gives_ap" in self.draft.settings)
        if not acts and not self.unread:
            self.unread, self.flavour = self.flavour, []
        kept += self.unread
        card = replace(self.draft.finished(bool(kept)), text=" ".join(kept), flavour=" ".join(self.flavour))
        if card.consumable and card.target == "self" and not card.area and _OTHERS.search(fold(card.text)):
            card = replace(card, target="any")
        fixes = tuple(fix for sentence in self.unread if not governed for fix in self._fixes(sentence))
        if card.text and acts:
            self.flag(_("kept as text, not applied: “{text}”").format(text=excerpt(card.text)), fixes)
        elif card.text:
            message = _("no effect was understood, so the GM applies its text: “{text}”")
            self.flag(message.format(text=excerpt(card.text)), fixes)
        elif not acts:
            self.flag(_("it has no description"))
        return self._replacing(card)

    def _fixes(self, rest: str) -> tuple[Fix, ...]:
        """Return proposals for a sentence, or for the part of one that came after its "and"."""
        clauses = nearest(rest, self.draft.card, self.definer)
        fixes = fixes_for(rest, clauses, self._is_read)
        if rest in self.written.sentences:
            return fixes
        for sentence in self.written.sentences:
            joint = next((found for found in _AND.finditer(sentence) if found.end() == len(sentence) - len(rest)), None)
            if joint and sentence.endswith(rest[1:]):
                return tuple(Fix(sentence, f"{sentence[: joint.start()]}. {fix.replacement}") for fix in fixes)
        return ()

    def _is_read(self, text: str) -> bool:
        return all(self._tried(sentence) is not None for sentence in split_sentences(text))

    def _replacing(self, card: Card) -> Card:
        """Return a card that is tagged as basic with the basic card that it is like, unless it names one."""
        tagged = any(re.fullmatch(r"базов\w+|basic", fold(tag)) for tag in self.written.tags)
        if not tagged or card.replaces or card.consumable or basic_named(card.name):
            return card
        if card.moves:
            basic = "move"
        elif card.damages_target:
            basic = "ranged" if card.range else "melee"
        elif card.target == "unconscious":
            basic = "first_aid"
        else:
            return card
        self.flag(_("it is tagged as basic, so it replaces “{name}”").format(name=BASIC_CARDS[basic].title))
        return replace(card, replaces=basic)


def _governs(sentence: str) -> bool:
    """Return whether the sentence is a heading such as "On a hit:", which limits what follows."""
    text = fold(sentence)
    if re.fullmatch("(?:эффекты?|effects?|описание|description):", text):
        return False
    return text.endswith(":") or re.fullmatch(r"(?:если|при|когда|пока|if|on|when|while) .*[^.!?…]", text) is not None


def _go_together(first: str, second: str) -> bool:
    """Return whether the second sentence may say what the first one's fire or smoke does, or how long it lasts."""
    return bool(
        _DURATION.match(fold(second)) or (_ZONE_OPENER.search(fold(first)) and not re.search("урон|damage", first))
    )


def _joined(first: str, second: str) -> str:
    return f"{first.rstrip('.')}, " + re.sub("^(?:эффект|the effect|it) ", "", second, flags=re.IGNORECASE)
