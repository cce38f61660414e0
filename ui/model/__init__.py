"""The model between a session and the widgets. A panel knows only the model."""

from PySide6.QtCore import QObject

from tracker.session import Session
from ui.model.aiming import Aiming
from ui.model.fight import FightModel
from ui.widgets.theme import Theme


class Model(FightModel):
    """The fight as it is shown, with the card that is being aimed."""

    def __init__(self, session: Session, theme: Theme, parent: QObject | None = None, passive: bool = False) -> None:
        super().__init__(session, theme, parent, passive)
        self.aiming = Aiming(self)
