"""The menu entries for ruling on a hit, ticking off reminders, and a free roll."""

from functools import partial

from tracker.engine.verdicts import coming_hits, likeliest_hit
from tracker.language import N_, _
from ui.features.rulings.reminder_banner import ReminderBanner
from ui.shell.when import When
from ui.shell.window import Window


def install(window: Window) -> None:
    menus = window.menus
    when = When(window.model)
    banner = ReminderBanner(window)
    rule = menus.add("edit/word", N_("Rule on a Hit…"), partial(_rule, window), "F3", enabled=when.fighting)
    window.tray.questions.ruling_wanted.connect(rule.trigger)
    menus.add("fight/round", N_("Free Roll…"), partial(_roll, window), enabled=when.editable)
    menus.add("edit/word", N_("Tick Off the Reminders"), banner.tick_off, "F4", enabled=lambda: banner.shown)
    menus.submenu(
        "edit/word", N_("Make a Reminder Flavour"), banner.fill_cards, lambda: when.editable() and banner.shown
    )


def _rule(window: Window) -> None:
    from ui.features.rulings.forms import VerdictForm

    model = window.model
    pause = model.session.pause
    hits = coming_hits(model.rules, model.state, pause.answers if pause else {})
    if not hits:
        model.notify(_("No hit is waiting to land. For one that has landed, click its line in the log and press F2."))
        return
    questions = window.tray.questions
    current = questions.current_key()
    form = VerdictForm(model, hits, likeliest_hit(hits, [current, *questions.rows], model.selection))
    window.ask(form)
    form.verdict.amount.setFocus()
    form.finished.connect(partial(questions.return_to, current))


def _roll(window: Window) -> None:
    from ui.features.rulings.forms import FreeRollForm

    window.ask(FreeRollForm(window.model))
