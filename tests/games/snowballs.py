"""Snowballs, a third game with no adapters and no widgets of its own: the least that a game must supply.

Everyone may throw one snowball a round. All throws land at once, each for 1d4 of its target's warmth.
"""

from collections.abc import Mapping

from msgspec.structs import replace

from tracker.engine import state as engine
from tracker.engine.dice import Dice
from tracker.engine.edits import DirectEffect
from tracker.engine.events import Audience, Event
from tracker.engine.lines import Detail
from tracker.engine.questions import Roll
from tracker.engine.records import Id, Positive, Stat, new_id
from tracker.engine.rounds import BeginRound, Resolve
from tracker.engine.ruleset import RuleSet, Turn
from tracker.engine.state import in_roster_order, ordered
from tracker.engine.views import Bar, Chip, Field, Lane, Offer, Preview, Prompt, Reach, Status, segments

SNOWBALL = engine.Card(id="snowball", name="Snowball", basic=True)
THROW = Dice(1, 4)


class Options(engine.Options, frozen=True, kw_only=True):
    friendly_fire: bool = False


class Sheet(engine.Sheet, frozen=True, kw_only=True):
    warmth: Positive


class Fighter(engine.Fighter, frozen=True, kw_only=True):
    sheet: Sheet
    chill: Stat = 0

    @property
    def warmth(self):
        return max(0, self.sheet.warmth - self.chill)


class State(engine.State, frozen=True, kw_only=True):
    options: Options = Options()
    fighters: Mapping[Id, Fighter] = {}


class WarmthChanged(Event, frozen=True, kw_only=True, tag="warmth_changed"):
    audience = Audience.EVERYONE
    before: Stat
    after: Stat

    def line(self, labels):
        numbers = Detail(f"{self.before} → {self.after}", (self.target,))
        if self.actor:
            return self._says(labels, "{actor} pelts {target}", numbers)
        return self._says(labels, "{target} warms up" if self.after > self.before else "{target} shivers", numbers)


class ChangeWarmth(DirectEffect, frozen=True, kw_only=True, tag="change_warmth"):
    dice: Dice
    warms: bool = False

    @property
    def amount(self):
        return self.dice

    def with_amount(self, dice):
        return replace(self, dice=dice)

    def run(self, transaction):
        rolled, _key = self.roll(transaction, "direct")
        amount = self.dice.amount(rolled.total if rolled else 0)
        for fighter in self.chosen(transaction.state.fighters):
            chill(transaction, fighter.id, -amount if self.warms else amount)

    def label(self, labels):
        return "Warmth"


def chill(transaction, who, amount, thrower=None):
    before = transaction.state.fighters[who]
    after = replace(before, chill=min(before.sheet.warmth, max(0, before.chill + amount)))
    transaction.put(after)
    transaction.emit(WarmthChanged(actor=thrower, target=who, before=before.warmth, after=after.warmth))


def open_throws(state):
    return in_roster_order(state, (throw for throw in state.declarations.values() if not throw.done))


def refusal(state, throw):
    thrower = state.fighters[throw.who]
    target = state.fighters.get(throw.target)
    if not thrower.warmth:
        return "frozen"
    if any(other.who == throw.who for other in state.declarations.values()):
        return "one_a_round"
    if target and target.side == thrower.side and not state.options.friendly_fire:
        return "ally"
    return None


def resolve(transaction, beat):
    throws = open_throws(transaction.state)
    rolls = [Roll(key=f"{throw.id}/0", topic="throw", who=throw.who, about=throw.id, dice=THROW) for throw in throws]
    transaction.ask(rolls)
    for throw, roll in zip(throws, rolls, strict=True):
        if throw.target in transaction.state.fighters:
            chill(transaction, throw.target, transaction.rolled(roll).total, throw.who)
        transaction.put(replace(throw, done=True))
    transaction.set(clock=replace(transaction.state.clock, beat=beat))


def turn(state):
    round_ = state.clock.round
    if state.clock.ended:
        return Turn("Resolve", "The fight is over.")
    declared = {throw.who for throw in state.declarations.values()}
    waiting = tuple(fighter.id for fighter in ordered(state.fighters) if fighter.warmth and fighter.id not in declared)
    if open_throws(state):
        return Turn("Throw", "The snowballs fly.", (Resolve(round=round_, beat=0),), waiting, automatic=not waiting)
    return Turn("Next round", "Drag a snowball onto a target.", (BeginRound(round=round_ + 1),), waiting)


def lanes(state):
    throws = in_roster_order(state, state.declarations.values())
    chips = tuple(Chip(throw.who, f"→ {state.name_of(throw.target)}", (throw.id,), throw.done) for throw in throws)
    return [Lane(0, "Throws", "now" if state.clock.beat is None else "past", chips)]


def standing(state, fighter):
    return "up" if fighter.warmth else "down"


def bar(fighter):
    full = fighter.sheet.warmth
    cells = segments(("health", fighter.warmth), ("empty", full - fighter.warmth))
    return Bar("Warmth", f"{fighter.warmth}/{full}", cells)


def status(state, fighter):
    word = "frozen" if not fighter.warmth else "cold" if fighter.chill else "warm"
    share = fighter.warmth / fighter.sheet.warmth
    return Status(standing(state, fighter), share, word, str(fighter.warmth), bar(fighter))


def offers(state, fighter):
    draft = engine.Declaration(id="", who=fighter.id, card=SNOWBALL.id)
    return [Offer(SNOWBALL.id, SNOWBALL.name, draft, figure=THROW.label, refusal=refusal(state, draft) or "")]


def aim(state, draft, target):
    return replace(draft, target=target) if target in state.fighters and target != draft.who else None


def new_fighter(id_, name, side):
    return Fighter(id=id_, name=name, side=side, sheet=Sheet(warmth=6, cards=(SNOWBALL.id,)))


SNOWBALLS = RuleSet(
    id="snowballs",
    title="Snowballs",
    summary="One throw each, and all land at once.",
    reasons={"frozen": "Too cold to throw.", "one_a_round": "One throw a round.", "ally": "That is an ally."},
    state_type=State,
    fighter_type=Fighter,
    declaration_type=engine.Declaration,
    card_type=engine.Card,
    commands=(ChangeWarmth,),
    events=(WarmthChanged,),
    summarise=lambda state: {"warmth": {fighter.name: fighter.warmth for fighter in ordered(state.fighters)}},
    switches=(Field("friendly_fire", "Allies can be hit"),),
    fighter_fields=(Field("sheet.warmth", "Warmth", low=1), Field("chill", "Chill")),
    new_state=lambda id_: State(id=id_, cards={SNOWBALL.id: SNOWBALL}),
    new_fighter=new_fighter,
    unhurt=lambda fighter: replace(fighter, chill=0),
    harm=lambda targets, dice: ChangeWarmth(id=new_id(), targets=targets, dice=dice),
    heal=lambda targets, dice: ChangeWarmth(id=new_id(), targets=targets, dice=dice, warms=True),
    refusal=refusal,
    declare=lambda transaction, throw, amended: transaction.put(throw),
    withdraw=lambda transaction, throw: transaction.drop(throw),
    aim=aim,
    resolve=resolve,
    turn=turn,
    lanes=lanes,
    standing=standing,
    status=status,
    meters=lambda state, fighter: [bar(fighter)],
    offers=offers,
    reach=lambda state, draft: Reach(frozenset(state.fighters) - {draft.who}),
    preview=lambda state, throw: Preview(f"Snowball → {state.name_of(throw.target)}"),
    prompt=lambda state, question: Prompt(f"{state.name_of(question.who)} throws" if question.who else "Amount"),
).widened()
