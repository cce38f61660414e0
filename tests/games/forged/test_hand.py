"""What the hand and the bars show of the rules."""

from tracker.engine.state import Place
from tracker.games.forged.game import FORGED


def offer(fight, who, key):
    return next(each for each in FORGED.offers(fight.state, fight[who]) if each.key == key)


def test_a_card_is_greyed_for_the_reason_that_would_refuse_it(fight):
    bolt = fight.add("Bolt")
    fight.declare(bolt, "move", Place("Gate"))
    reasons = [each.refusal for each in FORGED.offers(fight.state, fight[bolt])]
    assert reasons == ["", "", "second_move", "slow_after_move"]


def test_what_is_in_range_lights_up(fight):
    bolt = fight.add("Bolt")
    near, hovering = fight.add("Near"), fight.add("Hovering", air=True)
    fight.add("Scrap", state="dead")
    assert FORGED.reach(fight.state, offer(fight, bolt, "melee").draft).fighters == {near}
    assert FORGED.reach(fight.state, offer(fight, bolt, "ranged").draft).fighters == {near, hovering}
    places = FORGED.reach(fight.state, offer(fight, bolt, "move").draft).places
    assert places == {Place("Gate"), Place("Shop"), Place("Yard", air=True)}


def test_a_blow_that_reaches_only_after_the_move_waits_for_it(fight):
    bolt, cutter = fight.add("Bolt"), fight.add("Cutter", side="foes", zone="Shop")
    fight.declare(bolt, "move", cutter)
    assert FORGED.aim(fight.state, offer(fight, bolt, "melee").draft, cutter).late
    assert not FORGED.aim(fight.state, offer(fight, bolt, "ranged").draft, cutter).late


def test_a_card_dropped_on_a_place_takes_its_only_enemy(fight):
    draft = offer(fight, fight.add("Bolt"), "melee").draft
    fight.add("Nut")
    cutter = fight.add("Cutter", side="foes")
    assert FORGED.aim(fight.state, draft, Place("Yard")).target == cutter
    fight.add("Spitter", side="foes")
    assert FORGED.aim(fight.state, draft, Place("Yard")) is None


def test_the_preview_counts_extra_dice(fight):
    bolt, cutter = fight.add("Bolt", extra_dice=1), fight.add("Cutter", side="foes")
    preview = FORGED.preview(fight.state, FORGED.aim(fight.state, offer(fight, bolt, "melee").draft, cutter))
    assert (preview.lines, preview.bars[cutter].text) == (("Damage 3d2 = 3…6",), "12 → 6…9")


def test_the_bars_say_their_numbers(fight):
    awl = fight.fallen("Awl", hp=-1, overheat=3)
    assert [bar.text for bar in FORGED.meters(fight.state, fight[awl])] == [
        "−1/8 · wakes at 4",
        "1 light, 0 heavy · maximum −4",
        "burns 3 next, 6 in all",
    ]


def test_the_largest_hand_over_on_offer_can_be_declared(fight):
    hoarder, nut = fight.add("Hoarder", baggage={fight.item("Scrap"): 20_000}), fight.add("Ally")
    most = max(offer.draft.count for offer in FORGED.offers(fight.state, fight[hoarder]))
    assert fight.refusal(hoarder, "Scrap", nut, action="give", count=most) is None
