"""What a seated phone may do to the fight. An intent is checked against the seat's rights and turned into commands."""

from collections.abc import Callable, Sequence
from typing import ParamSpec, TypeVar

from msgspec.structs import replace

from tracker.engine import rounds
from tracker.engine.dice import Dice, Rolled
from tracker.engine.questions import Roll
from tracker.engine.state import Declaration, Place
from tracker.engine.transaction import Asked, Command, Done, Refused, play
from tracker.engine.views import Offer
from tracker.language import _, own_language
from tracker.phones import dice
from tracker.phones.hand import why_refused
from tracker.phones.protocol import Answer, Declare, Harm, Look, Resolve, Undo, Withdraw
from tracker.phones.sight import Sight
from tracker.phones.views import controls
from tracker.wording.refusals import drafts_of, refusal_text

P = ParamSpec("P")
T = TypeVar("T")


class Denied(Exception):
    """An intent that changes nothing, with its reason and its HTTP status."""

    def __init__(self, text: str, status: int = 409) -> None:
        super().__init__(text)
        self.status = status


def on_the_laptop(change: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
    """Make a change in the GM's language and not the phone's, since the window shows it before this returns."""
    with own_language():
        return change(*arguments, **options)


def require_remote(sight: Sight) -> None:
    if not sight.is_gm:
        raise Denied(_("Only the GM can do that."), 403)


def require_moment(is_current: bool) -> None:
    if not is_current:
        raise Denied(_("Too late: the fight has moved on."))


def look(sight: Sight, intent: Look) -> str:
    """Return whose hand to show."""
    if not (sight.is_gm or intent.who in sight.crew):
        raise Denied(_("That is not your character."), 403)
    return intent.who


def declare(sight: Sight, intent: Declare, author: str) -> None:
    """Declare a card of the hand. It is aimed and judged by what the seat knows, and only then by the true state."""
    sight = sight.acting_as(intent.who)
    scene, state = sight.scene, sight.state
    if not sight.is_gm and intent.who != sight.fighter:
        raise Denied(_("That is not your character."), 403)
    if closed := sight.why_closed():
        raise Denied(closed)
    require_moment(intent.moment == sight.moment(intent.who))
    fighter = state.fighters.get(intent.who)
    offers = scene.rules.offers(state, fighter) if fighter else ()
    offer = next((offer for offer in offers if offer.key == intent.card), None)
    if offer is None:
        raise Denied(_("That card is not in the hand."), 403)
    if offer.refusal:
        raise Denied(why_refused(scene.rules, state, offer))
    draft = _aimed(sight, offer, intent)
    if reason := scene.rules.refusal(state, draft):
        raise Denied(refusal_text(scene.rules, state, reason, [draft]))
    commands = rounds.declare_commands(scene.state, replace(draft, author=author))
    if tried := _try_while_paused(sight, commands):
        added = tried.state.declarations.keys() - scene.state.declarations.keys()
        _require_not_rolling(sight, [tried.state.declarations[id_] for id_ in added])
    # Only the declaration that a turn waited for sets it off. One made ahead leaves a turn that the GM holds alone.
    run = scene.session.play if intent.who in scene.awaited or sight.is_gm else scene.session.do
    _require_accepted(sight, on_the_laptop(run, commands), commands)


def withdraw(sight: Sight, intent: Withdraw) -> None:
    if true := sight.scene.state.declarations.get(intent.declaration):
        sight = sight.acting_as(true.who)
    declaration = sight.state.declarations.get(intent.declaration)
    if declaration is None or not (sight.is_gm or declaration.who == sight.fighter):
        raise Denied(_("There is no such declaration."), 403)
    _require_not_rolling(sight, [declaration])
    if refused := on_the_laptop(sight.scene.session.do, [rounds.Withdraw(declaration=declaration.id)]):
        raise Denied(sight.scene.rules.labels(sight.state).reason(refused.reason))


def answer(sight: Sight, intent: Answer, may_finish: bool) -> str:
    """Take an answer, and return a roll's arithmetic. Only the GM can change a roll that has been given."""
    session = sight.scene.session
    question = next((question for question in dice.questions_for(sight) if question.key == intent.question), None)
    if question is None:
        raise Denied(_("That question is not open."))
    if dice.given(session, question) and not sight.is_gm:
        raise Denied(_("It has been rolled already. Only the GM can change it."))
    given = dice.read_answer(session, question, intent.value)
    _require_accepted(sight, on_the_laptop(dice.give, session, question, given, may_finish))
    return question.dice.arithmetic(given) if isinstance(question, Roll) and isinstance(given, Rolled) else ""


def resolve(sight: Sight, intent: Resolve) -> None:
    require_remote(sight)
    session = sight.scene.session
    require_moment(intent.mark == controls(session).resolve_mark)
    turn = session.rules.turn(session.state)
    if not (session.pause or turn.commands):
        raise Denied(turn.hint)
    refused = on_the_laptop(dice.finish, session, {}) if session.pause else on_the_laptop(session.do, turn.commands)
    _require_accepted(sight, refused)


def undo(sight: Sight, intent: Undo) -> None:
    require_remote(sight)
    require_moment(intent.mark == controls(sight.scene.session).undo_mark)
    on_the_laptop(sight.scene.session.undo)


def harm(sight: Sight, intent: Harm) -> None:
    require_remote(sight)
    require_moment(sight.is_this_round(intent.moment))
    rules = sight.scene.rules
    if not sight.state.fighters.keys() >= set(intent.targets):
        raise Denied(rules.labels(sight.state).reason("gone"))
    require_moment(intent.kind in ("", *rules.harm_kinds))
    deal = rules.heal if intent.heal else rules.harm_kinds.get(intent.kind, rules.harm)
    commands = [deal(tuple(dict.fromkeys(intent.targets)), Dice.parse_dealt(intent.amount))]
    _try_while_paused(sight, commands)
    _require_accepted(sight, on_the_laptop(sight.scene.session.do, commands))


def _aimed(sight: Sight, offer: Offer, intent: Declare) -> Declaration:
    """Aim an offer as the intent says. A hidden fighter is refused in the same words as one that never was."""
    rules, state = sight.scene.rules, sight.state
    targets, spot = intent.targets, intent.place
    if not offer.aimed:
        return rules.aim(state, offer.draft, intent.who) or offer.draft
    aimed = None
    if spot:
        if not targets and Place(spot.zone, spot.air) in state.places(rules.has_air):
            aimed = rules.aim(state, offer.draft, Place(spot.zone, spot.air))
    elif not targets:
        raise Denied(_("Choose a target."))
    elif state.fighters.keys() >= set(targets):
        many = len(targets) > 1
        aimed = rules.spread(state, offer.draft, targets) if many else rules.aim(state, offer.draft, targets[0])
    if aimed is None:
        raise Denied(rules.labels(state).reason("cannot_aim"))
    return aimed


def _try_while_paused(sight: Sight, commands: Sequence[Command]) -> Done | None:
    """While questions are open, play commands on trial, and deny those whose own questions would displace them."""
    session = sight.scene.session
    outcome = play(session.rules, session.state, commands, {}) if session.pause else None
    if isinstance(outcome, Asked):
        raise _rolling()
    return outcome if isinstance(outcome, Done) else None


def _require_not_rolling(sight: Sight, declarations: Sequence[Declaration]) -> None:
    """Keep a player from changing the beat whose dice are on the table, or the round that is being closed."""
    pause = sight.scene.session.pause
    for command in pause.commands if pause and not sight.is_gm else ():
        is_due = isinstance(command, rounds.Resolve) and any(play.beat == command.beat for play in declarations)
        if is_due or isinstance(command, rounds.BeginRound):
            raise _rolling()


def _rolling() -> Denied:
    return Denied(_("Dice are being rolled. Try again after them."))


def _require_accepted(sight: Sight, refused: Refused | None, commands: Sequence[Command] = ()) -> None:
    """Deny what the true state refuses. A player is given no reason: it is one that they do not know of."""
    if refused and sight.is_gm:
        raise Denied(refusal_text(sight.scene.rules, sight.state, refused.reason, drafts_of(commands)))
    if refused:
        raise Denied(_("That cannot be done now. Ask the GM."))
