"""Printing the selected fighters' cards, and a fight's certificates."""

from functools import partial

from tracker.language import N_, _
from ui.shell.when import When
from ui.shell.window import Window


def install(window: Window) -> None:
    when = When(window.model)
    with window.menus.shown_while(when.game_has("library")):
        window.menus.add(
            "file/share", N_("Cards to Print as PDF…"), lambda: _export(window), "Ctrl+P", enabled=when.selected
        )
    window.menus.add(
        "file/share",
        N_("Certificates as PDF…"),
        lambda: _export_certificates(window),
        visible=lambda: any(card.unique for card in window.model.state.cards.values()),
    )


def _export_certificates(window: Window) -> None:
    from ui.features.printing.certificates import certificates_in, certificates_pdf
    from ui.widgets.file_dialogs import export

    model = window.model
    certificates = certificates_in(model.rules, model.state)
    if not certificates:
        model.notify(_("Every certificate here is spent."))
        return
    title = _("Certificates")
    content = partial(certificates_pdf, model.rules, certificates, model.state.cards, title)
    export(window, _("Save Cards to Print"), "PDF (*.pdf)", f"{title}.pdf", content, model.notify)


def _export(window: Window) -> None:
    from ui.features.printing.fighter_cards import fighter_cards
    from ui.features.printing.pages import cards_pdf
    from ui.widgets.file_dialogs import export

    model = window.model
    fighters = [fighter for fighter in model.roster() if fighter.id in model.selection]
    title = ", ".join(fighter.name for fighter in fighters)
    cards = [card for fighter in fighters for card in fighter_cards(model.rules, model.state, fighter)]
    export(
        window, _("Save Cards to Print"), "PDF (*.pdf)", f"{title}.pdf", lambda: cards_pdf(cards, title), model.notify
    )
