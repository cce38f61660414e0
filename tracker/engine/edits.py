"""The GM's manual edits that every game shares: fighters, sides, cards, tags and single values."""

from collections.abc import Mapping
from typing import Any, Generic, Self, TypeVar

import msgspec
from msgspec.structs import replace

from tracker.engine.applying import bearer_of, follow_definition, put_tag, tag_of, update_tags
from tracker.engine.condition_events import Tagged, Untagged
from tracker.engine.dice import Dice, Rolled
from tracker.engine.events import Changed, Equipped, Event, FreelyRolled, Joined, Left, Moved, Plain
from tracker.engine.in_force import catalogue
from tracker.engine.lines import Labels
from tracker.engine.names import Numbering, caseless
from tracker.engine.questions import Roll
from tracker.engine.records import MAX_FIGHTERS, Id, Name, Positive, Record, new_id
from tracker.engine.state import Card, Fighter, Place, Side, State, Tag, Tombstone, ordered
from tracker.engine.transaction import Command, Refused, Transaction, existing
from tracker.errors import InputError, explain
from tracker.language import _

F = TypeVar("F", bound=Fighter)
K = TypeVar("K", bound=Card)
R = TypeVar("R", bound=Record)


class AddSide(Command, frozen=True, kw_only=True, tag="add_side"):
    """Add a side. The first is the players' until the GM says otherwise."""

    side: Side

    def run(self, transaction: Transaction[State]) -> None:
        transaction.enter(replace(self.side, players=self.side.players or not transaction.state.sides))

    def label(self, labels: Labels) -> str:
        return _("Add {name}").format(name=self.side.name)


class AddFighter(Command, Generic[F], frozen=True, kw_only=True, tag="add_fighter"):
    fighter: F

    def run(self, transaction: Transaction[State]) -> None:
        state = transaction.state
        if len(state.fighters) >= MAX_FIGHTERS:
            raise Refused("too_crowded")
        existing(state.sides.get(self.fighter.side))
        for card in (*self.fighter.sheet.cards, *transaction.rules.references(self.fighter)):
            existing(state.cards.get(card))
        place = self.fighter.place
        if place is None or place.zone not in state.zones:
            place = first_place(state)
        transaction.enter(transaction.rules.admit(state, replace(self.fighter, place=place)))
        transaction.emit(Joined(target=self.fighter.id))

    def label(self, labels: Labels) -> str:
        return _("Add {name}").format(name=self.fighter.name)


class RemoveFighter(Command, frozen=True, kw_only=True, tag="remove_fighter"):
    """Remove a fighter and its declarations. Those aimed at it stay, and find their target lost."""

    who: Id

    def run(self, transaction: Transaction[State]) -> None:
        remove_fighter(transaction, existing(transaction.state.fighters.get(self.who)))

    def label(self, labels: Labels) -> str:
        return _("Remove {name}").format(name=labels.name(self.who))


class SetValue(Command, frozen=True, kw_only=True, tag="set_value"):
    """Set one field, by its dotted path, of a fighter, side, zone or declaration; or with no subject, of the state."""

    subject: Id = ""
    field: Name
    value: Any

    def run(self, transaction: Transaction[State]) -> None:
        state = transaction.state
        if not self.subject:
            before = value_at(state, self.field)
            transaction.state = _with_value(state, self.field, self.value)
        else:
            entity = existing(state.find(self.subject) or state.declarations.get(self.subject))
            if self.field == "side":
                existing(state.sides.get(self.value))
            before = value_at(entity, self.field)
            transaction.put(_with_value(entity, self.field, self.value))
        fighter = state.fighters.get(self.subject)
        _log_change(transaction, self.subject, self.field, before, self.value)
        if fighter:
            transaction.rules.reconcile(transaction, fighter)

    def label(self, labels: Labels) -> str:
        named = labels.state.find(self.subject)
        what = labels.label(self.field, self.subject) if self.field in labels.fields else _("Edit")
        return f"{labels.name(self.subject)}: {what}" if named else what


class Adjust(Command, frozen=True, kw_only=True, tag="adjust"):
    """Set a fighter's or a zone's values by their dotted paths, just as given: the rules draw no consequences."""

    who: Id
    values: dict[Name, Any]

    def run(self, transaction: Transaction[State]) -> None:
        before = bearer = existing(bearer_of(transaction.state, self.who))
        for path, value in self.values.items():
            _log_change(transaction, self.who, path, value_at(bearer, path), value)
            bearer = _with_value(bearer, path, value)
        transaction.put(bearer)
        held = {tag.key for tag in bearer.tags}
        for tag in before.tags:
            if tag.key not in held:
                transaction.emit(Untagged.about(bearer, tag))
        for tag in bearer.tags:
            if tag not in before.tags:
                transaction.emit(Tagged.of(bearer, tag, max(1, transaction.state.clock.round)))

    def label(self, labels: Labels) -> str:
        return _("Adjust the present")


class MoveToken(Command, frozen=True, kw_only=True, tag="move_token"):
    who: Id
    place: Place

    def run(self, transaction: Transaction[State]) -> None:
        fighter = existing(transaction.state.fighters.get(self.who))
        existing(transaction.state.zones.get(self.place.zone))
        if fighter.place != self.place:
            transaction.put(replace(fighter, place=self.place))
            transaction.emit(Moved(actor=self.who, origin=fighter.place, place=self.place))

    def label(self, labels: Labels) -> str:
        return _("Move {name}").format(name=labels.name(self.who))


class PutCard(Command, Generic[K], frozen=True, kw_only=True, tag="put_card"):
    """Add a card to the encounter, or change it for everyone who holds it."""

    card: K

    def run(self, transaction: Transaction[State]) -> None:
        put_card(transaction, self.card)

    def label(self, labels: Labels) -> str:
        return self.card.title


class Equip(Command, frozen=True, kw_only=True, tag="equip"):
    """Put a card in a fighter's hand, or take it away."""

    who: Id
    card: Id
    held: bool = True

    def run(self, transaction: Transaction[State]) -> None:
        fighter = existing(transaction.state.fighters.get(self.who))
        card = existing(transaction.state.cards.get(self.card))
        if (self.card in fighter.sheet.cards) == self.held:
            return
        if self.held and card.unique:
            transaction.rules.give_unique(transaction, fighter, card)
            return
        others = tuple(id_ for id_ in fighter.sheet.cards if id_ != self.card)
        cards = (*others, self.card) if self.held else others
        transaction.put(replace(fighter, sheet=replace(fighter.sheet, cards=cards)))
        transaction.emit(Equipped(target=self.who, card=self.card, change="gains" if self.held else "loses"))

    def label(self, labels: Labels) -> str:
        return f"{labels.name(self.who)}: {labels.name(self.card)}"


class SetTag(Command, frozen=True, kw_only=True, tag="set_tag"):
    """Put a condition on a fighter or a zone exactly as given, in place of its like, or take it off.

    It is the fight's condition with the id `condition`, or else with the name `text`, or else only that name.
    The round in progress is the first of its `rounds`.
    """

    who: Id
    text: Name
    rounds: Positive | None = None
    present: bool = True
    condition: Id = ""
    level: Positive = 1
    turns: Positive | None = None
    uses: Positive | None = None
    source: Id = ""  # who applied it, which for a guard is who takes the attacks
    secret: bool | None = None  # None leaves it to the definition

    def run(self, transaction: Transaction[State]) -> None:
        state = transaction.state
        bearer = existing(bearer_of(state, self.who))
        tag = self._tag(state)
        # A plain tag gives way to the condition that has since been defined under its name.
        like = {tag.key, caseless(self.text)}
        if not self.present:
            update_tags(transaction, bearer, lambda old: None if old.key in like else old)
            return
        if tag.condition and isinstance(bearer, Fighter) and not transaction.rules.conditions.living(state, bearer):
            raise Refused("dead_bearer")
        put_tag(transaction, replace(bearer, tags=tuple(old for old in bearer.tags if old.key not in like)), tag)

    def label(self, labels: Labels) -> str:
        return f"{labels.name(self.who)}: {self.text}"

    def _tag(self, state: State) -> Tag:
        defined = catalogue(state)
        condition = self.condition or defined.named.get(caseless(self.text))
        if condition:
            existing(defined.conditions.get(condition))
        tag = tag_of(state.cards[condition]) if condition else Tag(self.text)
        return replace(
            tag,
            level=self.level,
            last_round=None if self.rounds is None else max(1, state.clock.round) + self.rounds - 1,
            turns=self.turns,
            uses=self.uses,
            source=self.source,
            secret=tag.secret if self.secret is None else self.secret,
        )


class FreeRoll(Command, frozen=True, kw_only=True, tag="free_roll"):
    """Roll dice for the log, perhaps in a fighter's name. Nobody is affected."""

    id: Id
    dice: Dice
    who: Id | None = None
    reason: Name = ""

    def run(self, transaction: Transaction[State]) -> None:
        if self.who is not None:
            existing(transaction.state.fighters.get(self.who))
        if not self.dice.count:
            raise InputError(_("A roll needs dice, such as 2d4."))
        roll = Roll(key=f"{self.id}/0/{self.dice}", topic="free", who=self.who or "", dice=self.dice)
        rolled = transaction.rolled(roll)
        transaction.emit(FreelyRolled(actor=self.who, dice=self.dice, rolled=rolled, key=roll.key, why=self.reason))

    def label(self, labels: Labels) -> str:
        return _("Roll {dice}").format(dice=self.dice.label)


class DirectEffect(Command, frozen=True, kw_only=True):
    """Something that the GM does to several fighters, from one roll. A correction can change how much, and to whom."""

    id: Id
    targets: tuple[Id, ...]
    reason: Name = ""

    def annotate(self, events: list[Event]) -> list[Event]:
        """Also give the reason on the first line about each target."""
        unexplained = set(self.targets)
        annotated = []
        for event in super().annotate(events):
            annotated.append(replace(event, why=self.reason) if event.target in unexplained else event)
            unexplained.discard(event.target or "")
        return annotated

    @property
    def amount(self) -> Dice:
        raise NotImplementedError

    def with_amount(self, dice: Dice) -> Self:
        raise NotImplementedError

    def roll(self, transaction: Transaction[Any], topic: str) -> tuple[Rolled, str] | tuple[None, None]:
        """Ask for the roll, and return it with its key. Both are None if the amount is fixed."""
        roll = Roll(key=f"{self.id}/0/{self.amount}", topic=topic, dice=self.amount)
        return (transaction.rolled(roll), roll.key) if self.amount.count else (None, None)

    def chosen(self, fighters: Mapping[str, F]) -> list[F]:
        """Return the targets who are still there, in roster order. Refuse if there are none."""
        present = [fighter for fighter in ordered(fighters) if fighter.id in self.targets]
        if not present:
            raise Refused("gone")
        return present


def remove_fighter(transaction: Transaction[Any], fighter: Fighter) -> None:
    transaction.drop(fighter)
    others = {id_: other for id_, other in transaction.state.declarations.items() if other.who != fighter.id}
    transaction.set(declarations=others)
    transaction.put(Tombstone(id=fighter.id, name=fighter.name, side=fighter.side, hidden=fighter.hidden))
    transaction.emit(Left(target=fighter.id))


def put_card(transaction: Transaction[Any], card: Card) -> None:
    """Add or replace a card. The game then brings what is already declared into line with an edited one."""
    if reason := transaction.rules.card_refusal(transaction.state, card):
        raise Refused(reason)
    before = transaction.state.cards.get(card.id)
    transaction.enter(card)
    if before:
        follow_definition(transaction, before)
        transaction.rules.reconcile_card(transaction, before)


def first_place(state: State) -> Place | None:
    return Place(ordered(state.zones)[0].id) if state.zones else None


def side_named(state: State, name: str) -> tuple[str, list[Command]]:
    """Return the id of the side with this name, and the command that adds it if it is new."""
    for side in state.sides.values():
        if caseless(side.name) == caseless(name):
            return side.id, []
    side = Side(id=new_id(), name=name)
    return side.id, [AddSide(side=side)]


def names_used(state: State) -> frozenset[str]:
    """Return the names of the fighters who are in the encounter, or have been."""
    removed = (tombstone.name for tombstone in state.gone.values() if tombstone.side)
    return frozenset((*(fighter.name for fighter in state.fighters.values()), *removed))


def add_copies(state: State, model: Fighter, count: int = 1) -> list[Command]:
    """Return commands that add copies of `model`. A copy is someone else, so it has no `origin`.

    A single one keeps the name, unless a fighter has it or it names a series. A number is never given out twice.
    """
    used = names_used(state)
    in_use = caseless(model.name) in {caseless(fighter.name) for fighter in state.fighters.values()}
    in_series = caseless(f"{model.name} 1") in map(caseless, used)
    numbering = Numbering(used)
    alone = count == 1 and not in_use and not in_series
    names = [model.name] if alone else [numbering.next(model.name) for _copy in range(count)]
    return [AddFighter(fighter=replace(model, id=new_id(), name=name, origin="")) for name in names]


def value_at(record: Record, path: str) -> Any:
    """Return the value at a dotted path. A key that is missing from a mapping counts as 0."""
    value: Any = record
    for name in path.split(".", 2):
        value = value.get(name, 0) if isinstance(value, Mapping) else getattr(value, name)
    return value


def _log_change(transaction: Transaction[State], subject: str, path: str, before: Any, after: object) -> None:
    rules = transaction.rules
    named = path in rules.fields or any(field.path == path for field in rules.ratings(transaction.state))
    if named and isinstance(after, Plain) and before != after:
        target = subject if subject in transaction.state.fighters else None
        transaction.emit(Changed(target=target, subject=subject, field=path, before=before, after=after))


def _with_value(record: R, path: str, value: object) -> R:
    """Return the record with a validated value at a dotted path. A mapping drops its counts of 0."""
    name, _dot, rest = path.partition(".")
    if rest and isinstance(counts := getattr(record, name), Mapping):
        value = {key: count for key, count in {**counts, rest: value}.items() if count}
    elif rest:
        return replace(record, **{name: _with_value(getattr(record, name), rest, value)})
    kind = next(field.type for field in msgspec.structs.fields(record) if field.name == name)
    try:
        return replace(record, **{name: msgspec.convert(value, kind)})
    except msgspec.ValidationError as error:
        raise InputError(explain(error)) from None


COMMANDS = (AddSide, AddFighter, RemoveFighter, SetValue, Adjust, MoveToken, PutCard, Equip, SetTag, FreeRoll)
