"""Race, class and rewards go into the library and the campaign as they are."""

from msgspec.structs import replace

from tests.campaign.test_campaign import ended, following, who
from tests.libraries import do, named
from tracker.games.forged.rules.growth import SetGrowth
from tracker.games.forged.rules.ladder import Advance, sample_growth
from tracker.library.references import cards_of, with_ids
from tracker.scripts.loading import play_script

FIGHT = """
rules = "forged"
conditions = [{ name = "Rust" }]
cards = [{ name = "Brine", effects = [{ apply = "Rust" }] }]
fighters = [{ name = "Bolt", side = "Gang", max_hp = 9, ap = 3, race = "Hound", class = "c1", reward_xp = 4 }]
"""


def test_the_next_fight_has_the_sheets_and_the_limited_advances():
    session = play_script(FIGHT).session
    advance = Advance(card=named(session.state.cards, "Brine"), race="Hound", class_="Guard")
    do(session, SetGrowth(growth=replace(sample_growth(), advances=(advance,))))
    second = following(ended(session))
    sheet = who(second, "Bolt").sheet
    assert (sheet.race, sheet.class_, sheet.reward_xp) == ("Hound", "c1", 4)
    (kept,) = second.state.growth.advances
    assert (kept.race, kept.class_) == ("Hound", "Guard")
    assert second.state.name_of(kept.card.effects[0].condition) == "Rust"


def test_a_class_that_reads_like_a_cards_id_is_only_text():
    session = play_script(FIGHT).session
    bolt = who(session, "Bolt")
    assert "c1" in session.state.cards
    assert "c1" not in cards_of(bolt, session.state.cards)
    assert with_ids(bolt, str.upper).sheet.class_ == "c1"
