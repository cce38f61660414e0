"""What a fighter's cards and meters say."""

import pytest

from tracker.engine.edits import SetValue
from tracker.games.masquerade.game import MASQUERADE
from tracker.games.masquerade.rules.commands import SetAmmo


def offers(fight, who, title):
    return [offer for offer in MASQUERADE.offers(fight.state, fight[who]) if offer.title == title]


def test_reloading_is_offered_for_what_has_been_fired(fight):
    guns = tuple(fight.weapon(name, "firearm", magazine=6, table_damage=3) for name in ("Colt", "Luger"))
    ann = fight.add("Ann", cards=guns)
    assert [(offer.kind, offer.refusal) for offer in offers(fight, ann, "Reload")] == [("Colt", "magazine_full")]
    fight.do(SetAmmo(who=ann, card="Luger", rounds=5))
    assert [(offer.kind, offer.refusal) for offer in offers(fight, ann, "Reload")] == [("Luger", "")]


@pytest.mark.parametrize(
    ("kind", "note"), [("vampire", "medium / heavy"), ("mortal", "medium"), ("supernatural", "heavy")]
)
def test_claws_name_the_wounds_that_they_can_deal(fight, kind, note):
    ann = fight.add("Ann", kind=kind, cards=(fight.weapon("Claws", wound="claws"),))
    assert offers(fight, ann, "Claws")[0].note == note


def test_a_mortal_has_only_the_pools_that_it_was_given(fight):
    def labels():
        return [meter.label for meter in MASQUERADE.meters(fight.state, fight[ann])]

    ann = fight.add("Ann", kind="mortal")
    assert labels() == ["Health"]
    fight.do(SetValue(subject=ann, field="blood", value=2), SetValue(subject=ann, field="wounds.light", value=5))
    assert labels() == ["Badly wounded", "Blood"]
