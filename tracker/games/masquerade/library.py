"""Masquerade in the library and between fights."""

from collections.abc import Mapping

from msgspec.structs import replace

from tracker.engine.applying import without_conditions
from tracker.engine.describing import in_a_line
from tracker.engine.edits import Equip
from tracker.engine.records import MAX_STAT, MAX_TALLY
from tracker.games.masquerade.rules.aftermath import wounds_on_waking
from tracker.games.masquerade.rules.health import is_dead, state_of
from tracker.games.masquerade.rules.state import MAX_TORPOR_DAYS, Downtime, Fighter, State
from tracker.games.masquerade.rules.terms import CREATURES, STATES
from tracker.games.masquerade.rules.weapons import Condition, Power, Weapon, ability_title
from tracker.games.masquerade.views.describe import card_lines
from tracker.language import N_, _, signed
from tracker.library.adapter import LibraryAdapter

_KINDS = {
    "certificate": (N_("Certificate"), N_("Certificates")),
    "power": (N_("Power"), N_("Powers")),
    "condition": (N_("Condition"), N_("Conditions")),
}


def _kind_of(card: Weapon) -> str:
    if card.condition:
        return "condition"
    return "power" if card.power else "certificate"


def _new_card(id_: str, kind: str) -> Weapon:
    if kind == "condition":
        return Weapon(id=id_, name="", condition=Condition())
    if kind == "power":
        return Weapon(id=id_, name="", power=Power(blood=1))
    return Weapon(id=id_, name="", kind="melee", ability="melee")


def _about_card(weapon: Weapon, cards: Mapping[str, Weapon]) -> str:
    if not weapon.is_weapon:
        return in_a_line(card_lines(weapon, cards))
    damage = f"{weapon.table_damage if weapon.uses_table else _('Strength')} {signed(weapon.modifier)}"
    magazine = _("magazine of {count}").format(count=weapon.magazine) if weapon.magazine else ""
    issued = _("one numbered object") if weapon.unique else ""
    return " · ".join(filter(None, (issued, ability_title(weapon.ability), damage, magazine)))


def _about_fighter(fighter: Fighter) -> str:
    sheet = fighter.sheet
    return _("{creature} · initiative {initiative} · soak {soak}").format(
        creature=_(CREATURES[sheet.kind]), initiative=sheet.initiative, soak=sheet.soak
    )


def _belongings(state: State, fighter: Fighter) -> dict[str, str]:
    belongings = {_("State"): _(STATES[state_of(fighter, state.options)])}
    for name, rating in fighter.sheet.abilities.items():
        belongings[ability_title(name)] = str(rating)
    for title, weapon in fighter.magazines(state.cards).items():
        belongings[title] = f"{fighter.ammo(weapon)}/{weapon.magazine}"
    return belongings


def _settled(state: State, before: Fighter, after: Fighter, summed: bool) -> Fighter:
    """Keep a sum within the blood pool and the magazines. A torpor that only the sum brings has no length yet."""
    if summed:
        fired = {id_: min(count, _magazine(state, id_) or count) for id_, count in after.fired.items()}
        after = replace(after, blood=min(after.blood, max(before.blood, after.capped(after.blood))), fired=fired)
    now = state_of(after, state.options)
    if now == "torpor" or not (summed or now != state_of(before, state.options)):
        return after
    return replace(without_conditions(after) if now == "dead" else after, torpor_days=0)


def _absence(state: State, fighter: Fighter, night: int) -> str:
    if state_of(fighter, state.options) != "torpor":
        return ""
    if not fighter.torpor_days:
        return _("in torpor, length not set")
    return _("in torpor until night {number}").format(number=night + fighter.torpor_days)


def _caught_up(state: State, fighter: Fighter, nights: int, changes: Mapping[str, int]) -> Fighter:
    """Count nights off a torpor. One who slept through them all gets back their price, if that was all they cost."""
    if state_of(fighter, state.options) != "torpor" or not fighter.torpor_days:
        return fighter
    if fighter.torpor_days <= nights:
        return replace(fighter, wounds=wounds_on_waking(fighter), torpor_days=0)
    price = max(0, -changes["blood"]) if changes.keys() == {"blood"} else 0
    blood = max(fighter.blood, fighter.capped(fighter.blood + price))
    return replace(fighter, torpor_days=fighter.torpor_days - nights, blood=blood)


def _magazine(state: State, card: str) -> int | None:
    return state.cards[card].magazine if card in state.cards else None


def _with_fired(fighter: Fighter, card: str, count: int) -> Fighter:
    others = {id_: fired for id_, fired in fighter.fired.items() if id_ != card}
    return replace(fighter, fired={**others, card: count} if count else others)


ADAPTER = LibraryAdapter[State, Fighter, Weapon](
    card_kinds=_KINDS,
    kind_of=_kind_of,
    known_by_id=lambda weapon: weapon.basic,
    new_card=_new_card,
    about_card=_about_card,
    about_fighter=_about_fighter,
    give=lambda who, weapon, count: Equip(who=who, card=weapon.id),
    first_samples={"c": 8, "f": 9, "m": 2},
    without_round_state=lambda fighter: replace(
        fighter, initiative=fighter.sheet.initiative, actions=1, bonus=0, rest_minutes=0
    ),
    lasting=lambda state: replace(state, downtime=Downtime()),
    transient_fields=frozenset({"initiative", "actions", "bonus"}),
    belongings=_belongings,
    adds_up={
        **dict.fromkeys(("wounds.light", "wounds.medium", "wounds.heavy", "fired.*"), range(MAX_TALLY + 1)),
        **dict.fromkeys(("blood", "willpower"), range(MAX_STAT + 1)),
        "torpor_days": range(MAX_TORPOR_DAYS + 1),
    },
    countdowns=frozenset({"torpor_days"}),
    is_dead=lambda state, fighter: is_dead(fighter, state.options),
    settled=_settled,
    absence=_absence,
    caught_up=_caught_up,
    days_passed=lambda state: state.downtime.days,
    number_of=lambda weapon: weapon.number,
    capacity=lambda weapon: weapon.magazine,
    used=lambda fighter, card: fighter.fired.get(card, 0),
    with_used=_with_fired,
    is_spent=lambda weapon: weapon.spent,
    as_spent=lambda weapon: replace(weapon, spent=True),
)
