"""The words of Masquerade's orders."""

from tracker.games.masquerade.rules.certificates import HandOver
from tracker.games.masquerade.rules.state import Declaration, State
from tracker.games.masquerade.rules.strikes import rolls_of
from tracker.games.masquerade.rules.turns import is_free
from tracker.games.masquerade.rules.weapons import UNARMED
from tracker.orders.grammar import ATTACK, GO, PASS, PURSUE, SHOOT, STRIKE, OrderGrammar, Test, Verb, does


def _bare_hands(state: State, draft: Declaration) -> bool:
    return draft.card == UNARMED.id


def _wields(*kinds: str) -> Test:
    return lambda state, draft: draft.action == "attack" and state.cards[draft.card].kind in kinds


ADAPTER = OrderGrammar(
    verbs=(
        Verb(ATTACK, does("attack"), hint=True),
        Verb(STRIKE, _wields("melee"), hint=True, excludes=_wields("firearm")),
        Verb(SHOOT, _wields("firearm"), hint=True, excludes=_wields("melee")),
        Verb(
            "throw* | lob | lobs | hurl* | закид* | броса* | кида* | мета* | швыря*",
            _wields("thrown", "explosive"),
            hint=True,
            excludes=_wields("melee", "firearm"),
        ),
        Verb("punch* | kick* | fist* | unarmed | brawl | кулак* | драка | врукопашную | пина*", _bare_hands),
        Verb("use | uses | activat* | примен* | использ* | активир*", does("power"), hint=True),
        Verb("burst* | очеред* | да* очеред*", does("burst"), like_a_card=True),
        Verb("heal | heals | лечение | лечится | лечусь | лечиться | лечатся | исцел*", does("heal")),
        Verb("reload* | перезаря*", does("reload"), like_a_card=True),
        Verb(PASS, does("pass")),
    ),
    words={
        "put": f"{GO} | {PURSUE}",
        "give": "give | gives | hand over | hands over | lend | lends | переда* | отда* | вруча* | даю | дает | дать | "
        "дарю | дарит | одалжива* | возвраща*",
        "take": "loot | loots | забира* | забрать | подбира* | подобрать",
    },
    default_actions=("attack", "power"),
    rolls=rolls_of,
    improvised=lambda who, text: ([], Declaration(id="", who=who, action="other", text=text)),
    wounds=(
        ({"wound": "light"}, "light | лег | легк*"),
        ({"wound": "medium"}, "medium | сред | средн*"),
        ({"wound": "heavy"}, "heavy | aggravated | тяж* | аггр*"),
        ({"wound": "heavy", "source": "fire"}, "fire | огонь | огнем | от огня"),
        ({"wound": "heavy", "source": "sun"}, "sun | sunlight | солнц* | от солнца"),
        ({"wound": "heavy", "source": "current"}, "current | voltage | ток | током | от тока"),
        ({"soaked": True}, "soak | soaked | поглощ*"),
    ),
    covers_many=lambda state, draft: draft.action == "burst" or _wields("explosive")(state, draft),
    is_weapon=does("attack"),
    last_resort=UNARMED.id,
    hand_over=lambda holder, card, receiver: HandOver(who=holder, card=card, to=receiver),
    one_roll=True,
    goes_first=is_free,
)
