"""A Forged fighter as bars and badges."""

from tracker.engine.views import Badge, Bar, Fill, Segment, Standing, Status, segments
from tracker.games.forged.rules.fighter import TRAUMA_COST, Fighter
from tracker.games.forged.rules.state import State
from tracker.games.forged.rules.terms import STATES
from tracker.language import _, number

_STANDING: dict[str, Standing] = {"conscious": "up", "unconscious": "down", "dead": "dead"}


def standing(state: State, fighter: Fighter) -> Standing:
    return _STANDING[fighter.state]


def status(state: State, fighter: Fighter) -> Status:
    living = fighter.state != "dead"
    health = max(0, fighter.hp) / fighter.max_hp if living and fighter.max_hp > 0 else 0.0
    return Status(
        standing=standing(state, fighter),
        health=health,
        word=_health_word(fighter, health),
        figure=_hp_text(fighter),
        bar=Bar(_("Health"), _hp_text(fighter), _hp_cells(fighter) + _trauma_cells(fighter), _wake_line(fighter)),
        badges=_badges(fighter),
        pips=(fighter.ap, max(fighter.ap, fighter.sheet.ap)) if fighter.conscious else None,
    )


def meters(state: State, fighter: Fighter) -> list[Bar]:
    health = _hp_text(fighter)
    if fighter.state == "unconscious":
        health += " · " + _("wakes at {hp}").format(hp=fighter.wakes_at)
    traumas = _("{light} light, {heavy} heavy · maximum −{cost}").format(
        light=fighter.light_traumas, heavy=len(fighter.sheet.heavy_traumas), cost=TRAUMA_COST * fighter.traumas
    )
    heat = fighter.overheat
    burns = _("burns {next} next, {total} in all").format(next=heat, total=heat * (heat + 1) // 2)
    untouched = segments(("empty", fighter.max_hp))
    return [
        Bar(_("Health"), health, _hp_cells(fighter), _wake_line(fighter)),
        Bar(_("Traumas"), traumas if fighter.traumas else _("none"), untouched + _trauma_cells(fighter)),
        Bar(_("Overheat"), burns if heat else _("none"), segments(("hazard", heat), ("empty", fighter.max_hp - heat))),
    ]


def preview_bar(fighter: Fighter, worst: Fighter, best: Fighter) -> Bar:
    """Return the health bar, marked with the HP that are sure to go, may go, and may come back."""
    now, low, high = (max(0, other.hp) for other in (fighter, worst, best))
    cells = segments(
        ("health", min(low, now)),
        ("risk", min(high, now) - low),
        ("loss", now - high),
        ("gain", high - now),
        ("empty", fighter.max_hp - max(now, high)),
    )
    span = number(worst.hp) if worst.hp == best.hp else f"{number(worst.hp)}…{number(best.hp)}"
    return Bar(_("Health"), f"{number(fighter.hp)} → {span}", cells + _trauma_cells(fighter), _wake_line(fighter))


def _hp_text(fighter: Fighter) -> str:
    return "" if fighter.state == "dead" else f"{number(fighter.hp)}/{fighter.max_hp}"


def _hp_cells(fighter: Fighter) -> tuple[Segment, ...]:
    room = max(0, fighter.max_hp)
    if fighter.state == "dead":
        return segments(("empty", room))
    filled = min(room, abs(fighter.hp))
    burning = min(filled, fighter.overheat) if fighter.hp > 0 else 0
    fill: Fill = "health" if fighter.hp > 0 else "negative"
    return segments((fill, filled - burning), ("hazard", burning), ("empty", room - filled))


def _trauma_cells(fighter: Fighter) -> tuple[Segment, ...]:
    heavy = min(fighter.sheet.max_hp, TRAUMA_COST * len(fighter.sheet.heavy_traumas))
    light = min(fighter.sheet.max_hp - heavy, TRAUMA_COST * fighter.light_traumas)
    return segments(("lost_for_now", light), ("lost_for_good", heavy))


def _wake_line(fighter: Fighter) -> int | None:
    return fighter.wakes_at if fighter.state == "unconscious" else None


def _health_word(fighter: Fighter, health: float) -> str:
    if not fighter.conscious:
        return _(STATES[fighter.state])
    if health >= 1:
        return _("unhurt")
    return _("hurt") if health > 0.5 else _("badly hurt")


def _badges(fighter: Fighter) -> tuple[Badge, ...]:
    if fighter.state == "dead":
        return (Badge(_("dead"), "bad"),)
    badges = []
    if not fighter.conscious:
        badges.append(Badge(_("out · wakes at {hp}").format(hp=fighter.wakes_at)))
    if fighter.overheat:
        badges.append(Badge(_("overheat {level}").format(level=fighter.overheat), "warn"))
    if fighter.place and fighter.place.air:
        badges.append(Badge(_("in the air")))
    badges += [Badge(trauma.name) for trauma in fighter.sheet.heavy_traumas if trauma.name]
    return tuple(badges)
