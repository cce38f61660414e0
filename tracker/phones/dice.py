"""The open questions that a seat is asked, and taking its answers one at a time.

A roll that is given waits among the session's kept dice, so it is in the journal, and cannot be rolled again.
"""

from msgspec.structs import replace

from tracker.engine.dice import Rolled
from tracker.engine.in_force import in_force
from tracker.engine.questions import Answer, Choice, Count, Question, Roll, Ruling, Ticks
from tracker.engine.transaction import Refused
from tracker.engine.views import Prompt
from tracker.errors import InputError
from tracker.language import _
from tracker.phones.protocol import Ask
from tracker.phones.sight import Sight
from tracker.session import EntryOf, Session


def questions_for(sight: Sight) -> list[Question]:
    """Return all the open questions for the GM, and for a player their own dice, but not a secret condition's."""
    pause = sight.scene.session.pause
    questions = pause.questions if pause and not sight.scene.on_hold else ()
    return [question for question in questions if sight.is_gm or _is_own_roll(sight.acting_as(question.who), question)]


def asks(sight: Sight) -> tuple[Ask, ...]:
    questions = questions_for(sight)
    rules, session = sight.scene.rules, sight.scene.session
    return tuple(
        _ask(
            question,
            rules.prompt(sight.state, question) if sight.is_gm else _own_prompt(sight, question, questions),
            given(session, question),
        )
        for question in questions
    )


def given(session: Session, question: Question) -> Rolled | None:
    rolled = session.dice.get(question.key)
    return rolled if isinstance(question, Roll) and question.accepts(rolled) else None


def read_answer(session: Session, question: Question, value: str | tuple[str, ...]) -> Answer:
    """Turn what a phone sent into an answer, rolling if it is empty. Nonsense raises InputError."""
    answer: Answer | None = None
    if isinstance(value, tuple):
        if isinstance(question, Ticks) and set(value) <= set(question.options):
            answer = Ruling(value)
    elif isinstance(question, Roll):
        answer = question.dice.read(value) if value.strip() else question.dice.roll(session.random)
    elif isinstance(question, Count) and value.isascii() and value.isdigit():
        answer = Ruling(int(value))
    elif isinstance(question, Choice):
        answer = Ruling(value)
    if answer is None or not question.accepts(answer):
        raise InputError(_("That does not answer the question."))
    return answer


def give(session: Session, question: Question, answer: Answer, may_finish: bool) -> Refused | None:
    """Take one answer. If it is the last that was missing, and `may_finish`, what waited for them goes ahead."""
    pause = session.pause
    assert pause
    others = tuple(other for other in pause.questions if other.key != question.key)
    is_last = all(given(session, other) for other in others)
    if is_last and (may_finish or not (others or isinstance(answer, Rolled))):
        return finish(session, {question.key: answer})
    if isinstance(answer, Rolled):
        session.keep_dice({question.key: answer})
    else:
        session.commit(EntryOf(pause=replace(pause, questions=others, answers=pause.answers | {question.key: answer})))
    return None


def finish(session: Session, answers: dict[str, Answer]) -> Refused | None:
    """Close the questions with these answers and the rolls that were given. The rest are rolled, or take defaults."""
    questions = session.pause.questions if session.pause else ()
    rolls = {question.key: rolled for question in questions if (rolled := given(session, question))}
    return session.answer({**rolls, **answers})


def _is_own_roll(sight: Sight, question: Question) -> bool:
    if not isinstance(question, Roll) or question.who != sight.fighter:
        return False
    if question.topic != "trigger":
        return True
    force = in_force(sight.scene.rules.conditions, sight.state)
    ways = force.ways(sight.state.fighters[question.who])
    return any(way.condition == question.about and not force.catalogue.conditions[way.condition].secret for way in ways)


def _own_prompt(sight: Sight, question: Question, questions: list[Question]) -> Prompt:
    """Say what a roll is for. The GM's own note is left out: it has the target's numbers."""
    state = sight.acting_as(question.who).state
    alike = [other for other in questions if other.about == question.about]
    count = _("roll {number} of {count}").format(number=alike.index(question) + 1, count=len(alike))
    title = sight.scene.rules.prompt(state, question).title
    own_name = f"{state.name_of(question.who)}: " if question.who == sight.fighter else ""
    return Prompt(title.removeprefix(own_name), count if len(alike) > 1 else "")


def _ask(question: Question, prompt: Prompt, rolled: Rolled | None) -> Ask:
    options = tuple((option.value, " · ".join(filter(None, (option.label, option.note)))) for option in prompt.options)
    ask = Ask(key=question.key, kind="roll", title=prompt.title, note=prompt.note, options=options)
    if isinstance(question, Roll):
        totals = question.dice.totals
        return replace(
            ask, dice=question.dice.label, low=totals[0], high=totals[-1], answer=str(rolled.total) if rolled else ""
        )
    if isinstance(question, Count):
        return replace(ask, kind="count", low=question.low, high=question.high, default=(str(question.default),))
    if isinstance(question, Choice):
        return replace(ask, kind="choice", default=(question.default,))
    return replace(ask, kind="ticks", default=question.default)
