"""A Masquerade fighter's hand: what is on offer, where it can go, and what it would do."""

from msgspec.structs import replace

from tracker.engine.state import Place, ordered
from tracker.engine.views import Offer, Preview, Reach
from tracker.games.masquerade.rules.attacks import MAX_BULLETS, blow, hits, is_attack, victims_question
from tracker.games.masquerade.rules.health import in_play
from tracker.games.masquerade.rules.slots import HEALED_IN_A_FIGHT, refusal
from tracker.games.masquerade.rules.state import Action, Declaration, Fighter, State
from tracker.games.masquerade.rules.terms import WOUND_NAMES, wounds_text
from tracker.games.masquerade.rules.weapons import UNARMED, Weapon, ability_title
from tracker.games.masquerade.views.bars import preview_bar
from tracker.games.masquerade.views.timeline import attack_summary, describe
from tracker.language import _, signed


def offers(state: State, fighter: Fighter) -> list[Offer]:
    """Return the fighter's hand: its attacks, healing, reloading and passing."""

    def offer(action: Action, title: str, card: str = "") -> Offer:
        draft = Declaration(id="", who=fighter.id, action=action, card=card)
        if action == "attack":
            key = card
        elif card:
            key = f"{action}:{card}"
        else:
            key = action
        return Offer(key, title, draft, refusal=refusal(state, draft) or "", aimed=is_attack(draft))

    weapons = [state.cards[id_] for id_ in fighter.sheet.cards]
    hand = []
    for weapon in (*weapons, state.cards[UNARMED.id]):
        shot = offer("attack", weapon.title, weapon.id)
        hand.append(_with_weapon_details(state, fighter, weapon, shot))
        if weapon.automatic:
            burst = offer("burst", _("{weapon}: burst").format(weapon=weapon.title), weapon.id)
            note = _("up to {count} hits").format(count=MAX_BULLETS)
            hand.append(_with_weapon_details(state, fighter, weapon, burst)._replace(note=note))
    heals = wounds_text("light", HEALED_IN_A_FIGHT)
    heal = offer("heal", _("Heal"))._replace(kind=_("{count} blood").format(count=1), figure=heals)
    hand.append(heal._replace(refusal="no_light_wounds") if heal.refusal == "nothing_to_heal" else heal)
    # M4 lets a full magazine be reloaded, so one card stays for it, dimmed.
    counted = [weapon for weapon in weapons if weapon.magazine]
    used = [weapon for weapon in counted if fighter.ammo(weapon) != weapon.magazine]
    for weapon in used or counted[:1]:
        reload = offer("reload", _("Reload"), weapon.id)
        note = _ammunition(fighter, weapon)
        why = reload.refusal
        if not why and not used:
            why = "magazine_full"
        hand.append(reload._replace(kind=weapon.title, figure=str(weapon.magazine), note=note, refusal=why))
    return [*hand, offer("pass", _("Pass"))._replace(figure="—")]


def aim(state: State, draft: Declaration, at: str | Place) -> Declaration | None:
    """Return the draft aimed at a fighter or a place, or None if it cannot go there.

    An attack dropped on a zone takes the one enemy standing there; a burst or an explosive takes any.
    """
    if not is_attack(draft):
        return draft if at == draft.who else None
    if isinstance(at, Place):
        side = state.fighters[draft.who].side
        there = [
            fighter
            for fighter in ordered(state.fighters)
            if fighter.place == at and fighter.side != side and fighter.health
        ]
        if not there or (len(there) > 1 and not victims_question(state, draft)):
            return None
        at = min(there, key=lambda fighter: fighter.hidden).id  # the players are told whom it is aimed at
    return None if at == draft.who else replace(draft, target=at)


def reach(state: State, draft: Declaration) -> Reach:
    """Return the fighters that the draft can be aimed at. This game has no ranges: the GM judges who can be reached."""
    if not is_attack(draft):
        return Reach(frozenset({draft.who}))
    living = (fighter for fighter in state.fighters.values() if in_play(fighter, state.options))
    return Reach(frozenset(fighter.id for fighter in living) - {draft.who})


def preview(state: State, declaration: Declaration) -> Preview:
    title = describe(state, declaration)
    user = state.fighters[declaration.who]
    if declaration.action == "heal":
        return Preview(title, bars={user.id: preview_bar(user, min(HEALED_IN_A_FIGHT, user.wounds.light))})
    if not is_attack(declaration) or declaration.target not in state.fighters:
        return Preview(title)
    area = victims_question(state, declaration)
    victim_ids = area.default if area else (declaration.target or "",)
    victims = [state.fighters[id_] for id_ in victim_ids]
    bars = {}
    lines = []
    for victim in victims:
        numbers = blow(state, declaration, victim)
        most_hits = hits(declaration, numbers.chance, 1, state.options)  # 1 is the best roll
        bars[victim.id] = preview_bar(victim, -numbers.damage * most_hits)
        line = attack_summary(state, declaration, victim)
        lines.append(f"{victim.name}: {line}" if area else line)
    allies = ", ".join(fighter.name for fighter in victims if fighter.side == user.side)
    warning = _("Allies are caught: {names}.").format(names=allies) if area and allies else ""
    return Preview(title, tuple(lines), warning, bars)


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


def _ammunition(fighter: Fighter, weapon: Weapon) -> str:
    return _("{ammo} of {magazine}").format(ammo=fighter.ammo(weapon), magazine=weapon.magazine)


def _with_weapon_details(state: State, fighter: Fighter, weapon: Weapon, offer: Offer) -> Offer:
    """Return the offer with the fighter's own ability, damage and ammunition for this weapon."""
    assert isinstance(offer.draft, Declaration)
    numbers = blow(state, offer.draft, fighter)
    mortal = replace(fighter, sheet=replace(fighter.sheet, kind="mortal"))
    kinds = dict.fromkeys((numbers.wound, blow(state, offer.draft, mortal).wound))
    wound = " / ".join(_(WOUND_NAMES[kind]) for kind in kinds)
    modifier = f" {signed(numbers.modifier)[0]} {abs(numbers.modifier)}" if numbers.modifier else ""
    return offer._replace(
        refusal="used_up" if offer.refusal == "no_ammo" and weapon.kind == "explosive" else offer.refusal,
        kind=f"{ability_title(weapon.ability)} {numbers.ability}",
        figure=f"{numbers.force + numbers.potence}{modifier}",
        note=_ammunition(fighter, weapon) if weapon.magazine else wound,
        text="\n".join(filter(None, (_("Damage before soak. Wounds: {kind}.").format(kind=wound), weapon.text))),
    )
