"""In fights with random conditions, no viewer meets a name that it should not know."""

import pytest

from tests.fights import WITH_CONDITIONS, opening
from tests.players.playing import VIEWERS, play_on, put, received, told, viewer_and_own
from tests.scripted import forged, giving, play
from tracker.engine.history import History
from tracker.engine.state import ordered
from tracker.players.viewer import Viewer
from tracker.session import Session


@pytest.mark.parametrize("fight", WITH_CONDITIONS)
def test_secret_conditions_their_reminders_and_hidden_fighters_are_never_named(fight):
    known_to_the_gm = 0
    for seed in range(12):
        start = opening(fight, seed)
        put(start, ordered(start.state.fighters)[1 + seed % 5], "hidden", True)
        state = start.state
        conditions = [card for card in ordered(state.cards) if card.condition]
        # A heavy trauma is announced by its name, whatever it does.
        traumas = {effect.name for card in state.cards.values() for effect in card.effects}
        templates = [card.template for card in state.cards.values() if getattr(card, "template", None)]
        for fighter in (*state.fighters.values(), *templates):
            traumas |= {trauma.name for trauma in getattr(fighter.sheet, "heavy_traumas", ())}
        secrets = [card.name for card in conditions if card.condition.secret and card.name not in traumas]
        secrets += [card.text for card in conditions if card.text]
        secrets += [fighter.name for fighter in state.fighters.values() if fighter.hidden]
        session = play_on(Session(start.rules, History(state)), seed, 70)
        known_to_the_gm += sum(secret in told(session, Viewer.gm()) for secret in secrets)
        for kind in VIEWERS:
            texts = received(session, viewer_and_own(kind, state)[0], past=False)
            assert [secret for secret in secrets if any(secret in text for text in texts)] == [], (seed, kind)
    assert known_to_the_gm > 24


def test_each_side_reads_only_its_own_terms_of_a_sum():
    fight = forged(
        [play("Ada", "Blow", "Xan")],
        conditions={"Might": {"modifiers": {"damage": 2}}, "Hard": {"modifiers": {"armour": 1}}},
        cards={"Brawn": giving("Might", "passive"), "Plating": giving("Hard", "passive")},
        Ada={"cards": ["Blow", "Brawn"]},
        Xan={"cards": ["Plating"]},
    )
    for kind, names in (("players", ["Brawn"]), ("other side", ["Plating"]), ("public", [])):
        text = told(fight.session, viewer_and_own(kind, fight.state)[0])
        assert "Ada hits Xan for 6" in text
        assert [name for name in ("Brawn", "Plating", "Might", "Hard") if name in text] == names
