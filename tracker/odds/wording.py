"""Odds and forecasts in the reader's language."""

from fractions import Fraction
from itertools import islice

from tracker.engine.ruleset import Rules
from tracker.engine.state import Declaration, State
from tracker.language import _, ngettext, pgettext
from tracker.odds.forecast import Estimate
from tracker.odds.game import Odds
from tracker.odds.games import GAMES
from tracker.odds.spread import Spread, TooManyDice

# As many as a tooltip has room for.
MAX_VICTIMS = 20


def percent(chance: Fraction | float) -> str:
    """Only what is certain reads 0% or 100%."""
    rounded = int(100 * chance + Fraction(1, 2))
    if 0 < chance < 1 and rounded in (0, 100):
        return ">99%" if rounded else "<1%"
    return f"{rounded}%"


def average(spread: Spread[int]) -> str:
    return f"{float(spread.mean()):.1f}".removesuffix(".0").replace(".", pgettext("decimal point", "."))


def too_many_dice() -> str:
    return _("Too many dice for exact odds.")


def odds_lines(rules: Rules, state: State, declaration: Declaration) -> list[str]:
    """What a drag's tooltip says of the chances."""
    game = GAMES[rules.id]
    try:
        found = list(islice(filter(matters, game.odds(state, declaration)), MAX_VICTIMS + 1))
    except TooManyDice:
        return [too_many_dice()]
    lines = [] if not found or game.lands(state, declaration) else [_("If it is played anyway:")]
    if [odds.victim for odds in found] == [declaration.target or declaration.who]:
        return lines + facts(found[0])
    lines += [f"{state.name_of(odds.victim)}: {' · '.join(facts(odds, brief=True))}" for odds in found[:MAX_VICTIMS]]
    return [*lines, _("…and others")] if len(found) > MAX_VICTIMS else lines


def matters(odds: Odds) -> bool:
    """A card that only heats its user, say, has no odds to speak of."""
    return bool(odds.hit < 1 or any(odds.damage.ways) or any(odds.healing.ways) or odds.kill or odds.fell)


def facts(odds: Odds, brief: bool = False) -> list[str]:
    play = [_("{chance} to hit").format(chance=percent(odds.hit))] if odds.hit < 1 else []
    if any(odds.damage.ways):
        sure = _("sure hit") if odds.hit == 1 and not brief else ""
        play += filter(None, (sure, _("damage {amount}").format(amount=_span(odds.damage, brief))))
    if any(odds.healing.ways):
        play.append(_("healing {amount}").format(amount=_span(odds.healing, brief)))

    fate = []
    if odds.starts == "up" and odds.fell != odds.kill:
        fate.append(_("{chance} to fell").format(chance=percent(odds.fell)))
    if odds.kill:
        fate.append(_("{chance} to kill").format(chance=percent(odds.kill)))
    if odds.starts == "down" and any(odds.healing.ways):
        fate.append(_("{chance} to wake").format(chance=percent(odds.wake)))
    if not fate and not brief and any(odds.damage.ways):
        fate.append((_("{chance} to fell") if odds.starts == "up" else _("{chance} to kill")).format(chance="0%"))

    others = []
    if odds.others and brief:
        others = [_("with {count} more declared").format(count=odds.others)]
    elif odds.others:
        counted = ngettext("with {count} play already declared", "with {count} plays already declared", odds.others)
        others = [counted.format(count=odds.others)]
        if any(odds.together.ways):
            others[0] += ": " + _("damage {amount}").format(amount=_span(odds.together, brief=True))
    return [" · ".join(part) for part in (play, others, fate) if part]


def interval_text(estimate: Estimate, count: int) -> str:
    low, high = estimate.interval(count)
    return f"{int(100 * low)}–{-int(-100 * high // 1)}%"


def rounds_text(estimate: Estimate) -> str:
    early, likely, late = map(estimate.over_by, (10, 50, 90))
    if not late:
        return _("The fight is already decided.")
    if early == late:
        return _("Likely to end in round {round}.").format(round=likely)
    text = _("Likely to end in round {round}; 8 fights in 10 end in rounds {early}–{late}.")
    return text.format(round=likely, early=early, late=late)


def caveat(rules: Rules) -> str:
    return _("Real players choose better than this tactic does.") + " " + _(GAMES[rules.id].tactic)


def _span(spread: Spread[int], brief: bool) -> str:
    low, high = min(spread.ways), max(spread.ways)
    if low == high:
        return str(low)
    span = _("{low} or {high}").format(low=low, high=high) if len(spread.ways) == 2 else f"{low}–{high}"
    return span if brief else _("{span}, on average {mean}").format(span=span, mean=average(spread))
