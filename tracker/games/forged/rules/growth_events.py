"""How the log tells of experience, advances and rank."""

from tracker.engine.events import Audience, Event, SideEvent
from tracker.engine.lines import PUBLIC, Detail, Labels, Line, rich
from tracker.engine.records import Balance, Id, Name, Tally
from tracker.games.forged.rules.events import change
from tracker.language import _


class Awarded(SideEvent, frozen=True, kw_only=True, tag="awarded"):
    audience = Audience.SIDE
    amount: Tally
    carried: Tally
    members: Tally

    @property
    def split(self) -> tuple[int, int]:
        """Each member's share, and the remainder."""
        pool = self.amount + self.carried
        return divmod(pool, self.members) if self.members else (0, pool)

    @property
    def arithmetic(self) -> str:
        share, left = self.split
        return _("({amount} + {carried} carried) ÷ {members} = {share} each, {left} left").format(
            amount=self.amount, carried=self.carried, members=self.members, share=share, left=left
        )

    def line(self, labels: Labels) -> Line:
        spans = rich(_("{side}: {amount} experience"), side=labels.name(self.side), amount=self.amount)
        return Line(spans, (Detail(self.arithmetic, PUBLIC),))


class RankPointsAwarded(SideEvent, frozen=True, kw_only=True, tag="rank_points_awarded"):
    audience = Audience.SIDE
    amount: Tally

    def line(self, labels: Labels) -> Line:
        return Line(rich(_("{side}: rank points +{amount} each"), side=labels.name(self.side), amount=self.amount))


class Advanced(Event, frozen=True, kw_only=True, tag="advanced"):
    audience = Audience.SUBJECT
    card: Id
    old: Id = ""

    def line(self, labels: Labels) -> Line:
        template = _("{target} takes an advance: {card}")
        return self._says(labels, template, *_instead_of(labels, self.old, self.target), card=labels.name(self.card))


class CardReplaced(Event, frozen=True, kw_only=True, tag="card_replaced"):
    audience = Audience.SUBJECT
    card: Id
    old: Id = ""

    def line(self, labels: Labels) -> Line:
        old = _instead_of(labels, "" if self.old == self.card else self.old, self.target)
        return self._says(labels, _("{target} now plays {card}"), *old, card=labels.name(self.card))


class Promoted(Event, frozen=True, kw_only=True, tag="promoted"):
    audience = Audience.SUBJECT
    rank: Name
    max_hp: tuple[Balance, Balance]
    ap: tuple[Tally, Tally]
    dice: tuple[Tally, Tally]
    mind: bool = False

    def line(self, labels: Labels) -> Line:
        gains = [
            _("maximum {change}").format(change=change(*self.max_hp)),
            _("AP {change}").format(change=change(*self.ap)),
            _("extra dice {change}").format(change=change(*self.dice)),
            *([_("a mind appears")] if self.mind else []),
        ]
        return self._says(
            labels, _("{target} rises to the rank {rank}"), *map(self._about_target, gains), rank=self.rank
        )


class Ranked(Event, frozen=True, kw_only=True, tag="ranked"):
    audience = Audience.SUBJECT
    rank: Name

    def line(self, labels: Labels) -> Line:
        return self._says(labels, _("{target} has the rank {rank}"), rank=self.rank)


def _instead_of(labels: Labels, card: str, holder: str | None) -> list[Detail]:
    return [Detail(_("in place of {card}").format(card=labels.name(card)), (holder,))] if card else []


EVENTS = (Awarded, RankPointsAwarded, Advanced, CardReplaced, Promoted, Ranked)
