"""What can happen in a Masquerade fight, and how the log tells it."""

from tracker.engine.dice import Dice, Rolled
from tracker.engine.effects import Source, Term, total
from tracker.engine.events import Audience, Event
from tracker.engine.lines import PUBLIC, Detail, Labels, Line, Span, heading
from tracker.engine.records import Balance, Id, Name, Record, Tally
from tracker.games.masquerade.rules.terms import SOURCES, days_text, state_text, wounds_text
from tracker.games.masquerade.rules.weapons import WoundKind, ability_title
from tracker.language import _, number


def _sum(*terms: int) -> str:
    """Write terms as a sum, such as `4 + 5 − 3`."""
    return " ".join([number(terms[0]), *(f"{'−' if term < 0 else '+'} {abs(term)}" for term in terms[1:])])


class Blow(Record, frozen=True, kw_only=True):
    """The numbers of an attack on one victim, before the roll (M5 to M8). `force` is Strength or table damage."""

    dexterity: Tally
    ability: Tally
    dodge: Tally
    penalty: Tally
    bonus: Balance
    force: Tally
    potence: Tally
    modifier: Balance
    soak: Tally
    wound: WoundKind
    # What conditions add to each sum.
    chance_terms: tuple[Term, ...] = ()
    damage_terms: tuple[Term, ...] = ()

    @property
    def chance(self) -> int:
        return self.dexterity + self.ability - self.dodge - self.penalty + self.bonus + total(self.chance_terms)

    @property
    def damage(self) -> int:
        """The damage of one hit, after soak."""
        return max(0, self.force + self.potence + self.modifier - self.soak + total(self.damage_terms))

    @property
    def chance_sum(self) -> str:
        extras = (term for term in (-self.penalty, self.bonus) if term)
        return _sum(self.dexterity, self.ability, -self.dodge, *extras)

    @property
    def damage_sum(self) -> str:
        extras = (term for term in (self.potence, self.modifier) if term)
        return _sum(self.force, *extras, -self.soak)


class SlotBegan(Event, frozen=True, kw_only=True, tag="slot_began"):
    audience = Audience.GM
    round: Tally
    initiative: Balance

    def line(self, labels: Labels) -> Line:
        slot = _("initiative {value}").format(value=self.initiative)
        return heading(_("Round {round} · {beat}").format(round=self.round, beat=slot))


class Attacked(Event, frozen=True, kw_only=True, tag="attacked"):
    audience = Audience.EVERYONE
    card: Id
    burst: bool = False
    blow: Blow
    rolled: Rolled
    key: str
    hits: Tally
    # Only for a hit that shields or the GM changed:
    shields: tuple[Term, ...] = ()
    left: Tally | None = None  # what all its bullets came to
    ruled: bool = False  # the GM set that

    @property
    def damage(self) -> int:
        return self.hits * self.blow.damage if self.left is None else self.left

    @property
    def roll_key(self) -> str | None:
        return self.key

    @property
    def missed(self) -> bool:
        return not self.hits

    @property
    def blocked(self) -> bool:
        return bool(self.hits) and not self.damage

    def line(self, labels: Labels) -> Line:
        both = (self.actor, self.target)
        weapon = labels.name(self.card)
        blow = self.blow
        chance = Detail(_("chance {sum}").format(sum=blow.chance_sum), both)
        details = [
            Detail(_("{weapon}: burst").format(weapon=weapon) if self.burst else weapon, PUBLIC),
            *labels.sum(chance, blow.chance_terms, blow.chance, both),
            self._about_actor(_("rolled {roll}").format(roll=self.rolled.total)),
        ]
        if not self.hits:
            return self._says(labels, _("{actor} misses {target}"), *details)
        details += self._damage_details(labels)
        if not self.damage:
            return self._says(labels, _("{actor} hits {target}, and it is all soaked"), *details)
        wounds = wounds_text(self.blow.wound, self.damage)
        return self._says(labels, _("{actor} hits {target}: {wounds}"), *details, wounds=wounds)

    def _damage_details(self, labels: Labels) -> list[Detail]:
        if self.ruled:
            return [Detail(_("set by the GM"), PUBLIC)]
        both = (self.actor, self.target)
        blow = self.blow
        opening = Detail(_("damage {sum}").format(sum=blow.damage_sum), both)
        if not self.burst:
            return labels.sum(opening, (*blow.damage_terms, *self.shields), self.damage, both)
        *details, bullet = labels.sum(opening, blow.damage_terms, blow.damage, both)
        bullets = bullet._replace(text=f"{bullet.text}, ×{self.hits}")
        return details + (labels.sum(bullets, self.shields, self.damage, both) if self.shields else [bullets])


class PowerUsed(Event, frozen=True, kw_only=True, tag="power_used"):
    """A power was paid for. With a check, `rolled` says how that went."""

    audience = Audience.EVERYONE
    card: Id
    blood: Tally = 0
    willpower: Tally = 0
    ratings: tuple[Balance, ...] = ()  # the plain numbers of the chance, each with its sign
    terms: tuple[Term, ...] = ()
    rolled: Rolled | None = None
    key: str | None = None
    failed: bool = False

    @property
    def upsets_plans(self) -> bool:
        return self.failed

    @property
    def roll_key(self) -> str | None:
        return self.key

    def line(self, labels: Labels) -> Line:
        details = []
        if cost := cost_text(self.blood, self.willpower, 0):
            details.append(self._about_actor(cost))
        if self.rolled:
            both = (self.actor, self.target or self.actor)
            chance = Detail(_("chance {sum}").format(sum=_sum(*self.ratings or (0,))), both)
            details += labels.sum(chance, self.terms, sum(self.ratings) + total(self.terms), both)
            details.append(self._about_actor(_("rolled {roll}").format(roll=self.rolled.total)))
        if self.target in (None, self.actor):
            template = _("{actor} fails to use {card}") if self.failed else _("{actor} uses {card}")
        else:
            template = (
                _("{actor} fails to use {card} on {target}") if self.failed else _("{actor} uses {card} on {target}")
            )
        return self._says(labels, template, *details, card=labels.name(self.card))


class Struck(Event, frozen=True, kw_only=True, tag="struck"):
    """Damage from a power or a trigger. Only a power's hit has `soak` and `terms`."""

    audience = Audience.EVERYONE
    card: Id = ""
    trigger: Source | None = None
    wound: WoundKind
    dice: Dice
    rolled: Rolled | None = None
    key: str | None = None
    soak: Tally = 0
    terms: tuple[Term, ...] = ()
    left: Tally
    ruled: bool = False  # the GM set what it came to

    @property
    def damage(self) -> int:
        return self.left

    @property
    def roll_key(self) -> str | None:
        return self.key

    @property
    def blocked(self) -> bool:
        return not self.damage

    def line(self, labels: Labels) -> Line:
        details = [labels.source(self.trigger) if self.trigger else Detail(labels.name(self.card), PUBLIC)]
        both = (self.actor, self.target)
        if self.ruled:
            details.append(Detail(_("set by the GM"), PUBLIC))
        elif self.soak or self.terms:
            opening = Detail(_("damage {sum}").format(sum=_sum(self.dice.lowest, -self.soak)), both)
            details += labels.sum(opening, self.terms, self.left, both)
        elif self.rolled:
            details.append(self._about_actor(self.dice.arithmetic(self.rolled)))
        return self._says(labels, _("{target} takes {wounds}"), *details, wounds=wounds_text(self.wound, self.left))


class BloodChanged(Event, frozen=True, kw_only=True, tag="blood_changed"):
    """The net of what was drained and of the `blood` effects of one step."""

    audience = Audience.SUBJECT
    before: Tally
    after: Tally

    def line(self, labels: Labels) -> Line:
        return self._says(labels, _("{target}: blood {before} → {after}"), before=self.before, after=self.after)


class Hurt(Event, frozen=True, kw_only=True, tag="hurt"):
    """Damage that the GM dealt directly."""

    audience = Audience.EVERYONE
    wound: WoundKind
    source: Name = ""
    dice: Dice
    rolled: Rolled | None = None
    key: str | None = None
    soak: Tally = 0

    @property
    def damage(self) -> int:
        return max(0, self.dice.amount(self.rolled.total if self.rolled else 0) - self.soak)

    @property
    def roll_key(self) -> str | None:
        return self.key

    @property
    def blocked(self) -> bool:
        return not self.damage

    def line(self, labels: Labels) -> Line:
        details = [Detail(_(SOURCES[self.source]), PUBLIC)] if self.source in SOURCES else []
        details.append(self._about_target(self.dice.arithmetic(self.rolled)))
        details.append(self._about_target(_("soak {soak}").format(soak=self.soak) if self.soak else _("no soak")))
        return self._says(labels, _("{target} takes {wounds}"), *details, wounds=wounds_text(self.wound, self.damage))


class Mended(Event, frozen=True, kw_only=True, tag="mended"):
    audience = Audience.SUBJECT
    wound: WoundKind
    levels: Tally
    blood: Tally = 0
    willpower: Tally = 0
    minutes: Tally = 0
    source: Source | None = None  # the power or the trigger that healed

    @property
    def healing(self) -> int:
        return self.levels

    def line(self, labels: Labels) -> Line:
        cost = cost_text(self.blood, self.willpower, self.minutes)
        details = [labels.source(self.source)] if self.source else []
        if cost:
            details.append(self._about_target(cost))
        return self._says(labels, _("{target} heals {wounds}"), *details, wounds=wounds_text(self.wound, self.levels))


def cost_text(blood: int, willpower: int, minutes: int) -> str:
    parts = (
        _("{count} blood").format(count=blood) if blood else "",
        _("{count} Willpower").format(count=willpower) if willpower else "",
        _("{count} min").format(count=minutes) if minutes else "",
    )
    return ", ".join(filter(None, parts))


class StateChanged(Event, frozen=True, kw_only=True, tag="state_changed"):
    audience = Audience.EVERYONE
    state: Name
    health: tuple[Tally, Tally]
    days: Tally = 0

    def line(self, labels: Labels) -> Line:
        details = [
            self._about_target(_("health {before} → {after}").format(before=self.health[0], after=self.health[1]))
        ]
        details += [self._about_target(days_text(self.days))] if self.days else []
        line = self._says(labels, "{target}: {state}", *details, state=state_text(self.state))
        return line if self.health[1] else line._replace(style="grave")


class Reloaded(Event, frozen=True, kw_only=True, tag="reloaded"):
    audience = Audience.EVERYONE
    card: Id

    def line(self, labels: Labels) -> Line:
        return self._says(labels, _("{actor} reloads: {weapon}"), weapon=labels.name(self.card))


class Passed(Event, frozen=True, kw_only=True, tag="passed"):
    audience = Audience.EVERYONE

    def line(self, labels: Labels) -> Line:
        return self._says(labels, _("{actor} passes"))


class TurnLost(Event, frozen=True, kw_only=True, tag="turn_lost"):
    """A fighter's slot went by while conditions left it no action."""

    audience = Audience.SUBJECT
    causes: tuple[Source, ...]

    @property
    def told_to(self) -> Audience:
        return self.audience if any(cause.owners for cause in self.causes) else Audience.GM

    def line(self, labels: Labels) -> Line:
        return self._says(labels, _("{target} loses the turn"), *map(labels.source, self.causes))


class ActionGranted(Event, frozen=True, kw_only=True, tag="action_granted"):
    audience = Audience.SUBJECT

    def line(self, labels: Labels) -> Line:
        return self._says(labels, _("{target} gets an extra action"))


class Resorted(Event, frozen=True, kw_only=True, tag="resorted"):
    audience = Audience.GM

    def line(self, labels: Labels) -> Line:
        return Line((Span(_("Initiative is sorted anew")),))


class AbilityChanged(Event, frozen=True, kw_only=True, tag="ability_changed"):
    audience = Audience.SUBJECT
    ability: Name
    before: Tally
    after: Tally

    def line(self, labels: Labels) -> Line:
        change = "{target}: {ability} {before} → {after}"
        return self._says(labels, change, ability=ability_title(self.ability), before=self.before, after=self.after)


class AmmoChanged(Event, frozen=True, kw_only=True, tag="ammo_changed"):
    audience = Audience.SUBJECT
    card: Id
    before: Tally
    after: Tally

    def line(self, labels: Labels) -> Line:
        change = _("{target}: {weapon}, ammunition {before} → {after}")
        return self._says(labels, change, weapon=labels.name(self.card), before=self.before, after=self.after)


class Fed(Event, frozen=True, kw_only=True, tag="fed"):
    audience = Audience.SUBJECT
    before: Tally
    after: Tally

    def line(self, labels: Labels) -> Line:
        return self._says(labels, _("{target} feeds: blood {before} → {after}"), before=self.before, after=self.after)


class Rested(Event, frozen=True, kw_only=True, tag="rested"):
    """A rest after the fight. With no `minutes`, it lasts until dawn."""

    audience = Audience.EVERYONE
    minutes: Tally | None = None

    def line(self, labels: Labels) -> Line:
        return heading(rest_text(self.minutes))


def rest_text(minutes: int | None) -> str:
    return _("Rest until dawn") if minutes is None else _("Rest: {count} min").format(count=minutes)


class Slept(Event, frozen=True, kw_only=True, tag="slept"):
    audience = Audience.EVERYONE
    day: Tally

    def line(self, labels: Labels) -> Line:
        return heading(_("Day {number} after the fight").format(number=self.day))


class TorporShortened(Event, frozen=True, kw_only=True, tag="torpor_shortened"):
    audience = Audience.SUBJECT
    days: Tally

    def line(self, labels: Labels) -> Line:
        return self._says(labels, _("{target} stays in torpor: {days} more"), days=days_text(self.days))


EVENTS = (
    SlotBegan,
    Attacked,
    PowerUsed,
    Struck,
    BloodChanged,
    Hurt,
    Mended,
    StateChanged,
    Reloaded,
    Passed,
    TurnLost,
    ActionGranted,
    Resorted,
    AbilityChanged,
    AmmoChanged,
    Fed,
    Rested,
    Slept,
    TorporShortened,
)
