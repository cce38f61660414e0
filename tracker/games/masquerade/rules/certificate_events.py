"""What can happen to a numbered certificate, and how the log tells it."""

from tracker.engine.events import Audience, Event
from tracker.engine.lines import Detail, Labels, Line
from tracker.engine.records import Id, Tally
from tracker.language import _


class ChangedHands(Event, frozen=True, kw_only=True):
    """A certificate has gone from one fighter to another. Only those two learn how many rounds are in it."""

    abstract = True
    card: Id
    ammo: Tally | None = None

    def _tell(self, labels: Labels, template: str) -> Line:
        rounds = _("rounds in it: {count}").format(count=self.ammo)
        details = [] if self.ammo is None else [Detail(rounds, (self.actor, self.target))]
        return self._says(labels, template, *details, card=labels.name(self.card))


class HandedOver(ChangedHands, frozen=True, kw_only=True, tag="handed_over"):
    audience = Audience.SUBJECT

    def line(self, labels: Labels) -> Line:
        return self._tell(labels, _("{target} gets {card} from {actor}"))


class Looted(ChangedHands, frozen=True, kw_only=True, tag="looted"):
    audience = Audience.EVERYONE

    def line(self, labels: Labels) -> Line:
        return self._tell(labels, _("{actor} loots {card} from {target}"))


class Spent(Event, frozen=True, kw_only=True, tag="certificate_spent"):
    audience = Audience.SUBJECT
    card: Id

    def line(self, labels: Labels) -> Line:
        return self._says(labels, _("{target} has spent {card}"), card=labels.name(self.card))


EVENTS = (HandedOver, Looted, Spent)
