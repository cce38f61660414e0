"""What a Forged declaration would do, from its worst rolls to its best, by the code that resolves it."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from tracker.engine.dice import Rolled
from tracker.engine.hits import Recipient, defences
from tracker.engine.questions import Question, Roll
from tracker.engine.transaction import Transaction
from tracker.engine.views import Bar, Preview
from tracker.games.forged.rules.cards import SLOW
from tracker.games.forged.rules.conditions import force_of
from tracker.games.forged.rules.declaring import beat_of, is_played
from tracker.games.forged.rules.health import PendingByFighter, PendingChanges, with_changes
from tracker.games.forged.rules.movement import places_after_moving
from tracker.games.forged.rules.state import Declaration, State
from tracker.games.forged.rules.step import Step
from tracker.games.forged.rules.strikes import Strike, damaging_effects, hit_terms, plan, plays_of, reached
from tracker.games.forged.views.bars import preview_bar
from tracker.games.forged.views.effect_texts import preview_text, terms_text
from tracker.games.forged.views.hindrances import warning
from tracker.games.forged.views.outlook import Outlook, has_effects, outlook
from tracker.games.forged.views.timeline import describe
from tracker.language import _, ngettext

# So that the odds of an area card still fit under them.
_MAX_NOTES = 4


def preview(state: State, declaration: Declaration) -> Preview:
    title = describe(state, declaration)
    places = places_after_moving(state) if beat_of(state, declaration) == SLOW else None
    hindrance = warning(state, declaration, places)
    if not has_effects(state, declaration):
        effects = state.cards[declaration.card].effects if is_played(declaration) else ()
        return Preview(title, tuple(preview_text(effect, state.cards) for effect in effects), hindrance)

    phase = outlook(state, declaration)
    card = state.cards[declaration.card]
    lines = list(_effect_lines(phase.state, phase.own[0]))
    if len(phase.own) > 1:
        lines.append(ngettext("{count} strike", "{count} strikes", len(phase.own)).format(count=len(phase.own)))
    if declaration.late and card.phase == "normal":
        lines.append(_("after moving"))
    notes = (
        note for strike in phase.own for receiver in strike.recipients for note in _notes(phase.state, strike, receiver)
    )
    lines += list(dict.fromkeys(notes))[:_MAX_NOTES]
    bars = _bars(phase)
    if earlier := _earlier_cards(state, declaration, phase):
        lines.append(_("Not counted until played: {cards}").format(cards=", ".join(earlier[:_MAX_NOTES])))
    return Preview(title, tuple(lines), hindrance, bars)


def _effect_lines(state: State, strike: Strike) -> Iterator[str]:
    """Yield a line for each effect, with the dice that it rolls now. One whose test nobody passes is left out."""
    for index, effect in enumerate(strike.card.effects):
        tested = effect.only_if or effect.unless
        if tested and strike.recipients and strike.card.strikes == 1 and not any(reached(state, strike, effect)):
            continue
        roll = strike.rolls.get(index)
        yield preview_text(replace(effect, dice=roll.dice) if roll else effect, state.cards)


def _notes(state: State, strike: Strike, receiver: Recipient) -> Iterator[str]:
    """Yield what changes one hit: a guard, the GM's ruling, modifiers, dodges and shields."""
    victim = state.fighters[receiver.who]
    if not damaging_effects(state, strike, victim):
        return
    if receiver.guarding:
        yield _("{guard} takes it for {name}").format(guard=victim.name, name=state.name_of(receiver.guarding))
    if receiver.verdict:
        yield _("{name}: the GM has ruled on this hit").format(name=victim.name)
    parts = [terms_text(hit_terms(state, strike, victim), state.name_of)]
    for active in defences(force_of(state), victim):
        if active.applied and active.condition.fits(strike.card.closeness):
            text = (
                _("{condition} dodges {level}")
                if active.condition.absorbs == "hits"
                else _("{condition} absorbs {level}")
            )
            parts.append(text.format(condition=active.card.title, level=active.applied.level))
    if any(parts):
        yield f"{victim.name}: {', '.join(filter(None, parts))}"


def _earlier_cards(state: State, declaration: Declaration, phase: Outlook) -> list[str]:
    """Return the cards waiting in earlier phases that will change the conditions of an attack's user or victims."""
    if not (force_of(state).catalogue.conditions and state.cards[declaration.card].damages_target):
        return []
    concerned = {declaration.who, *(receiver.who for strike in phase.own for receiver in strike.recipients)}
    beat = beat_of(state, declaration)
    waiting = (other for other in state.declarations.values() if not other.done and other.id != declaration.id)
    plays = (play for other in waiting if other.beat < beat and is_played(other) for play in plays_of(state, other))
    titles = (
        strike.card.title
        for strike in plan(state, plays)
        for effect in strike.card.effects
        if effect.condition and any(receiver.who in concerned for receiver in reached(state, strike, effect))
    )
    return list(dict.fromkeys(titles))


def _bars(phase: Outlook) -> dict[str, Bar]:
    state = phase.state
    extremes = [_own_changes(phase, at_worst) for at_worst in (True, False)]
    bars = {}
    dodgers = (receiver.who for strike in phase.own if strike.card.damages_target for receiver in strike.recipients)
    for id_ in dict.fromkeys((*extremes[0], *extremes[1], *dodgers)):
        victim = state.fighters[id_]
        ends = (with_changes(victim, pending.get(id_, PendingChanges()), state.options) for pending in extremes)
        bars[id_] = preview_bar(victim, *sorted(ends, key=lambda end: end.hp))
    return bars


def _own_changes(phase: Outlook, at_worst: bool) -> PendingByFighter:
    """Return what the declaration does to each fighter.

    Dodges and shields are shared with the phase's other hits, so behind them its damage is what it adds to theirs.
    """
    state = phase.state
    own = _pending(state, phase.own, at_worst)
    victims = {receiver.who for strike in phase.own for receiver in strike.recipients}
    defended = [id_ for id_ in victims if defences(force_of(state), state.fighters[id_])]
    if defended and len(phase.strikes) > len(phase.own):
        together = _pending(state, phase.strikes, at_worst)
        without = _pending(state, [strike for strike in phase.strikes if strike not in phase.own], at_worst)
        for id_ in defended:
            added = together.get(id_, PendingChanges()).damage - without.get(id_, PendingChanges()).damage
            own.setdefault(id_, PendingChanges()).damage = added
    return own


class _Extremes(Transaction[State]):
    """Gives every roll its worst or its best result for the victims."""

    at_worst = False

    def ask(self, questions: Iterable[Question]) -> None:
        for roll in questions:
            assert isinstance(roll, Roll)
            highest = (roll.topic == "damage") == self.at_worst
            self.used[roll.key] = Rolled(roll.dice.totals[-1 if highest else 0])


def _pending(state: State, strikes: Sequence[Strike], at_worst: bool) -> PendingByFighter:
    transaction = _Extremes(None, state, {})  # type: ignore[arg-type]
    transaction.at_worst = at_worst
    step = Step(transaction)
    step.play(strikes)
    return step.pending
