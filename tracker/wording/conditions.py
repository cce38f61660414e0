"""Conditions in words: short marks for rows, tokens and zones, and the full list of what bears on a fighter."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from tracker.engine.condition_events import counted_limits
from tracker.engine.in_force import Way, in_force
from tracker.engine.ruleset import Rules
from tracker.engine.state import Card, Fighter, State, Tag, Zone
from tracker.language import _, ngettext


class Mark(NamedTuple):
    """A condition at a glance. One that is `outside` comes from the zone, another's aura or a heavy trauma."""

    name: str
    text: str
    kind: Literal["applied", "secret", "outside"]


class Entry(NamedTuple):
    """One way in which a condition bears on a fighter, or a passive card that is only a reminder."""

    title: str
    facts: tuple[str, ...]
    reminder: str = ""
    card: str = ""  # its definition
    tag: Tag | None = None  # if it is applied to the fighter itself
    dormant: bool = False

    @property
    def text(self) -> str:
        return with_facts(self.title, self.facts)


def with_facts(title: str, facts: tuple[str, ...]) -> str:
    return f"{title} ({', '.join(facts)})" if facts else title


def with_level(name: str, level: int, card: Card | None = None) -> str:
    """Return a name with its level, unless that is 1 and changes nothing."""
    counts = level != 1 or (card and card.condition and card.condition.has_level)
    return f"{name} {level}" if counts else name


def rounds_left(tag: Tag, round_: int) -> int | None:
    """Return the rounds that a tag has left, counting the one in progress."""
    return tag.rounds_left if tag.last_round is None else tag.last_round - max(1, round_) + 1


def limits(tag: Tag) -> list[str]:
    """Word each of the limits that end a tag."""
    words = counted_limits(tag.turns, tag.uses)
    if tag.last_round is not None:
        words.insert(0, _("through round {round}").format(round=tag.last_round))
    elif count := tag.rounds_left:
        words.insert(0, ngettext("for {count} round", "for {count} rounds", count).format(count=count))
    return words


def tag_entry(state: State, tag: Tag) -> Entry:
    """Describe what is applied to a fighter or a zone."""
    card = state.cards.get(tag.condition)
    facts = limits(tag) or [_("until the fight ends") if tag.temporary else _("until removed")]
    if tag.source:
        guards = card and card.condition and card.condition.guards
        facts.insert(0, (_("guard: {name}") if guards else _("source: {name}")).format(name=state.name_of(tag.source)))
    if tag.secret:
        facts.append(_("secret"))
    return Entry(with_level(tag.text, tag.level, card), tuple(facts), card.text if card else "", tag.condition, tag)


def entries(rules: Rules, state: State, fighter: Fighter) -> list[Entry]:
    """List all that bears on a fighter: what is applied, its zone's conditions and auras, and then its passives."""
    force = in_force(rules.conditions, state)
    found = [tag_entry(state, tag) for tag in fighter.tags if not tag.condition]
    for way in sorted(force.ways(fighter), key=lambda way: way.kind == "innate"):
        condition = force.catalogue.conditions[way.condition]
        entry = _way_entry(state, way)
        if condition.aura and way.kind in ("applied", "innate"):
            whom = _("an aura on allies") if condition.aura == "allies" else _("an aura on enemies")
            entry = entry._replace(facts=(whom, *entry.facts))
        if force.is_dormant(way, fighter):
            entry = entry._replace(facts=(*entry.facts, _("dormant")), dormant=True)
        found.append(entry)
    return [*found, *_passive_reminders(state, fighter)]


def marks(rules: Rules, state: State, fighter: Fighter) -> tuple[Mark, ...]:
    """Return a mark for all that is applied to a fighter, and for what its zone, auras and traumas put in force."""
    found = list(applied_marks(state, fighter))
    for active in in_force(rules.conditions, state).on(fighter):
        if active.applied:
            continue
        name = active.card.name
        if active.ways[-1].kind in ("zone", "aura"):
            found.append(Mark(name, with_level(name, active.level, active.card), "outside"))
        elif any(not way.origin for way in active.ways):  # a heavy trauma
            found.append(Mark(name, with_level(name, active.level), "outside"))
    return tuple(found)


def applied_marks(state: State, bearer: Fighter | Zone) -> tuple[Mark, ...]:
    return tuple(tag_mark(tag, state.clock.round, state.cards.get(tag.condition)) for tag in bearer.tags)


def explanation(rules: Rules, state: State, entry: Entry) -> list[str]:
    """Return the lines of a tooltip: the entry, what its condition does, and its reminder."""
    card = state.cards.get(entry.card)
    clauses = rules.card_lines(card, state.cards) if card else ()
    return [entry.text, *(f"• {clause}" for clause in clauses), entry.reminder]


def tag_mark(tag: Tag, round_: int, card: Card | None = None) -> Mark:
    """Return a mark such as `Shield 6 · 2 ×1`: the level, the rounds or turns that are left, and the attacks."""
    text = with_level(tag.text, tag.level, card)
    if left := rounds_left(tag, round_) or tag.turns:
        text += f" · {left}"
    if tag.uses:
        text += f" ×{tag.uses}"
    return Mark(tag.text, text, "secret" if tag.secret else "applied")


def _way_entry(state: State, way: Way) -> Entry:
    if way.kind == "applied" and way.tag:
        return tag_entry(state, way.tag)
    card = state.cards[way.condition]
    facts = [origin_words(way.kind, state.name_of(way.origin) if way.origin else "")]
    if way.tag:
        facts += limits(way.tag)
    if way.tag.secret if way.tag else card.condition and card.condition.secret:
        facts.append(_("secret"))
    return Entry(with_level(card.name, way.level, card), tuple(facts), card.text, card.id)


def origin_words(kind: str, origin: str) -> str:
    """Say where a condition that is not applied comes from, given the name of its zone, fighter or passive card."""
    if kind == "zone":
        return _("zone: {name}").format(name=origin)
    if kind == "aura":
        return _("aura: {name}").format(name=origin)
    return _("passive: {name}").format(name=origin) if origin else _("heavy trauma")


def _passive_reminders(state: State, fighter: Fighter) -> Iterator[Entry]:
    for id_ in fighter.sheet.cards:
        card = state.cards[id_]
        if card.passive and card.text:
            yield Entry(card.title, (_("passive"),), card.text, card.id)
