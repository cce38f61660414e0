"""One fighter's growth: its next rank, the advances on offer, and its versions of the basic cards."""

from collections.abc import Sequence
from functools import partial
from typing import cast

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout, QLayout, QMenu, QPushButton, QWidget

from tracker.engine.records import new_id
from tracker.engine.state import ordered
from tracker.engine.transaction import Command
from tracker.errors import InputError
from tracker.games.forged.rules.cards import BASIC_CARDS, Card, Source
from tracker.games.forged.rules.events import change
from tracker.games.forged.rules.fighter import Fighter
from tracker.games.forged.rules.growth import (
    Promote,
    ReplaceCard,
    TakeAdvance,
    advance_refusal,
    advances_due,
    growth_of,
    promoted,
    promotion_refusal,
    version_held,
    with_growth_tables,
)
from tracker.games.forged.rules.ladder import Advance
from tracker.games.forged.rules.state import State
from tracker.games.forged.views.hand import face
from tracker.language import N_, _, ngettext
from ui.games.forged.card_editor import edit_card
from ui.games.forged.growth_rank import rank_box
from ui.model import Model
from ui.widgets.basics import button, column, label, literal, row, tooltip
from ui.widgets.card_face import CARD_SIZE, CardFace

SOURCES: dict[Source, str] = {"race": N_("by race"), "class": N_("by class"), "advance": N_("by an advance")}


def reject_consumable(card: Card) -> Card:
    """Return the card, or raise InputError if it is a consumable."""
    if card.consumable:
        raise InputError(_("This has to be a card, not a consumable."))
    return card


class FighterGrowth(QWidget):
    """The panel of one fighter's rank, advances and basic cards.

    It shows one state, and is rebuilt for the next. `room` is the width that its cards can take.
    """

    def __init__(self, model: Model, fighter: Fighter, room: int) -> None:
        super().__init__()
        self.model = model
        self.fighter = fighter
        self.state = cast(State, model.state)
        self.growth = growth_of(self.state)
        self._columns = max(2, (room - 45) // (model.theme.px(CARD_SIZE.width()) + 6))
        taken = (*fighter.sheet.advances, *fighter.sheet.cards)
        fitting = (advance for advance in self.growth.advances if advance.fits(fighter.sheet))
        offered = [advance for advance in fitting if advance.card.id not in taken]
        offered.sort(key=lambda advance: self.growth.rung(advance.rank))
        heading = row(label(_("Advances"), "title"), label(self._progress_text(), "dim"), None, spacing=10)
        tiles = [self._advance_tile(advance) for advance in offered]
        advances = column(heading, self._grid(tiles) if tiles else label(_("None is left to take.")))
        basics = column(label(_("Basic cards"), "title"), self._grid([self._basic_tile(card) for card in BASIC_CARDS]))
        self.setLayout(column(self._rank_section(), advances, basics, spacing=12))

    def _do(self, command: Command) -> None:
        self.model.do(with_growth_tables(self.state, command))

    def _rank_section(self) -> QLayout:
        fighter = self.fighter
        growth = self.growth
        name = " · ".join(filter(None, (fighter.name, fighter.sheet.race, fighter.sheet.class_)))
        heading = row(label(name, "title"), rank_box(self.model, fighter), spacing=10)
        above = growth.above(fighter.sheet.rank)
        if above is None:
            return row(heading, label(_("This is the top of the ladder."), "dim"), None, spacing=10)

        after = promoted(fighter, above)
        early = bool(promotion_refusal(fighter, above))
        promote = partial(self._do, Promote(who=fighter.id, rank=above.id, forced=early))
        action_button = button(_("Promote anyway"), promote) if early else button(_("Promote"), promote, "primary")
        points = _("rank points: {has} of {needs}").format(has=fighter.sheet.rank_points, needs=above.points)
        gains = [
            _("HP {change}").format(change=change(fighter.max_hp, after.max_hp)),
            _("AP {change}").format(change=change(fighter.sheet.ap, after.sheet.ap)),
            _("extra dice {change}").format(change=change(fighter.sheet.extra_dice, after.sheet.extra_dice)),
        ]
        if card := version_held(self.state, fighter, "melee"):
            old_figure = face(card, self.state.cards, fighter.sheet.extra_dice).figure
            new_figure = face(card, self.state.cards, after.sheet.extra_dice).figure
            if old_figure != new_figure:
                gains.append(f"{card.title} {old_figure} → {new_figure}")
        if above.id == growth.mind:
            gains.append(_("a mind appears"))
        return column(
            row(heading, label(f"→  {above.name}"), action_button, None, spacing=10),
            label(points, "dim"),
            label(" · ".join(gains), "dim" if early else "warn", wrap=True),
            spacing=4,
        )

    def _progress_text(self) -> str:
        sheet = self.fighter.sheet
        due = advances_due(self.growth, self.fighter)
        if due:
            choose = ngettext(
                "experience {xp}: choose {count} advance", "experience {xp}: choose {count} advances", due
            )
            return choose.format(xp=sheet.xp, count=due)
        ahead = sorted(self.growth.thresholds)[len(sheet.advances) :]
        if ahead:
            return _("experience {xp}, the next at {threshold}").format(xp=sheet.xp, threshold=ahead[0])
        return _("experience {xp}, no threshold ahead").format(xp=sheet.xp)

    def _advance_tile(self, advance: Advance) -> QLayout:
        reason = advance_refusal(self.state, self.growth, self.fighter, advance)
        take = partial(self._do, TakeAdvance(who=self.fighter.id, advance=advance.card.id, forced=bool(reason)))
        action_button = button(_("Take anyway"), take) if reason else button(_("Take"), take, "primary")
        action_button.setToolTip(tooltip(self.model.labels.reason(reason or "")))
        old = version_held(self.state, self.fighter, advance.improves) if advance.improves else None
        if reason == "rank_too_low":
            note = _("from {rank}").format(rank=self.growth.rank(advance.rank).name)
        elif old:
            note = _("replaces {card}").format(card=old.title)
        elif advance.improves:
            needed = self.growth.advance(advance.improves)
            name = needed.card.title if needed else self.state.name_of(advance.improves)
            note = _("needs {card}").format(card=name)
        else:
            note = _("a new card")
        return self._card_tile(advance.card, action_button, note)

    def _basic_tile(self, basic: str) -> QLayout:
        held = version_held(self.state, self.fighter, basic)
        card = held or self.state.cards.get(basic, BASIC_CARDS[basic])

        def open_menu() -> None:
            corner = action_button.mapToGlobal(action_button.rect().bottomLeft())
            self._menu(basic, card).popup(corner)

        action_button = button(_("Change…"), open_menu)
        note = _(SOURCES.get(card.source, "")) if held else _("not in the hand")
        return self._card_tile(card, action_button, note)

    def _menu(self, basic: str, held: Card) -> QMenu:
        menu = QMenu(self)
        playable = (card for card in ordered(self.state.cards) if card.playable and not card.passive)
        others = [card for card in playable if not (card.basic or card.consumable or card.one_off)]
        for source, name in SOURCES.items():
            inner = menu.addMenu(_(name).capitalize())
            inner.addAction(_("Improve This Card…"), partial(self._improve, basic, held, source))
            inner.addSeparator()
            for card in others:
                if card is not held:
                    inner.addAction(literal(card.title), partial(self._swap, basic, card, source))
        original = self.state.cards.get(basic, BASIC_CARDS[basic])
        back = menu.addAction(_("Back to the Basic Card"), partial(self._replace_card, original))
        back.setEnabled(basic not in self.fighter.sheet.cards)
        return menu

    def _improve(self, basic: str, held: Card, source: Source) -> None:
        """Open the editor on a basic card: in place if nobody else can hold it, otherwise on a copy."""
        holders = sum(held.id in fighter.sheet.cards for fighter in self.state.fighters.values())
        own = held.replaces and holders == 1 and not self.growth.advance(held.id)
        name = f"{held.title}+" if held.id == basic else held.title
        draft = replace(held, id=held.id if own else new_id(), name=name, basic=False, replaces=basic, source=source)

        def done(card: Card) -> None:
            self.model.require([ReplaceCard(who=self.fighter.id, card=reject_consumable(card))])

        edit_card(self.window(), self.model, draft, done)

    def _swap(self, basic: str, card: Card, source: Source) -> None:
        version = replace(card, replaces=basic, source=source)
        self._replace_card(version if version == card else replace(version, id=new_id()))

    def _replace_card(self, card: Card) -> None:
        self.model.do([ReplaceCard(who=self.fighter.id, card=card)])

    def _card_tile(self, card: Card, action_button: QPushButton, note: str) -> QLayout:
        card_face = CardFace(self.model.theme)
        offer = face(card, self.state.cards, self.fighter.sheet.extra_dice)
        card_face.show_offer(offer)
        card_face.setToolTip(tooltip(offer.title, offer.text))
        action_button.setAccessibleName(f"{action_button.text()} {card.title}")
        action_button.setStyleSheet("padding-left: 0; padding-right: 0")
        caption = label(note, "dim", wrap=True)
        for widget in (action_button, caption):
            widget.setFixedWidth(card_face.width())
        return column(card_face, action_button, caption, None, spacing=3)

    def _grid(self, cards: Sequence[QLayout]) -> QLayout:
        grid = QGridLayout()
        for index, card in enumerate(cards):
            grid.addLayout(card, *divmod(index, self._columns))
        grid.setColumnStretch(self._columns, 1)
        return grid
