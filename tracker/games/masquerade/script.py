"""Playing a Masquerade fight script."""

from random import Random

from msgspec.structs import replace

from tracker.engine.history import History
from tracker.engine.questions import Answer, Question, Roll, Ruling, Ticks
from tracker.engine.records import new_id
from tracker.engine.rounds import BeginRound, Declare, EndFight, Resolve
from tracker.errors import InputError
from tracker.games.masquerade.game import MASQUERADE
from tracker.games.masquerade.rules.aftermath import HEAVY_WOUNDS_A_SLEEP, Recover
from tracker.games.masquerade.rules.state import Declaration, State, new_state
from tracker.games.masquerade.rules.weapons import UNARMED
from tracker.games.masquerade.script_keys import CureKeys, MasqueradeScript, PlayKeys, RoundKeys
from tracker.language import _
from tracker.scripts.common import (
    Names,
    Refusal,
    ScriptFormat,
    ScriptSetup,
    at_play,
    perform,
    scripted_roll,
    the_one_action,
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


class _Fight:
    def __init__(self, script: MasqueradeScript, random: Random) -> None:
        self.setup = setup = ScriptSetup(script, script.fighters)
        unknown = _("there is no weapon named “{name}”")
        self.weapons = Names("c", (weapon.name for weapon in script.weapons), unknown, [UNARMED.id])
        weapons = [keys.weapon(self.weapons[keys.name], order) for order, keys in enumerate(script.weapons, 1)]
        fighters = [
            keys.fighter(self.weapons.__getitem__, **setup.shared_fields(keys, order))
            for order, keys in enumerate(script.fighters)
        ]
        start = replace(
            setup.apply_to(new_state(new_id())),
            options=script.options,
            cards={weapon.id: weapon for weapon in (UNARMED, *weapons)},
            fighters={fighter.id: fighter for fighter in fighters},
        )
        self.session = Session(MASQUERADE, History(start), random)

    @property
    def state(self) -> State:
        assert isinstance(self.session.state, State)
        return self.session.state

    def play_round(self, round_: int, keys: RoundKeys) -> list[Refusal]:
        plays = {}
        for number, play in enumerate(keys.plays, 1):
            try:
                declaration = self._declaration(f"d{round_}.{number}", play)
                victims = (declaration.target or "", *(self.setup.fighters[name] for name in play.nearby))
            except InputError as error:
                raise InputError(f"{at_play(round_, number)}: {error}") from None
            plays[declaration.id] = (number, declaration, play.roll, victims)

        def given(question: Question) -> Answer | None:
            if not isinstance(question, Roll | Ticks):
                return None
            number, _declaration, roll, victims = plays[question.about]
            if isinstance(question, Roll):
                return scripted_roll(question, roll, at_play(round_, number))
            return Ruling(victims)

        perform(self.session, BeginRound(round=round_))
        refusals = []
        for initiative in sorted({fighter.initiative for fighter in self.state.fighters.values()}, reverse=True):
            for number, declaration, _roll, _victims in plays.values():
                due = self.state.fighters[declaration.who].initiative == initiative
                if due and (refused := perform(self.session, Declare(round=round_, declaration=declaration))):
                    refusals.append(Refusal(round_, number, refused.reason))
            perform(self.session, Resolve(round=round_, beat=initiative), given)
        return refusals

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
            {"attack": play.attack, "burst": play.burst, "reload": play.reload, "heal": play.heal}
        )
        target = self.setup.fighters[play.target] if play.target else None
        if action == "heal":
            return Declaration(id=id_, who=fighter.id, action="heal")
        weapon = self.weapons[name]
        if weapon not in (UNARMED.id, *fighter.sheet.cards):
            raise InputError(_("“{name}” does not have “{card}”").format(name=fighter.name, card=name))
        if action == "reload":
            return Declaration(id=id_, who=fighter.id, action="reload", card=weapon)
        if target is None:
            raise InputError(_("the key “{0}” is missing").format("target"))
        declaration = Declaration(id=id_, who=fighter.id, card=weapon, target=target, bonus=play.bonus)
        return replace(declaration, action="burst") if action == "burst" else declaration


ADAPTER = ScriptFormat(MasqueradeScript, play_masquerade)
