"""The selected fighter's cards, slots and reserve."""

from collections import defaultdict
from functools import lru_cache
from itertools import count
from typing import Literal

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from tracker.engine.hands import KEYS, CardNumbers
from tracker.engine.state import Declaration, Fighter, State
from tracker.engine.views import Offer
from tracker.language import _, language
from ui.forms.game_widgets import widgets_of
from ui.model import Model
from ui.panels.dragging import Draggable, target_under
from ui.panels.hand_layout import lay_out, rows_wanted
from ui.widgets.basics import button, column, label, row, tooltip, widget_of, with_role
from ui.widgets.card_face import draw_card, draw_slot, draw_tile, narrowest
from ui.widgets.keys import with_key_names
from ui.widgets.painting import rounded
from ui.widgets.pictures import drawing
from ui.widgets.strip import Strip
from ui.widgets.theme import Theme

IMPROVISE = "improvise"
_MARGIN, _SUPPLIES = 7, 108
_LOWEST, _THREE_ROWS = 78, 164  # the panel's heights

_Look = Literal["card", "tile", "slot"]
_NOBODYS = Declaration(id="", who="")


def key_of(number: int) -> str:
    """Return the key that takes the card with this number, if it has one."""
    if not 0 < number <= KEYS:
        return ""
    return str(number) if number < 10 else f"Shift+{(number - 9) % 10}"


class CardWidget(Draggable):
    chosen = Signal(object)
    improvised = Signal(str)  # on this fighter

    def __init__(self, model: Model, slot: bool = False) -> None:
        super().__init__()
        self._model = model
        self._slot = slot
        self.offer: Offer | None = None
        self.key = ""
        self.narrowest = 0
        self._face: Offer | None = None  # the offer without its holder, so that copies share a picture
        self._side = -1
        self.says_why = True
        self._picked = False
        if slot:
            self.setMinimumHeight(model.theme.px(18))
            self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def put(self, offer: Offer | None, number: int, side: int, says_why: bool = True) -> None:
        """Show an offer, and its refusal if it `says_why`. It is painted again only if it would look different."""
        model = self._model
        self.offer = offer
        why_not = (offer.why or model.labels.reason(offer.refusal)) if offer and offer.refusal else ""
        face = offer and offer._replace(draft=_NOBODYS, why=why_not)
        key = key_of(number)
        if (face, key, side, says_why) == (self._face, self.key, self._side, self.says_why):
            return
        self._face, self.key, self._side = face, key, side
        self.says_why = says_why
        facts = (offer.title, offer.kind, offer.figure, offer.note, why_not) if offer else (_("Empty slot"),)
        self.setAccessibleName(", ".join(filter(None, facts)))
        hint = _("Key: {key}").format(key=with_key_names(key)) if key else ""
        summary = " · ".join(filter(None, facts[1:4]))
        self.setToolTip(tooltip(offer.title, summary, offer.text, why_not, hint) if offer else tooltip(*facts))
        self.narrowest = narrowest(model.theme, offer) if offer else 0
        self.setCursor(Qt.CursorShape.OpenHandCursor if offer else Qt.CursorShape.ArrowCursor)
        self.update()

    def mark(self, picked: str) -> None:
        """Outline the card if it is the one being aimed."""
        is_picked = self.offer is not None and self.offer.key == picked
        if is_picked != self._picked:
            self._picked = is_picked
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._model.theme
        look: _Look = "tile" if self.height() < theme.px(_LOWEST - 2 * _MARGIN) else "card"
        size = self.width(), self.height(), self.devicePixelRatioF()
        face = self._face._replace(why="") if self._face and not self.says_why else self._face
        painter = QPainter(self)
        painter.drawPixmap(
            0, 0, _render("slot" if self._slot else look, face, self.key, self._side, theme, *size, language())
        )
        if self._picked:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            rounded(painter, self.rect(), None, 6, QPen(theme.colour("accent"), 2))

    def can_drag(self) -> bool:
        return self.offer is not None and self._model.editable

    def clicked(self) -> None:
        if self.offer:
            self.chosen.emit(self.offer)

    def lifted(self) -> None:
        if self.offer and self.offer.key != IMPROVISE:
            self._model.aiming.take(self.offer, self.shifted)

    def carried(self, where: QPoint) -> None:
        self._model.aiming.hover(target_under(self.window(), where), where)

    def dropped(self, where: QPoint) -> None:
        target = target_under(self.window(), where)
        if self.offer and self.offer.key == IMPROVISE and isinstance(target, str):
            self.improvised.emit(target)
        self._model.aiming.drop(target)


@lru_cache(maxsize=128)
def _render(
    look: _Look,
    face: Offer | None,
    key: str,
    side: int,
    theme: Theme,
    width: int,
    height: int,
    ratio: float,
    _language: str,
) -> QPixmap:
    """Draw a card. The language is only for the cache, as an empty slot has words of its own."""
    with drawing(width, height, ratio) as (picture, painter):
        rect = QRect(0, 0, width, height)
        if look == "slot" or face is None:
            draw_slot(painter, theme, rect, face, key)
        elif look == "tile":
            draw_tile(painter, theme, rect, face, face.why, key)
        else:
            draw_card(painter, theme, rect, face, theme.side_fill(side), face.why, key)
    return picture


class Hand(QFrame):
    form_wanted = Signal(object)

    def __init__(self, model: Model) -> None:
        super().__init__()
        with_role(self, "panel")
        self._model = model
        self.cards: list[CardWidget] = []
        self.slots: list[CardWidget] = []
        self._numbered: dict[int, CardWidget] = {}
        self._numbers: dict[str, CardNumbers] = defaultdict(CardNumbers)  # by fighter
        self._shown: tuple[State | None, Fighter | None, bool] = (None, None, False)
        self._widths: list[int] = []  # the least width of each card that is shown
        self._longest = 0  # the most cards in one hand of this fight
        self._table = QWidget()
        self._slots = column(spacing=3)
        self._placeholder = label(_("Select a fighter to see its cards."), "dim")
        self._placeholder.setParent(self._table)
        self.reserve = button("", self.refresh, "small")
        self.reserve.setCheckable(True)
        self.reserve.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._supplies = widget_of(column(self._slots, self.reserve, spacing=3))
        self._supplies.setFixedWidth(model.theme.px(_SUPPLIES))
        self._strip = Strip()
        self._strip.hold(self._table)
        self._strip.setMinimumHeight(model.theme.px(_LOWEST - 2 * _MARGIN))
        self._strip.installEventFilter(self)
        layout = row(self._strip, margin=_MARGIN)
        # With large text the slots scroll along with the cards, rather than take their room.
        if model.theme.large:
            self._supplies.setParent(self._table)
        else:
            layout.addWidget(self._supplies)
        self.setLayout(layout)
        model.loaded.connect(self._begin_fight)
        model.selection_changed.connect(self._show_from_the_start)
        for signal in (model.changed, model.selection_changed):
            signal.connect(self.refresh)
        model.aiming.changed.connect(self._mark_picked)
        self._begin_fight()
        self.refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._lay_out()
        return False

    def choose(self, offer: Offer) -> None:
        """Play a card that needs no target. Start aiming any other, or put it back if it is being aimed."""
        model = self._model
        if not model.editable:
            model.do([])  # only for its notice that this is read-only
        elif offer.key == IMPROVISE:
            self.improvise()
        elif not offer.aimed:
            model.aiming.play(offer)
        elif model.aiming.key == offer.key:
            model.aiming.cancel()
        else:
            model.aiming.take(offer)

    def choose_number(self, number: int) -> None:
        """Choose a card by its key, and propose the likeliest target, as there is no pointer."""
        widget = self._numbered.get(number)
        if widget and widget.offer:
            self._strip.ensureWidgetVisible(widget)
            self.choose(widget.offer)
            self._model.aiming.cycle(1)

    def refresh(self) -> None:
        model, fighter = self._model, self._model.fighter
        state, shown_fighter, turned_over = self._shown
        if state is model.state and shown_fighter is fighter and turned_over == self.reserve.isChecked():
            return
        offers: list[Offer] = list(model.rules.offers(model.state, fighter)) if fighter else []
        if model.state.clock.ended:
            offers = [offer._replace(refusal="fight_over", why="") for offer in offers]
        reserve = [offer for offer in offers if offer.group == "reserve"]
        self._label_reserve(reserve)
        self._shown = (model.state, fighter, self.reserve.isChecked())
        self._placeholder.setVisible(fighter is None)
        self._supplies.setVisible(bool(fighter and model.rules.slots))

        # Until the fight begins, hands are still being put together and nobody has learnt their keys.
        numbers = self._numbers[fighter.id] if fighter and model.state.clock.round else CardNumbers()
        held = numbers.of([offer for offer in offers if offer.group != "reserve"]).items()
        cards = [(number, offer) for number, offer in held if offer.group == "hand"]
        slots = {number: offer for number, offer in held if offer.group == "slot"}
        if self.reserve.isChecked():
            cards = list(zip((number for number in count(1) if number not in slots), reserve, strict=False))
        elif fighter and model.rules.improvises and not model.state.clock.ended:
            draft = Declaration(id="", who=fighter.id)
            cards.append((0, Offer(IMPROVISE, _("Improvise"), draft, figure="…", note=_("your own numbers"))))
        self._numbered = {}
        self._fill(self.cards, [*cards], slot=False)
        self._fill(self.slots, [*slots.items(), *[(0, None)] * model.rules.slots][: model.rules.slots], slot=True)
        widths = [widget.narrowest for widget in self.cards[: len(cards)]]
        if widths != self._widths or not cards:
            self._widths = widths
            self._lay_out()

    def _label_reserve(self, reserve: list[Offer]) -> None:
        self.reserve.setEnabled(bool(reserve))
        self.reserve.setChecked(self.reserve.isChecked() and bool(reserve))
        if self.reserve.isChecked():
            self.reserve.setText(_("Back to cards"))
        else:
            stock = sum(offer.stock for offer in reserve)
            self.reserve.setText(_(self._model.rules.reserve_label).format(count=stock))
        self.reserve.setAccessibleName(self.reserve.text())

    def _begin_fight(self) -> None:
        """Forget the keys, and make room for the longest hand at once, so that a click does not move the map."""
        model = self._model
        self._numbers.clear()
        self._shown = (None, None, False)
        richest = max(model.roster(), key=lambda fighter: len(fighter.sheet.cards), default=None)
        offers = model.rules.offers(model.state, richest) if richest else ()
        self._longest = sum(offer.group == "hand" for offer in offers) + model.rules.improvises
        self._widths = []

    def _lay_out(self) -> None:
        theme, room = self._model.theme, self._strip.size()
        if not self.reserve.isChecked():
            self._longest = max(self._longest, len(self._widths))
        if self.isVisible():
            spacious = self.window().height() >= 4 * theme.px(_THREE_ROWS)
            tall = spacious and rows_wanted(theme, self._longest, room.width()) > 2
            self._strip.setMinimumHeight(theme.px(_THREE_ROWS if tall else _LOWEST) - 2 * theme.px(_MARGIN))
        beside = theme.px(_SUPPLIES + 5) if theme.large and not self._supplies.isHidden() else 0
        boxes = lay_out(theme, self._widths, room)
        if _right_of(boxes) + beside > room.width():
            room -= QSize(0, self._strip.horizontalScrollBar().sizeHint().height())
            boxes = lay_out(theme, self._widths, room)
        for widget, box in zip(self.cards, boxes, strict=False):
            widget.setGeometry(box)
        self._table.resize(max(room.width(), _right_of(boxes) + beside), room.height())
        self._placeholder.resize(room)
        if beside:
            self._supplies.setGeometry(self._table.width() - theme.px(_SUPPLIES), 0, beside, room.height())

    def _show_from_the_start(self) -> None:
        self.reserve.setChecked(False)
        self._strip.horizontalScrollBar().setValue(0)

    def _mark_picked(self) -> None:
        for widget in (*self.cards, *self.slots):
            widget.mark(self._model.aiming.key)

    def improvise(self, target: str = "") -> None:
        """Open the form for a one-off action, perhaps with its target filled in."""
        if make := widgets_of(self._model.rules).improvise:
            form = make(self._model)
            if target:
                form.aim_at(target)
            self.form_wanted.emit(form)

    def _fill(self, widgets: list[CardWidget], offers: list[tuple[int, Offer | None]], slot: bool) -> None:
        """Show these numbered offers in the widgets, making more if there are too few and hiding the rest."""
        model = self._model
        while len(widgets) < len(offers):
            widget = CardWidget(model, slot)
            widget.chosen.connect(self.choose)
            widget.improvised.connect(self.improvise)
            if slot:
                self._slots.addWidget(widget, 1)
            else:
                widget.setParent(self._table)
            widgets.append(widget)
        side = model.side_index(model.fighter.side) if model.fighter else 0
        said = set()  # a reason that many cards share is written on the first alone
        for widget, (number, offer) in zip(widgets, offers, strict=False):
            reason = offer and (offer.refusal, offer.why)
            widget.put(offer, number, side, says_why=reason not in said)
            said.add(reason)
            self._numbered[number] = widget
        for index, widget in enumerate(widgets):
            widget.setVisible(index < len(offers))


def _right_of(boxes: list[QRect]) -> int:
    return max((box.right() + 1 for box in boxes), default=0)
