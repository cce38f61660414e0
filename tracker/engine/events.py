"""Events that every game has. An event stores ids and numbers, and is worded only when it is shown."""

from enum import Enum, auto
from typing import ClassVar, Literal, Self

from tracker.engine.dice import Dice, Rolled
from tracker.engine.lines import PUBLIC, Detail, Labels, Line, heading, rich
from tracker.engine.records import Id, Name, Record, Tally, Text
from tracker.engine.state import Declaration, Place
from tracker.language import _

Plain = bool | int | str | None


class Audience(Enum):
    """Who is told of an event, besides the GM. Each `Detail` of its line has a narrower audience of its own."""

    # Everyone who sees its subject. If the subject is hidden, it is told only when a visible actor aimed at it.
    EVERYONE = auto()
    # Everyone who sees its actor, whether or not the target is hidden.
    ONLOOKERS = auto()
    # Those who know its subject's numbers: the line itself gives away a sheet or supplies.
    SUBJECT = auto()
    # Those who know its actor's plans.
    ACTOR = auto()
    # Those who have a fighter on the side that it befalls.
    SIDE = auto()
    # Nobody else.
    GM = auto()


class Event(Record, frozen=True, kw_only=True, tag_field="is"):
    """Something that happened. Its `tag` is its name in files. `actor` and `target` are always fighters.

    Each subclass sets `audience` in its own body, so that no event becomes public by an oversight.
    A class that only serves as a base sets `abstract = True` instead.
    """

    audience: ClassVar[Audience]
    abstract: ClassVar[bool]
    actor: Id | None = None
    target: Id | None = None
    by_hand: bool = False
    why: Name = ""  # the reason that the GM gave for it

    def __init_subclass__(cls) -> None:
        declared = vars(cls)
        if not declared.get("abstract") and not isinstance(declared.get("audience"), Audience):
            raise TypeError(f"{cls.__name__} must declare its own audience")

    @property
    def told_to(self) -> Audience:
        """The audience of this one event. A class overrides it if some of its events are more secret than the rest."""
        return self.audience

    @property
    def about_fighter(self) -> str | None:
        """Its subject: the target, or with none, the actor."""
        return self.target or self.actor

    @property
    def about_side(self) -> str | None:
        """The side that it befalls as a whole, if any."""
        return None

    @property
    def damage(self) -> int:
        """Health that the target lost to this."""
        return 0

    @property
    def roll_key(self) -> str | None:
        """The key of the roll behind this, by which it can be corrected."""
        return None

    @property
    def upsets_plans(self) -> bool:
        """Whether a roll has failed that later declarations of the same step may have counted on."""
        return False

    @property
    def reminder(self) -> str:
        """Rule text that has come up, which the GM must apply by hand."""
        return ""

    @property
    def healing(self) -> int:
        """Health that the target regained by this."""
        return 0

    @property
    def missed(self) -> bool:
        """Whether it is a blow that did not reach the target."""
        return False

    @property
    def blocked(self) -> bool:
        """Whether it is a blow that reached the target, and did no damage."""
        return False

    def line(self, labels: Labels) -> Line:
        raise NotImplementedError

    def _says(self, labels: Labels, template: str, *details: Detail, **values: object) -> Line:
        if self.why:
            details += (Detail(_("GM: {reason}").format(reason=self.why), PUBLIC),)
        return Line(rich(template, actor=labels.name(self.actor), target=labels.name(self.target), **values), details)

    def _about_target(self, text: str) -> Detail:
        return Detail(text, (self.target,))

    def _about_actor(self, text: str) -> Detail:
        return Detail(text, (self.actor,))


class SideEvent(Event, frozen=True, kw_only=True):
    """An event that befalls a side as a whole."""

    abstract = True
    side: Id

    @property
    def about_side(self) -> str | None:
        return self.side


class RoundBegan(Event, frozen=True, kw_only=True, tag="round_began"):
    audience = Audience.EVERYONE
    round: Tally

    def line(self, labels: Labels) -> Line:
        return heading(_("Round {round}").format(round=self.round))


class FightEnded(Event, frozen=True, kw_only=True, tag="fight_ended"):
    audience = Audience.EVERYONE

    def line(self, labels: Labels) -> Line:
        return heading(_("The fight is over"))


class Overruled(Event, frozen=True, kw_only=True, tag="overruled"):
    audience = Audience.SUBJECT
    by_hand: bool = True
    reason: Name

    def line(self, labels: Labels) -> Line:
        why = self._about_actor(labels.reason(self.reason))
        return self._says(labels, _("{actor} goes ahead by the GM's ruling"), why)


class Dropped(Event, frozen=True, kw_only=True, tag="dropped"):
    """A declaration came to nothing."""

    audience = Audience.ACTOR
    declaration: Id
    card: Id
    reason: Name

    @classmethod
    def of(cls, plan: Declaration, reason: str) -> Self:
        return cls(actor=plan.who, target=plan.target, declaration=plan.id, card=plan.card, reason=reason)

    def line(self, labels: Labels) -> Line:
        why = self._about_actor(labels.reason(self.reason))
        if not self.card:
            return self._says(labels, _("{actor} loses the action"), why)
        return self._says(labels, _("{actor} does not get to play {card}"), why, card=labels.name(self.card))


class Died(Event, frozen=True, kw_only=True, tag="died"):
    audience = Audience.EVERYONE
    cause: Name

    def line(self, labels: Labels) -> Line:
        cause = self._about_target(labels.reason(self.cause))
        return self._says(labels, _("{target} dies"), cause)._replace(style="grave")


class Moved(Event, frozen=True, kw_only=True, tag="moved"):
    audience = Audience.ONLOOKERS
    origin: Place | None
    place: Place | None

    def line(self, labels: Labels) -> Line:
        origin, place = labels.state.place_name(self.origin), labels.state.place_name(self.place)
        if self.origin == self.place:
            return self._says(labels, _("{actor} stays put: {place}"), place=place)
        pursuit = _("in pursuit of {name}").format(name=labels.name(self.target))
        chase = [Detail(pursuit, PUBLIC)] if self.target else []
        return self._says(labels, _("{actor} moves: {origin} → {place}"), *chase, origin=origin, place=place)


class Joined(Event, frozen=True, kw_only=True, tag="joined"):
    audience = Audience.EVERYONE

    def line(self, labels: Labels) -> Line:
        return self._says(labels, _("{target} joins the fight"))


class Left(Event, frozen=True, kw_only=True, tag="left"):
    audience = Audience.EVERYONE

    def line(self, labels: Labels) -> Line:
        return self._says(labels, _("{target} is removed from the fight"))


class Changed(Event, frozen=True, kw_only=True, tag="changed"):
    """The GM set a value of `subject`, which is also `target` if it is a fighter."""

    audience = Audience.SUBJECT
    subject: Id
    field: Name
    before: Plain
    after: Plain

    @property
    def told_to(self) -> Audience:
        """Only the GM is told that a fighter was hidden, revealed or moved to another side."""
        return Audience.GM if self.field in ("hidden", "side") else self.audience

    def line(self, labels: Labels) -> Line:
        label = labels.label(self.field, self.subject).replace("{", "{{").replace("}", "}}")
        return self._says(
            labels,
            "{name}: " + label + " {before} → {after}",
            name=labels.name(self.subject) if self.subject else _("Encounter"),
            before=labels.value(self.field, self.before),
            after=labels.value(self.field, self.after),
        )


class Equipped(Event, frozen=True, kw_only=True, tag="equipped"):
    audience = Audience.SUBJECT
    card: Id
    change: Literal["gains", "loses"]

    def line(self, labels: Labels) -> Line:
        template = _("{target} gains {card}") if self.change == "gains" else _("{target} loses {card}")
        return self._says(labels, template, card=labels.name(self.card))


class FreelyRolled(Event, frozen=True, kw_only=True, tag="freely_rolled"):
    """A roll that affects nobody."""

    audience = Audience.GM
    dice: Dice
    rolled: Rolled
    key: str

    @property
    def roll_key(self) -> str | None:
        return self.key

    def line(self, labels: Labels) -> Line:
        template = _("{actor} rolls {total}") if self.actor else _("A roll of {total}")
        arithmetic = Detail(self.dice.arithmetic(self.rolled), ())
        return self._says(labels, template, arithmetic, total=self.dice.amount(self.rolled.total))


class Noted(Event, frozen=True, kw_only=True, tag="noted"):
    """Something for the GM to apply by hand: a card's text, or an action told in words."""

    audience = Audience.EVERYONE
    card: Id = ""
    text: Text = ""

    @property
    def reminder(self) -> str:
        return self.text if self.card else ""

    def line(self, labels: Labels) -> Line:
        if not self.card:
            return self._says(labels, "{actor}: {text}", text=self.text)
        alone = self.target in (None, self.actor)
        template = _("{actor} plays {card}") if alone else _("{actor} plays {card} on {target}")
        card_text = [self._about_actor(self.text)] if self.text else []
        return self._says(labels, template, *card_text, card=labels.name(self.card))


class Corrected(Event, frozen=True, kw_only=True, tag="corrected"):
    audience = Audience.GM
    by_hand: bool = True
    round: Tally

    def line(self, labels: Labels) -> Line:
        return Line(rich(_("The past is corrected, from round {round}"), round=self.round))


EVENTS = (
    RoundBegan,
    FightEnded,
    Overruled,
    Dropped,
    Died,
    Moved,
    Joined,
    Left,
    Changed,
    Equipped,
    FreelyRolled,
    Noted,
    Corrected,
)
