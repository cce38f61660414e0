"""The fight as one seat knows it. Its hand, its aims and its refusals are all worked out from this."""

from functools import cached_property

from msgspec.structs import replace

from tracker.engine.in_force import in_force
from tracker.engine.rounds import Declare
from tracker.engine.ruleset import Rules
from tracker.engine.state import Declaration, State, ordered
from tracker.language import _, language
from tracker.library.adapter import library_adapter
from tracker.library.secrets import without_secrets
from tracker.players.story import dropped_since
from tracker.players.telling import Wordings
from tracker.players.timeline import visible_state
from tracker.players.viewer import Knowledge, Viewer
from tracker.session import Session


class Scene:
    """One state of a session, with what all its seats need worked out once.

    A fight is `on_hold` while the GM has another in the window. It can then only be read.
    """

    def __init__(self, session: Session, on_hold: bool = False) -> None:
        self.session = session
        self.on_hold = on_hold
        self.rules: Rules = session.rules
        self.state = session.state
        self._sights: dict[str | None, Sight] = {}
        self._wordings: dict[str, Wordings] = {}
        self._plans: dict[str, dict[str, Declaration]] = {}

    @cached_property
    def open_state(self) -> State:
        """The state with no trace of a secret condition in any card or hand."""
        state = self.state
        has_secrets = any(card.condition and card.condition.secret for card in state.cards.values())
        return without_secrets(self.rules, state) if has_secrets else state

    @cached_property
    def dropped(self) -> set[str]:
        return dropped_since(self.session.history, self.state.clock.round)

    @cached_property
    def awaited(self) -> tuple[str, ...]:
        return self.rules.turn(self.state).waiting

    @cached_property
    def summoners(self) -> dict[str, str]:
        """Who called each summon in. A summon's id begins with that of the declaration that made it."""
        if "library" not in self.rules.adapters:
            return {}
        summons = list(filter(library_adapter(self.rules).is_summoned, ordered(self.state.fighters)))
        steps = self.session.history.effective if summons else ()
        plays = (command.declaration for step in steps for command in step.commands if isinstance(command, Declare))
        players = {play.id: play.who for play in plays}
        return {summon.id: players.get(summon.id.rpartition("/")[0], "") for summon in summons}

    def wordings(self) -> Wordings:
        """Return the log's lines that have been worded for any seat, in the present language."""
        return self._wordings.setdefault(language(), {})

    def sight(self, fighter: str | None) -> "Sight":
        """Return what a fighter's player knows or, with None, the GM."""
        if fighter not in self._sights:
            self._sights[fighter] = Sight(self, fighter)
        return self._sights[fighter]

    def plans_of(self, side: str) -> dict[str, Declaration]:
        """Return the unresolved declarations of a side, as its players know them."""
        if side not in self._plans:
            knowledge = Knowledge.of(Viewer.of_sides(side), self.state)
            known = visible_state(self.rules, self.open_state, knowledge, self.dropped).declarations
            self._plans[side] = {id_: plan for id_, plan in known.items() if not plan.done}
        return self._plans[side]


class Sight:
    """What one viewer knows of a scene. `state` still holds others' numbers, so it is never sent."""

    def __init__(self, scene: Scene, fighter: str | None) -> None:
        self.scene = scene
        self.fighter = fighter
        self.is_gm = fighter is None
        self.knowledge = Knowledge.of(Viewer.gm() if fighter is None else Viewer.of_fighter(fighter), scene.state)
        self.state = scene.state if fighter is None else self._known_to(fighter)

    @cached_property
    def crew(self) -> dict[str, "Sight"]:
        """The fighters whom the seat plays, each with its own sight: the character, and then its summons."""
        me, fighters = self.fighter, self.state.fighters
        if me is None:
            return {}
        summons = (fighters[id_] for id_, by in self.scene.summoners.items() if by == me and id_ in fighters)
        loyal = (summon for summon in summons if summon.side == fighters[me].side and not summon.fled)
        alive = (summon.id for summon in loyal if self.scene.rules.standing(self.state, summon) != "dead")
        return {id_: self.scene.sight(id_) for id_ in (me, *alive)}

    def acting_as(self, who: str) -> "Sight":
        """Return the sight by which to play a fighter: a summon's own, or else this one."""
        return self.crew.get(who, self)

    def why_closed(self) -> str:
        """Say why the seat cannot declare at all. Only the GM starts a fight."""
        if self.state.clock.ended:
            return _("The fight is over.")
        if self.scene.on_hold:
            return _("The GM is at another fight.")
        return "" if self.state.clock.round or self.is_gm else _("The GM has yet to start the fight.")

    def moment(self, who: str = "") -> str:
        """Name the fight, the round and, where fighters take turns, how many of this one's have gone by."""
        clock = self.scene.state.clock
        gone_by = 0
        if self.scene.rules.has_timer and clock.beat is not None:
            own = (play for play in self.state.declarations.values() if play.who == who and play.done)
            gone_by = sum(play.beat >= clock.beat for play in own)
        return f"{self.state.id}/{clock.round}/{gone_by}"

    def is_this_round(self, moment: str) -> bool:
        return moment.rpartition("/")[0] == self.moment().rpartition("/")[0]

    def waiting(self) -> tuple[str, ...]:
        """Return whose turn it is to declare. A player is not told who among the others has declared."""
        scene, me = self.scene, self.fighter
        if me is None:
            return scene.awaited
        if not scene.rules.has_timer:
            alone = (replace(own.state, fighters={id_: own.state.fighters[id_]}) for id_, own in self.crew.items())
            return tuple(id_ for state in alone for id_ in scene.rules.turn(state).waiting)
        # The conditions that decide the order of turns stay in force, as the whole table sees that order.
        source = scene.open_state
        fighters = {id_: source.fighters[id_] for id_ in self.state.fighters}
        fighters[me] = self.state.fighters[me]
        waiting = scene.rules.turn(replace(self.state, fighters=fighters)).waiting
        return (me,) if me in scene.awaited and me not in waiting else waiting

    def _known_to(self, me: str) -> State:
        """Return the visible state, with the cards that another's aura puts in the player's hand."""
        scene = self.scene
        state = visible_state(scene.rules, scene.open_state, self.knowledge, scene.dropped)
        if not any(card.condition and card.condition.aura and card.condition.grants for card in state.cards.values()):
            return state
        fighter = state.fighters[me]
        known = in_force(scene.rules.conditions, state).granted(fighter)
        around = {id_: scene.open_state.fighters[id_] for id_ in state.fighters} | {me: fighter}
        granted = in_force(scene.rules.conditions, replace(state, fighters=around)).granted(fighter)
        cards = (*fighter.sheet.cards, *(id_ for id_ in granted if id_ not in known))
        return replace(
            state, fighters={**state.fighters, me: replace(fighter, sheet=replace(fighter.sheet, cards=cards))}
        )
