"""Events that every game has. An event stores ids and numbers, and is worded only when it is shown."""

from typing import ClassVar, Literal, Self

from tracker.engine.lines import Detail, Labels, Line, heading, rich
from tracker.engine.records import Id, Name, Record, Tally, Text
from tracker.engine.state import Declaration, Place
from tracker.language import _, ngettext

Plain = bool | int | str | None


class Event(Record, frozen=True, kw_only=True, tag_field="is"):
    """Its `tag` is its name in files. `actor` and `target` are always fighters."""

    # The whole line gives away the sheet or the plans of those it names, not only its arithmetic.
    private: ClassVar[bool] = False
    actor: Id | None = None
    target: Id | None = None
    by_hand: bool = False

    @property
    def damage(self) -> int:
        """Health that the target lost to this."""
        return 0

    @property
    def roll_key(self) -> str | None:
        """The key of the roll behind this, by which it can be corrected."""
        return None

    def line(self, labels: Labels) -> Line:
        raise NotImplementedError

    def _says(self, labels: Labels, template: str, *details: Detail, **values: object) -> Line:
        return Line(rich(template, actor=labels.name(self.actor), target=labels.name(self.target), **values), details)

    def _about_target(self, text: str) -> Detail:
        return Detail(text, (self.target or "",))


class SideEvent(Event, frozen=True, kw_only=True):
    """It befalls a side as a whole."""

    side: Id


class RoundBegan(Event, frozen=True, kw_only=True, tag="round_began"):
    round: Tally

    def line(self, labels: Labels) -> Line:
        return heading(_("Round {round}").format(round=self.round))


class FightEnded(Event, frozen=True, kw_only=True, tag="fight_ended"):
    def line(self, labels: Labels) -> Line:
        return heading(_("The fight is over"))


class Overruled(Event, frozen=True, kw_only=True, tag="overruled"):
    private = True
    by_hand: bool = True
    reason: Name

    def line(self, labels: Labels) -> Line:
        return self._says(labels, _("{actor} goes ahead by the GM's ruling"), Detail(labels.reason(self.reason)))


class Dropped(Event, frozen=True, kw_only=True, tag="dropped"):
    """A declaration came to nothing."""

    declaration: Id
    card: Id
    reason: Name

    @classmethod
    def of(cls, plan: Declaration, reason: str) -> Self:
        return cls(actor=plan.who, target=plan.target, declaration=plan.id, card=plan.card, reason=reason)

    def line(self, labels: Labels) -> Line:
        why = Detail(labels.reason(self.reason), (self.actor or "",))
        if not self.card:
            return self._says(labels, _("{actor} loses the action"), why)
        return self._says(labels, _("{actor} does not get to play {card}"), why, card=labels.name(self.card))


class Died(Event, frozen=True, kw_only=True, tag="died"):
    cause: Name

    def line(self, labels: Labels) -> Line:
        cause = self._about_target(labels.reason(self.cause))
        return self._says(labels, _("{target} dies"), cause)._replace(style="grave")


class Moved(Event, frozen=True, kw_only=True, tag="moved"):
    origin: Place | None
    place: Place | None

    def line(self, labels: Labels) -> Line:
        origin, place = labels.state.place_name(self.origin), labels.state.place_name(self.place)
        if self.origin == self.place:
            return self._says(labels, _("{actor} stays put: {place}"), place=place)
        chase = (Detail(_("in pursuit of {name}").format(name=labels.name(self.target))),) if self.target else ()
        return self._says(labels, _("{actor} moves: {origin} → {place}"), *chase, origin=origin, place=place)


class Joined(Event, frozen=True, kw_only=True, tag="joined"):
    def line(self, labels: Labels) -> Line:
        return self._says(labels, _("{target} joins the fight"))


class Left(Event, frozen=True, kw_only=True, tag="left"):
    def line(self, labels: Labels) -> Line:
        return self._says(labels, _("{target} is removed from the fight"))


class Changed(Event, frozen=True, kw_only=True, tag="changed"):
    """The GM set a value of `subject`, which is also `target` if it is a fighter."""

    private = True
    subject: Id
    field: Name
    before: Plain
    after: Plain

    def line(self, labels: Labels) -> Line:
        label = labels.label(self.field).replace("{", "{{").replace("}", "}}")
        return self._says(
            labels,
            "{name}: " + label + " {before} → {after}",
            name=labels.name(self.subject) if self.subject else _("Encounter"),
            before=labels.value(self.field, self.before),
            after=labels.value(self.field, self.after),
        )


class Equipped(Event, frozen=True, kw_only=True, tag="equipped"):
    private = True
    card: Id
    change: Literal["gains", "loses"]

    def line(self, labels: Labels) -> Line:
        template = _("{target} gains {card}") if self.change == "gains" else _("{target} loses {card}")
        return self._says(labels, template, card=labels.name(self.card))


class Tagged(Event, frozen=True, kw_only=True, tag="tagged"):
    text: Name
    rounds: Tally | None = None

    def line(self, labels: Labels) -> Line:
        lasts = ngettext("for {count} round", "for {count} rounds", self.rounds or 0).format(count=self.rounds)
        return self._says(
            labels, _("{target} is tagged {text}"), *([Detail(lasts)] if self.rounds else []), text=self.text
        )


class Untagged(Event, frozen=True, kw_only=True, tag="untagged"):
    text: Name

    def line(self, labels: Labels) -> Line:
        return self._says(labels, _("{target} loses the tag {text}"), text=self.text)


class Noted(Event, frozen=True, kw_only=True, tag="noted"):
    """Something for the GM to apply by hand: a card's text, or an action told in words."""

    card: Id = ""
    text: Text = ""

    def line(self, labels: Labels) -> Line:
        if not self.card:
            return self._says(labels, "{actor}: {text}", text=self.text)
        alone = self.target in (None, self.actor)
        template = _("{actor} plays {card}") if alone else _("{actor} plays {card} on {target}")
        return self._says(labels, template, *([Detail(self.text)] if self.text else []), card=labels.name(self.card))


class Corrected(Event, frozen=True, kw_only=True, tag="corrected"):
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
    Tagged,
    Untagged,
    Noted,
    Corrected,
)
