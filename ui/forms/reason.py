"""The optional field in which the GM says why, for the log."""

from tracker.language import _
from ui.widgets.fields import Fields, TextField, check_length, text_field


def add_reason(fields: Fields) -> TextField:
    return fields.add(_("Reason"), text_field(hint=_("for the log, if you like")))


def reason_in(field: TextField) -> str:
    """Return the reason with its spaces tidied. Raise InputError if it is too long."""
    check_length(field)
    return " ".join(field.text().split())
