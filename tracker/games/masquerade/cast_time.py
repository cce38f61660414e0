"""Time passing for a campaign's whole cast: what each member is offered, and what it costs (M13, M16, M17)."""

from typing import NamedTuple

from msgspec.structs import replace

from tracker.campaign.cast import cast_of
from tracker.campaign.data import Campaign
from tracker.campaign.nights import fighting, with_time
from tracker.engine.names import name_order
from tracker.engine.state import Clock
from tracker.engine.transaction import Transaction
from tracker.errors import InputError
from tracker.games.masquerade.game import MASQUERADE
from tracker.games.masquerade.rules.downtime import Feed, Sleep, heal_at_rest, sleep_a_day, uses_blood
from tracker.games.masquerade.rules.events import rest_text
from tracker.games.masquerade.rules.health import state_of
from tracker.games.masquerade.rules.state import Fighter, State
from tracker.language import _


class Span(NamedTuple):
    """Days, each with a price for rising at its dusk. With no days it is a rest: of some minutes, or until dawn."""

    days: int = 0
    minutes: int | None = None
    price: int = 0


class Plan(NamedTuple):
    """What one member does with the time."""

    feeding: int = 0  # blood gained before it passes
    light: int = 0  # 1 to heal them all
    medium: int = 0  # in all
    heavy: int = 0  # a day
    torpor: int = 0  # its length in days


class Outcome(NamedTuple):
    fighter: Fighter
    fed: int = 0
    healing: int = 0  # what it cost in blood
    paid: int = 0  # of the nights' price
    unpaid: int = 0
    stinted: bool = False  # the blood ran out before the healing that was planned


class CastTime:
    """The time that is about to pass for a cast, with the GM's choices. Nothing changes until `passed`."""

    def __init__(self, campaign: Campaign) -> None:
        self.span = Span(days=1, price=campaign.night_price)
        self._chosen: dict[str, dict[str, int]] = {}
        self.follow(campaign)

    def follow(self, campaign: Campaign) -> None:
        """Start from this version of the campaign. The choices made so far stay."""
        cast = cast_of(MASQUERADE, campaign)
        assert isinstance(cast.state, State)
        self.campaign = campaign
        self.state = cast.state
        self.fighting = fighting(campaign)
        self._retired = cast.retired
        living = (one for one in self.state.fighters.values() if self.state_of(one) != "dead")
        playing = (one for one in living if one.id not in cast.retired)
        self.members = sorted(playing, key=lambda one: name_order(one.name))
        self._outcomes: dict[tuple[str, Span, Plan], Outcome] = {}

    def state_of(self, fighter: Fighter) -> str:
        return state_of(fighter, self.state.options)

    def offers(self, member: Fighter) -> list[str]:
        """Return the fields of a plan that this member can choose.

        One who is in an open fight has none: that fight holds their wounds and blood, and might heal the same wound.
        """
        if member.id in self.fighting or member.id in self._retired:
            return []
        torpid = self.state_of(member) == "torpor"
        days = self._chosen.get(member.id, {}).get("torpor", member.torpor_days)
        acts = uses_blood(member) and (member.health > 0 or (torpid and 0 < days < self.span.days))
        offered = {
            "feeding": acts and not torpid,
            "light": acts and member.wounds.light,
            "medium": acts and member.wounds.medium,
            "heavy": acts and member.wounds.heavy and self.span.days,
            "torpor": torpid,
        }
        return [field for field, is_offered in offered.items() if is_offered]

    def plan(self, member: Fighter) -> Plan:
        """Return a member's plan. Unless the GM has chosen otherwise, it heals all that is cheap to heal."""
        usual = Plan(light=1, medium=member.wounds.medium, heavy=1, torpor=member.torpor_days)
        wanted = usual._asdict() | self._chosen.get(member.id, {})
        return Plan(torpor=member.torpor_days)._replace(**{field: wanted[field] for field in self.offers(member)})

    def choose(self, member: str, field: str, value: int) -> None:
        self._chosen.setdefault(member, {})[field] = value

    def outcome(self, member: Fighter) -> Outcome:
        span = self.span._replace(price=0) if member.id in self._retired else self.span
        key = (member.id, span, self.plan(member))
        if key not in self._outcomes:
            self._outcomes[key] = outcome_of(self.state, member, span, key[2])
        return self._outcomes[key]

    def undecided(self) -> list[Fighter]:
        """Return those whose torpor needs a length before a day can pass."""
        return [one for one in self.members if "torpor" in self.offers(one) and not self.plan(one).torpor]

    def passed(self) -> Campaign:
        """Return the campaign after this time, or raise InputError if a torpor has no length."""
        span = self.span
        if span.days and (undecided := self.undecided()):
            names = ", ".join(one.name for one in undecided)
            raise InputError(_("First set or roll the length of torpor for: {names}").format(names=names))
        outcomes = {id_: self.outcome(member) for id_, member in self.state.fighters.items()}
        after = replace(self.state, fighters={id_: outcome.fighter for id_, outcome in outcomes.items()})
        unpaid = {id_: outcome.unpaid for id_, outcome in outcomes.items() if outcome.unpaid}
        title = Sleep(days=span.days).label(MASQUERADE.labels(after)) if span.days else rest_text(span.minutes)
        return with_time(MASQUERADE, self.campaign, after, title, span.days, span.price, unpaid)


def outcome_of(state: State, member: Fighter, span: Span, plan: Plan) -> Outcome:
    """Play the time for one member. They feed first; then each night they rest, sleep, and pay for rising."""
    who = member.id
    alone = replace(state, clock=Clock(ended=True), fighters={who: replace(member, torpor_days=plan.torpor)})
    transaction: Transaction[State] = Transaction(MASQUERADE, alone, {})  # type: ignore[arg-type]

    def now() -> Fighter:
        return transaction.state.fighters[who]

    if plan.feeding:
        Feed(who=who, blood=plan.feeding).run(transaction)
    full = now().blood
    paid = unpaid = 0
    medium = plan.medium
    for day in range(span.days or 1):
        evening = now()
        heal_at_rest(transaction, who, None if span.days else span.minutes, bool(plan.light), medium)
        medium -= evening.wounds.medium - now().wounds.medium
        if not span.days:
            break
        sleep_a_day(transaction, who, plan.heavy)
        due = span.price if member.sheet.kind == "vampire" and now().health else 0
        payment = min(due, now().blood)
        transaction.put(replace(now(), blood=now().blood - payment))
        paid += payment
        unpaid += due - payment
        if now() == evening:  # nothing changed, so the remaining days are the same
            unpaid += due * (span.days - day - 1)
            break
    after = replace(now(), rest_minutes=0)
    left = after.wounds
    heavy = plan.heavy * span.days - (member.wounds.heavy - left.heavy)
    wants_more = (plan.light and left.light) or (medium and left.medium) or (heavy > 0 and left.heavy)
    stinted = bool(wants_more and after.health and not after.blood)
    return Outcome(after, full - member.blood, full - after.blood - paid, paid, unpaid, stinted)
