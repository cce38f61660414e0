"""The clauses of Masquerade's weapons, powers and conditions."""

from functools import partial

from tracker.engine.dice import Dice
from tracker.engine.records import MAX_STAT
from tracker.errors import InputError
from tracker.games.masquerade.rules.conditions import CONDITIONS
from tracker.games.masquerade.rules.disciplines import Discipline
from tracker.games.masquerade.rules.terms import WOUND_NAMES
from tracker.games.masquerade.rules.weapons import Check, Effect
from tracker.language import N_, _
from ui.forms.cards.clauses import Clause, Inputs
from ui.forms.cards.common import condition_clauses, limit_clauses, piercing_clause
from ui.forms.cards.definitions import Definitions
from ui.forms.cards.effects import EffectInputs, effect_clause
from ui.forms.cards.inputs import named, reference, saying
from ui.games.masquerade.rating_boxes import DisciplineBox, RatingBox, RatingSum
from ui.widgets.basics import Combo, Spin

_ONE = Dice(bonus=1)


def weapon_clauses(definitions: Definitions) -> list[Clause]:
    apply, _damage, *others = _effects(definitions, in_trigger=False)
    return [apply, piercing_clause(), *others, *limit_clauses()]


def power_clauses(definitions: Definitions) -> list[Clause]:
    apply, damage, *others = _effects(definitions, in_trigger=False)
    return [
        Clause(N_("needs a check"), "power.check", None, Check(), _check_inputs, words=N_("roll test against")),
        apply,
        damage,
        saying(N_("takes no action"), "power.free", words=N_("free instant")),
        *others,
        *limit_clauses(),
        piercing_clause(),
        Clause(
            N_("comes with a discipline"),
            "power.discipline",
            None,
            Discipline("celerity"),
            _discipline_inputs,
            words=N_("level dots"),
        ),
    ]


def masquerade_condition_clauses(definitions: Definitions) -> list[Clause]:
    def is_power(id_: str) -> bool:
        return definitions.kind_of(id_) == "power"

    grants = [
        reference(N_("grants a power"), "condition.grants", definitions, "power", is_power),
        reference(N_("grants a weapon"), "condition.grants", definitions, "certificate"),
    ]
    return condition_clauses(CONDITIONS, _effects(definitions, in_trigger=True), grants)


def _effects(definitions: Definitions, in_trigger: bool) -> list[Clause]:
    clause = partial(effect_clause, inputs=partial(_effect_inputs, definitions, in_trigger), in_trigger=in_trigger)
    clauses = [
        clause(Effect("apply", _ONE)),
        clause(Effect("damage", _ONE)),
        clause(Effect("heal", _ONE)),
        clause(Effect("remove")),
        clause(Effect("blood", amount=1), title=N_("changes blood")),
    ]
    if not in_trigger:
        clauses.append(clause(Effect("drain", _ONE), title=N_("drains blood"), words=N_("bite drink feed")))
    return clauses


def _effect_inputs(definitions: Definitions, in_trigger: bool, effect: Effect) -> Inputs:
    inputs = EffectInputs(effect, definitions, CONDITIONS, in_trigger)
    if effect.kind != "remove":
        levels = {"": "—", "level": _("the level")}
        source = Combo(levels, effect.amount_from) if in_trigger else RatingBox(effect.amount_from)
        inputs.add_amount(source, signed=effect.kind == "blood")
    if effect.kind in ("damage", "heal"):
        wound = named(_("Wounds"), Combo({kind: _(name) for kind, name in WOUND_NAMES.items()}, effect.wound))
        inputs.add("wound", wound, lambda: wound.value)
    return inputs.finish()


def _discipline_inputs(discipline: Discipline) -> Inputs:
    name = named(_("Discipline"), DisciplineBox(discipline.name))
    level = named(_("Level"), Spin(1, MAX_STAT, discipline.level))

    def read() -> Discipline:
        if not name.value:
            raise InputError(_("Fill in: {field}").format(field=name.accessibleName()))
        return Discipline(name.value, level.value())

    return Inputs(read, below=[name, level], amount=level)


def _check_inputs(check: Check) -> Inputs:
    own = RatingSum(_("The user's"), check.add)
    other = RatingSum(_("Less the target's"), check.against)
    bonus = named(_("Bonus"), Spin(-MAX_STAT, MAX_STAT, check.bonus))

    def read() -> Check:
        return Check(add=own.ratings(), against=other.ratings(), bonus=bonus.value())

    return Inputs(read, below=[own, other, bonus], amount=bonus)
