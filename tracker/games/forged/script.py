"""Playing a Forged fight script."""

from random import Random

from msgspec.structs import replace

from tracker.engine.history import History
from tracker.engine.questions import Answer, Question, Roll
from tracker.engine.records import new_id
from tracker.engine.rounds import BeginRound, Declare, EndFight, Resolve
from tracker.engine.state import Place
from tracker.errors import InputError
from tracker.games.forged.game import FORGED
from tracker.games.forged.rules.cards import BASIC_CARDS
from tracker.games.forged.rules.commands import AwardXp
from tracker.games.forged.rules.phases import next_beat, rolls_of
from tracker.games.forged.rules.state import Declaration, State, new_state
from tracker.games.forged.script_keys import ForgedScript, PlayKeys, RoundKeys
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


def play_forged(script: ForgedScript, random: Random) -> tuple[Session, list[Refusal]]:
    """Play the script, and return the session and the plays that were refused."""
    fight = _Fight(script, random)
    refusals = []
    for number, keys in enumerate(script.rounds, 1):
        refusals += fight.play_round(number, keys)
    if script.end:
        perform(fight.session, EndFight())
        for side, amount in script.end.xp.items():
            perform(fight.session, AwardXp(side=fight.setup.sides[side], amount=amount))
    return fight.session, refusals


class _Fight:
    def __init__(self, script: ForgedScript, random: Random) -> None:
        self.setup = setup = ScriptSetup(script, script.fighters)
        self.cards = Names("c", (card.name for card in script.cards), _("there is no card named “{name}”"), BASIC_CARDS)
        self.items = Names("i", (item.name for item in script.items), _("there is no consumable named “{name}”"))
        own = [card.card(self.cards[card.name]) for card in script.cards]
        own += [item.card(self.items[item.name]) for item in script.items]
        fighters = [
            keys.fighter(self.cards.__getitem__, self.items.__getitem__, **setup.shared_fields(keys, order, keys.air))
            for order, keys in enumerate(script.fighters)
        ]
        numbered = enumerate(own, len(BASIC_CARDS) + 1)
        start = replace(
            setup.apply_to(new_state(new_id())),
            options=script.options,
            cards=BASIC_CARDS | {card.id: replace(card, order=order) for order, card in numbered},
            fighters={fighter.id: fighter for fighter in fighters},
        )
        self.session = Session(FORGED, History(start), random)

    @property
    def state(self) -> State:
        assert isinstance(self.session.state, State)
        return self.session.state

    def play_round(self, round_: int, keys: RoundKeys) -> list[Refusal]:
        regeneration = {self.setup.fighters[name]: total for name, total in keys.regeneration.items()}
        plays = {f"d{round_}.{number}": (number, play) for number, play in enumerate(keys.plays, 1)}

        def given(question: Question) -> Answer | None:
            if not isinstance(question, Roll):
                return None
            if question.topic == "regeneration":
                where = _("round {round}, regeneration of {name}").format(
                    round=round_, name=self.state.name_of(question.who)
                )
                return scripted_roll(question, regeneration.get(question.who), where)
            number, play = plays[question.about]
            rolls = rolls_of(self.state, self.state.declarations[question.about]).values()
            totals = dict(zip(rolls, play.rolls, strict=False))
            return scripted_roll(question, totals.get(question), at_play(round_, number))

        perform(self.session, BeginRound(round=round_), given)
        refusals = []
        for id_, (number, play) in plays.items():
            try:
                declaration = self._declaration(id_, play)
            except InputError as error:
                raise InputError(f"{at_play(round_, number)}: {error}") from None
            if refused := perform(self.session, Declare(round=round_, declaration=declaration)):
                refusals.append(Refusal(round_, number, refused.reason))
        while (beat := next_beat(self.state)) is not None:
            perform(self.session, Resolve(round=round_, beat=beat), given)
        return refusals

    def _declaration(self, id_: str, play: PlayKeys) -> Declaration:
        fighter = self.state.fighters[self.setup.fighters[play.who]]
        target = self.setup.fighters[play.target] if play.target else None
        base = Declaration(id=id_, who=fighter.id, target=target)
        the_one_action({"card": play.card, "use": play.use, "load": play.load, "give": play.give})
        quarry = self.setup.fighters[play.pursue] if play.pursue else target
        zone = self.setup.zones[play.to] if play.to else fighter.place and fighter.place.zone
        if play.use:
            return replace(
                base, action="use_slot" if play.source == "slot" else "use_baggage", card=self.items[play.use]
            )
        if play.give:
            return replace(base, action="give", card=self.items[play.give], count=play.count)
        if play.card is None:
            return replace(base, action="load", target=None, items=tuple(self.items[name] for name in play.load or ()))

        card = self.state.cards[self.cards[play.card]]
        if card.id not in fighter.sheet.cards:
            raise InputError(_("“{name}” does not have “{card}”").format(name=fighter.name, card=play.card))
        if not card.moves:
            if play.to or play.pursue:
                raise InputError(_("“{card}” is not a movement card").format(card=play.card))
            return replace(base, card=card.id, late=play.late)
        if quarry and play.to:
            raise InputError(_("a move names a place or a fighter to pursue, not both"))
        return replace(base, card=card.id, target=quarry, place=Place(zone, play.air) if zone and not quarry else None)


ADAPTER = ScriptFormat(ForgedScript, play_forged)
