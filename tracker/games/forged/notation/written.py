"""Writes any card as text, with the conditions and summons that it needs, and reads that wording back."""

import re
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from tracker.engine.describing import AREAS
from tracker.engine.dice import MAX_DICE
from tracker.engine.effects import MAX_EFFECTS
from tracker.engine.records import MAX_NAME
from tracker.engine.state import Tag, ordered
from tracker.games.forged.game import FORGED
from tracker.games.forged.notation.defining import Definer, summoned
from tracker.games.forged.rules.cards import BASIC_CARDS, BEATS, MAX_STRIKES, PHASE_NAMES, Card, Condition, Effect
from tracker.games.forged.rules.conditions import CONDITIONS
from tracker.games.forged.rules.fighter import SLOTS, Fighter, Sheet, Trauma
from tracker.games.forged.views.describe import PLAIN_EFFECTS, TARGETS, WORDED, card_lines
from tracker.importing.clauses.words import DOT, QUOTED, escaped, quoted, split_outside_quotes, unquoted
from tracker.importing.clauses.written import (
    Fields,
    Unread,
    WrittenReader,
    card_fields,
    dice,
    key_of,
    match,
    own_words,
    whole,
)
from tracker.language import N_, _, pgettext
from tracker.library.references import needed_by

_AIMS = {"any": N_("aimed at anyone"), "self": N_("aimed at its user"), **TARGETS}
_SOURCES = {"race": N_("Race"), "class": N_("Class"), "advance": N_("Advance")}
_COUNTS = {
    "range": N_("range {count}"),
    "steps": N_("steps {count}"),
    "radius": N_("radius {count}"),
    "overheat_cost": N_("spends {count} overheat"),
    "gives_ap": N_("gives {count} AP"),
}
_EXTRA_DICE = N_("extra dice {count}")
_NO_REGENERATION = N_("does not regenerate")
_HELD = {"cards": N_("cards: {names}"), "slots": N_("in slots: {names}"), "baggage": N_("in baggage: {names}")}
_TRAUMAS = N_("heavy traumas: {names}")


def write_cards(chosen: Iterable[Card], cards: Mapping[str, Card]) -> str:
    """Return a line for each chosen card and for all that they name, in the user's language."""
    ids = tuple(card.id for card in chosen)
    listed = {id_: cards[id_] for id_ in needed_by(FORGED, ids, cards)}
    names = {id_: card if card.basic else replace(card, name=escaped(card.name)) for id_, card in cards.items()}
    return "\n".join(_line(card, names) for card in ordered(listed) if not card.basic)


def _line(card: Card, cards: Mapping[str, Card]) -> str:
    plain = re.fullmatch(r"[^\W\d_a-zа-я][\w-]*(?: [^\W\d_]+){0,2}", card.name) and "__" not in card.name
    name = card.name if plain else quoted(card.name)
    tag = f" [{_(_SOURCES[card.source])}]" if card.source else ""
    if card.template:
        head, clauses = pgettext("notation", "summon"), _template_clauses(card.template, cards)
    elif card.condition:
        head, clauses = pgettext("notation", "condition"), card_lines(card, cards)
    else:
        head, clauses = _head(card), _card_clauses(card, cards)
    return f"{name}{tag} ({head}) " + DOT.join(clauses + own_words(card.text, card.flavour))


def _head(card: Card) -> str:
    if card.consumable:
        return pgettext("notation", "consumable")
    phase = pgettext("notation", "passive") if card.passive else _(PHASE_NAMES[BEATS[card.phase]])
    return _("AP: {cost}, {phase}").format(cost=card.cost, phase=phase)


def _card_clauses(card: Card, cards: Mapping[str, Card]) -> list[str]:
    effects = tuple(replace(effect, name=escaped(effect.name)) for effect in card.effects)
    # What a card's face shows, or has no use for, is not among its lines.
    shown = replace(card, effects=effects, target="any", radius=0, phase="normal")
    clauses = [*card_lines(shown, cards), _(_AIMS[card.target]), _(_COUNTS["range"]).format(count=card.range)]
    if card.radius:
        clauses.append(_(_COUNTS["radius"]).format(count=card.radius))
    if card.steps != 1:
        clauses.append(_(_COUNTS["steps"]).format(count=card.steps))
    if card.replaces:
        clauses.append(_("replaces {name}").format(name=quoted(BASIC_CARDS[card.replaces].title)))
    return clauses


def _template_clauses(fighter: Fighter, cards: Mapping[str, Card]) -> list[str]:
    sheet = fighter.sheet
    clauses = [_("{hp} HP, {ap} AP").format(hp=sheet.max_hp, ap=sheet.ap)]
    clauses += [_("flies")] * sheet.flies + [_(_NO_REGENERATION)] * (not sheet.regenerates)
    if sheet.extra_dice:
        clauses.append(_(_EXTRA_DICE).format(count=sheet.extra_dice))
    if fighter.overheat:
        clauses.append(_("overheat {amount}").format(amount=fighter.overheat))
    baggage = [id_ for id_, count in sheet.baggage.items() for _copy in range(count)]
    for message, ids in zip(_HELD.values(), (sheet.cards, sheet.slots, baggage), strict=True):
        if ids:
            clauses.append(
                _(message).format(names=", ".join(_("“{name}”").format(name=cards[id_].title) for id_ in ids))
            )
    if sheet.heavy_traumas:
        clauses.append(_(_TRAUMAS).format(names=", ".join(quoted(trauma.name) for trauma in sheet.heavy_traumas)))
    for tag in fighter.tags:
        level = f" {tag.level}" if tag.condition else ""
        clauses.append(_("starts with {name}").format(name=quoted(tag.text) + level))
    return clauses


class OwnWording:
    """Reads what `write_cards` writes. Its methods raise `Unread`."""

    def __init__(self, definer: Definer) -> None:
        self._reader = WrittenReader(CONDITIONS, definer.find, self._action)

    def with_clause(self, card: Card, clause: str) -> Card:
        """Return a card to play with one more clause."""
        if fields := self.fields(clause):
            return replace(card, **fields)
        effects = (*card.effects, self.effect(clause, card))
        if len(effects) > MAX_EFFECTS:
            raise Unread
        return replace(card, effects=effects)

    def fields(self, clause: str) -> Fields:
        """Return the fields of a card that a clause sets. There are none if it is another clause."""
        for field, messages in (("target", _AIMS), ("area", AREAS)):
            if key := key_of(clause, messages):  # type: ignore[misc]
                return {field: key}
        for field, message in _COUNTS.items():
            if found := match(clause, message):
                return {field: int(found["count"])}
        if found := match(clause, "{count} strike", "{count} strikes"):
            return {"strikes": whole(found["count"], 1, MAX_STRIKES)}
        basics = {id_: card.name for id_, card in BASIC_CARDS.items()}
        if (found := match(clause, "replaces {name}")) and (basic := key_of(unquoted(found["name"]), basics)):
            return {"replaces": basic}
        return card_fields(clause)

    def effect(self, clause: str, card: Card) -> Effect:
        """Return an effect, provided that this card can have it."""
        effect = Effect(**self._reader.effect(clause))
        if effect.kind == "charge":
            effect = replace(effect, on="self")
        unfit = (
            effect.amount_from == "level"
            or (effect.amount_from == "dealt" and effect.on != "self")
            or (effect.on == "zone" and effect.kind not in ("apply", "remove"))
            or (effect.on == "self" and effect.kind in ("pull", "push"))
            or (card.moves and (effect.on != "self" or effect.kind == "charge"))
            or (card.passive and (effect.kind != "apply" or effect.dice.count))
        )
        if unfit:
            raise Unread
        return effect

    def condition(self, clauses: list[str]) -> Condition:
        condition = Condition(**self._reader.condition(clauses, Effect))
        for effect in condition.effects:
            fits = effect.kind in ("damage", "heal", "overheat", "apply", "remove") and effect.on != "zone"
            if not fits or effect.amount_from not in ("", "level", "clear"):
                raise Unread
        if len(condition.effects) > MAX_EFFECTS:
            raise Unread
        return condition

    def template(self, name: str, clauses: list[str]) -> Fighter:
        sheet: Fields = {}
        tags = []
        overheat = 0
        for clause in clauses:
            if found := match(clause, "overheat {amount}"):
                overheat = whole(found["amount"], 0)
            elif tag := self._tag(clause):
                tags.append(tag)
            else:
                sheet |= self._sheet_fields(clause)
        if "max_hp" not in sheet or len(sheet.get("slots", ())) > SLOTS:
            raise Unread
        fighter = summoned(name, Sheet(**sheet))
        if fighter.hp <= 0:
            raise Unread
        return replace(fighter, tags=tuple(tags), overheat=overheat)

    def _tag(self, clause: str) -> Tag | None:
        words, level = re.fullmatch(r"(.*?)(?: (\d{1,4}))?", clause, re.DOTALL).groups()  # type: ignore[union-attr]
        if not (found := match(words, "starts with {name}")):
            return None
        condition = self._reader.named("condition", found["name"]) if level else ""
        return Tag(unquoted(found["name"]), condition=condition, level=whole(level or "1", 1))

    def _sheet_fields(self, clause: str) -> Fields:
        if found := match(clause, "{hp} HP, {ap} AP"):
            return {"max_hp": whole(found["hp"], 1), "ap": int(found["ap"])}
        if found := match(clause, _EXTRA_DICE):
            return {"extra_dice": whole(found["count"], 0, MAX_DICE)}
        if switch := key_of(clause, {"flies": "flies", "regenerates": _NO_REGENERATION}):
            return {switch: switch == "flies"}
        if found := match(clause, _TRAUMAS):
            return {"heavy_traumas": tuple(Trauma(unquoted(name)) for name in re.findall(QUOTED, found["names"]))}
        for field, message in _HELD.items():
            if found := match(clause, message):
                ids = tuple(self._reader.named("card", name) for name in split_outside_quotes(found["names"], ", "))
                return {field: {id_: ids.count(id_) for id_ in ids} if field == "baggage" else ids}
        raise Unread

    def _action(self, text: str) -> Fields | None:
        if worded := key_of(text, WORDED):
            return {"kind": worded[0], "amount_from": worded[1]}
        for kind, message in (("damage", "deals {amount} damage"), ("heal", "heals {amount} HP")):
            if found := match(text, message):
                return {"kind": kind, "dice": dice(found["amount"])}
        if found := match(text, "overheat {amount}"):
            if " " in found["amount"]:
                raise Unread  # a dash between words, or a minus
            return {"kind": "overheat", "amount": whole(found["amount"])}
        if found := match(text, "summons {name}"):
            return {"kind": "summon", "template": self._reader.named("template", found["name"])}
        named = re.fullmatch(rf"(.*) ({QUOTED})", text)
        if named and match(named[1], PLAIN_EFFECTS["heavy_trauma"]):
            return {"kind": "heavy_trauma", "name": unquoted(named[2])[:MAX_NAME]}
        plain = key_of(text, PLAIN_EFFECTS)
        return {"kind": plain} if plain else None
