"""Builds a weapon, a power or a condition from its text."""

from functools import partial

from msgspec.structs import replace

from tracker.engine.effects import MAX_EFFECTS
from tracker.engine.records import MAX_TEXT
from tracker.errors import InputError
from tracker.games.masquerade.notation.card_text import CardText
from tracker.games.masquerade.notation.ordinary import Aimed, OrdinarySentence
from tracker.games.masquerade.notation.proposals import nearest_clauses
from tracker.games.masquerade.notation.wordings import is_a_rule
from tracker.games.masquerade.notation.writing import own_clauses
from tracker.games.masquerade.notation.written import WrittenClause
from tracker.games.masquerade.rules.weapons import MODIFIERS, Condition, Effect, Power, Weapon
from tracker.importing.clauses.definitions import Definitions
from tracker.importing.clauses.proposals import fixes_for
from tracker.importing.clauses.words import DOT, split_sentences
from tracker.importing.clauses.written import Fields, Unread
from tracker.importing.result import Note
from tracker.importing.text import excerpt
from tracker.language import _

_ABILITIES = {"melee": "melee", "thrown": "throwing", "firearm": "firearms", "explosive": "throwing"}


class CardReader:
    """Reads one card. Its `notes`, which have no place yet, tell of all that was assumed or left unread."""

    def __init__(self, text: CardText, definitions: Definitions) -> None:
        self._text = text
        self._definitions = definitions
        self._fields: Fields = {}
        self._prose: dict[str, list[str]] = {"text": [], "flavour": []}
        self.notes: list[Note] = []

    def card(self, id_: str) -> Weapon:
        """Return the card, or raise InputError if the rules allow no such one."""
        text = self._text
        for piece in text.head:
            self._take(piece, is_rule=True)
        for clause in (clause for line in text.lines for clause in line.split(DOT)):
            if not self._taken(clause):
                for sentence in split_sentences(clause):
                    self._take(sentence, is_a_rule(sentence))
        fields = self._fields
        for key, sentences in self._prose.items():
            fields[key] = " ".join(filter(None, (fields.get(key), *sentences)))
            if len(fields[key]) > MAX_TEXT:
                raise InputError(_("the text is longer than the limit of {count} characters").format(count=MAX_TEXT))
        if text.kind == "condition":
            words = {key: fields.pop(key) for key in self._prose}
            return Weapon(id=id_, name=text.name, condition=Condition(**fields), **words)
        if text.kind == "power":
            return self._power(id_)
        return self._weapon(id_)

    def _take(self, sentence: str, is_rule: bool) -> None:
        if self._taken(sentence):
            return
        self._prose["text" if is_rule else "flavour"].append(sentence)
        if is_rule:
            fixes = fixes_for(sentence, nearest_clauses(sentence), partial(self._taken, keep=False))
            why = _("“{text}” is not understood, so it stays as a reminder").format(text=excerpt(sentence))
            self.notes.append(Note("", why, fixes=fixes))

    def _taken(self, sentence: str, keep: bool = True) -> bool:
        """Return whether the sentence is understood and agrees with those before it. With `keep`, apply it."""
        try:
            said, flags = self._read(sentence.strip().removesuffix("."))
            fields = self._joined(said)
        except Unread:
            return False
        if keep:
            self._fields = fields
            self.notes += (Note("", flag) for flag in flags)
        return True

    def _read(self, sentence: str) -> tuple[list[Fields], list[str]]:
        text = self._text
        flags: list[str] = []
        try:
            return [WrittenClause(text.kind, self._definitions, flags).read(sentence)], flags
        except Unread:
            flags.clear()
        return OrdinarySentence(text.name, text.kind, self._definitions, flags).read(sentence), flags

    def _joined(self, said: list[Fields]) -> Fields:
        fields = dict(self._fields)
        for key, value in (item for clause in said for item in clause.items()):
            if key == "modifiers" and not value.keys() & fields.get(key, {}).keys():
                value = fields.get(key, {}) | value
            elif key == "effects":
                value = fields.get(key, ()) + value
            elif key in ("forbids", "grants"):
                value = tuple(dict.fromkeys(fields.get(key, ()) + value))
            elif key == "modifiers" or fields.get(key, value) != value:
                raise Unread
            fields[key] = value
        effects = [_bare(effect) for effect in fields.get("effects", ())]
        in_trigger = self._text.kind == "condition"
        if len(effects) > MAX_EFFECTS or not all(_is_allowed(effect, in_trigger) for effect in effects):
            raise Unread
        return fields

    def _power(self, id_: str) -> Weapon:
        fields = self._fields
        effects = fields.pop("effects", ())
        if "target" not in fields:
            check = fields.get("check")
            aimed = any(map(_needs_a_target, effects)) or (check and check.against)
            fields["target"] = "any" if aimed else "self"
            all_said = effects and all(_whom(effect) == "self" for effect in effects)
            if not (aimed or all_said or fields.get("free")):
                self.notes.append(Note("", _("no target is named, so it works on its user")))
        power = Power(**{key: fields.pop(key) for key in Power.__struct_fields__ if key in fields})
        placed = tuple(self._placed(effect, power.target == "any") for effect in effects)
        return Weapon(id=id_, name=self._text.name, power=power, effects=placed, **fields)

    def _weapon(self, id_: str) -> Weapon:
        kind = next(kind for kind in MODIFIERS if kind == self._text.kind)
        fields = self._fields
        fields["effects"] = tuple(self._placed(effect, aimed=True) for effect in fields.get("effects", ()))
        usual: Fields = {"ability": _ABILITIES[kind], "modifier": MODIFIERS[kind][0]}
        card = Weapon(id=id_, name=self._text.name, kind=kind, **(usual | fields))
        # In the order of its own clauses, less those that only a word can turn on.
        keys = ("ability", "modifier", *(("table_damage",) if card.uses_table else ()), "wound")
        plain = replace(card, magazine=None, automatic=False, table_damage=card.table_damage * card.uses_table)
        if assumed := [clause for key, clause in zip(keys, own_clauses(plain), strict=True) if key not in fields]:
            self.notes.append(
                Note("", _("these are not given, and are assumed: {what}").format(what=", ".join(assumed)))
            )
        return card

    def _placed(self, said: Effect | Aimed, aimed: bool) -> Effect:
        """Return the effect on the user or on the target, now that it is known whether the card has one."""
        if isinstance(said, Effect):
            return said
        if aimed and not (said.whom or said.harmful):
            self.notes.append(Note("", _("an effect does not say whom it reaches, so it goes to the target")))
        return replace(said.effect, on="self") if aimed and said.whom == "self" else said.effect


def _bare(said: Effect | Aimed) -> Effect:
    return said if isinstance(said, Effect) else said.effect


def _whom(said: Effect | Aimed) -> str:
    if isinstance(said, Aimed):
        return said.whom
    return "self" if said.on == "self" else ""


def _needs_a_target(said: Effect | Aimed) -> bool:
    harmful = said.harmful if isinstance(said, Aimed) else said.kind in ("damage", "drain")
    return _whom(said) == "target" or (harmful and not _whom(said))


def _is_allowed(effect: Effect, in_trigger: bool) -> bool:
    """Whether a script could say it too (C7, C12)."""
    if effect.on == "zone" and (not effect.condition or effect.only_if or effect.unless):
        return False
    if effect.kind != "apply" and not effect.dice.count and effect.dice.bonus < 0:
        return False
    if in_trigger:
        return effect.kind != "drain" and effect.amount_from in ("", "level")
    return effect.amount_from != "level" and not effect.dice.count
