"""Odds and forecasts in the user's language."""

import math
from collections.abc import Iterable
from fractions import Fraction

from tracker.engine.ruleset import Rules
from tracker.engine.state import Declaration, State
from tracker.engine.views import Preview
from tracker.language import _, ngettext, pgettext
from tracker.odds.distribution import Distribution, TooManyDice
from tracker.odds.forecast import MAX_ROUNDS, Estimate, unused_cards
from tracker.odds.model import Odds, odds_model

# As many as a tooltip has room for.
MAX_VICTIMS = 12
_MAX_AMOUNTS = 5
_MAX_NAMES = 6


def percent(chance: Fraction | float) -> str:
    """Format a chance as a percentage. Only what is certain reads 0% or 100%.

    Halves round to even, so that a chance and its opposite make 100.
    """
    rounded = round(100 * chance)
    if 0 < chance < 1 and rounded in (0, 100):
        return ">99%" if rounded else "<1%"
    return f"{rounded}%"


def played_anyway() -> str:
    return _("If it is played anyway:")


def too_many_dice() -> str:
    return _("Too many dice for exact odds.")


def with_odds(rules: Rules, state: State, declaration: Declaration, preview: Preview) -> Preview:
    """Return the preview of a drag with the chances added to its lines."""
    model = odds_model(rules)
    try:
        looked_at = _enough(model.odds(state, declaration))
    except TooManyDice:
        return preview._replace(lines=(*preview.lines, too_many_dice()))
    found = list(filter(matters, looked_at))
    lines = _lines_with(found, model.lands(state, declaration), state, declaration, preview)
    return preview._replace(lines=(*lines, *_omissions(looked_at)))


def _enough(all_odds: Iterable[Odds]) -> list[Odds]:
    """Take odds until more matter than can be shown. The rest stay too: a dodged hit still sets off triggers."""
    taken = []
    room = MAX_VICTIMS
    for odds in all_odds:
        taken.append(odds)
        room -= matters(odds)
        if room < 0:
            break
    return taken


def _lines_with(
    found: list[Odds], lands: bool, state: State, declaration: Declaration, preview: Preview
) -> tuple[str, ...]:
    anyway = [] if not found or lands else [played_anyway()]
    if listed := _line_of_each_victim(state, preview):
        extended = []
        for odds in found:
            line = listed.pop(odds.victim)
            extended.append(" · ".join((line, *_hit(odds), *_others(odds, brief=True), *_fate(odds))))
        return (*anyway, *extended, *listed.values())
    if [odds.victim for odds in found] == [declaration.target or declaration.who]:
        return (*preview.lines, *anyway, *_target_lines(found[0]))
    lines = [f"{state.name_of(odds.victim)}: {_summary(odds)}" for odds in found[:MAX_VICTIMS]]
    if len(found) > MAX_VICTIMS:
        lines.append(_("…and others"))
    return (*preview.lines, *anyway, *lines)


def _omissions(found: list[Odds]) -> list[str]:
    return [_("Triggers are not counted.")] if any(odds.omits_triggers for odds in found) else []


def matters(odds: Odds) -> bool:
    """Whether the odds are worth showing. Those of a card that only heats its user, say, are not."""
    amounts = (odds.damage, odds.healing, odds.together)
    return bool(odds.hit < 1 or any(any(amount.ways) for amount in amounts) or odds.kill or odds.fell)


def facts(odds: Odds) -> list[str]:
    """Return a line each for the play itself, for what is declared besides, and for what may come of it all."""
    return _facts(odds) + _omissions([odds])


def _facts(odds: Odds) -> list[str]:
    return _lines(_hit(odds) + _amounts(odds, brief=False), odds)


def interval_text(estimate: Estimate, count: int) -> str:
    low, high = estimate.interval(count)
    return f"{math.floor(100 * low)}–{math.ceil(100 * high)}%"


def rounds_text(estimate: Estimate) -> str:
    early, likely, late = map(estimate.over_by, (10, 50, 90))
    if not late:
        return _("The fight is already decided.")
    if early == late:
        return _("Likely to end in round {round}.").format(round=likely)
    text = _("Likely to end in round {round}; 8 fights in 10 end in rounds {early}–{late}.")
    return text.format(round=likely, early=early, late=late)


def caveat(rules: Rules) -> str:
    return _("Real players choose better than this tactic does.") + " " + _(odds_model(rules).tactic)


def timeout_text() -> str:
    return _("A time-out is a fight that was still going on after {rounds} rounds.").format(rounds=MAX_ROUNDS)


def unused_text(rules: Rules, state: State) -> str:
    """Say how many of the fighters' cards the forecast never plays, and name the first few. Empty if it plays all."""
    names = [state.name_of(card) for card in unused_cards(rules, state)]
    if not names:
        return ""
    listed = ", ".join(names[:_MAX_NAMES]) + ("…" if len(names) > _MAX_NAMES else ".")
    text = ngettext(
        "The tactic could not use {count} card: {names}", "The tactic could not use {count} cards: {names}", len(names)
    )
    return text.format(count=len(names), names=listed)


def _line_of_each_victim(state: State, preview: Preview) -> dict[str, str]:
    """Return the preview's lines by victim, if the game lists the victims itself. The odds then join those lines."""
    listed = dict(zip(preview.bars, preview.lines, strict=False))
    named = all(line.startswith(f"{state.name_of(id_)}: ") for id_, line in listed.items())
    return listed if named and len(preview.bars) == len(preview.lines) else {}


def _target_lines(odds: Odds) -> list[str]:
    """Return the lines for a single target. A few amounts are listed one by one, as the preview gives the range."""
    damage = odds.damage
    if odds.hit < 1 or any(odds.healing.ways) or not 1 < len(damage.ways) <= _MAX_AMOUNTS:
        return _facts(odds)
    chances = [f"{amount} ({percent(chance)})" for amount, chance in sorted(damage.chances().items())]
    return _lines(chances, odds)


def _lines(own: list[str], odds: Odds) -> list[str]:
    hurts = any(odds.damage.ways)
    sure = [_("sure hit")] if hurts and odds.hit == 1 else []
    fate = _fate(odds)
    if hurts and not fate:
        text = _("{chance} to fell") if odds.starts == "up" else _("{chance} to kill")
        fate = [text.format(chance=percent(0))]
    return [" · ".join(part) for part in (own, _others(odds, brief=False), sure + fate) if part]


def _summary(odds: Odds) -> str:
    return " · ".join((*_hit(odds), *_amounts(odds, brief=True), *_others(odds, brief=True), *_fate(odds)))


def _hit(odds: Odds) -> list[str]:
    text = _("{chance} to hit") if odds.is_attack else _("{chance} to succeed")
    return [text.format(chance=percent(odds.hit))] if odds.hit < 1 else []


def _amounts(odds: Odds, brief: bool) -> list[str]:
    distributions = ((_("damage {amount}"), odds.damage), (_("healing {amount}"), odds.healing))
    return [
        text.format(amount=_span(distribution, brief)) for text, distribution in distributions if any(distribution.ways)
    ]


def _others(odds: Odds, brief: bool) -> list[str]:
    if not odds.others:
        return []
    if brief:
        return [_("with {count} more declared").format(count=odds.others)]
    counted = ngettext("with {count} play already declared", "with {count} plays already declared", odds.others)
    damage = _("damage {amount}").format(amount=_span(odds.together, brief=True))
    return [counted.format(count=odds.others) + (f": {damage}" if any(odds.together.ways) else "")]


def _fate(odds: Odds) -> list[str]:
    fates = (
        (_("{chance} to fell"), odds.fell, odds.fell > odds.kill),
        (_("{chance} to kill"), odds.kill, odds.kill > 0),
        (_("{chance} to wake"), odds.wake, odds.starts == "down" and any(odds.healing.ways)),
    )
    return [text.format(chance=percent(chance)) for text, chance, shown in fates if shown]


def _span(distribution: Distribution[int], brief: bool) -> str:
    low, high = min(distribution.ways), max(distribution.ways)
    if low == high:
        return str(low)
    span = _("{low} or {high}").format(low=low, high=high) if len(distribution.ways) == 2 else f"{low}–{high}"
    return span if brief else _("{span}, on average {mean}").format(span=span, mean=_average(distribution))


def _average(distribution: Distribution[int]) -> str:
    return f"{float(distribution.mean()):.1f}".removesuffix(".0").replace(".", pgettext("decimal point", "."))
