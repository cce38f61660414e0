"""The selected fighter's cards, slots and reserve."""

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QFrame, QSizePolicy

from tracker.engine.state import Declaration
from tracker.engine.views import Offer
from tracker.language import _
from ui.forms.game_widgets import widgets_of
from ui.model import Model
from ui.panels.dragging import Draggable, target_under
from ui.widgets.basics import button, column, label, row, tooltip, widget_of, with_role
from ui.widgets.card_face import CARD_SIZE, draw_card, draw_slot, narrowest
from ui.widgets.painting import rounded
from ui.widgets.strip import Strip

IMPROVISE = "improvise"


class CardWidget(Draggable):
    chosen = Signal(object)
    improvised = Signal(str)  # on this fighter

    def __init__(self, model: Model, slot: bool = False) -> None:
        super().__init__()
        self._model = model
        self._slot = slot
        self.offer: Offer | None = None
        self._drawn: object = ()
        self._key = ""
        px = model.theme.px
        if slot:
            self.setMinimumHeight(px(18))
        else:
            self.setMinimumHeight(px(64))
            self.setMaximumWidth(px(CARD_SIZE.width() + 8))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def put(self, offer: Offer | None, number: int = 0) -> None:
        model = self._model
        to_draw = (offer, number, model.fighter and model.fighter.side)
        if to_draw == self._drawn:
            return
        self._drawn = to_draw
        self.offer = offer
        self._key = str(number) if 0 < number < 10 else ""
        facts = (offer.title, offer.kind, offer.figure, offer.note, self._why_not) if offer else (_("Empty slot"),)
        self.setAccessibleName(", ".join(filter(None, facts)))
        key = _("Key: {key}").format(key=self._key) if self._key else ""
        self.setToolTip(tooltip(offer.title, offer.text, self._why_not, key) if offer else tooltip(_("Empty slot")))
        if offer and not self._slot:
            self.setMinimumWidth(narrowest(model.theme, offer))
        self.setCursor(Qt.CursorShape.OpenHandCursor if offer else Qt.CursorShape.ArrowCursor)
        self.update()

    @property
    def _why_not(self) -> str:
        if self.offer is None or not self.offer.refusal:
            return ""
        return self.offer.why or self._model.labels.reason(self.offer.refusal)

    def paintEvent(self, event: QPaintEvent) -> None:
        model = self._model
        painter = QPainter(self)
        if self._slot:
            draw_slot(painter, model.theme, self.rect(), self.offer)
        elif self.offer and model.fighter:
            stripe = model.theme.side_fill(model.side_index(model.fighter.side))
            draw_card(painter, model.theme, self.rect(), self.offer, stripe, self._why_not, self._key)
        if self.offer and model.aiming.key == self.offer.key:
            rounded(painter, self.rect(), None, 6, QPen(model.theme.colour("accent"), 2))

    def can_drag(self) -> bool:
        return self.offer is not None and self._model.editable

    def clicked(self) -> None:
        if self.offer:
            self.chosen.emit(self.offer)

    def lifted(self) -> None:
        if self.offer and self.offer.key != IMPROVISE:
            self._model.aiming.pick(self.offer.draft, self.offer.key)

    def carried(self, where: QPoint) -> None:
        self._model.aiming.hover(target_under(self.window(), where), where)

    def dropped(self, where: QPoint) -> None:
        target = target_under(self.window(), where)
        if self.offer and self.offer.key == IMPROVISE and isinstance(target, str):
            self.improvised.emit(target)
        self._model.aiming.drop(target)


class Hand(QFrame):
    form_wanted = Signal(object)

    def __init__(self, model: Model) -> None:
        super().__init__()
        with_role(self, "panel")
        self._model = model
        self.cards: list[CardWidget] = []
        self.slots: list[CardWidget] = []
        self._numbered: list[Offer] = []
        self._picked = ""
        self._row = row(None, spacing=5)
        self._slots = column(spacing=3)
        self._placeholder = label(_("Select a fighter to see its cards."), "dim")
        self._row.insertWidget(0, self._placeholder)
        self.reserve = button("", self.refresh, "small")
        self.reserve.setCheckable(True)
        self.reserve.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._supplies = widget_of(column(self._slots, self.reserve, spacing=3))
        self._supplies.setFixedWidth(model.theme.px(108))
        self._strip = Strip()
        self._strip.setWidgetResizable(True)
        self._strip.hold(widget_of(self._row))
        layout = row(self._strip, margin=7)
        # With large text the slots scroll along with the cards, rather than take their room.
        holder = self._row if model.theme.large else layout
        holder.addWidget(self._supplies)
        self.setLayout(layout)
        model.selection_changed.connect(self._show_from_the_start)
        for signal in (model.changed, model.selection_changed):
            signal.connect(self.refresh)
        model.aiming.changed.connect(self._mark_picked)
        self.refresh()

    def choose(self, offer: Offer) -> None:
        """Play a card that needs no target. Start aiming any other, or put it back if it is being aimed."""
        model = self._model
        if not model.editable:
            model.do([])  # only for its notice that this is read-only
        elif offer.key == IMPROVISE:
            self.improvise()
        elif not offer.aimed:
            model.declare(offer.draft)
        elif model.aiming.key == offer.key:
            model.aiming.cancel()
        else:
            model.aiming.pick(offer.draft, offer.key)

    def choose_number(self, number: int) -> None:
        """Choose a card by its number key, and propose the likeliest target, as there is no pointer."""
        if number <= len(self._numbered):
            if number <= len(self.cards) and self.cards[number - 1].offer == self._numbered[number - 1]:
                self._strip.ensureWidgetVisible(self.cards[number - 1])
            self.choose(self._numbered[number - 1])
            self._model.aiming.cycle(1)

    def refresh(self) -> None:
        model, fighter = self._model, self._model.fighter
        offers: list[Offer] = list(model.rules.offers(model.state, fighter)) if fighter else []
        if model.state.clock.ended:
            offers = [offer._replace(refusal="fight_over", why="") for offer in offers]
        hand = [offer for offer in offers if offer.group == "hand"]
        slots = [offer for offer in offers if offer.group == "slot"]
        reserve = [offer for offer in offers if offer.group == "reserve"]
        self.reserve.setEnabled(bool(reserve))
        self.reserve.setChecked(self.reserve.isChecked() and bool(reserve))
        if self.reserve.isChecked():
            self.reserve.setText(_("Back to cards"))
        else:
            self.reserve.setText(_(model.rules.reserve_label).format(count=sum(offer.stock for offer in reserve)))
        self.reserve.setAccessibleName(self.reserve.text())
        shown = reserve if self.reserve.isChecked() else hand
        self._numbered = [*shown, *slots]
        self._placeholder.setVisible(fighter is None)
        self._supplies.setVisible(bool(fighter and model.rules.slots))

        extra = []
        if fighter and model.rules.improvises and not (self.reserve.isChecked() or model.state.clock.ended):
            draft = Declaration(id="", who=fighter.id)
            extra = [Offer(IMPROVISE, _("Improvise"), draft, figure="…", note=_("your own numbers"))]
        self._show_widgets(self.cards, len(shown) + len(extra), slot=False)
        self._show_widgets(self.slots, model.rules.slots, slot=True)
        for index, offer in enumerate(shown + extra):
            self.cards[index].put(offer, index + 1 if index < len(shown) else 0)
        for index in range(model.rules.slots):
            self.slots[index].put(slots[index] if index < len(slots) else None, len(shown) + index + 1)

    def _show_from_the_start(self) -> None:
        self.reserve.setChecked(False)
        self._strip.horizontalScrollBar().setValue(0)

    def _mark_picked(self) -> None:
        if self._picked != self._model.aiming.key:
            self._picked = self._model.aiming.key
            self.update()

    def improvise(self, target: str = "") -> None:
        """Open the form for a one-off action, perhaps with its target filled in."""
        if make := widgets_of(self._model.rules).improvise:
            form = make(self._model)
            if target:
                form.aim_at(target)
            self.form_wanted.emit(form)

    def _show_widgets(self, widgets: list[CardWidget], count: int, slot: bool) -> None:
        """Show exactly `count` of the widgets, making more if there are too few."""
        while len(widgets) < count:
            widget = CardWidget(self._model, slot)
            widget.chosen.connect(self.choose)
            widget.improvised.connect(self.improvise)
            layout = self._slots if slot else self._row
            layout.insertWidget(len(widgets), widget, 1)
            widgets.append(widget)
        for index, widget in enumerate(widgets):
            widget.setVisible(index < count)
