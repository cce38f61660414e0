"""The controls of one effect. What all games share is here, and each game adds its own amounts."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from tracker.engine.amounts import read_number
from tracker.engine.dice import Dice
from tracker.engine.effects import Effect
from tracker.engine.in_force import ConditionRules
from tracker.engine.records import MAX_STAT
from tracker.errors import InputError
from tracker.language import N_, _, number
from ui.forms.cards.clauses import Clause, Inputs
from ui.forms.cards.definitions import Definitions
from ui.forms.cards.inputs import Picker, named
from ui.widgets.basics import Combo, Spin
from ui.widgets.fields import text_field

TITLES = {
    "damage": N_("deals damage"),
    "heal": N_("heals or repairs"),
    "apply": N_("applies a condition"),
    "remove": N_("removes a condition"),
}
_WORDS = {
    "damage": N_("attack hit strike wound harm"),
    "heal": N_("healing repair restore cure"),
    "apply": N_("buff debuff status effect"),
    "remove": N_("cleanse dispel clear"),
}


def signed_amount(text: str) -> int:
    if abs(amount := read_number(text)) > MAX_STAT:
        fault = _("{value} is not from {low} to {high}.")
        raise InputError(fault.format(value=number(amount), low=number(-MAX_STAT), high=MAX_STAT))
    return amount


def effect_clause(
    start: Effect, inputs: Callable[[Any], Inputs], in_trigger: bool, title: str = "", words: str = ""
) -> Clause:
    """Return the clause for the effects of the same kind as `start`."""
    return Clause(
        title or TITLES[start.kind],
        "condition.effects" if in_trigger else "effects",
        (),
        start,
        inputs,
        shows=lambda effect: bool(effect.kind == start.kind),
        words=words or _WORDS.get(start.kind, ""),
        repeats=True,
        kind="condition" if start.kind == "apply" else "",
        naming=lambda id_: replace(start, condition=id_),
    )


class EffectInputs:
    """Gathers the controls of an effect. A field that gets no control keeps its value."""

    def __init__(
        self, effect: Effect, definitions: Definitions, rules: ConditionRules[Any, Any], in_trigger: bool
    ) -> None:
        self._effect = effect
        self._definitions = definitions
        self._rules = rules
        self._in_trigger = in_trigger
        self._readers: list[Callable[[], Mapping[str, Any]]] = []
        self._line: list[QWidget] = []
        self._below: list[QWidget] = []
        self._rare: list[QWidget] = []
        self._amount: QWidget | None = None
        if effect.kind in ("apply", "remove"):
            picker = Picker(definitions, "condition", effect.condition, _("Condition"))
            self.add("condition", picker, picker.chosen)

    def add(self, field: str, widget: QWidget, read: Callable[[], Any], place: list[QWidget] | None = None) -> None:
        (self._line if place is None else place).append(widget)
        self._readers.append(lambda: {field: read()})

    def add_amount(self, source: Combo, signed: bool = False) -> None:
        """Add the amount or the level: dice, or a `signed` number, unless `source` names what stands for it."""
        effect = self._effect
        is_level = effect.kind == "apply"
        text = "" if effect.amount_from else str(effect.amount) if signed else effect.dice.label
        field = self._amount = named(_("Level") if is_level else _("Amount"), text_field(text))
        (self._below if is_level else self._line).append(field)
        if source.count() > 1:
            self._rare.append(named(_("Equal to"), source))

        def follow() -> None:
            field.setEnabled(not source.value)

        def read() -> dict[str, Any]:
            if source.value:
                unchanged = source.value == effect.amount_from
                return {} if unchanged else {"amount_from": source.value, "dice": Dice(), "amount": 0}
            if not field.text().strip():
                raise InputError(_("Fill in: {field}").format(field=field.accessibleName()))
            if signed:
                return {"amount_from": "", "amount": signed_amount(field.text())}
            return {"amount_from": "", "dice": effect.dice if field.text() == text else Dice.parse_dealt(field.text())}

        source.currentTextChanged.connect(follow)
        follow()
        self._readers.append(read)

    def finish(self, aimed: bool = True, tested: bool = True) -> Inputs:
        """Add the limits, whom it reaches if it is `aimed`, and its tests."""
        effect = self._effect
        if effect.kind == "apply":
            self._add_limits()
        if aimed:
            self._add_reach()
        if tested:
            self._add_test("only_if", _("Only if"))
            self._add_test("unless", _("Unless"))
        unusual = bool(effect.amount_from or effect.uses or effect.only_if or effect.unless)
        return Inputs(self._read, self._line, self._below, self._rare, unusual, self._amount)

    def _read(self) -> Effect:
        effect = replace(self._effect, **{name: value for read in self._readers for name, value in read().items()})
        if effect.on == "zone" and (effect.only_if or effect.unless):
            raise InputError(_("An effect on a zone can have no test."))
        return effect

    def _add_limits(self) -> None:
        if self._rules.limit == "rounds":
            self._add_limit("rounds", _("Rounds after this"), 0, self._below)
        else:
            self._add_limit("turns", _("Bearer's turns"), 1, self._below)
        self._add_limit("uses", _("Bearer's attacks"), 1, self._rare)

    def _add_limit(self, field: str, name: str, low: int, place: list[QWidget]) -> None:
        value = getattr(self._effect, field)
        spin = named(name, Spin(low - 1, MAX_STAT, low - 1 if value is None else value))
        spin.setSpecialValueText(_("no limit"))
        self.add(field, spin, lambda: None if spin.value() < low else spin.value(), place)

    def _add_reach(self) -> None:
        places = {"target": _("on the target"), "self": _("on the bearer") if self._in_trigger else _("on the user")}
        if self._effect.kind in ("apply", "remove") or self._effect.on == "zone":
            places["zone"] = _("on the zone")
        combo = named(_("Target"), Combo(places, self._effect.on))
        self.add("on", combo, lambda: combo.value)

    def _add_test(self, field: str, name: str) -> None:
        value = getattr(self._effect, field)
        tests = {"": "—", **{key: _(test.label) for key, test in self._rules.tests.items()}}
        for id_, title in self._definitions.titles("condition").items():
            tests[id_] = _("under {name}").format(name=title)
        tests.setdefault(value, "?")
        combo = named(name, Combo(tests, value))
        self.add(field, combo, lambda: combo.value, self._rare)
