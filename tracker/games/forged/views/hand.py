"""A Forged fighter's hand: what is on offer, and how each card looks."""

from collections.abc import Container, Iterator, Mapping

from msgspec.structs import replace

from tracker.engine.records import MAX_STAT
from tracker.engine.views import GRANTED_RANK, OWN_RANK, SLOT_RANK, Offer, Pace, Sign
from tracker.games.forged.rules.cards import BASIC_CARDS, BEATS, FAST, PHASE_NAMES, Card, dice_of
from tracker.games.forged.rules.conditions import CONDITIONS, force_of, range_of, steps_of
from tracker.games.forged.rules.declaring import cost, refusal
from tracker.games.forged.rules.fighter import SLOTS, Fighter
from tracker.games.forged.rules.state import Action, Declaration, State
from tracker.games.forged.rules.strikes import dice_for
from tracker.games.forged.views.aiming import goodwill, needs_aim, strikes_to_spread
from tracker.games.forged.views.describe import card_lines
from tracker.games.forged.views.effect_texts import effect_figure, terms_text
from tracker.games.forged.views.hindrances import why_refused
from tracker.language import _, capitalised, ngettext, signed

# A hand-over is offered for up to this many, and for all that there is.
_FEW = 5


def offers(state: State, fighter: Fighter, only: Container[str] | None = None) -> list[Offer]:
    """Return the fighter's hand: its cards, its slots, and the ways to use, load or hand over its baggage.

    With `only`, the cards that are not among those ids are left out.
    """
    sheet = fighter.sheet
    cards = (card for card in playable_cards(state, fighter) if only is None or card in only)
    hand = [_offer(state, fighter, card, "play") for card in cards]
    hand += [_offer(state, fighter, item, "use_slot")._replace(group="slot", rank=SLOT_RANK) for item in sheet.slots]
    for item, count in sorted(sheet.baggage.items(), key=lambda entry: state.cards[entry[0]].order):
        use = _offer(state, fighter, item, "use_baggage")._replace(group="reserve", stock=count)
        hand.append(use._replace(title=_("Use {item} (of {count})").format(item=use.title, count=count)))
        for amount in range(1, min(count, SLOTS) + 1):
            load = Declaration(id="", who=fighter.id, action="load", items=(item,) * amount)
            hand.append(_baggage_offer(state, load, _("Load {items}").format(items=f"{use.title} ×{amount}")))
        few = range(1, min(count, _FEW) + 1)
        everything = min(count, MAX_STAT)
        for amount in sorted({*few, everything}):
            give = Declaration(id="", who=fighter.id, action="give", card=item, count=amount)
            hand.append(_baggage_offer(state, give, _("Hand over {items}").format(items=f"{use.title} ×{amount}")))
    if len(sheet.baggage) > 1:
        mixed = Declaration(id="", who=fighter.id, action="load", items=tuple(sheet.baggage)[:SLOTS])
        names = ", ".join(map(state.name_of, mixed.items))
        hand.append(_baggage_offer(state, mixed, _("Load {items}").format(items=names)))
    return hand


def playable_cards(state: State, fighter: Fighter) -> list[str]:
    """Return the ids of the cards that a fighter holds, without its passives, and of those granted to it now."""
    cards = (state.cards[id_] for id_ in (*fighter.sheet.cards, *force_of(state).granted(fighter)))
    return [card.id for card in cards if card.playable and not card.passive]


def face(card: Card, cards: Mapping[str, Card], extra_dice: int = 0) -> Offer:
    """Return how a card looks, whoever holds it. `cards` has the conditions and the summons that it names."""
    effects = tuple(replace(effect, dice=dice_of(card, effect, extra_dice)) for effect in card.effects)
    card = replace(card, effects=effects)
    lines = [*map(capitalised, card_lines(card, cards)), card.text, card.flavour]
    return Offer(
        key=card.id,
        title=card.title,
        draft=Declaration(id="", who="", card=card.id),
        cost=0 if card.consumable or card.passive else card.cost,
        kind=_("passive") if card.passive else _(PHASE_NAMES[FAST if card.consumable else BEATS[card.phase]]),
        figure=_figure(card, cards),
        note=_note(card),
        text="\n".join(filter(None, lines)),
        aimed=needs_aim(card),
        sign=_sign(card, cards),
        pace=_pace(card),
    )


def _sign(card: Card, cards: Mapping[str, Card]) -> Sign:
    if card.damages_target:
        if card.is_area:
            return "blast"
        return "shoot" if card.range else "strike"
    kinds = {effect.kind for effect in card.effects}
    if card.moves or kinds & {"charge", "pull", "push"}:
        return "move"
    if "summon" in kinds:
        return "summon"
    if "heal" in kinds:
        return "heal"
    if goodwill(cards, card) < 0 and (needs_aim(card) or card.is_area):
        return "hinder"
    applied = (cards.get(effect.condition) for effect in card.effects if effect.kind == "apply")
    for condition in (named.condition for named in applied if named and named.condition):
        if condition.absorbs or condition.guards or condition.modifiers.get("armour", 0) > 0:
            return "guard"
    return "boost" if kinds or card.gives_ap else ""


def _pace(card: Card) -> Pace:
    if card.consumable:
        return "fast"
    return "" if card.phase == "passive" else card.phase


def _rank(fighter: Fighter, card: Card) -> int:
    if card.id not in fighter.sheet.cards:
        return GRANTED_RANK
    basic = BASIC_CARDS.get(card.replaces or card.id)
    return basic.order if basic else OWN_RANK


def _figure(card: Card, cards: Mapping[str, Card]) -> str:
    if card.moves:
        return ngettext("{count} step", "{count} steps", card.steps).format(count=card.steps)
    if card.gives_ap and not card.damages_target:
        return _("{amount} AP").format(amount=signed(card.gives_ap))
    if not card.effects:
        return "…"
    first = card.effects[0]
    named = cards.get(first.condition)
    if first.kind == "apply" and first.dice.count and named and named.title == card.title:
        return first.dice.label  # the title names the condition already
    alternatives = (effect for effect in card.effects[1:] if effect.kind == first.kind and effect.on == first.on)
    shown = (first, *(effect for effect in alternatives if effect.only_if or effect.unless))
    figure = "/".join(effect_figure(effect, cards) for effect in shown[:2])
    return f"{card.strikes}× {figure}" if card.strikes > 1 else figure


def _note(card: Card) -> str:
    if card.moves:
        return _("or pursue")
    if card.passive:
        return ""
    reach = _("range {range}").format(range=card.range)
    if card.target == "zone":
        return " · ".join((reach, _("a zone")))
    if card.target == "unconscious":
        note = _("the unconscious")
    elif needs_aim(card):
        note = reach
    else:
        note = _("around oneself") if card.area else _("on oneself")
    return " · ".join((note, _("area"))) if card.area and needs_aim(card) else note


def _offer(state: State, fighter: Fighter, id_: str, action: Action) -> Offer:
    draft = Declaration(id="", who=fighter.id, card=id_, action=action)
    reason = refusal(state, draft)
    if reason == "phase_passed" and not refusal(state, replace(draft, late=True)):
        draft = replace(draft, late=True)
        reason = None
    card = state.cards[id_]
    shown = face(_as_modified(state, fighter, card), state.cards)
    return shown._replace(
        key=id_ if action == "play" else f"{action}:{id_}",
        draft=draft,
        cost=cost(state, draft),
        text="\n".join(filter(None, (shown.text, *_modifier_lines(state, fighter, card)))),
        refusal=reason or "",
        why=why_refused(state, draft, reason),
        aimed=shown.aimed and (card.target != "zone" or card.moves or bool(state.zones)),
        strikes=strikes_to_spread(state, draft),
        role=(card.replaces or id_) if action == "play" else "",
        rank=_rank(fighter, card),
    )


def _as_modified(state: State, fighter: Fighter, card: Card) -> Card:
    """Return the card with the dice, range and steps that it has in this fighter's hands now."""
    effects = tuple(replace(effect, dice=dice_for(state, fighter, card, effect)) for effect in card.effects)
    return replace(card, effects=effects, range=range_of(state, fighter, card), steps=steps_of(state, fighter, card))


def _modifier_lines(state: State, fighter: Fighter, card: Card) -> Iterator[str]:
    """Yield each modifier that bears on the card, with the conditions behind it."""
    bears = {
        "dice": any(effect.strikes_target and effect.dice.count for effect in card.effects),
        "damage": card.damages_target,
        "range": card.range > 0,
        "steps": card.moves,
        "move_cost": card.moves,
    }
    for modifier in filter(bears.get, bears):
        closeness = card.closeness if modifier in ("dice", "damage") else None
        if terms := force_of(state).terms(fighter, modifier, closeness):
            yield f"{_(CONDITIONS.modifiers[modifier])}: {terms_text(terms, state.name_of)}"


def _baggage_offer(state: State, draft: Declaration, title: str) -> Offer:
    """Return the offer to load or hand over consumables. A hand-over is judged as if to the first ally."""
    side = state.fighters[draft.who].side
    allies = (fighter.id for fighter in state.fighters.values() if fighter.side == side and fighter.id != draft.who)
    ally = next(allies, None)
    gift = draft.action == "give"
    reason = refusal(state, replace(draft, target=ally) if gift else draft)
    return Offer(
        key=f"give:{draft.card}:{draft.count}" if gift else f"load:{':'.join(draft.items)}",
        title=title,
        draft=draft,
        cost=cost(state, draft),
        kind=_(PHASE_NAMES[FAST]),
        refusal=reason or "",
        why=why_refused(state, draft, reason),
        aimed=gift,
        sign="supply",
        pace="fast",
        group="reserve",
    )
