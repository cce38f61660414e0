"""What a game supplies for reading orders: its verbs, and the few things that its offers do not say."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from tracker.engine.questions import Roll
from tracker.engine.ruleset import Rules
from tracker.engine.state import Declaration
from tracker.engine.transaction import Command
from tracker.engine.views import Offer

Test = Callable[[Any, Any], bool]  # of a state and an offer's draft

GO = (
    "go | goes | move | moves | run | runs | dash* | walk* | retreat* | иду | идет | идут | идти | бегу | бежит | "
    "бегут | бежать | перемещ* | движение | двига* | отхо* | отступ* | перехо* | перебег* | ухо* | шаг | шага* | "
    "head to | head over | heads to | heads over | rush* | sprint* | step | steps | climb* | пойд* | побегу | выхо* | "
    "захо* | забег* | вбег* | выбег* | направля* | топа* | мчу* | мчит* | несусь | несется | лезу | лезет | полз*"
)
PURSUE = "pursu* | chas* | follow* | преслед* | догон* | погон* | подбег* | подхо* | сближ*"
ATTACK = "attack | attacks | атак*"
STRIKE = (
    "hit | hits | strike* | slash* | stab* | swing* | lunge* | бью | бьет | бьют | бить | удар | удар* | рублю | "
    "рубит | нано* удар* | рву | рвет | рвут | режу | режет | луплю | лупит"
)
SHOOT = (
    "shoot* | shot | shots | take* a shot | fire | fires | open* fire | стреля* | выстрел | выстрел* | "
    "откры* огонь | палю | палит | палят"
)
PASS = (
    "pass | passes | wait | waits | skip* | skip* turn | skip* my turn | skip* the round | do nothing | does nothing | "
    "пас | пасу* | жду | ждет | ждут | пропуск* | пропуск* ход | пропуск* раунд | ничего не дела* | бездейств*"
)


class Verb(NamedTuple):
    """Words that choose among a fighter's offers. A `hint` gives way to a card that is named."""

    words: str
    fits: Test
    hint: bool = False
    implies: Literal["air", "ground", None] = None  # where it leads if the order names nothing
    like_a_card: bool = False  # it names its action so exactly that other words beside it can be skipped
    otherwise: Test = lambda state, draft: False  # what it means for a fighter who has nothing that `fits`
    usually: str = ""  # the card that it means if several fit, and none is named
    excludes: Test = lambda state, draft: False  # a named card that even a hint cannot be said of


class OrderGrammar(NamedTuple):
    """A game's own vocabulary for orders, and its hooks for turning them into declarations."""

    verbs: tuple[Verb, ...]
    words: Mapping[str, str]  # more words of the kinds that both games have
    default_actions: tuple[str, ...]  # the actions that a card's bare name can mean, the likeliest first
    rolls: Callable[[Any, Any], Sequence[Roll]]
    improvised: Callable[[str, str], tuple[list[Command], Declaration]]  # from who and the text
    counted: Callable[[Any, int], list[Declaration]] = lambda draft, count: [draft] * count
    aimless: Test = lambda state, draft: False  # it can be aimed, but need not be
    covers_many: Test = lambda state, draft: False  # one play of it serves for a group that stands together
    is_weapon: Test = lambda state, draft: False  # a thing, which can also be shown, aimed or handed over
    offers_among: Callable[[Any, Any, set[str]], Sequence[Offer]] | None = None  # quicker than the whole hand
    suits: Callable[[Any, Any, str], bool] = lambda state, draft, target: True  # it could work on that fighter
    might: Callable[[Any], int] = lambda fighter: 0  # `the boss` has twice as much as any other enemy
    goes_first: Test = lambda state, draft: False  # it works at once, so a repeated round begins with it
    hand_over: Callable[[str, str, str], Command] | None = None  # from a holder, a certificate and a receiver
    late_beat: int | None = None
    wounds: tuple[tuple[Mapping[str, object], str], ...] = ()  # what a word says of damage that the GM deals
    last_resort: str = ""  # the card that a verb alone means only when no other fits
    one_roll: bool = False  # so a bare number after the target is that roll, and a signed one a bonus to it


def does(*actions: str) -> Test:
    """Return a test for drafts whose `action` is one of these."""
    return lambda state, draft: draft.action in actions


def order_grammar(rules: Rules) -> OrderGrammar:
    return rules.adapter("orders", OrderGrammar)
