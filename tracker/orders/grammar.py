"""All that the reader knows of each game: its verbs, and the few things that its offers do not say."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from tracker.engine.edits import PutCard
from tracker.engine.questions import Roll
from tracker.engine.records import new_id
from tracker.engine.state import Declaration
from tracker.engine.transaction import Command
from tracker.games.forged.rules import cards, movement, phases
from tracker.games.forged.rules import state as forged
from tracker.games.masquerade.rules import attacks
from tracker.games.masquerade.rules import state as masquerade
from tracker.games.masquerade.rules.weapons import UNARMED

Test = Callable[[Any, Any], bool]  # of a state and an offer's draft

_GO = (
    "go | goes | move | moves | run | runs | dash* | walk* | retreat* | иду | идет | идут | идти | бегу | бежит | "
    "бегут | бежать | перемещ* | движение | двига* | отхо* | отступ* | перехо* | перебег* | ухо* | шаг | шага*"
)
_PURSUE = "pursu* | chas* | follow* | преслед* | догон* | погон* | подбег* | подхо* | сближ*"
_ATTACK = "attack | attacks | атак*"
_STRIKE = "hit | hits | strike* | бью | бьет | бьют | бить | удар* | рублю | рубит"
_SHOOT = "shoot* | shot | shots | fire | fires | стреля* | выстрел*"
_PASS = "pass | passes | wait | waits | skip* | пас | пасу* | жду | ждет | ждут | пропуск* | пропуск* ход"


class Verb(NamedTuple):
    """Words that choose among a fighter's offers. A `hint` gives way to a card that is named."""

    words: str
    fits: Test
    hint: bool = False
    implies: Literal["air", "ground", None] = None  # where it leads if the order names nothing


class OrderGrammar(NamedTuple):
    verbs: tuple[Verb, ...]
    words: Mapping[str, str]  # more words of the kinds that both games have
    unspoken: tuple[str, ...]  # the actions that a card's bare name can mean, the likeliest first
    rolls: Callable[[Any, Any], Sequence[Roll]]
    improvised: Callable[[str, str], tuple[list[Command], Declaration]]  # from who and the text
    counted: Callable[[Any, int], list[Declaration]] = lambda draft, count: [draft] * count
    aimless: Test = lambda state, draft: False  # it can be aimed, but need not be
    late_beat: int | None = None
    wounds: tuple[tuple[Mapping[str, object], str], ...] = ()  # what a word says of damage that the GM deals
    last_resort: str = ""  # the card that a verb alone means only when no other fits
    one_roll: bool = False  # so a bare number after the target is that roll, and a signed one a bonus to it


def _does(*actions: str) -> Test:
    return lambda state, draft: draft.action in actions


def _plays(card: str) -> Test:
    """That Forged card, or a fighter's own version of it."""
    return lambda state, draft: draft.action == "play" and card in (draft.card, state.cards[draft.card].replaces)


def _bare_hands(state: masquerade.State, draft: masquerade.Declaration) -> bool:
    return draft.card == UNARMED.id


def _wields(*kinds: str) -> Test:
    return lambda state, draft: draft.action == "attack" and state.cards[draft.card].kind in kinds


def _heals(state: forged.State, draft: forged.Declaration) -> bool:
    return draft.action == "play" and any(effect.kind == "heal" for effect in state.cards[draft.card].effects)


def _one_off_card(who: str, text: str) -> tuple[list[Command], Declaration]:
    card = cards.Card(id=new_id(), name=text[:60], text=text, one_off=True)
    return [PutCard(card=card)], forged.Declaration(id="", who=who, card=card.id)


def _several(draft: forged.Declaration, count: int) -> list[Declaration]:
    """Several things are loaded or handed over in one action."""
    if draft.action == "load":
        return [replace(draft, items=draft.items * count)]
    return [replace(draft, count=count)] if draft.action == "give" else [draft] * count


GRAMMARS = {
    "forged": OrderGrammar(
        verbs=(
            Verb(f"{_GO} | {_PURSUE} | fly | flies | летит | летят", movement.is_move),
            Verb("jump* | hover* | прыж* | прыг* | подпрыг* | взлет* | завис*", movement.is_move, implies="air"),
            Verb("land | lands | приземл* | спрыг* | спуск*", movement.is_move, implies="ground"),
            Verb(_ATTACK, lambda state, draft: draft.action == "play" and state.cards[draft.card].damages_target, True),
            Verb(f"{_STRIKE} | bite* | куса* | укус* | ближн* бо*", _plays("melee"), hint=True),
            Verb(_SHOOT, _plays("ranged"), hint=True),
            # Not «лечу», which is both to heal and to fly.
            Verb("heal | heals | лечит | лечат | чиню | чинит", _heals, hint=True),
            Verb("load* | загру* | заряд* | заряж*", _does("load")),
            Verb("give* | hand over | hands over | переда* | отда* | даю | дает | дать", _does("give")),
            Verb("from baggage | baggage | из багажа", _does("use_baggage")),
            Verb("from slot | from a slot | из слота | из ячейки", _does("use_slot")),
        ),
        words={"idle": _PASS},
        unspoken=("play", "use_slot", "use_baggage"),
        rolls=lambda state, declaration: list(phases.rolls_of(state, declaration).values()),
        improvised=_one_off_card,
        counted=_several,
        aimless=lambda state, draft: (
            draft.action != "give" and not (state.cards[draft.card].effects or state.cards[draft.card].moves)
        ),
        late_beat=cards.SLOW,
    ),
    "masquerade": OrderGrammar(
        verbs=(
            Verb(_ATTACK, _does("attack"), hint=True),
            Verb(_STRIKE, _wields("melee"), hint=True),
            Verb(_SHOOT, _wields("firearm"), hint=True),
            Verb("throw* | броса* | кида* | мета* | швыря*", _wields("thrown", "explosive"), hint=True),
            Verb("punch* | kick* | fist* | unarmed | brawl | кулак* | драка | врукопашную | пина*", _bare_hands),
            Verb("burst* | очеред* | да* очеред*", _does("burst")),
            Verb("heal | heals | лечение | лечится | лечусь | лечиться | лечатся | исцел*", _does("heal")),
            Verb("reload* | перезаря*", _does("reload")),
            Verb(_PASS, _does("pass")),
        ),
        words={"put": f"{_GO} | {_PURSUE}"},
        unspoken=("attack",),
        rolls=lambda state, declaration: [attacks.roll_of(declaration)] if attacks.is_attack(declaration) else [],
        improvised=lambda who, text: ([], masquerade.Declaration(id="", who=who, action="other", text=text)),
        wounds=(
            ({"wound": "light"}, "light | лег | легк*"),
            ({"wound": "medium"}, "medium | сред | средн*"),
            ({"wound": "heavy"}, "heavy | aggravated | тяж* | аггр*"),
            ({"wound": "heavy", "source": "fire"}, "fire | огонь | огнем | от огня"),
            ({"wound": "heavy", "source": "sun"}, "sun | sunlight | солнц* | от солнца"),
            ({"wound": "heavy", "source": "current"}, "current | voltage | ток | током | от тока"),
            ({"soaked": True}, "soak | soaked | поглощ*"),
        ),
        last_resort=UNARMED.id,
        one_roll=True,
    ),
}
