"""A Masquerade fighter's hand: what is on offer, and where it can go."""

from msgspec.structs import replace

from tracker.engine.describing import in_a_line
from tracker.engine.effects import Term, negated, total
from tracker.engine.readiness import is_hidden_from
from tracker.engine.state import Place, ordered
from tracker.engine.views import GRANTED_RANK, OWN_RANK, Offer, Reach, Sign
from tracker.games.masquerade.rules.attacks import MAX_BULLETS, blow, is_attack, victims_question
from tracker.games.masquerade.rules.conditions import force_of, rating, wound_penalty
from tracker.games.masquerade.rules.downtime import uses_blood
from tracker.games.masquerade.rules.health import in_play
from tracker.games.masquerade.rules.refusals import HEALED_IN_A_FIGHT, refusal
from tracker.games.masquerade.rules.state import Action, Declaration, Fighter, State
from tracker.games.masquerade.rules.strikes import amount_of, attacks, plan
from tracker.games.masquerade.rules.terms import WOUND_NAMES, wounds_text
from tracker.games.masquerade.rules.weapons import UNARMED, Weapon, ability_title
from tracker.games.masquerade.views.describe import card_lines
from tracker.games.masquerade.views.effects import check_text, effect_figure, price_text
from tracker.games.masquerade.views.prospects import is_aimed
from tracker.games.masquerade.views.reasons import why_refused
from tracker.language import _, number, signed


def usable_cards(state: State, fighter: Fighter) -> list[Weapon]:
    """Return the weapons and powers that the fighter holds, and then those that it is granted now."""
    cards = (state.cards[id_] for id_ in (*fighter.sheet.cards, *force_of(state).granted(fighter)))
    return [card for card in cards if card.playable and card.id != UNARMED.id]


def offers(state: State, fighter: Fighter) -> list[Offer]:
    """Return the fighter's hand: its attacks, powers, healing, reloading and passing."""

    def offer(action: Action, title: str, card: str = "") -> Offer:
        draft = Declaration(id="", who=fighter.id, action=action, card=card)
        if action in ("attack", "power"):
            key = card
        elif card:
            key = f"{action}:{card}"
        else:
            key = action
        reason = refusal(state, draft) or ""
        why = why_refused(state, draft, reason)
        granted = card not in ("", UNARMED.id, *fighter.sheet.cards)
        rank = GRANTED_RANK if granted else OWN_RANK
        sign = _sign(state, draft)
        return Offer(key, title, draft, refusal=reason, why=why, aimed=is_aimed(state, draft), sign=sign, rank=rank)

    cards = usable_cards(state, fighter)
    weapons = [card for card in cards if card.is_weapon]
    hand = []
    for weapon in (*weapons, state.cards[UNARMED.id]):
        shot = offer("attack", weapon.title, weapon.id)
        hand.append(_with_weapon_details(state, fighter, weapon, shot))
        if weapon.automatic:
            name = weapon.name if weapon.unique else weapon.title
            burst = offer("burst", _("{weapon}: burst").format(weapon=name), weapon.id)
            note = _("up to {count} hits").format(count=MAX_BULLETS)
            hand.append(_with_weapon_details(state, fighter, weapon, burst)._replace(note=note))
    for card in cards:
        if card.power:
            hand.append(_with_power_details(state, fighter, card, offer("power", card.title, card.id)))
    if uses_blood(fighter) or fighter.blood or fighter.sheet.max_blood:
        heals = wounds_text("light", HEALED_IN_A_FIGHT)
        price = _("{count} blood").format(count=1)
        heal = offer("heal", _("Heal"))._replace(kind=price, price=price, figure=heals)
        hand.append(heal._replace(refusal="no_light_wounds") if heal.refusal == "nothing_to_heal" else heal)
    # M4 lets a full magazine be reloaded, so one card stays for it, dimmed.
    counted = [weapon for weapon in weapons if weapon.magazine and not weapon.is_expendable]
    used = [weapon for weapon in counted if fighter.ammo(weapon) != weapon.magazine]
    for weapon in used or counted[:1]:
        reload = offer("reload", _("Reload"), weapon.id)._replace(role="reload")
        note = _ammunition(fighter, weapon)
        why = reload.refusal
        if not why and not used:
            why = "magazine_full"
        hand.append(reload._replace(kind=weapon.title, figure=str(weapon.magazine), note=note, refusal=why))
    return [*hand, offer("pass", _("Pass"))._replace(figure="—")]


def aim(state: State, draft: Declaration, at: str | Place) -> Declaration | None:
    """Return the draft aimed at a fighter or a place, or None if it cannot go there.

    An attack or a power dropped on a zone takes the one enemy standing there; a burst or an explosive takes any.
    """
    if not is_aimed(state, draft):
        return draft if at == draft.who else None
    if isinstance(at, Place):
        side = state.fighters[draft.who].side
        there = [
            fighter
            for fighter in ordered(state.fighters)
            if fighter.place == at and fighter.side != side and fighter.health
        ]
        there = [fighter for fighter in there if not _is_hidden(state, draft, fighter)] or there
        if not there or (len(there) > 1 and not (is_attack(draft) and victims_question(state, draft))):
            return None
        at = min(there, key=lambda fighter: fighter.hidden).id  # the players are told whom it is aimed at
    return None if at == draft.who and attacks(state, draft) else replace(draft, target=at)


def reach(state: State, draft: Declaration) -> Reach:
    """Return the fighters that the draft can be aimed at. This game has no ranges: the GM judges who can be reached."""
    if not is_aimed(state, draft):
        return Reach(frozenset({draft.who}))
    living = (fighter for fighter in state.fighters.values() if in_play(fighter, state.options))
    open_ = frozenset(fighter.id for fighter in living if not _is_hidden(state, draft, fighter))
    return Reach(open_ - {draft.who} if attacks(state, draft) else open_)


def face(weapon: Weapon) -> Offer:
    """Return how a certificate looks when nobody holds it."""
    force = weapon.table_damage if weapon.uses_table else _("Str")
    return Offer(
        weapon.id,
        weapon.title,
        Declaration(id="", who="", card=weapon.id),
        kind=ability_title(weapon.ability),
        figure=f"{force} + {weapon.modifier}" if weapon.modifier else str(force),
        note=_("claws") if weapon.wound == "claws" else _(WOUND_NAMES[weapon.wound]),
    )


def lines_in_hand(state: State, fighter: Fighter, card: Weapon) -> list[str]:
    """Return a card's clauses. Those of a weapon begin with what its figure means."""
    lines = card_lines(card, state.cards)
    if not card.is_weapon:
        return lines
    wound = _wound_kinds(state, fighter, Declaration(id="", who=fighter.id, action="attack", card=card.id))
    return [_("Damage before soak. Wounds: {kind}.").format(kind=wound), *lines]


def _sign(state: State, draft: Declaration) -> Sign:
    if draft.action == "pass":
        return ""
    if draft.action == "heal":
        return "heal"
    if draft.action == "reload":
        return "supply"
    card = state.cards[draft.card]
    if card.power is None:
        if draft.action == "burst" or card.kind == "explosive":
            return "blast"
        return "strike" if card.kind == "melee" else "shoot"
    if card.damage_effect:
        return "strike"
    if any(effect.kind in ("heal", "blood") for effect in card.effects):
        return "heal"
    return "boost" if card.power.target == "self" else "hinder"


def _wound_kinds(state: State, fighter: Fighter, draft: Declaration) -> str:
    """Return the kind of wound that an attack gives one like its user, and a mortal if that differs."""
    mortal = replace(fighter, sheet=replace(fighter.sheet, kind="mortal"))
    kinds = dict.fromkeys(blow(state, draft, victim).wound for victim in (fighter, mortal))
    return " / ".join(_(WOUND_NAMES[kind]) for kind in kinds)


def _ammunition(fighter: Fighter, weapon: Weapon) -> str:
    return _("{ammo} of {magazine}").format(ammo=fighter.ammo(weapon), magazine=weapon.magazine)


def _is_hidden(state: State, draft: Declaration, target: Fighter) -> bool:
    return is_hidden_from(force_of(state), state.fighters[draft.who], target, state.cards[draft.card].closeness)


def _own_terms(state: State, draft: Declaration, modifier: str) -> list[Term]:
    """Return the user's share of `chance` or `damage`, without what its attacks already declared will use up."""
    waiting = (other for other in ordered(state.declarations) if other.who == draft.who and not other.done)
    strike = plan(state, [*(other for other in waiting if attacks(state, other)), draft])[-1]
    return force_of(state).terms(strike.user, modifier, strike.card.closeness, strike.spent)


def _with_weapon_details(state: State, fighter: Fighter, weapon: Weapon, offer: Offer) -> Offer:
    """Return the offer with the fighter's own ability, damage and ammunition for this weapon, as they are now."""
    assert isinstance(offer.draft, Declaration)
    numbers = blow(state, offer.draft, fighter)
    wound = _wound_kinds(state, fighter, offer.draft)
    chance: list[Term] = []
    damage: list[Term] = []
    if force_of(state).on(fighter):
        chance = rating(state, fighter, "dexterity").terms + negated(wound_penalty(state, fighter).terms)
        chance += _own_terms(state, offer.draft, "chance")
        if not weapon.uses_table:
            damage = rating(state, fighter, "strength").terms + rating(state, fighter, "potence").terms
        damage += _own_terms(state, offer.draft, "damage")
    lines = (
        _("Damage before soak. Wounds: {kind}.").format(kind=wound),
        _terms_line(state, _("Chance to hit"), chance),
        _terms_line(state, _("Damage dealt"), damage),
        in_a_line(card_lines(weapon, state.cards)),
        weapon.text,
        weapon.flavour,
    )
    force = max(-numbers.modifier, numbers.force + numbers.potence + total(damage))
    shift = signed(total(chance)) if total(chance) else ""  # unspaced, so that a narrow card keeps both numbers
    effects = [effect_figure(state, fighter, effect) for effect in weapon.effects]
    return offer._replace(
        refusal="used_up" if offer.refusal == "no_ammo" and weapon.kind == "explosive" else offer.refusal,
        kind=f"{ability_title(weapon.ability)} {numbers.ability}{shift}",
        figure=f"{number(force)}{_addend(numbers.modifier)}",
        note=" · ".join((_ammunition(fighter, weapon) if weapon.magazine else wound, *effects)),
        text="\n".join(filter(None, lines)),
    )


def _with_power_details(state: State, fighter: Fighter, card: Weapon, offer: Offer) -> Offer:
    """Return the offer with the power's price, its main effect, and its check with the fighter's own ratings."""
    assert card.power
    assert isinstance(offer.draft, Declaration)
    check = check_text(state, fighter, card)
    timing = _("takes no action") if card.power.free else ""
    others = [effect_figure(state, fighter, effect) for effect in card.effects if not effect.strikes_target]
    damage: list[Term] = []
    if hit := card.damage_effect:
        damage = _own_terms(state, offer.draft, "damage")
        figure = wounds_text(hit.wound, max(0, amount_of(state, hit, fighter) + total(damage)))
    else:
        figure = others.pop(0) if others else "—"
    lines = (
        in_a_line(card_lines(card, state.cards)),
        _terms_line(state, _("Damage dealt"), damage),
        card.text,
        card.flavour,
    )
    note = " · ".join(filter(None, (check, timing, *others)))
    price = price_text(card.power)
    return offer._replace(
        kind=price,
        price=price if card.power.blood or card.power.willpower else "",
        pace="instant" if card.power.free else "",
        figure=figure,
        note=note,
        text="\n".join(filter(None, lines)),
    )


def _addend(amount: int) -> str:
    return f" {signed(amount)[0]} {abs(amount)}" if amount else ""


def _terms_line(state: State, label: str, terms: list[Term]) -> str:
    named = ", ".join(f"{signed(term.amount)} {state.name_of(term.source.label)}" for term in terms)
    return f"{label}: {named}" if named else ""
