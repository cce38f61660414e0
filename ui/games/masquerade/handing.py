"""Handing a numbered certificate over, or looting it: by a drag from the hand or the sheet, or in a form."""

from PySide6.QtCore import QPoint, Qt

from tracker.engine.state import Declaration, ordered
from tracker.engine.views import Preview
from tracker.errors import InputError
from tracker.games.masquerade.rules.certificates import HandOver, certificates_of
from tracker.games.masquerade.rules.health import is_dead
from tracker.games.masquerade.rules.state import Fighter, State
from tracker.games.masquerade.rules.weapons import Weapon
from tracker.language import _
from ui.forms.form import Form
from ui.model import Model
from ui.model.aiming import OtherUse, Target
from ui.panels.dragging import Draggable, target_under
from ui.widgets.basics import Combo, label, row, tooltip


def hand_over(model: Model, commands: list[HandOver]) -> bool:
    """Run the commands as one step, and say what went where, since the sheet on view loses it without a trace."""
    done = model.do(commands)
    if done:
        model.notify("; ".join(command.label(model.labels) for command in commands))
    return done


def from_the_hand(model: Model, draft: Declaration, target: Target, shifted: bool) -> OtherUse | None:
    """Hand over a certificate that is dragged with Shift, from one who has fallen, or after the fight."""
    state = model.state
    assert isinstance(state, State)
    giver, card = state.fighters[draft.who], state.cards[draft.card]
    if not isinstance(target, str) or target == giver.id or card not in certificates_of(state, giver):
        return None
    if giver.health and not state.clock.ended and not shifted:
        return None
    what = _("Hand it over. This takes no action.") if giver.health else _("Loot it. This takes no action.")
    preview = Preview(f"{card.title} → {state.name_of(target)}", (what,))
    return OtherUse(preview, lambda: hand_over(model, [HandOver(who=giver.id, card=card.id, to=target)]))


class CertificateHandle(Draggable):
    """A certificate's name on its holder's sheet, which is dragged onto another fighter's row or token."""

    def __init__(self, model: Model, who: str, card: Weapon) -> None:
        super().__init__()
        self._model = model
        self._who = who
        self.card = card
        title = label(card.title, wrap=True)
        title.setMinimumWidth(40)
        line = row(label("≡", "dim"), title, spacing=4)
        line.setStretch(1, 1)
        self.setLayout(line)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setAccessibleName(card.title)
        self.setToolTip(tooltip(self._hint()))

    def can_drag(self) -> bool:
        return self._model.editable

    def clicked(self) -> None:
        self._model.notify(self._hint())

    def lifted(self) -> None:
        self._model.aiming.cancel()

    def carried(self, where: QPoint) -> None:
        receiver = self._receiver(where)
        self._model.aiming.tick(frozenset([receiver] if receiver else []))

    def dropped(self, where: QPoint) -> None:
        self._model.aiming.tick(frozenset())
        if receiver := self._receiver(where):
            hand_over(self._model, [HandOver(who=self._who, card=self.card.id, to=receiver)])
        else:
            self.clicked()

    def _hint(self) -> str:
        return _("Drag it onto another fighter to hand it over, or press G.")

    def _receiver(self, where: QPoint) -> str | None:
        target = target_under(self.window(), where)
        return target if isinstance(target, str) and target != self._who else None


class HandOverForm(Form):
    """Asks which of the selected fighters' certificates go, and to whom. From the fallen, it offers all of them."""

    def __init__(self, model: Model) -> None:
        state = model.state
        assert isinstance(state, State)
        givers = [state.fighters[id_] for id_ in model.selection]
        looting = not any(giver.health for giver in givers)
        names = ", ".join(giver.name for giver in givers)
        title = _("Loot: {names}") if looting else _("Hand over from: {names}")
        super().__init__(model, title.format(names=names), _("Take") if looting else _("Hand over"))
        self._holders = {card.id: giver.id for giver in givers for card in certificates_of(state, giver)}
        choices = {id_: state.cards[id_].title for id_ in self._holders}
        if len(choices) > 1:
            everything = {"": _("All of them")}
            choices = everything | choices if looting else choices | everything
        self.what = self.fields.add(_("Certificate"), Combo(choices))
        self.receiver = self.fields.add(_("To whom"), Combo({each.id: each.name for each in _receivers(state, givers)}))

    def apply(self) -> bool:
        if not self.receiver.count():
            raise InputError(_("Nobody else can take it."))
        cards = [self.what.value] if self.what.value else self._holders
        return hand_over(
            self.model, [HandOver(who=self._holders[id_], card=id_, to=self.receiver.value) for id_ in cards]
        )


def _receivers(state: State, givers: list[Fighter]) -> list[Fighter]:
    """Return who can take a certificate, the likeliest first: those on their feet, and the giver's friends or foes."""
    giver = givers[0]
    others = (each for each in ordered(state.fighters) if each not in givers and not is_dead(each, state.options))
    return sorted(others, key=lambda each: (not each.health, (each.side == giver.side) != bool(giver.health)))
