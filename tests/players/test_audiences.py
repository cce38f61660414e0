"""Who is told of each event, and which of its fields they learn.

The tables here go by the tags in files, and the tests watch what viewers get. They read no mark on a class or a detail.
"""

import pytest
from msgspec.structs import replace

from tests.fights import GAMES
from tests.players.playing import VIEWERS, followed_by, put, received, viewer_and_own, with_secrets, with_steps
from tests.players.walking import SECRET, example, type_of, variants
from tracker.engine.condition_events import Tagged, Untagged
from tracker.engine.events import Audience, Changed, Died, Event
from tracker.engine.lines import Detail
from tracker.engine.schema import stored_events
from tracker.engine.state import ordered
from tracker.games import GAMES as RULES
from tracker.players.viewer import Viewer
from tracker.scripts.loading import sample

# The events that anyone may be told of, each with the fields that anyone may learn.
PUBLIC = {
    "round_began": "round",
    "fight_ended": "",
    "died": "",
    "moved": "origin place",
    "joined": "",
    "left": "",
    "tagged": "text zone defined secret",
    "untagged": "text zone defined secret",
    "guarded": "",
    "redirected": "",
    "avoided": "card",
    "noted": "card",
    "phase_began": "round beat",
    "hit": "card fallen ruled",
    "healed": "card",
    "traumatised": "heavy name",
    "fell": "",
    "woke": "",
    "gave": "card count",
    "attacked": "card burst blow.wound ruled",
    "power_used": "card failed",
    "struck": "card wound ruled",
    "hurt": "wound source",
    "state_changed": "state",
    "reloaded": "card",
    "looted": "card",
    "passed": "",
    "rested": "minutes",
    "slept": "day",
}
FOR_THE_SUBJECT = """
    overruled changed equipped
    regenerated burned heated limited recovered loaded stocked ap_changed advanced card_replaced promoted ranked
    mended action_granted ability_changed ammo_changed fed torpor_shortened blood_changed turn_lost
    handed_over certificate_spent
"""
AUDIENCES = {
    **dict.fromkeys(PUBLIC, "everyone"),
    **dict.fromkeys(FOR_THE_SUBJECT.split(), "subject"),
    **dict.fromkeys(("spared", "awarded", "rank_points_awarded"), "side"),
    **dict.fromkeys(("corrected", "slot_began", "resorted", "reminded", "freely_rolled"), "gm"),
    "moved": "onlookers",
    "dropped": "actor",
}
# For an actor and a target, the audiences under which the viewer is told. The side is the target's, or the viewer's.
TOLD = {
    ("other", "other"): {"everyone", "onlookers"},
    ("own", "other"): {"everyone", "onlookers", "actor"},
    ("other", "own"): {"everyone", "onlookers", "subject", "side"},
    ("hidden", "own"): {"everyone", "subject", "side"},
    ("own", "hidden"): {"onlookers"},
    ("hidden", "hidden"): set(),
    (None, None): {"everyone", "onlookers", "side"},
}
# A secret field of a public event is its target's, unless it is listed here.
THE_ACTOR_S = {
    "hit": "dice rolled more",
    "healed": "dice rolled",
    "attacked": "rolled",
    "noted": "text",
    "power_used": "blood willpower rolled",
    "struck": "dice rolled",
}
OF_BOTH = {"attacked": "blow", "power_used": "ratings", "struck": "soak", "looted": "ammo"}


EVENTS = [
    pytest.param(game, kind, id=f"{game}-{kind.__struct_config__.tag}")
    for game in GAMES
    for kind in stored_events(RULES[game])
]


def tag(event):
    return event.__struct_config__.tag


def staged(game):
    """The sample fight with a card called SECRET, and one of the party, an enemy and a hidden enemy by role."""
    session = sample(game)
    own, *_rest, other, hidden = ordered(session.state.fighters)
    put(session, hidden, "hidden", True)
    card = replace(ordered(session.state.cards)[0], id=SECRET, name="Ace", basic=False)
    return followed_by(session, rows=[card]), {"own": own, "other": other, "hidden": hidden}


def made_up(kind, cast, actor, target):
    event = replace(example(type_of(kind)), actor=actor and cast[actor].id, target=target and cast[target].id)
    event = replace(event, zone="", defined=True) if "defined" in kind.__struct_fields__ else event
    return replace(event, side=cast[target or "own"].side) if "side" in kind.__struct_fields__ else event


def is_told(session, viewer, event):
    """Whether the event changes what the viewer gets. A line follows it, since a heading over nothing is left out."""
    line = Tagged(target=ordered(session.state.fighters)[1].id, text="next")
    with_it, without = followed_by(session, event, line), followed_by(session, line)
    return received(with_it, viewer, past=False) != received(without, viewer, past=False)


def listed(table, event, path):
    return any(path == name or path.startswith(f"{name}.") for name in table.get(tag(event), "").split())


def is_secret(event, path, own):
    """Whether a viewer with these fighters must not learn this field of a public event."""
    if path in ("actor", "target", "by_hand", "why") or listed(PUBLIC, event, path):
        return False
    if tag(event) == "tagged" and (event.zone or (path == "rounds" and not event.defined)):
        return False  # a zone has no secrets, and the length of a plain tag is announced
    if tag(event) == "noted" and not event.card:
        return False  # an action told in words
    if listed(OF_BOTH, event, path):
        return not own >= {event.actor, event.target}
    return ((event.actor or event.target) if listed(THE_ACTOR_S, event, path) else event.target) not in own


def outcome(event):
    """What anyone sees of an event's numbers: the amount, whether a blow or a trigger landed, and any health left."""
    left = bool(event.health[1]) if tag(event) == "state_changed" else None
    landed = [bool(getattr(event, name, None)) for name in ("hits", "trigger")]
    return event.damage, getattr(event, "amount", None), landed, left


def disguises(event, own):
    """Yield copies that differ in a secret and have the same outcome: more soak is offset by more damage, say."""
    for path, changed in variants(event):
        if is_secret(event, path, own):
            offsets = (twin for other, twin in variants(changed) if other != path and is_secret(event, other, own))
            for twin in (changed, *offsets) if outcome(changed) != outcome(event) else (changed,):
                if outcome(twin) == outcome(event):
                    yield path, twin
                    break


def test_every_event_is_in_the_table():
    assert set(AUDIENCES) == {tag(kind) for rules in RULES.values() for kind in stored_events(rules)}


@pytest.mark.parametrize(("game", "kind"), EVENTS)
def test_an_event_is_told_to_its_audience_and_to_nobody_else(game, kind):
    session, cast = staged(game)
    audience = AUDIENCES[tag(kind)]
    for roles, audiences in TOLD.items():
        event = made_up(kind, cast, *roles)
        assert is_told(session, Viewer.gm(), event), roles
        for viewer in (Viewer.players(session.state), Viewer.of_fighter(cast["own"].id)):
            assert is_told(session, viewer, event) == (audience in audiences), roles
    in_the_open = made_up(kind, cast, "own", "own")
    assert is_told(session, Viewer.public(), in_the_open) == (audience in ("everyone", "onlookers"))


@pytest.mark.parametrize("field", ["hidden", "side"])
def test_only_the_gm_is_told_of_hiding_or_of_a_change_of_side(field):
    session, cast = staged("forged")
    event = replace(made_up(Changed, cast, None, "own"), field=field)
    assert is_told(session, Viewer.gm(), event)
    assert not is_told(session, Viewer.players(session.state), event)


@pytest.mark.parametrize("kind", [Tagged, Untagged])
def test_only_the_gm_is_told_of_a_secret_condition(kind):
    session, cast = staged("forged")
    event = replace(made_up(kind, cast, None, "own"), secret=True)
    assert is_told(session, Viewer.gm(), event)
    assert not is_told(session, Viewer.players(session.state), event)


@pytest.mark.parametrize("kind", VIEWERS)
@pytest.mark.parametrize("game", GAMES)
def test_no_secret_field_of_any_public_event_shows(game, kind):
    session, cast = staged(game)
    viewer, own = viewer_and_own(kind, session.state)
    compared = set()
    for event_type in stored_events(session.rules):
        for roles in (("own", "other"), ("other", "own"), (None, "other"), (None, "own")):
            event = made_up(event_type, cast, *roles)
            if tag(event) in PUBLIC:
                before = received(followed_by(session, event), viewer, past=False)
                for path, twin in disguises(event, own):
                    assert received(followed_by(session, twin), viewer, past=False) == before, (tag(event), path, roles)
                    compared.add(f"{tag(event)}.{path}")
    assert compared > ({"hit.hp", "hit.dice.bonus"} if game == "forged" else {"hurt.soak", "attacked.blow.soak"})


@pytest.mark.parametrize("kind", VIEWERS)
@pytest.mark.parametrize("game", GAMES)
def test_no_secret_field_of_a_played_event_shows(game, kind):
    compared = set()
    for seed in (7, 11, 15):
        session, _random = with_secrets(game, seed)
        viewer, own = viewer_and_own(kind, session.state)
        own |= {id_ for id_, gone in session.state.gone.items() if gone.side in viewer.sides}
        steps = session.history.effective
        twins = {
            id(event): dict(disguises(event, own)) for step in steps for event in step.events if tag(event) in PUBLIC
        }
        before = received(session, viewer, past=False)
        for path in sorted({path for paths in twins.values() for path in paths}):
            disguised = [
                replace(step, events=tuple(twins.get(id(event), {}).get(path, event) for event in step.events))
                for step in steps
            ]
            assert received(with_steps(session, disguised), viewer, past=False) == before, path
            compared.add(path)
    assert ("hp" if game == "forged" else "blow.soak") in compared


@pytest.mark.parametrize("base", [Event, Died])
def test_an_event_class_must_declare_its_own_audience(base):
    with pytest.raises(TypeError, match="Whispered must declare its own audience"):

        class Whispered(base, frozen=True, kw_only=True, tag="whispered"):
            pass


def test_a_detail_must_name_its_owners():
    with pytest.raises(TypeError, match="owners"):
        Detail("soak 3")


def test_a_detail_that_belongs_to_nobody_stays_with_the_gm():
    class Soaked(Event, frozen=True, kw_only=True, tag="soaked"):
        audience = Audience.EVERYONE

        def line(self, labels):
            return self._says(labels, "{target} shrugs", Detail("soak 3", ()))

    session, cast = staged("forged")
    session = followed_by(session, Soaked(target=cast["own"].id))
    assert all("soak 3" in text for text in received(session, Viewer.gm()))
    assert all("shrugs" in text and "soak 3" not in text for text in received(session, Viewer.players(session.state)))
