"""What a GM meets in making a first card, and in pasting notes."""

from PySide6.QtCore import Qt

from tests.ui.test_card_editor import begin, card_named, confirm, edit, say
from tests.ui.test_importing import EMPTY, paste
from tests.ui.test_pasted_notes import NOTES


def damage(gm, name):
    return [str(effect.dice) for effect in card_named(gm.state.cards, name).effects]


def test_typed_damage_takes_the_place_of_a_new_cards_suggestion_and_of_nothing_else(gm):
    begin(gm, "forged")
    edit(gm, "card")
    gm.type("Hook")
    say(gm, "damage 2d6", "damage 1d8")
    confirm(gm)
    assert damage(gm, "Hook") == ["2d6", "1d8"]
    edit(gm, card_named(gm.state.cards, "Hook"))
    say(gm, "damage 1d2")
    confirm(gm)
    assert damage(gm, "Hook") == ["2d6", "1d8", "1d2"]


def test_the_dialog_warns_before_it_replaces_the_librarys_map(gm):
    gm.load(EMPTY)
    for warned in (False, True):
        dialog = paste(gm, "Location: Mine. Zones: Shaft - Pit")
        gm.click(dialog.where.to_library)
        assert ("This replaces what the library has: Mine" in gm.texts(dialog)) == warned
        gm.click(dialog.ok)


def test_a_cards_face_shows_its_dice_and_not_its_name_again(gm):
    gm.load(EMPTY)
    gm.click(paste(gm, NOTES).ok)
    gm.click(gm.row("Бастион"))
    assert gm.card("Глухая Оборона").offer.figure == "2d4"
    assert gm.card("Заслонить").offer.figure == "Guarded"


def test_what_was_read_has_room_for_its_last_line(gm):
    gm.start(language="ru")
    gm.load(EMPTY)
    found = paste(gm, NOTES).found
    metrics = found.fontMetrics()
    for item in map(found.item, range(found.count())):
        room = found.visualItemRect(item).adjusted(0, 0, -metrics.height(), 0)
        assert metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, item.text()).height() <= room.height()
