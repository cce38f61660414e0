"""The keys that declare a round for the GM's sides, or for the selected fighters, by the forecast's tactic."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QObject, QTimer

from tracker.engine.events import Event
from tracker.engine.rounds import BeginRound
from tracker.engine.transaction import Command, Done, play
from tracker.language import _
from tracker.odds.drafting import draft_round, gms_fighters, with_outdated_drafts
from ui.model import Model


def draft_for_the_gm(model: Model) -> None:
    if who := gms_fighters(model.state):
        draft(model, who)
    elif all(model.state.sides[fighter.side].players for fighter in model.state.fighters.values()):
        model.notify(_("Every side is the players'. Select fighters and press Shift+E to declare for them."))
    else:
        model.notify(_("The habit of each of the GM's fighters leaves it to you."))


def draft(model: Model, who: Sequence[str]) -> None:
    """Declare for these fighters as one step, and begin the next round with it if this one is played out.

    If the round's start has dice to ask for, the draft waits for them: they decide who wakes and who falls.
    """
    for waiting in model.findChildren(_AfterUpkeep):  # one draft for both keys
        who = list(dict.fromkeys((*waiting.give_up(), *who)))
    opening = _opening(model)
    pause = model.session.pause
    if pause and isinstance(pause.commands[0], BeginRound):
        _AfterUpkeep(model, who)
    elif isinstance(opened := play(model.rules, model.state, opening, {}), Done):
        present = [id_ for id_ in who if id_ in opened.state.fighters]
        if not (commands := draft_round(model.rules, opened.state, present, _past(model))):
            model.notify(_("There is nothing to draft: they have declared already, or can do nothing of use."))
        # Not `play`, which could resolve a slot before the GM has seen the chips.
        elif model.do([*opening, *commands]) and model.turn.waiting and (opening or not _is_declaring(model, who)):
            model.select(model.turn.waiting[:1])
    elif model.do(opening):
        draft(model, who)


def redraft(model: Model) -> None:
    """Draft again, as a step of its own, for those whose targets have fallen before their turn."""
    who = with_outdated_drafts(model.rules, model.state)
    if who and model.do(draft_round(model.rules, model.state, who, _past(model))):
        names = ", ".join(map(model.state.name_of, who))
        model.notify(_("Their target is out, so these have chosen again: {names}.").format(names=names))


def _past(model: Model) -> Iterator[Event]:
    return (event for step in model.session.history.effective for event in step.events)


def _is_declaring(model: Model, drafted: Sequence[str]) -> bool:
    """Whether the GM is in the middle of the selected fighter's plays."""
    fighter = model.fighter
    if fighter is None or fighter.id in drafted:
        return False
    pips = model.status(fighter).pips
    return fighter.id in model.turn.waiting or bool(pips and pips[0])


def _opening(model: Model) -> Sequence[Command]:
    """Return the command that begins the next round, if the fight has not started or its round is played out."""
    clock = model.state.clock
    first = model.turn.commands[:1]
    played_out = not clock.round or clock.beat is not None
    return first if played_out and first and isinstance(first[0], BeginRound) else ()


class _AfterUpkeep(QObject):
    """Drafts once the open questions have begun the next round. If they are cancelled, it drafts nothing."""

    def __init__(self, model: Model, who: Sequence[str]) -> None:
        super().__init__(model)
        self._model = model
        self._who: Sequence[str] = who
        self._session = model.session
        self._round = model.state.clock.round + 1
        model.changed.connect(self._follow)
        model.notify(_("The round will be drafted once its upkeep is rolled."))

    def give_up(self) -> Sequence[str]:
        """Draft for nobody, and return those for whom it was to draft."""
        who, self._who = self._who, ()
        return who

    def _follow(self) -> None:
        if self._model.session is not self._session or not self._session.pause:
            self._model.changed.disconnect(self._follow)
            QTimer.singleShot(0, self, self._finish)  # not in the midst of another change

    def _finish(self) -> None:
        model = self._model
        begun = model.session is self._session and model.state.clock.round == self._round
        who = self.give_up()
        if begun and who and model.editable:
            draft(model, who)
        self.deleteLater()
