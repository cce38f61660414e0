"""The one error that a user can cause, and plain words for what msgspec finds wrong."""

import re

from tracker.language import N_, _

_KINDS = {
    "int": N_("a whole number"),
    "float": N_("a number"),
    "str": N_("text"),
    "bool": N_("true or false"),
    "array": N_("a list"),
    "object": N_("a table"),
}
_FAULTS = (
    (r"Object contains unknown field `(.*)`", N_("unknown key “{0}”")),
    (r"Object missing required field `(.*)`", N_("the key “{0}” is missing")),
    (r"Invalid (?:enum )?value (.*)", N_("{0} is not one of the allowed values")),
    (r"Expected `\w+` >= (.*)", N_("the number must be {0} or more")),
    (r"Expected `\w+` <= (.*)", N_("the number must be {0} or less")),
    (r"Expected `\w+` of length >= .*", N_("it is empty or too short")),
    (r"Expected `\w+` of length <= (.*)", N_("it is longer than {0}")),
    (r"Expected `array` of length (\d+).*", N_("the list must have {0} entries")),
)


class InputError(ValueError):
    """Bad input. The message is one sentence that names the cause, in the user's language."""


def explain(error: Exception) -> str:
    """Reword a msgspec validation error. Places in lists count from 1."""
    fault, _at, path = str(error).partition(" - at `")
    place = re.sub(r"\[(\d+)\]", lambda found: f"[{int(found[1]) + 1}]", path.rpartition("$")[2].strip(".`"))
    if wrong_kind := re.fullmatch(r"Expected `(\w+)[^`]*`, got .*", fault):
        fault = _("expected {kind}").format(kind=_(_KINDS.get(wrong_kind[1], wrong_kind[1])))
    for pattern, wording in _FAULTS:
        if found := re.fullmatch(pattern, fault, re.DOTALL):
            fault = _(wording).format(*(group[:80] for group in found.groups()))
    return _("{fault} (at {place})").format(fault=fault, place=place) if place else fault
