"""A fighter's habit: how it fights when the program declares for it. No rule reads it."""

from collections.abc import Mapping
from typing import Literal

from tracker.language import N_

Habit = Literal["", "nearest", "weakest", "revenge", "keep_away", "guard", "manual"]

HABITS: Mapping[str, str] = {
    "": N_("none: best play"),
    "nearest": N_("the nearest"),
    "weakest": N_("the weakest"),
    "revenge": N_("whoever hit it"),
    "keep_away": N_("keep away"),
    "guard": N_("guard allies"),
    "manual": N_("left to the GM"),
}
