"""Where a Forged card can go, and what dropping it there declares."""

from collections.abc import Mapping, Sequence
from itertools import cycle, islice
from typing import assert_never

from msgspec.structs import replace

from tracker.engine.state import Place, ordered
from tracker.engine.views import Reach
from tracker.games.forged.rules.cards import NORMAL, SLOW, Card, Condition, Effect
from tracker.games.forged.rules.conditions import range_of, steps_of
from tracker.games.forged.rules.declaring import beat_of, is_played, refusal
from tracker.games.forged.rules.fighter import Fighter
from tracker.games.forged.rules.movement import distance, in_range, is_move, places_after_moving, steps_from
from tracker.games.forged.rules.phases import lost_target
from tracker.games.forged.rules.state import Declaration, State
from tracker.language import _

_UNWANTED_MODIFIERS = ("vulnerability", "move_cost")


def needs_aim(card: Card) -> bool:
    """Whether a card has to be aimed. One that affects only its user does not."""
    if card.moves or card.target in ("zone", "unconscious"):
        return True
    if card.target == "self":
        return False
    if card.effects:
        return any(effect.on != "self" or effect.kind in ("charge", "summon") for effect in card.effects)
    return bool(card.text) or not card.gives_ap


def aim(state: State, draft: Declaration, at: str | Place) -> Declaration | None:
    """Return the draft aimed at a fighter or a place, or None if it cannot go there.

    A zone card dropped on a fighter goes to its place. Any other card dropped on a place takes the one fighter
    there whom it suits; an area card takes any.
    """
    if draft.action == "load":
        return draft if at == draft.who else None
    if is_move(state, draft):
        if isinstance(at, Place):
            return replace(draft, target=None, place=at)
        return None if at == draft.who else replace(draft, target=at, place=None)
    if _is_zone_card(state, draft):
        place = at if isinstance(at, Place) else state.fighters[at].place
        if place is None and state.zones:
            return None
        return _timed(state, replace(draft, target=None, targets=(), place=place))
    if isinstance(at, Place):
        there = [
            fighter for fighter in ordered(state.fighters) if fighter.place == at and _suits(state, draft, fighter)
        ]
        if not there or (len(there) > 1 and not state.cards[draft.card].area):
            return None
        at = there[0].id
    conscious = state.fighters[at].conscious
    return _timed(state, replace(draft, target=at, targets=(), fallen_targets=(), target_was_conscious=conscious))


def strikes_to_spread(state: State, draft: Declaration) -> int:
    """Return how many of a draft's strikes can each have a target of their own."""
    if draft.action != "play":
        return 1
    card = state.cards[draft.card]
    return 1 if card.moves or card.target == "zone" or not needs_aim(card) else card.strikes


def spread(state: State, draft: Declaration, targets: Sequence[str]) -> Declaration | None:
    """Return the draft with its strikes dealt out to the targets in turn, or None if it has too few."""
    count = strikes_to_spread(state, draft)
    aimed = aim(state, draft, targets[0]) if len(targets) <= count else None
    if aimed is None or len(set(targets)) == 1:
        return aimed
    fallen = tuple(id_ for id_ in targets if not state.fighters[id_].conscious)
    return replace(aimed, targets=tuple(islice(cycle(targets), count)), fallen_targets=fallen)


def reach(state: State, draft: Declaration) -> Reach:
    """Return the fighters and places that the draft can be aimed at."""
    user = state.fighters[draft.who]
    if draft.action == "load":
        return Reach(frozenset({user.id}))
    card = state.cards[draft.card]
    gift = draft.action == "give"
    others = [fighter for fighter in state.fighters.values() if fighter.in_play and fighter.id != user.id]
    if is_move(state, draft):
        steps = steps_from(state, user.place, user.sheet.flies) if user.place else {}
        most = steps_of(state, user, card)
        near = frozenset(place for place, count in steps.items() if 0 < count <= most)
        return Reach(frozenset(other.id for other in others), near)
    if not (gift or needs_aim(card)):
        return Reach(frozenset({user.id}))

    after = places_after_moving(state)
    if gift:
        candidates = [other for other in others if other.side == user.side]
    elif card.damages_target:
        candidates = others
    else:
        candidates = [*others, user]

    def lands_at(at: str | Place) -> bool:
        aimed = aim(state, draft, at)
        return bool(aimed and not lost_target(state, aimed, after if beat_of(state, aimed) == SLOW else None))

    start = after[user.id] if beat_of(state, draft) == SLOW else user.place
    if _is_zone_card(state, draft):
        places = frozenset(filter(lands_at, state.places()))
    else:
        limit = 0 if gift else range_of(state, user, card)
        places = frozenset(place for place in state.places() if in_range(state, start, place, limit))
    apart = {zone: distance(state, start, Place(zone)) for zone in state.zones}
    captions = {zone: _("range {range}").format(range=count) for zone, count in apart.items() if count is not None}
    targets = frozenset(fighter.id for fighter in candidates if lands_at(fighter.id))
    return Reach(targets, places, captions, friendly=not gift and goodwill(state.cards, card) > 0)


def _is_zone_card(state: State, draft: Declaration) -> bool:
    return is_played(draft) and state.cards[draft.card].target == "zone"


def _timed(state: State, aimed: Declaration) -> Declaration:
    """Hold a new normal card for phase 2 if it reaches only after its user's declared move."""
    if aimed.id or beat_of(state, aimed) != NORMAL or lost_target(state, aimed) != "out_of_range":
        return aimed
    late = replace(aimed, late=True)
    if refusal(state, late) == "late_without_move" or lost_target(state, late, places_after_moving(state)):
        return aimed
    return late


def _suits(state: State, draft: Declaration, fighter: Fighter) -> bool:
    """Return whether the fighter is a natural target for a draft that was dropped on its place."""
    card = state.cards[draft.card]
    user = state.fighters[draft.who]
    if not fighter.in_play:
        return False
    if draft.action == "give":
        return fighter.side == user.side and fighter is not user
    if not needs_aim(card):
        return fighter is user
    if fighter is user:
        return False
    if card.target == "unconscious":
        return not fighter.conscious
    if goodwill(state.cards, card) < 0:
        return fighter.side != user.side and fighter.conscious
    return fighter.side == user.side


def goodwill(cards: Mapping[str, Card], card: Card) -> int:
    """Return more than 0 for a card meant for allies, less for one meant for enemies, and 0 if nothing tells."""
    if card.damages_target:
        return -1
    leanings = (_effect_goodwill(cards, effect) for effect in card.effects if effect.on != "self")
    return next(filter(None, leanings), 0)


def _effect_goodwill(cards: Mapping[str, Card], effect: Effect) -> int:
    match effect.kind:
        case "heal":
            return 1
        case "damage" | "light_trauma" | "heavy_trauma" | "pull" | "push" | "charge":
            return -1
        case "overheat":
            return 1 if effect.amount_from == "clear" else -effect.amount
        case "apply" | "remove":
            card = cards.get(effect.condition)
            leaning = _condition_goodwill(card.condition) if card and card.condition else 0
            return leaning if effect.kind == "apply" else -leaning
        case "summon":
            return 0
        case _:
            assert_never(effect.kind)


def _condition_goodwill(condition: Condition) -> int:
    if set(condition.forbids) - {"being_targeted"}:
        return -1
    if condition.absorbs or condition.guards or condition.grants or condition.forbids:
        return 1
    if condition.when in ("hits", "attacked"):
        return 1
    if condition.effects:
        return 1 if condition.effects[0].kind == "heal" else -1
    return sum(-value if name in _UNWANTED_MODIFIERS else value for name, value in condition.modifiers.items())
