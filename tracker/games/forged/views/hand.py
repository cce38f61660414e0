"""A Forged fighter's hand: what is on offer, where it can go, and what it would do."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.engine.dice import Rolled
from tracker.engine.questions import Question, Roll
from tracker.engine.records import MAX_STAT
from tracker.engine.state import Place, ordered
from tracker.engine.transaction import Transaction
from tracker.engine.views import Offer, Preview, Reach
from tracker.games.forged.rules.cards import BEATS, FAST, NORMAL, PHASE_NAMES, SLOW, Card, Effect, dice_of
from tracker.games.forged.rules.commands import EFFECT_NAMES
from tracker.games.forged.rules.declaring import beat_of, cost, refusal
from tracker.games.forged.rules.fighter import SLOTS, Fighter
from tracker.games.forged.rules.health import PendingByFighter, PendingChanges, with_changes
from tracker.games.forged.rules.movement import distance, in_range, is_move, places_after_moving, steps_from
from tracker.games.forged.rules.phases import lost_target
from tracker.games.forged.rules.state import Action, Declaration, State
from tracker.games.forged.rules.step import Step
from tracker.games.forged.rules.strikes import plan, plays_of
from tracker.games.forged.rules.terms import REASONS
from tracker.games.forged.views.bars import preview_bar
from tracker.games.forged.views.timeline import describe
from tracker.language import _, ngettext, signed

# A hand-over is offered for up to this many, and for all that there is.
_FEW = 5


def offers(state: State, fighter: Fighter) -> list[Offer]:
    """Return the fighter's hand: its cards, its slots, and the ways to use, load or hand over its baggage."""
    sheet = fighter.sheet
    hand = [_offer(state, fighter, card, "play") for card in sheet.cards]
    hand += [_offer(state, fighter, item, "use_slot")._replace(group="slot") for item in sheet.slots]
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


def face(card: Card, extra_dice: int = 0) -> Offer:
    """Return how a card looks, whoever holds it."""
    if card.moves:
        figure = ngettext("{count} step", "{count} steps", card.steps).format(count=card.steps)
        note = _("or pursue")
    else:
        figure = _effect_figure(card, card.effects[0], extra_dice) if card.effects else "…"
        reach = _("range {range}").format(range=card.range)
        note = {"any": reach, "self": _("on oneself"), "unconscious": _("the unconscious"), "zone": reach}[card.target]
        if card.area:
            note += " · " + _("area")
    lines = [_effect_text(card, effect, extra_dice) for effect in card.effects if not card.moves]
    return Offer(
        key=card.id,
        title=card.title,
        draft=Declaration(id="", who="", card=card.id),
        cost=0 if card.consumable else card.cost,
        kind=_(PHASE_NAMES[FAST if card.consumable else BEATS[card.phase]]),
        figure=figure,
        note=note,
        text="\n".join(filter(None, [*lines, card.text])),
        aimed=card.target != "self" or card.moves,
    )


def aim(state: State, draft: Declaration, at: str | Place) -> Declaration | None:
    """Return the draft aimed at a fighter or a place, or None if it cannot go there.

    A card dropped on a place takes the one fighter there whom it suits; an area card takes any.
    """
    if draft.action == "load":
        return draft if at == draft.who else None
    if is_move(state, draft):
        if isinstance(at, Place):
            return replace(draft, target=None, place=at)
        return None if at == draft.who else replace(draft, target=at, place=None)
    if isinstance(at, Place):
        there = [
            fighter for fighter in ordered(state.fighters) if fighter.place == at and _suits(state, draft, fighter)
        ]
        if not there or (len(there) > 1 and not state.cards[draft.card].area):
            return None
        at = there[0].id
    aimed = replace(draft, target=at, target_was_conscious=state.fighters[at].conscious)
    if not draft.id and _should_hold(state, aimed):
        return replace(aimed, late=True)
    return aimed


def reach(state: State, draft: Declaration) -> Reach:
    """Return the fighters and places that the draft can be aimed at."""
    user = state.fighters[draft.who]
    if draft.action == "load":
        return Reach(frozenset({user.id}))
    card = state.cards[draft.card]
    others = [fighter for fighter in state.fighters.values() if fighter.in_play and fighter.id != user.id]
    if is_move(state, draft):
        steps = steps_from(state, user.place, user.sheet.flies) if user.place else {}
        near = frozenset(place for place, count in steps.items() if 0 < count <= card.steps)
        return Reach(frozenset(other.id for other in others), near)
    if card.target == "self" and draft.action != "give":
        return Reach(frozenset({user.id}))

    after = places_after_moving(state)
    if draft.action == "give":
        candidates = [other for other in others if other.side == user.side]
    elif card.damages_target:
        candidates = others
    else:
        candidates = [*others, user]
    targets = set()
    for fighter in candidates:
        aimed = aim(state, draft, fighter.id)
        if aimed and not lost_target(state, aimed, after if beat_of(state, aimed) == SLOW else None):
            targets.add(fighter.id)
    start = after[user.id] if beat_of(state, draft) == SLOW else user.place
    limit = 0 if draft.action == "give" else card.range
    places = frozenset(place for place in state.places() if in_range(state, start, place, limit))
    apart = {zone: distance(state, start, Place(zone)) for zone in state.zones}
    captions = {zone: _("range {range}").format(range=count) for zone, count in apart.items() if count is not None}
    return Reach(frozenset(targets), places, captions)


def preview(state: State, declaration: Declaration) -> Preview:
    """Return what the declaration would do, from its worst rolls to its best."""
    title = describe(state, declaration)
    if declaration.action == "load" or is_move(state, declaration):
        return Preview(title)
    late = beat_of(state, declaration) == SLOW
    lost = lost_target(state, declaration, places_after_moving(state) if late else None)
    warning = _(REASONS[lost]) if lost else ""
    if declaration.action == "give":
        return Preview(title, warning=warning)

    card = state.cards[declaration.card]
    extra = state.fighters[declaration.who].sheet.extra_dice
    worst = _pending(state, declaration, at_worst=True)
    best = _pending(state, declaration, at_worst=False)
    bars = {}
    for id_ in worst | best:
        victim = state.fighters[id_]
        at_worst = with_changes(victim, worst.get(id_, PendingChanges()), state.options)
        at_best = with_changes(victim, best.get(id_, PendingChanges()), state.options)
        bars[id_] = preview_bar(victim, at_worst, at_best)
    lines = [_effect_text(card, effect, extra) for effect in card.effects]
    if declaration.late and card.phase == "normal":
        lines.append(_("after moving"))
    return Preview(title, tuple(lines), warning, bars)


class _Extremes(Transaction[State]):
    """Gives every roll its worst or its best result for the victims."""

    at_worst = False

    def ask(self, questions: Iterable[Question]) -> None:
        for roll in questions:
            assert isinstance(roll, Roll)
            highest = (roll.topic == "damage") == self.at_worst
            self.used[roll.key] = Rolled(roll.dice.totals[-1 if highest else 0])


def _pending(state: State, declaration: Declaration, at_worst: bool) -> PendingByFighter:
    """Return what the declaration alone would do to each fighter, by the code that resolves it."""
    transaction = _Extremes(None, state, {})  # type: ignore[arg-type]
    transaction.at_worst = at_worst
    step = Step(transaction)
    step.play(plan(state, plays_of(state, declaration)))
    return step.pending


def _offer(state: State, fighter: Fighter, card: str, action: Action) -> Offer:
    draft = Declaration(id="", who=fighter.id, card=card, action=action)
    reason = refusal(state, draft)
    if reason == "phase_passed" and not refusal(state, replace(draft, late=True)):
        draft = replace(draft, late=True)
        reason = None
    shown = face(state.cards[card], fighter.sheet.extra_dice)
    key = card if action == "play" else f"{action}:{card}"
    return shown._replace(key=key, draft=draft, cost=cost(state, draft), refusal=reason or "")


def _baggage_offer(state: State, draft: Declaration, title: str) -> Offer:
    """Return the offer to load or hand over consumables. A hand-over is judged as if to the first ally."""
    side = state.fighters[draft.who].side
    allies = (fighter.id for fighter in state.fighters.values() if fighter.side == side and fighter.id != draft.who)
    ally = next(allies, None)
    gift = draft.action == "give"
    return Offer(
        key=f"give:{draft.card}:{draft.count}" if gift else f"load:{':'.join(draft.items)}",
        title=title,
        draft=draft,
        cost=cost(state, draft),
        kind=_(PHASE_NAMES[FAST]),
        refusal=refusal(state, replace(draft, target=ally) if gift else draft) or "",
        aimed=gift,
        group="reserve",
    )


def _should_hold(state: State, aimed: Declaration) -> bool:
    """Return whether to hold a normal card for phase 2, because it reaches only after its user's declared move."""
    if beat_of(state, aimed) != NORMAL or lost_target(state, aimed) != "out_of_range":
        return False
    late = replace(aimed, late=True)
    return refusal(state, late) != "late_without_move" and not lost_target(state, late, places_after_moving(state))


def _suits(state: State, draft: Declaration, fighter: Fighter) -> bool:
    """Return whether the fighter is a natural target for a draft that was dropped on its place."""
    card = state.cards[draft.card]
    user = state.fighters[draft.who]
    if not fighter.in_play or (fighter is user and card.target != "self"):
        return False
    if draft.action == "give":
        return fighter.side == user.side
    if card.target == "self":
        return fighter is user
    if card.target == "unconscious":
        return not fighter.conscious
    if card.damages_target:
        return fighter.side != user.side and fighter.conscious
    return fighter.side == user.side


def _effect_figure(card: Card, effect: Effect, extra_dice: int) -> str:
    match effect.kind:
        case "damage":
            return dice_of(card, effect, extra_dice).label
        case "heal":
            return "+" + dice_of(card, effect, extra_dice).label
        case "overheat":
            return _("heat {amount}").format(amount=signed(effect.amount))
        case "light_trauma" | "heavy_trauma":
            return _("trauma")
        case _:
            return "…"


def _effect_text(card: Card, effect: Effect, extra_dice: int) -> str:
    text = _(EFFECT_NAMES.get(effect.kind, effect.kind))
    match effect.kind:
        case "damage" | "heal":
            dice = dice_of(card, effect, extra_dice)
            text += f" {dice.label}"
            if dice.count:
                text += f" = {dice.lowest}…{dice.highest}"
        case "overheat":
            text += f" {signed(effect.amount)}"
        case "light_trauma" | "heavy_trauma":
            if effect.name:
                text += f": {effect.name}"
    return _("{effect}, on the user").format(effect=text) if effect.on == "self" else text
