"""Events of conditions and tags, and of the hits that a condition or the GM turns aside."""

from typing import Self

from msgspec.structs import replace

from tracker.engine.effects import Source
from tracker.engine.events import Audience, Event
from tracker.engine.lines import PUBLIC, Detail, Labels, Line
from tracker.engine.records import Id, Name, Tally, Text
from tracker.engine.state import Fighter, Tag, Zone
from tracker.language import _, ngettext


class TagEvent(Event, frozen=True, kw_only=True):
    """A change in what is applied to the target, or to a `zone`."""

    abstract = True
    text: Name
    zone: Id = ""
    defined: bool = False  # it is a condition with a definition, not only a name
    secret: bool = False

    @classmethod
    def about(cls, bearer: Fighter | Zone, tag: Tag) -> Self:
        event = cls(text=tag.text, defined=bool(tag.condition), secret=tag.secret)
        return replace(event, zone=bearer.id) if isinstance(bearer, Zone) else replace(event, target=bearer.id)

    @property
    def told_to(self) -> Audience:
        return Audience.GM if self.secret else self.audience

    @property
    def is_plain(self) -> bool:
        return not (self.defined or self.zone)


class Tagged(TagEvent, frozen=True, kw_only=True, tag="tagged"):
    audience = Audience.EVERYONE
    rounds: Tally | None = None  # counting the one in progress
    level: Tally = 1
    turns: Tally | None = None
    uses: Tally | None = None

    @classmethod
    def of(cls, bearer: Fighter | Zone, tag: Tag, round_: int) -> Self:
        rounds = None if tag.last_round is None else tag.last_round - round_ + 1
        return replace(cls.about(bearer, tag), rounds=rounds, level=tag.level, turns=tag.turns, uses=tag.uses)

    def line(self, labels: Labels) -> Line:
        # The numbers on a zone belong to whoever laid them. The length of a plain tag is announced with it.
        owners = (self.actor if self.zone else self.target,)
        details = []
        if self.level != 1:
            details.append(Detail(_("level {level}").format(level=self.level), owners))
        if self.rounds and self.is_plain:
            lasts = ngettext("for {count} round", "for {count} rounds", self.rounds).format(count=self.rounds)
            details.append(Detail(lasts, PUBLIC))
        elif self.rounds:
            details.append(Detail(rounds_limit(self.rounds - 1), owners))
        details += [Detail(limit, owners) for limit in counted_limits(self.turns, self.uses)]
        if self.secret:
            details.append(Detail(_("secret"), ()))
        if self.is_plain:
            return self._says(labels, _("{target} is tagged {text}"), *details, text=self.text)
        bearer = labels.name(self.zone or self.target)
        return self._says(labels, _("{bearer}: {text} is applied"), *details, bearer=bearer, text=self.text)


def rounds_limit(more: int) -> str:
    """Word a limit of this round and so many more."""
    if more < 2:
        return _("until the end of the next round") if more else _("until the end of this round")
    text = ngettext("for this round and {count} more round", "for this round and {count} more rounds", more)
    return text.format(count=more)


def counted_limits(turns: int | None, uses: int | None) -> list[str]:
    """Word the limits that count a bearer's turns and attacks."""
    limits = []
    if turns is not None:
        limits.append(ngettext("for {count} turn", "for {count} turns", turns).format(count=turns))
    if uses is not None:
        limits.append(ngettext("for {count} attack", "for {count} attacks", uses).format(count=uses))
    return limits


class Untagged(TagEvent, frozen=True, kw_only=True, tag="untagged"):
    audience = Audience.EVERYONE

    def line(self, labels: Labels) -> Line:
        if self.is_plain:
            return self._says(labels, _("{target} loses the tag {text}"), text=self.text)
        bearer = labels.name(self.zone or self.target)
        return self._says(labels, _("{bearer}: {text} ends"), bearer=bearer, text=self.text)


class Reminded(Event, frozen=True, kw_only=True, tag="reminded"):
    """The reminder of a condition, a weapon or a power has come up."""

    audience = Audience.GM
    card: Id
    text: Text

    @property
    def reminder(self) -> str:
        return self.text

    def line(self, labels: Labels) -> Line:
        template = _("{target}: reminder of {card}") if self.target else _("Reminder of {card}")
        return self._says(labels, template, Detail(self.text, ()), card=labels.name(self.card))


class Guarded(Event, frozen=True, kw_only=True, tag="guarded"):
    """The actor takes an attack that was aimed at the target."""

    audience = Audience.EVERYONE

    def line(self, labels: Labels) -> Line:
        return self._says(labels, _("{actor} takes the attack meant for {target}"))


class Redirected(Event, frozen=True, kw_only=True, tag="redirected"):
    """The GM sent a hit to the target. The actor is the fighter whom it was bound for."""

    audience = Audience.EVERYONE
    by_hand: bool = True

    def line(self, labels: Labels) -> Line:
        return self._says(labels, _("The hit on {actor} goes to {target}"))


class Avoided(Event, frozen=True, kw_only=True, tag="avoided"):
    """A hit was cancelled, by a `dodge` or else by the GM."""

    audience = Audience.EVERYONE
    card: Id
    dodge: Source | None = None
    key: str | None = None

    @property
    def roll_key(self) -> str | None:
        return self.key

    @property
    def missed(self) -> bool:
        return True

    def line(self, labels: Labels) -> Line:
        details = [Detail(labels.name(self.card), PUBLIC)]
        if self.dodge:
            details.append(labels.source(self.dodge))
        return self._says(labels, _("{target} avoids a hit from {actor}"), *details)


EVENTS = (Tagged, Untagged, Reminded, Guarded, Redirected, Avoided)
