"""What can happen in a Forged fight, and how the log tells it."""

from typing import Annotated

from msgspec import Meta

from tracker.engine.dice import Dice, Rolled
from tracker.engine.effects import Source, Term
from tracker.engine.events import Audience, Event, SideEvent
from tracker.engine.lines import PUBLIC, Detail, Labels, Line, heading, rich
from tracker.engine.records import Balance, Id, Name, Record, Tally
from tracker.games.forged.rules.cards import INSTANT, PHASE_NAMES, SLOW
from tracker.language import _, number, signed


def change(before: int, after: int) -> str:
    return f"{number(before)} → {number(after)}"


class PhaseBegan(Event, frozen=True, kw_only=True, tag="phase_began"):
    audience = Audience.EVERYONE
    round: Tally
    beat: Annotated[int, Meta(ge=INSTANT, le=SLOW)]

    def line(self, labels: Labels) -> Line:
        return heading(_("Round {round} · {beat}").format(round=self.round, beat=_(PHASE_NAMES[self.beat])))


class HpEvent(Event, frozen=True, kw_only=True):
    """A change in the target's HP. `hp` is its running count before this, within the phase."""

    abstract = True
    card: Id = ""
    trigger: Source | None = None  # the condition behind it, in place of a card
    dice: Dice
    rolled: Rolled | None = None
    key: str | None = None
    hp: Balance

    @property
    def amount(self) -> int:
        return self.dice.amount(self.rolled.total if self.rolled else 0)

    @property
    def roll_key(self) -> str | None:
        return self.key

    def _arithmetic(self, labels: Labels) -> list[Detail]:
        return [Detail(self.dice.arithmetic(self.rolled), (self.actor or self.target,))] if self.rolled else []

    def _told(self, labels: Labels, template: str, after: int) -> Line:
        details = [Detail(labels.name(self.card), PUBLIC)] if self.card else []
        if self.trigger:
            details.append(labels.source(self.trigger))
        details += self._arithmetic(labels)
        return self._says(labels, template, *details, self._about_target(change(self.hp, after)), amount=self.amount)


class Part(Record, frozen=True):
    """A further damage effect of a hit."""

    dice: Dice
    rolled: Rolled | None = None


class Hit(HpEvent, frozen=True, kw_only=True, tag="hit"):
    audience = Audience.EVERYONE
    fallen: bool = False
    # Only for a hit that conditions or the GM changed:
    more: tuple[Part, ...] = ()
    terms: tuple[Term, ...] = ()
    left: Tally | None = None  # what it came to
    ruled: bool = False  # the GM set that

    @property
    def amount(self) -> int:
        return super().amount if self.left is None else self.left

    def _arithmetic(self, labels: Labels) -> list[Detail]:
        if not (self.more or self.terms or self.ruled):
            return super()._arithmetic(labels)
        parts = (Part(self.dice, self.rolled), *self.more)
        dice = self._about_actor(" + ".join(part.dice.arithmetic(part.rolled) for part in parts))
        if self.ruled:
            return [dice, Detail(_("set by the GM"), PUBLIC)]
        has_own_terms = any(term.source.owners == (self.actor,) for term in self.terms)
        if not (self.rolled or self.more or has_own_terms):
            # A plain fixed amount is not written out, so writing it would tell the attacker of the victim's terms.
            dice = dice._replace(owners=(self.actor, self.target))
        return labels.sum(dice, self.terms, self.amount, (self.actor, self.target)) if self.terms else [dice]

    @property
    def damage(self) -> int:
        return self.amount

    @property
    def blocked(self) -> bool:
        return not self.amount

    def line(self, labels: Labels) -> Line:
        if self.actor in (None, self.target) or self.trigger:
            template = _("{target} takes {amount} damage")
        elif self.fallen:
            template = _("{actor} hits the fallen {target} for {amount}")
        else:
            template = _("{actor} hits {target} for {amount}")
        return self._told(labels, template, self.hp - self.amount)


class Healed(HpEvent, frozen=True, kw_only=True, tag="healed"):
    audience = Audience.EVERYONE

    @property
    def healing(self) -> int:
        return self.amount

    def line(self, labels: Labels) -> Line:
        alone = self.actor in (None, self.target) or self.trigger
        template = _("{target} regains {amount} HP") if alone else _("{actor} heals {target} by {amount}")
        return self._told(labels, template, self.hp + self.amount)


class Regenerated(HpEvent, frozen=True, kw_only=True, tag="regenerated"):
    audience = Audience.SUBJECT

    @property
    def healing(self) -> int:
        return self.amount

    def line(self, labels: Labels) -> Line:
        return self._told(labels, _("{target} regenerates {amount}"), self.hp + self.amount)


class Burned(Event, frozen=True, kw_only=True, tag="burned"):
    audience = Audience.SUBJECT
    overheat: Tally
    hp: Balance

    @property
    def damage(self) -> int:
        return self.overheat

    def line(self, labels: Labels) -> Line:
        hp = self._about_target(change(self.hp, self.hp - self.overheat))
        cools = self._about_target(_("overheat {change}").format(change=change(self.overheat, self.overheat - 1)))
        return self._says(labels, _("{target} burns for {amount}"), hp, cools, amount=self.overheat)


class Heated(Event, frozen=True, kw_only=True, tag="heated"):
    audience = Audience.SUBJECT
    card: Id = ""
    trigger: Source | None = None
    amount: Balance

    def line(self, labels: Labels) -> Line:
        source = [Detail(labels.name(self.card), PUBLIC)] if self.card else []
        if self.trigger:
            source.append(labels.source(self.trigger))
        return self._says(labels, _("{target}: overheat {amount}"), *source, amount=signed(self.amount))


class Traumatised(Event, frozen=True, kw_only=True, tag="traumatised"):
    audience = Audience.EVERYONE
    heavy: bool = False
    name: Name = ""
    max_hp: Balance  # before it
    cost: Tally

    def line(self, labels: Labels) -> Line:
        template = _("{target} gains a heavy trauma") if self.heavy else _("{target} gains a light trauma")
        maximum = self._about_target(_("maximum {change}").format(change=change(self.max_hp, self.max_hp - self.cost)))
        return self._says(labels, template, *([Detail(self.name, PUBLIC)] if self.name else []), maximum)


class Limited(Event, frozen=True, kw_only=True, tag="limited"):
    """The phase's sum was cut to the maximum, or stopped at 0."""

    audience = Audience.SUBJECT
    sum: Balance
    hp: Balance

    def line(self, labels: Labels) -> Line:
        cut = self.sum > self.hp
        template = _("{target}: HP stop at the maximum") if cut else _("{target}: HP stop at 0")
        return self._says(labels, template, self._about_target(change(self.sum, self.hp)))


class Fell(Event, frozen=True, kw_only=True, tag="fell"):
    audience = Audience.EVERYONE

    def line(self, labels: Labels) -> Line:
        return self._says(labels, _("{target} falls unconscious"))._replace(style="grave")


class Woke(Event, frozen=True, kw_only=True, tag="woke"):
    audience = Audience.EVERYONE
    hp: Balance
    max_hp: Balance

    def line(self, labels: Labels) -> Line:
        numbers = self._about_target(_("{hp} of {maximum} HP").format(hp=self.hp, maximum=self.max_hp))
        return self._says(labels, _("{target} wakes"), numbers)


class Spared(SideEvent, frozen=True, kw_only=True, tag="spared"):
    audience = Audience.SIDE
    by_hand: bool = True

    def line(self, labels: Labels) -> Line:
        return Line(rich(_("{side}: spared, with nobody conscious"), side=labels.name(self.side)))


class Recovered(Event, frozen=True, kw_only=True, tag="recovered"):
    audience = Audience.SUBJECT
    hp: tuple[Balance, Balance]
    max_hp: tuple[Balance, Balance]

    def line(self, labels: Labels) -> Line:
        hp = self._about_target(_("HP {change}").format(change=change(*self.hp)))
        maximum = self._about_target(_("maximum {change}").format(change=change(*self.max_hp)))
        changed = [detail for detail, (old, new) in ((hp, self.hp), (maximum, self.max_hp)) if old != new]
        return self._says(labels, _("{target} recovers after the fight"), *changed)


class Loaded(Event, frozen=True, kw_only=True, tag="loaded"):
    audience = Audience.SUBJECT
    items: tuple[Id, ...]

    def line(self, labels: Labels) -> Line:
        if not self.items:
            return self._says(labels, _("{actor} has no free slot to load"))
        return self._says(labels, _("{actor} loads {items}"), items=", ".join(map(labels.name, self.items)))


class Gave(Event, frozen=True, kw_only=True, tag="gave"):
    audience = Audience.EVERYONE
    card: Id
    count: Tally

    def line(self, labels: Labels) -> Line:
        return self._says(
            labels, _("{actor} hands {items} to {target}"), items=f"{labels.name(self.card)} ×{self.count}"
        )


class Stocked(Event, frozen=True, kw_only=True, tag="stocked"):
    audience = Audience.SUBJECT
    card: Id
    count: Balance
    slot: bool

    def line(self, labels: Labels) -> Line:
        template = _("{target}: {card} {count} in the slots") if self.slot else _("{target}: {card} {count} in baggage")
        return self._says(labels, template, card=labels.name(self.card), count=signed(self.count))


class ApChanged(Event, frozen=True, kw_only=True, tag="ap_changed"):
    audience = Audience.SUBJECT
    ap: tuple[Tally, Tally]

    def line(self, labels: Labels) -> Line:
        return self._says(labels, _("{target}: AP {change}"), change=change(*self.ap))


EVENTS = (
    PhaseBegan,
    Hit,
    Healed,
    Regenerated,
    Burned,
    Heated,
    Traumatised,
    Limited,
    Fell,
    Woke,
    Spared,
    Recovered,
    Loaded,
    Gave,
    Stocked,
    ApChanged,
)
