"""Forged's own widgets."""

from ui.forms.game_widgets import GameWidgets
from ui.games.forged.belongings import Belongings
from ui.games.forged.card_editor import edit_card
from ui.games.forged.forms import AffectForm, ImproviseForm

WIDGETS = GameWidgets(sheet=Belongings, harm=AffectForm, improvise=ImproviseForm, edit_card=edit_card)
