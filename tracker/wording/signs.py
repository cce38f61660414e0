"""The small signs on a card: what it does, and how soon. Each is a colour's name, and lines in a box from 0 to 10."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:  # the phones' server draws the signs, and loads no rules
    from tracker.engine.views import Pace, Sign

_Line = tuple[float, ...]  # x and y by turns. One that ends where it began is filled.

_RING = (5, 2, 7.1, 2.9, 8, 5, 7.1, 7.1, 5, 8, 2.9, 7.1, 2, 5, 2.9, 2.9, 4.9, 2)
_BURST = (5, 0, 6.2, 3.2, 10, 2.4, 7.4, 5, 10, 7.6, 6.2, 6.8, 5, 10, 3.8, 6.8, 0, 7.6, 2.6, 5, 0, 2.4, 3.8, 3.2, 5, 0)
SIGNS: dict["Sign | Pace", tuple[str, tuple[_Line, ...]]] = {
    "strike": (
        "bad",
        ((9.5, 0.5, 9, 2.4, 4.4, 6.8, 3.2, 5.6, 7.6, 1, 9.5, 0.5), (1.6, 4.6, 5.4, 8.4), (3.5, 6.5, 0.7, 9.3)),
    ),
    "shoot": ("bad", (_RING, (5, 0, 5, 3.2), (5, 6.8, 5, 10), (0, 5, 3.2, 5), (6.8, 5, 10, 5))),
    "blast": ("bad", (_BURST,)),
    "heal": ("good", ((4, 1, 6, 1, 6, 4, 9, 4, 9, 6, 6, 6, 6, 9, 4, 9, 4, 6, 1, 6, 1, 4, 4, 4, 4, 1),)),
    "guard": ("resource", ((5, 0.6, 8.8, 1.8, 8.4, 6, 5, 9.6, 1.6, 6, 1.2, 1.8, 5, 0.6),)),
    "boost": ("resource", ((5, 0.8, 9, 5, 6.2, 5, 6.2, 9.2, 3.8, 9.2, 3.8, 5, 1, 5, 5, 0.8),)),
    "hinder": ("lost_for_now", ((5, 9.2, 9, 5, 6.2, 5, 6.2, 0.8, 3.8, 0.8, 3.8, 5, 1, 5, 5, 9.2),)),
    "move": ("text", ((0.5, 8.5, 3, 8.5, 5, 3.5, 9, 3.5), (6.8, 1, 9.4, 3.5, 6.8, 6))),
    "summon": (
        "good",
        (
            (4, 1, 5.3, 2.3, 4, 3.6, 2.7, 2.3, 4, 1),
            (1, 9.3, 2.2, 6, 5.8, 6, 7, 9.3, 1, 9.3),
            (8.5, 1.5, 8.5, 4.5),
            (7, 3, 10, 3),
        ),
    ),
    "supply": (
        "dim",
        ((2, 9.3, 2, 3.5, 3, 1, 4, 3.5, 4, 9.3, 2, 9.3), (6.5, 9.3, 6.5, 3.5, 7.5, 1, 8.5, 3.5, 8.5, 9.3, 6.5, 9.3)),
    ),
    "instant": ("dim", ((6.2, 0.5, 2.5, 5.4, 5, 5.4, 3.8, 9.5, 7.5, 4.6, 5, 4.6, 6.2, 0.5),)),
    "fast": ("dim", ((1.5, 1.5, 4.5, 5, 1.5, 8.5), (5.5, 1.5, 8.5, 5, 5.5, 8.5))),
    "normal": ("dim", ((3.5, 1.5, 6.5, 5, 3.5, 8.5),)),
    "movement": ("dim", ((1, 5, 9, 5), (6, 2, 9, 5, 6, 8))),
    "slow": ("dim", ((5, 5, 2, 1, 8, 1, 5.1, 5), (5, 5, 8, 9, 2, 9, 5, 5))),
}


def sign_colour(sign: "Sign") -> str:
    return SIGNS[sign][0] if sign else "link"
