"""Editors for a game's house rules."""

from PySide6.QtWidgets import QWidget

from tracker.engine.edits import value_at
from tracker.engine.ruleset import Rules
from tracker.engine.state import Options
from tracker.language import _
from ui.forms.values import ValueEditor
from ui.widgets.fields import Fields


class Switches(QWidget):
    def __init__(self, rules: Rules, options: Options) -> None:
        super().__init__()
        self.editors = {field.path: ValueEditor(field, value_at(options, field.path)) for field in rules.switches}
        fields = Fields()
        for field in rules.switches:
            editor = self.editors[field.path]
            editor.show_choices_whole()
            fields.add("" if editor.is_flag else _(field.label), editor)
        self.setLayout(fields)

    def values(self) -> dict[str, object]:
        return {path: editor.value() for path, editor in self.editors.items()}
