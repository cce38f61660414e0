"""The script keys of conditions and effects that every game shares, and the records that they stand for."""

from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, field
from msgspec.structs import replace

from tracker.engine.applying import tag_of
from tracker.engine.dice import Rolled
from tracker.engine.effects import Area, Ban, Closeness, Effect, Moment, Sides
from tracker.engine.in_force import ConditionRules, catalogue
from tracker.engine.names import caseless
from tracker.engine.questions import Roll
from tracker.engine.records import Modifier, Positive, Stat, Text
from tracker.engine.resolution import trigger_rolls
from tracker.engine.state import Card, State, Tag
from tracker.engine.transaction import S
from tracker.errors import InputError
from tracker.language import _
from tracker.scripts.common import Keys, Label, Names, ScriptSetup, scripted_roll

# A round's `triggers`: for each bearer, the rolls of each of its conditions.
TriggerRolls = dict[Label, dict[Label, list[int]]]


class Vocabulary(NamedTuple):
    """What the keys of a card or a condition can name, each as a function from a name to an id."""

    rules: ConditionRules[Any, Any]
    condition: Callable[[str], str]
    card: Callable[[str], str]
    template: Callable[[str], str]

    @classmethod
    def empty(cls, rules: ConditionRules[Any, Any]) -> "Vocabulary":
        """Return one in which only the game's tests have names."""
        return cls(rules, condition_names(()).__getitem__, _no_card, template_names(()).__getitem__)

    def test(self, name: str | None) -> str:
        """Return the game's test of this name, or else the id of the condition."""
        if name is None:
            return ""
        return name if name in self.rules.tests else self.condition(name)


def condition_names(names: Iterable[str]) -> Names:
    return Names("k", names, _("there is no condition named “{name}”"))


def template_names(names: Iterable[str]) -> Names:
    return Names("t", names, _("there is no template named “{name}”"))


def _no_card(name: str) -> str:
    raise InputError(_("there is no card named “{name}”").format(name=name))


class SharedEffectKeys(Keys, kw_only=True):
    apply: Label | None = None
    remove: Label | None = None
    level: Label | Modifier | None = None
    rounds: Stat | None = None
    turns: Positive | None = None
    uses: Positive | None = None
    only_if: Label | None = field(default=None, name="if")
    unless: Label | None = None
    on: Literal["target", "self", "zone"] = "target"

    def shared_fields(self, vocabulary: Vocabulary) -> dict[str, Any]:
        """Return the fields of an `Effect` that every game has, apart from its kind and its amount."""
        limits = {"level": self.level, "rounds": self.rounds, "turns": self.turns, "uses": self.uses}
        for key, value in limits.items():
            if value is not None and self.apply is None:
                raise InputError(_("“{key}” goes only with “apply”").format(key=key))
            if value is not None and key in ("rounds", "turns") and key != vocabulary.rules.limit:
                raise InputError(
                    _("this game counts “{limit}”, not “{key}”").format(limit=vocabulary.rules.limit, key=key)
                )
        name = self.apply or self.remove
        if self.on == "zone" and (name is None or self.only_if or self.unless):
            raise InputError(_("an effect on a zone is an “apply” or a “remove”, with no test"))
        return {
            "on": self.on,
            "condition": vocabulary.condition(name) if name else "",
            "rounds": self.rounds,
            "turns": self.turns,
            "uses": self.uses,
            "only_if": vocabulary.test(self.only_if),
            "unless": vocabulary.test(self.unless),
        }


class SharedConditionKeys(Keys, kw_only=True):
    name: Label
    text: Text = ""
    flavour: Text = ""
    modifiers: dict[Label, Modifier] = {}
    forbids: list[Ban] = []
    absorbs: Literal["hits", "damage"] | None = None
    guards: bool = False
    grants: Annotated[list[Label], Meta(max_length=100)] = []
    when: Moment | None = None
    area: Area = False
    only: Closeness | None = None
    only_if: Label | None = field(default=None, name="if")
    unless: Label | None = None
    aura: Sides | None = None
    stacks: bool = False
    lasting: bool = False
    secret: bool = False

    def shared_fields(self, vocabulary: Vocabulary, effects: tuple[Effect, ...]) -> dict[str, Any]:
        """Return the fields of a `Condition`."""
        _check_known(self.modifiers, vocabulary.rules.modifiers)
        _check_known(filter(None, (self.only_if, self.unless)), vocabulary.rules.tests)
        if effects and self.when is None:
            raise InputError(_("a condition with “effects” needs “when”"))
        return {
            "modifiers": {name: value for name, value in self.modifiers.items() if value},
            "forbids": tuple(dict.fromkeys(self.forbids)),
            "absorbs": self.absorbs,
            "guards": self.guards,
            "grants": tuple(map(vocabulary.card, self.grants)),
            "when": self.when,
            "area": self.area,
            "effects": effects,
            "only": self.only,
            "only_if": self.only_if or "",
            "unless": self.unless or "",
            "aura": self.aura,
            "stacks": self.stacks,
            "lasting": self.lasting,
            "secret": self.secret,
        }


def _check_known(names: Iterable[str], known: Mapping[str, object]) -> None:
    for name in names:
        if name not in known:
            raise InputError(_("“{key}” is not one of these keys: {keys}").format(key=name, keys=", ".join(known)))


def applied_tags(
    cards: Mapping[str, Card], vocabulary: Vocabulary, levels: Mapping[str, int], plain: Iterable[Tag] = ()
) -> tuple[Tag, ...]:
    """Return the conditions that a bearer starts with, with no limit and no source, after its plain tags."""
    applied = [tag_of(cards[vocabulary.condition(name)], level) for name, level in levels.items()]
    names = {caseless(tag.text) for tag in applied}
    return (*(tag for tag in plain if caseless(tag.text) not in names), *applied)


def with_zone_conditions(
    state: S, setup: ScriptSetup, vocabulary: Vocabulary, by_zone: Mapping[str, Mapping[str, int]]
) -> S:
    zones = dict(state.zones)
    for name, levels in by_zone.items():
        zone = zones[setup.zones[name]]
        zones[zone.id] = replace(zone, tags=applied_tags(state.cards, vocabulary, levels))
    return replace(state, zones=zones)


def scripted_trigger(state: State, question: Roll, triggers: TriggerRolls, round_: int) -> Rolled | None:
    """Return the roll that a round's `triggers` give for a question, if they give one."""
    bearer = state.name_of(question.who)
    name = state.name_of(question.about)
    effects = catalogue(state).conditions[question.about].effects
    rolls = trigger_rolls(round_, question.who, question.about, effects).values()
    totals = dict(zip(rolls, triggers.get(bearer, {}).get(name, ()), strict=False))
    where = _("round {round}, {condition} of {name}").format(round=round_, condition=name, name=bearer)
    return scripted_roll(question, totals.get(question), where)


def check_triggers(triggers: TriggerRolls, vocabulary: Vocabulary, fighter: Callable[[str], str]) -> None:
    """Raise InputError if a round's `triggers` name a fighter or a condition that is not there."""
    for bearer, conditions in triggers.items():
        fighter(bearer)
        for name in conditions:
            vocabulary.condition(name)
