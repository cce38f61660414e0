"""The way to Forged's experience, advances and ranks."""

from tracker.language import N_
from ui.window import Window


def install(window: Window) -> None:
    model = window.model

    def show() -> None:
        from ui.games.forged.growth import GrowthDialog

        GrowthDialog(window, model).open()

    window.menus.add(
        "fight",
        N_("Growth…"),
        show,
        "Ctrl+G",
        visible=lambda: model.rules.id == "forged",
        enabled=lambda: model.editable and model.state.fighters,
    )
