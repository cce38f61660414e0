"""A Masquerade fighter as bars and badges."""

from tracker.engine.views import Badge, Bar, Segment, Standing, Status, segments
from tracker.games.masquerade.rules.conditions import ATTRIBUTES, force_of, rating, wound_penalty
from tracker.games.masquerade.rules.health import death_limits, is_dead, nearness_of_death, state_of
from tracker.games.masquerade.rules.state import WOUND_KINDS, Fighter, State
from tracker.games.masquerade.rules.terms import days_text, state_text, wounds_text
from tracker.language import _, pgettext, signed

# The least length of the bar of a pool that has no maximum.
_MIN_POOL_CELLS = 10


def standing(state: State, fighter: Fighter) -> Standing:
    if fighter.health:
        return "up"
    return "dead" if is_dead(fighter, state.options) else "down"


def status(state: State, fighter: Fighter) -> Status:
    condition = state_of(fighter, state.options)
    blood = _("blood {count}").format(count=fighter.blood) if fighter.health and _has_blood(fighter) else ""
    return Status(
        standing=standing(state, fighter),
        health=fighter.health / fighter.sheet.health,
        word=state_text(condition),
        figure=days_text(fighter.torpor_days) if fighter.torpor_days and condition == "torpor" else blood,
        bar=Bar(_("Health"), f"{fighter.health}/{fighter.sheet.health}", _health_cells(fighter)),
        badges=_badges(state, fighter, condition) + _bonus_badges(fighter),
    )


def meters(state: State, fighter: Fighter) -> list[Bar]:
    condition = state_of(fighter, state.options)
    wounds = [wounds_text(kind, fighter.wounds.of(kind)) for kind in WOUND_KINDS if fighter.wounds.of(kind)]
    title = _("Health") if condition == "healthy" else state_text(condition).capitalize()
    bars = [Bar(title, " · ".join([f"{fighter.health}/{fighter.sheet.health}", *wounds]), _health_cells(fighter))]
    if not fighter.health and condition != "dead":
        share = int(20 * nearness_of_death(fighter, state.options))
        bars.append(
            Bar(
                _("Final death"),
                _final_death_text(state, fighter),
                segments(("negative", share), ("empty", 20 - share)),
            )
        )
    will = fighter.willpower
    if _has_blood(fighter):
        bars.append(_blood_bar(fighter))
    if will or fighter.sheet.kind == "vampire":
        bars.append(Bar(_("Willpower"), str(will), segments(("resource", will), ("empty", _MIN_POOL_CELLS - will))))
    for weapon in (state.cards[id_] for id_ in (*fighter.sheet.cards, *force_of(state).granted(fighter))):
        if weapon.is_weapon and weapon.magazine and (ammo := fighter.ammo(weapon)) is not None:
            cells = segments(("resource", ammo), ("empty", weapon.magazine - ammo))
            bars.append(Bar(weapon.title, f"{ammo}/{weapon.magazine}", cells))
    return bars + _rating_bars(state, fighter)


def changed_ratings(state: State, fighter: Fighter) -> list[tuple[str, int, int]]:
    """Return the name, the sheet's value and the present value of each rating that conditions change."""
    ratings = ((label, rating(state, fighter, name)) for name, label in ATTRIBUTES.items())
    return [(_(label), found.base, found.value) for label, found in ratings if found.value != found.base]


def preview_bar(fighter: Fighter, change: int) -> Bar:
    """Return the health bar, marked with the levels that a hit would take or that healing would bring back."""
    after = max(0, min(fighter.sheet.health, fighter.health + change))
    if change > 0:
        wounds = _health_cells(fighter, fighter.sheet.health - after)
        cells = segments(("health", fighter.health), ("gain", after - fighter.health))
    else:
        wounds = _health_cells(fighter)
        cells = segments(("health", after), ("risk", fighter.health - after))
    cells += tuple(wound for wound in wounds if wound.fill != "health")
    return Bar(_("Health"), f"{fighter.health} → {after}", cells)


def _blood_bar(fighter: Fighter) -> Bar:
    blood, most = fighter.blood, fighter.sheet.max_blood
    cells = segments(("life_resource", blood), ("empty", (_MIN_POOL_CELLS if most is None else most) - blood))
    return Bar(_("Blood"), str(blood) if most is None else f"{blood}/{most}", cells)


def _rating_bars(state: State, fighter: Fighter) -> list[Bar]:
    bars = []
    for label, base, now in changed_ratings(state, fighter):
        room = _MIN_POOL_CELLS - max(base, now)
        cells = segments(("resource", min(base, now)), ("gain", now - base), ("loss", base - now), ("empty", room))
        bars.append(Bar(label, f"{base} → {now}", cells))
    return bars


def _has_blood(fighter: Fighter) -> bool:
    return fighter.blood > 0 or fighter.sheet.kind == "vampire"


def _health_cells(fighter: Fighter, room: int | None = None) -> tuple[Segment, ...]:
    """Return the cells of the health bar. Wounds fill it from the right, the gravest first."""
    room = fighter.sheet.health if room is None else room
    heavy = min(room, fighter.wounds.heavy)
    medium = min(room - heavy, fighter.wounds.medium)
    light = min(room - heavy - medium, fighter.wounds.light)
    return segments(
        ("health", fighter.health), ("minor_wound", light), ("major_wound", medium), ("severe_wound", heavy)
    )


def _final_death_text(state: State, fighter: Fighter, brief: bool = False) -> str:
    """Return how near final death is, as text: a weighted percentage, or the kind of wound closest to its limit."""
    if state.options.final_death == "weighted":
        return f"{int(100 * nearness_of_death(fighter, state.options))}%"
    limits = death_limits(fighter, state.options)
    kind = max(WOUND_KINDS, key=lambda kind: fighter.wounds.of(kind) / limits.of(kind))
    taken, limit = fighter.wounds.of(kind), limits.of(kind)
    if brief:
        return f"{taken}/{limit}"
    return _("{wounds} of {limit}").format(wounds=wounds_text(kind, taken), limit=limit)


def _badges(state: State, fighter: Fighter, condition: str) -> tuple[Badge, ...]:
    word = state_text(condition)
    penalty = wound_penalty(state, fighter).value
    if condition == "healthy" and not penalty:
        return ()
    if condition == "dead":
        return (Badge(word, "bad"),)
    if not fighter.health:
        return (Badge(f"{word} · † {_final_death_text(state, fighter, brief=True)}"),)
    if condition == "badly_wounded":
        speed = f"{rating(state, fighter, 'strength').value / 2:g}".replace(".", pgettext("decimal point", "."))
        crawl = _("crawls at {speed}").format(speed=speed)
        return (Badge(f"−{penalty} · {crawl}" if penalty else crawl, "warn"),)
    if penalty and condition != "immobilised":
        return (Badge(f"{word} −{penalty}", "warn"),)
    return (Badge(word, "bad" if condition == "immobilised" else "plain"),)


def _bonus_badges(fighter: Fighter) -> tuple[Badge, ...]:
    if not fighter.bonus:
        return ()
    return (Badge(_("roll {bonus}").format(bonus=signed(fighter.bonus)), "good" if fighter.bonus > 0 else "warn"),)
