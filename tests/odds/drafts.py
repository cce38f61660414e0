"""What the tactic drafts on a stage, in words."""

from tracker.engine.state import ordered
from tracker.odds.drafting import draft_round
from tracker.scripts.common import perform

ROW = {"zones": list("012345"), "links": [[str(zone), str(zone + 1)] for zone in range(5)]}


def commands(stage, *names):
    past = (event for step in stage.session.history.effective for event in step.events)
    return draft_round(stage.rules, stage.state, [stage.id(name) for name in names], past)


def words(state, declaration):
    action = "" if declaration.action in ("play", "attack", "power") else declaration.action
    names = map(state.name_of, filter(None, (declaration.card, declaration.target)))
    place = declaration.place and state.place_name(declaration.place)
    return " ".join(filter(None, (action, *names, place, getattr(declaration, "late", False) and "late")))


def drafted(stage, *names):
    """The plays of these fighters, sorted. The stage is left as it is."""
    return sorted(words(stage.state, command.declaration) for command in commands(stage, *names))


def draft(stage, *names):
    for command in commands(stage, *names):
        assert perform(stage.session, command) is None


def declared(stage, name):
    own = (declaration for declaration in ordered(stage.state.declarations) if declaration.who == stage.id(name))
    return [words(stage.state, declaration) for declaration in own]
