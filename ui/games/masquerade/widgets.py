"""Masquerade's own widgets."""

from ui.forms.game_widgets import GameWidgets
from ui.games.masquerade.certificate import edit_certificate
from ui.games.masquerade.forms import ImproviseForm, WoundForm
from ui.games.masquerade.sheet import AbilitiesAndWeapons, edit_sheets

WIDGETS = GameWidgets(
    sheet=AbilitiesAndWeapons,
    edit_sheets=edit_sheets,
    harm=WoundForm,
    improvise=ImproviseForm,
    edit_card=edit_certificate,
)
