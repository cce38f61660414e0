"""Playing a Masquerade fight script."""

from functools import partial
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.history import History
from tracker.engine.in_force import catalogue
from tracker.engine.questions import Answer, Question, Roll, Ruling, Ticks
from tracker.engine.records import new_id
from tracker.engine.rounds import BeginRound, Declare, EndFight, EndRound, Resolve
from tracker.errors import InputError
from tracker.games.masquerade.game import MASQUERADE
from tracker.games.masquerade.rules.aftermath import HEAVY_WOUNDS_A_SLEEP, Recover
from tracker.games.masquerade.rules.conditions import CONDITIONS
from tracker.games.masquerade.rules.state import Declaration, State, new_state
from tracker.games.masquerade.rules.turns import is_free
from tracker.games.masquerade.rules.weapons import UNARMED
from tracker.games.masquerade.script_certificates import ScriptCertificates, check_holders
from tracker.games.masquerade.script_keys import CureKeys, MasqueradeScript, PlayKeys, PowerKeys, RoundKeys, WeaponKeys
from tracker.language import _
from tracker.scripts.common import (
    Names,
    Refusal,
    ScriptFormat,
    ScriptSetup,
    at_play,
    located,
    perform,
    scripted_roll,
    the_one_action,
)
from tracker.scripts.conditions import (
    Vocabulary,
    applied_tags,
    check_triggers,
    condition_names,
    scripted_trigger,
    with_zone_conditions,
)
from tracker.session import Session


def play_masquerade(script: MasqueradeScript, random: Random) -> tuple[Session, list[Refusal]]:
    """Play the script, and return the session and the plays that were refused."""
    fight = _Fight(script, random)
    refusals = []
    for number, keys in enumerate(script.rounds, 1):
        refusals += fight.play_round(number, keys)
    if script.end:
        refusals += fight.end(len(script.rounds) + 1, script.end.plays)
    return fight.session, sorted(refusals)


class _Play(NamedTuple):
    number: int
    declaration: Declaration
    roll: int | None
    victims: tuple[str, ...]  # of a burst or an explosive


class _Fight:
    def __init__(self, script: MasqueradeScript, random: Random) -> None:
        self.setup = setup = ScriptSetup(script, script.fighters)
        held: list[WeaponKeys | PowerKeys] = [*script.weapons, *script.powers]
        unknown = (
            _("there is no weapon or power named “{name}”") if script.powers else _("there is no weapon named “{name}”")
        )
        self.cards = Names("c", (card.title for card in held), unknown, [UNARMED.id])
        self.certificates = ScriptCertificates(script, self.cards)
        conditions = condition_names(condition.name for condition in script.conditions)
        self.vocabulary = Vocabulary.empty(CONDITIONS)._replace(
            condition=conditions.__getitem__, card=self.cards.__getitem__
        )
        own = [card.card(self.cards[card.title], self.vocabulary) for card in held]
        own += [condition.card(conditions[condition.name], self.vocabulary) for condition in script.conditions]
        cards = {card.id: replace(card, order=order) for order, card in enumerate((UNARMED, *own))}
        fighters = []
        for order, keys in enumerate(script.fighters):
            fighter = keys.fighter(partial(self.certificates.id_for, keys.name), **setup.shared_fields(keys, order))
            fighter = self.certificates.with_own(fighter, cards)
            fighters.append(replace(fighter, tags=applied_tags(cards, self.vocabulary, keys.conditions, fighter.tags)))
        check_holders(fighters, cards)
        start = replace(
            setup.apply_to(new_state(new_id())),
            options=script.options,
            cards=cards,
            fighters={fighter.id: fighter for fighter in fighters},
        )
        start = with_zone_conditions(start, setup, self.vocabulary, script.zone_conditions)
        self.session = Session(MASQUERADE, History(start), random)

    @property
    def state(self) -> State:
        assert isinstance(self.session.state, State)
        return self.session.state

    def play_round(self, round_: int, keys: RoundKeys) -> list[Refusal]:
        check_triggers(keys.triggers, self.vocabulary, self.setup.fighters.__getitem__)
        plays = []
        for number, written in enumerate(keys.plays, 1):
            with located(at_play(round_, number)):
                declaration = self._declaration(f"d{round_}.{number}", written)
                victims = (declaration.target or "", *(self.setup.fighters[name] for name in written.nearby))
            plays.append(_Play(number, declaration, written.roll, victims))
        by_id = {play.declaration.id: play for play in plays}

        def given(question: Question) -> Answer | None:
            if isinstance(question, Roll) and question.topic == "trigger":
                return scripted_trigger(self.state, question, keys.triggers, round_)
            if not isinstance(question, Roll | Ticks):
                return None
            play = by_id[question.key.partition("/")[0]]
            if isinstance(question, Ticks):
                return Ruling(play.victims)
            return scripted_roll(question, play.roll, at_play(round_, play.number))

        perform(self.session, BeginRound(round=round_), given)
        refusals = []
        for initiative in sorted({fighter.initiative for fighter in self.state.fighters.values()}, reverse=True):
            for play in self._slot(plays, initiative):
                if refused := perform(self.session, Declare(round=round_, declaration=play.declaration), given):
                    refusals.append(Refusal(round_, play.number, refused.reason))
            perform(self.session, Resolve(round=round_, beat=initiative), given)
        perform(self.session, EndRound(round=round_), given)
        return refusals

    def _slot(self, plays: list[_Play], initiative: int) -> list[_Play]:
        """Return a slot's plays: first its free powers by the roster (C11), then the rest as listed."""
        fighters = self.state.fighters
        due = [play for play in plays if fighters[play.declaration.who].initiative == initiative]
        free = [play for play in due if is_free(self.state, play.declaration)]
        free.sort(key=lambda play: fighters[play.declaration.who].order)
        return free + [play for play in due if play not in free]

    def end(self, round_: int, cures: list[CureKeys]) -> list[Refusal]:
        perform(self.session, EndFight())
        refusals = []
        for number, cure in enumerate(cures, 1):
            if cure.heal == "heavy" and cure.levels > HEAVY_WOUNDS_A_SLEEP:
                raise InputError(f"{at_play(round_, number)}: " + _("one day sleep heals 1 or 2 heavy wounds"))
            command = Recover(who=self.setup.fighters[cure.who], wound=cure.heal, levels=cure.levels)
            if refused := perform(self.session, command):
                refusals.append(Refusal(round_, number, refused.reason))
        return refusals

    def _declaration(self, id_: str, play: PlayKeys) -> Declaration:
        fighter = self.state.fighters[self.setup.fighters[play.who]]
        action, name = the_one_action(
            {"attack": play.attack, "burst": play.burst, "reload": play.reload, "heal": play.heal, "power": play.power}
        )
        target = self.setup.fighters[play.target] if play.target else None
        if action == "heal":
            return Declaration(id=id_, who=fighter.id, action="heal")
        weapon = self.certificates.id_for(fighter.name, name)
        is_spent = self.state.cards[weapon].spent
        if not is_spent and weapon not in (UNARMED.id, *fighter.sheet.cards, *catalogue(self.state).grantable):
            raise InputError(_("“{name}” does not have “{card}”").format(name=fighter.name, card=name))
        power = self.state.cards[weapon].power
        if (action == "power") != (power is not None):
            raise InputError(_("“{card}” is not played with the key “{key}”").format(card=name, key=action))
        if power:
            if power.target == "self" and target not in (None, fighter.id):
                raise InputError(_("“{card}” works only on its user").format(card=name))
            return Declaration(id=id_, who=fighter.id, action="power", card=weapon, target=target, bonus=play.bonus)
        if action == "reload":
            return Declaration(id=id_, who=fighter.id, action="reload", card=weapon)
        if target is None:
            raise InputError(_("the key “{0}” is missing").format("target"))
        declaration = Declaration(id=id_, who=fighter.id, card=weapon, target=target, bonus=play.bonus)
        return replace(declaration, action="burst") if action == "burst" else declaration


ADAPTER = ScriptFormat(MasqueradeScript, play_masquerade)
