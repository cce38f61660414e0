"""Forged's questions in words."""

from tracker.engine.in_force import catalogue
from tracker.engine.questions import Choice, Question, Roll
from tracker.engine.resolution import trigger_rolls
from tracker.engine.views import Option, Prompt
from tracker.games.forged.rules.cards import Effect
from tracker.games.forged.rules.commands import EFFECT_NAMES
from tracker.games.forged.rules.displacing import STAY
from tracker.games.forged.rules.phases import ANYWAY, DROP
from tracker.games.forged.rules.state import Declaration, State
from tracker.games.forged.rules.strikes import Play, plan, plays_of, rolls_of
from tracker.games.forged.views.hindrances import why_lost
from tracker.games.forged.views.timeline import describe
from tracker.language import N_, _

_MOMENTS = {
    "upkeep": N_("at upkeep"),
    "round_end": N_("at the end of the round"),
    "hits": N_("on its hit"),
    "attacked": N_("to whoever attacks it"),
    "falls": N_("as it falls"),
}


def prompt(state: State, question: Question) -> Prompt:
    who = state.name_of(question.who)
    if question.topic == "side_death":
        options = (Option("die", _("They die")), Option("spare", _("Spare them")))
        return Prompt(_("{side}: nobody is conscious").format(side=state.name_of(question.about)), options=options)
    if question.topic == "regeneration":
        return Prompt(_("{name} regenerates").format(name=who))
    if question.topic == "trigger":
        return Prompt(f"{who}: {state.name_of(question.about)}", _trigger_note(state, question))
    declaration = state.declarations.get(question.about)
    if declaration is None:
        amount = _(EFFECT_NAMES["heal" if question.topic == "heal" else "damage"]).lower()
        return Prompt(_("The GM's roll"), amount if isinstance(question, Roll) else "", _options(state, question))

    plays = plays_of(state, declaration)
    play = next((play for play in reversed(plays) if question.key.startswith(play.key)), plays[0])
    title = f"{state.name_of(declaration.who)}: {describe(state, play.declaration, one_strike=True)}"
    count = _("strike {number} of {count}").format(number=play.number + 1, count=len(plays)) if len(plays) > 1 else ""
    note = (
        _roll_note(state, play, question) if isinstance(question, Roll) else _cause(state, play.declaration, question)
    )
    return Prompt(title, " · ".join(filter(None, (count, note))), _options(state, question))


def _options(state: State, question: Question) -> tuple[Option, ...]:
    labels = {DROP: _("Drop it"), ANYWAY: _("Play it anyway"), STAY: _("Stays put")}
    values = question.options if isinstance(question, Choice) else ()
    return tuple(Option(value, labels.get(value) or f"→ {state.name_of(value)}") for value in values)


def _cause(state: State, declaration: Declaration, question: Question) -> str:
    if question.topic == "push":
        return _("Where is {name} pushed?").format(name=state.name_of(question.who))
    if question.topic == "too_far":
        return _("After a forced move, that place is too many steps away.")
    return why_lost(state, declaration, question.topic)


def _roll_note(state: State, play: Play, question: Roll) -> str:
    """Say what a card's roll decides, and who takes the hit if that is not its target."""
    index = next((index for index, roll in rolls_of(state, play).items() if roll.key == question.key), None)
    if index is None:
        return ""
    (strike,) = plan(state, [play])
    effect = strike.card.effects[index]
    guards = (receiver for receiver in strike.recipients if receiver.guarding and effect.on == "target")
    text = _("{guard} takes it for {name}")
    taken = (text.format(guard=state.name_of(guard.who), name=state.name_of(guard.guarding)) for guard in guards)
    return " · ".join((_decides(state, effect), *taken))


def _trigger_note(state: State, question: Question) -> str:
    condition = catalogue(state).conditions.get(question.about)
    if condition is None or condition.when is None:
        return ""
    # A key starts with its round, which for upkeep has yet to begin in this state.
    rolls = trigger_rolls(0, question.who, question.about, condition.effects)
    for index, roll in rolls.items():
        effect = condition.effects[index]
        if roll.key.partition("/")[2] == question.key.partition("/")[2] and isinstance(effect, Effect):
            return f"{_decides(state, effect)} · {_(_MOMENTS[condition.when])}"
    return ""


def _decides(state: State, effect: Effect) -> str:
    if effect.kind == "apply":
        return _("level of {condition}").format(condition=state.name_of(effect.condition))
    return _(EFFECT_NAMES["heal" if effect.kind == "heal" else "damage"]).lower()
