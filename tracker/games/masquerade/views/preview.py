"""What an attack, a power or a healing would do, in words and on the victims' bars."""

from tracker.engine.hits import Incoming, Landed, Recipient, defences, land
from tracker.engine.views import Bar, Preview
from tracker.games.masquerade.rules.attacks import D10, is_attack, victims_question
from tracker.games.masquerade.rules.conditions import force_of
from tracker.games.masquerade.rules.refusals import HEALED_IN_A_FIGHT
from tracker.games.masquerade.rules.state import WOUND_KINDS, Declaration, State
from tracker.games.masquerade.rules.strikes import Outcome, amount_of
from tracker.games.masquerade.rules.terms import wounds_text
from tracker.games.masquerade.views.bars import preview_bar
from tracker.games.masquerade.views.effects import effect_line
from tracker.games.masquerade.views.prospects import BEST_ROLL, Prospect, has_its_aim, incoming, prospect
from tracker.language import _


def describe(state: State, declaration: Declaration) -> str:
    card = state.name_of(declaration.card)
    text = {
        "attack": card,
        "power": card,
        "burst": _("{weapon}: burst").format(weapon=card),
        "heal": _("heals"),
        "reload": _("reloads"),
        "pass": _("passes"),
        "other": declaration.text,
    }[declaration.action]
    return f"{text} → {state.name_of(declaration.target)}" if declaration.target else text


def preview(state: State, declaration: Declaration) -> Preview:
    title = describe(state, declaration)
    user = state.fighters[declaration.who]
    if declaration.action == "heal":
        return Preview(title, bars={user.id: preview_bar(user, min(HEALED_IN_A_FIGHT, user.wounds.light))})
    if not has_its_aim(state, declaration):
        return Preview(title)
    ahead = prospect(state, declaration)
    recipients = ahead.own.recipients
    bars = {receiver.who: _bar(ahead, receiver) for receiver in recipients}
    if not (is_attack(declaration) and victims_question(state, declaration)):
        (receiver,) = recipients
        lines = (diversion(state, receiver), summary(ahead, receiver), *_effect_lines(ahead, receiver))
        card = ahead.own.card
        bears_on_health = card.is_weapon or any(effect.kind in ("damage", "heal") for effect in card.effects)
        return Preview(title, tuple(filter(None, lines)), bars=bars if bears_on_health else {})
    summaries: dict[str, list[str]] = {}
    for receiver in recipients:
        summaries.setdefault(receiver.who, []).append(summary(ahead, receiver))
    listed = tuple(f"{state.name_of(id_)}: {'; '.join(texts)}" for id_, texts in summaries.items())
    allies = ", ".join(state.name_of(id_) for id_ in summaries if state.fighters[id_].side == user.side)
    return Preview(title, listed, _("Allies are caught: {names}.").format(names=allies) if allies else "", bars)


def diversion(state: State, receiver: Recipient) -> str:
    """Say who takes an attack in another's place, as a guard or by the GM's ruling. Empty if nobody does."""
    verdict = receiver.verdict
    meant = verdict.victim if verdict and verdict.to == receiver.who else receiver.guarding
    if not meant:
        return ""
    return _("{name} takes it in place of {other}").format(name=state.name_of(receiver.who), other=state.name_of(meant))


def summary(ahead: Prospect, receiver: Recipient, brief: bool = False) -> str:
    """Return the rolls that succeed on a recipient and what a hit then does, such as `roll 1–4 · 4 × 1 medium`."""
    strike = ahead.own
    results = {roll: ahead.outcome(strike, receiver, roll) for roll in D10.totals}
    landing = {roll: result for roll, result in results.items() if result.succeeds}
    if not landing:
        return _("cannot be hit") if strike.card.is_weapon else _("the check cannot succeed")
    rolls = "1" if max(landing) == 1 else f"1–{max(landing)}"
    damage = _damage_text(ahead, receiver, list(landing.values())) if results[BEST_ROLL].is_hit else ""
    if strike.roll is None:
        return damage
    if not damage:
        return _("check: roll {rolls}").format(rolls=rolls)
    return f"{rolls} · {damage}" if brief else _("roll {rolls} · {damage}").format(rolls=rolls, damage=damage)


def _damage_text(ahead: Prospect, receiver: Recipient, hits: list[Outcome]) -> str:
    """Return what a hit does after soak. Dodges and shields are named, and counted where no roll changes their part."""
    best = hits[0]
    alone, crowded = _best_hit_landed(ahead, receiver)
    if alone.cancelled and not alone.dodge:
        return _("cancelled by the GM")
    if receiver.has_fixed_damage:
        return _("{damage} by the GM's ruling").format(damage=wounds_text(best.wound, alone.damage))
    if not best.damage and not alone.dodge:
        return _("all soaked")
    damage = wounds_text(best.wound, best.damage // best.bullets)
    fewest = min(hit.bullets for hit in hits)
    if ahead.own.declaration.action == "burst":
        bullets = str(fewest) if fewest == best.bullets else f"{fewest}–{best.bullets}"
        damage = f"{bullets} × {damage}"
    sources = [alone.dodge] if alone.dodge else [term.source for term in alone.shields]
    names = ", ".join(ahead.state.name_of(source.label) for source in sources)
    if not names:
        return damage
    if alone != crowded or (alone.shields and fewest != best.bullets):
        return _("{damage} before {conditions}").format(damage=damage, conditions=names)
    if not alone.damage:
        return _("stopped by {conditions}").format(conditions=names)
    return _("{damage} after {conditions}").format(damage=wounds_text(best.wound, alone.damage), conditions=names)


def _best_hit_landed(ahead: Prospect, receiver: Recipient) -> tuple[Landed, Landed]:
    """Return what is left of the strike's best hit: if it comes alone, and if all the slot's others hit too."""
    defending = defences(force_of(ahead.state), ahead.state.fighters[receiver.who])
    own = incoming(ahead.own, receiver, ahead.outcome(ahead.own, receiver))
    (alone,), _lost = land(defending, [own])
    if not defending:
        return alone, alone
    hits: list[Incoming] = []
    position = 0
    for strike in ahead.strikes:
        if strike is ahead.own:
            position = len(hits)
            hits.append(own)
            continue
        for other in strike.recipients:
            if other.who == receiver.who and (result := ahead.outcome(strike, other)).is_hit:
                hits.append(incoming(strike, other, result))
    return alone, land(defending, hits)[0][position]


def _bar(ahead: Prospect, receiver: Recipient) -> Bar:
    """Return the recipient's health bar, marked with what the strike does to it on its best roll."""
    state, strike = ahead.state, ahead.own
    victim = state.fighters[receiver.who]
    best = ahead.outcome(strike, receiver)
    if not best.succeeds:
        return preview_bar(victim, 0)
    landed = _best_hit_landed(ahead, receiver) if best.is_hit else ()
    damage = max((hit.damage for hit in landed), default=0)
    goes_through = damage or (strike.card.power and not (landed and all(hit.cancelled for hit in landed)))
    healing = dict.fromkeys(WOUND_KINDS, 0)
    for effect in strike.card.effects if goes_through else ():
        is_on_victim = effect.on == "target" or (effect.on == "self" and victim.id == strike.user.id)
        if is_on_victim and not effect.strikes_target and force_of(state).reaches(effect, victim):
            if effect.kind == "heal":
                healing[effect.wound] += amount_of(state, effect, strike.user)
            elif effect.kind == "damage":
                damage += amount_of(state, effect, strike.user)
    healed = sum(min(levels, victim.wounds.of(kind)) for kind, levels in healing.items())
    return preview_bar(victim, healed - damage)


def _effect_lines(ahead: Prospect, receiver: Recipient) -> list[str]:
    """Return a line for each effect other than the hit, and say of those whose test fails that they do nothing."""
    state, strike = ahead.state, ahead.own
    lines = []
    for effect in strike.card.effects:
        bearer = strike.user if effect.on == "self" else state.fighters[receiver.who]
        text = effect_line(state, strike.user, effect)
        if effect.on != "zone" and not force_of(state).reaches(effect, bearer):
            lines.append(_("{effect}: does not apply").format(effect=text))
        elif effect.kind == "drain" and bearer.blood < amount_of(state, effect, strike.user):
            lines.append(_("{effect}: there is only {count}").format(effect=text, count=bearer.blood))
        elif not effect.strikes_target:
            lines.append(text)
    return lines
