"""Importing into the fight or the library."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tracker.campaign.file import campaigns
from tracker.campaign.joining import KnownFighters
from tracker.engine.state import ordered
from tracker.importing import preview
from tracker.importing.result import Note
from tracker.importing.sources import nothing_found, read
from tracker.language import _
from ui.features.importing.destinations import Destinations
from ui.features.importing.reading import ReadingDialog
from ui.model import Model
from ui.widgets.basics import Combo, button, column, label, row, tooltip, widget_of
from ui.widgets.fields import text_field


class ImportDialog(ReadingDialog):
    cast_wanted = Signal()  # the GM would rather have the tables in a campaign

    def __init__(self, parent: QWidget, model: Model) -> None:
        self.model = model
        foot = column(spacing=8)
        super().__init__(parent, model.rules, model.theme, _("Import Cards or a Roster"), widget_of(foot), _("Import"))
        self._known = KnownFighters(model.rules, model.state, self.library, campaigns(model.rules))
        self.where = Destinations(model, self.library)
        self.where.changed.connect(lambda: self.ok.setEnabled(self.where.ready))
        foot.addWidget(self._build_fill_line())
        foot.addWidget(self.where)
        self.to_cast = button(_("Into a campaign's cast…"), self.cast_wanted.emit)
        self.to_cast.setToolTip(tooltip(_("For a game of many fights: its people belong to no side.")))
        self.buttons.insertWidget(1, self.to_cast)

    def _build_fill_line(self) -> QWidget:
        sides = [side.name for side in ordered(self.model.state.sides)]
        self.side = Combo(dict(zip(sides, sides, strict=True)))
        self.side.setEditable(True)
        self.side.setMinimumContentsLength(10)
        self.side.setEditText("")
        self.side.setAccessibleName(_("Side"))
        self.side.editTextChanged.connect(self.read)
        self.numbers = {key: text_field(length=6) for key in self.columns.fillable[1:]}
        # With large text, each caption stands over its field.
        pair = column if self.model.theme.large else row
        line = row(label(_("For rows that lack it:"), "dim"), pair(label(_("Side")), self.side, spacing=3), spacing=10)
        for key, field in self.numbers.items():
            field.setAccessibleName(_(self.columns.by_key[key].label))
            field.setFixedWidth(self.model.theme.px(44))
            field.textChanged.connect(self.read)
            line.addLayout(pair(label(field.accessibleName()), field, spacing=3))
        line.addStretch(1)
        self._fill_line = widget_of(line)
        return self._fill_line

    def read(self) -> None:
        model = self.model
        source = self.mapped_source()
        self._fill_line.setVisible(any(table.columns is self.columns for table in source.layouts))
        self.to_cast.setVisible(bool(source.layouts) and "library" in model.rules.adapters)
        fill = {key: field.text().strip() for key, field in self.numbers.items()}
        fill["side"] = " ".join(self.side.currentText().split())
        link_zones = self.link_zones.isChecked()
        result = read(model.rules, model.state, [source], fill, self.library_cards, link_zones, expects_holders=True)
        self.link_zones.setVisible(result.can_link_zones)
        warning = _("on the players' side, this sheet will replace the campaign's. To keep that one, add it by name")
        members = self._known.absent_members(fighter.name for fighter in result.fighters)
        result.notes[:0] = (Note(name, warning) for name in members)
        notes = list(result.notes)
        if (source.unknown or source.layouts) and not (result.faults or result.has_anything):
            notes.insert(0, Note("", str(nothing_found(model.rules)), stops=True))
        summary = preview.summary(result)
        heading = _("Read: {what}").format(what=summary) if summary else _("What was read")
        self.show_reading(heading, preview.entries(result), notes)
        self.where.offer(result)

    def deliver(self) -> None:
        self.where.deliver()
