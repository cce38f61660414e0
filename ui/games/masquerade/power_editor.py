"""The editors of a power and of a condition."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from tracker.engine.records import MAX_STAT
from tracker.engine.views import Offer
from tracker.errors import InputError
from tracker.games.masquerade.rules.weapons import Weapon
from tracker.games.masquerade.views.describe import check_text, rating_title
from tracker.games.masquerade.views.effects import price_text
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
        self._guesses_target = self.old.id not in self.definitions.cards and not self.old.effects
        self.target.currentIndexChanged.connect(lambda: self._stop_guessing())

    def follow_fields(self) -> None:
        """Aim a new power at others once a clause is meant for them, unless the GM has chosen its target."""
        if self._guesses_target:
            with suppress(InputError):
                card = self._draft("…")
                if card.power and not card.power.free and _is_meant_for_others(card):
                    self.target.setCurrentIndex(self.target.findData("any"))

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
        """Return the face with no user, whose ratings the hand fills in."""
        assert card.power
        effect = card.damage_effect
        figure = rating_title(effect.amount_from) or effect.dice.label if effect else "…"
        note = check_text(card.power.check) if card.power.check else _("takes no action") if card.power.free else ""
        return super().look(card)._replace(kind=price_text(card.power), figure=figure, note=note)

    def cautions(self, card: Weapon) -> list[str]:
        assert card.power
        found = super().cautions(card)
        if card.power.target == "self" and _is_meant_for_others(card):
            found.append(_("Its only target is its user. To use it against others, set the target to “anyone”."))
        check = card.power.check
        if check and not check.add and check.bonus < 1:
            found.append(_("Its check has no chance. Give it a rating of the user's, or a bonus."))
        return found

    def _stop_guessing(self) -> None:
        self._guesses_target = False


class MasqueradeConditionEditor(ConditionEditor[Weapon]):
    def vocabulary(self) -> Sequence[Clause]:
        return masquerade_condition_clauses(self.definitions)

    def cautions(self, card: Weapon) -> list[str]:
        assert card.condition
        found = super().cautions(card)
        if "moving" in card.condition.forbids:
            found.append(_("This game has no moves to forbid: the GM moves the tokens."))
        return found


def _is_meant_for_others(card: Weapon) -> bool:
    """Whether a power wounds or drains its target, or is checked against it."""
    harms = any(effect.on == "target" and effect.kind in ("damage", "drain") for effect in card.effects)
    return harms or bool(card.power and card.power.check and card.power.check.against)
