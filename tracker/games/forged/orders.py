"""The words of Forged's orders."""

from msgspec.structs import replace

from tracker.engine import state as engine
from tracker.engine.edits import PutCard
from tracker.engine.questions import Roll
from tracker.engine.records import new_id
from tracker.engine.transaction import Command
from tracker.games.forged.rules import cards, movement
from tracker.games.forged.rules.declaring import is_played
from tracker.games.forged.rules.state import Declaration, State
from tracker.games.forged.rules.strikes import plan, plays_of, reached
from tracker.games.forged.views import hand
from tracker.orders.grammar import ATTACK, GO, PASS, PURSUE, SHOOT, STRIKE, OrderGrammar, Test, Verb, does


def _plays(card: str) -> Test:
    """Return a test for drafts that play this card, or a fighter's own version of it."""
    return lambda state, draft: draft.action == "play" and card in (draft.card, state.cards[draft.card].replaces)


def _attacks(closeness: str) -> Test:
    """Return a test for drafts that play a card which does damage, close or at a distance."""

    def test(state: State, draft: Declaration) -> bool:
        card = state.cards[draft.card] if draft.action == "play" else None
        return card is not None and card.damages_target and card.target != "self" and card.closeness == closeness

    return test


def _is_natural_weapon(state: State, draft: Declaration) -> bool:
    """Whether it plays a fighter's own plain blow, such as a beast's jaws."""
    if not _attacks("close")(state, draft):
        return False
    card = state.cards[draft.card]
    return not card.basic and card.cost == 1 and len(card.effects) == 1


def _suits(state: State, draft: Declaration, target: str) -> bool:
    return not (
        is_played(draft) and state.cards[draft.card].target == "unconscious" and state.fighters[target].conscious
    )


def _heals(state: State, draft: Declaration) -> bool:
    return draft.action == "play" and any(
        effect.kind == "heal" and effect.on != "self" for effect in state.cards[draft.card].effects
    )


def _summons(state: State, draft: Declaration) -> bool:
    """Whether the card has the name of what it brings, so that `чиню Турель` is about the fighter."""
    return is_played(draft) and any(effect.kind == "summon" for effect in state.cards[draft.card].effects)


def _rolls(state: State, declaration: Declaration) -> list[Roll]:
    """Return the rolls that an order can give, strike after strike. An effect whose test fails now has none."""
    if not is_played(declaration):
        return []
    rolls = []
    for strike in plan(state, plays_of(state, declaration)):
        for index, roll in strike.rolls.items():
            effect = strike.card.effects[index]
            if not (effect.only_if or effect.unless) or any(reached(state, strike, effect)):
                rolls.append(roll)
    return rolls


def _one_off_card(who: str, text: str) -> tuple[list[Command], Declaration]:
    card = cards.Card(id=new_id(), name=text[:60], text=text, one_off=True)
    return [PutCard(card=card)], Declaration(id="", who=who, card=card.id)


def _repeat(draft: Declaration, count: int) -> list[engine.Declaration]:
    """Return the declarations that do the draft `count` times. Loading or handing over several is one action."""
    if draft.action == "load":
        return [replace(draft, items=draft.items * count)]
    if draft.action == "give":
        return [replace(draft, count=count)]
    return [draft] * count


ADAPTER = OrderGrammar(
    verbs=(
        Verb(f"{GO} | {PURSUE} | fly | flies | летит | летят", movement.is_move, usually="move"),
        Verb("jump* | hover* | прыж* | прыг* | подпрыг* | взлет* | завис*", movement.is_move, implies="air"),
        Verb("land | lands | приземл* | спрыг* | спуск*", movement.is_move, implies="ground"),
        Verb(ATTACK, lambda state, draft: draft.action == "play" and state.cards[draft.card].damages_target, True),
        Verb(f"{STRIKE} | ближн* бо*", _plays("melee"), hint=True, otherwise=_attacks("close"), excludes=_summons),
        Verb("bite* | куса* | укус* | грыз*", _is_natural_weapon, hint=True, otherwise=_plays("melee")),
        Verb(SHOOT, _plays("ranged"), hint=True, otherwise=_attacks("distant")),
        # Not «лечу», which is both to heal and to fly.
        Verb("heal | heals | лечит | лечат | чиню | чинит | чинят", _heals, hint=True, excludes=_summons),
        Verb("load* | загру* | заряд* | заряж*", does("load")),
        Verb("give* | hand over | hands over | переда* | отда* | даю | дает | дать", does("give")),
        Verb("from baggage | baggage | из багажа", does("use_baggage")),
        Verb("from slot | from a slot | из слота | из ячейки", does("use_slot")),
    ),
    words={"idle": PASS},
    default_actions=("play", "use_slot", "use_baggage"),
    rolls=_rolls,
    improvised=_one_off_card,
    counted=_repeat,
    aimless=lambda state, draft: (
        draft.action != "give" and not (state.cards[draft.card].effects or state.cards[draft.card].moves)
    ),
    covers_many=lambda state, draft: is_played(draft) and state.cards[draft.card].is_area,
    offers_among=hand.offers,
    suits=_suits,
    might=lambda fighter: fighter.sheet.max_hp,
    late_beat=cards.SLOW,
)
