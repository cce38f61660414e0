"""The editors of a power and of a condition."""

from collections.abc import Sequence
from typing import Any

from tracker.engine.records import MAX_STAT
from tracker.engine.views import Offer
from tracker.games.masquerade.rules.weapons import Weapon
from tracker.games.masquerade.views.hand import face
from tracker.language import _
from ui.forms.cards.clauses import Clause
from ui.forms.cards.editor import ClauseEditor, ConditionEditor
from ui.games.masquerade.card_clauses import masquerade_condition_clauses, power_clauses
from ui.widgets.basics import Combo, Spin


class PowerEditor(ClauseEditor[Weapon]):
    def title(self) -> str:
        return _("Power")

    def vocabulary(self) -> Sequence[Clause]:
        return power_clauses(self.definitions)

    def add_fields(self) -> None:
        power = self.old.power
        assert power
        self.blood = self.fields.add(_("Blood"), Spin(0, MAX_STAT, power.blood))
        self.willpower = self.fields.add(_("Willpower"), Spin(0, MAX_STAT, power.willpower))
        targets = {"self": _("only the user"), "any": _("anyone")}
        self.target = self.fields.add(_("Target"), Combo(targets, power.target))

    def field_values(self) -> dict[str, Any]:
        return {
            "power.blood": self.blood.value(),
            "power.willpower": self.willpower.value(),
            "power.target": self.target.value,
        }

    def checked(self, card: Weapon) -> Weapon:
        card.__post_init__()
        return card

    def look(self, card: Weapon) -> Offer:
        return face(card)


class MasqueradeConditionEditor(ConditionEditor[Weapon]):
    def vocabulary(self) -> Sequence[Clause]:
        return masquerade_condition_clauses(self.definitions)
