"""Playing a Forged fight script."""

from collections.abc import Mapping
from random import Random
from typing import Any

from msgspec.structs import replace

from tracker.engine.history import History
from tracker.engine.in_force import catalogue
from tracker.engine.questions import Answer, Question, Roll
from tracker.engine.records import new_id
from tracker.engine.rounds import BeginRound, Declare, EndFight, EndRound, Resolve
from tracker.engine.state import Place
from tracker.errors import InputError
from tracker.games.forged.game import FORGED
from tracker.games.forged.rules.cards import BASIC_CARDS, Card
from tracker.games.forged.rules.commands import AwardXp
from tracker.games.forged.rules.conditions import CONDITIONS
from tracker.games.forged.rules.fighter import Fighter
from tracker.games.forged.rules.phases import next_beat
from tracker.games.forged.rules.state import Action, Declaration, State, new_state
from tracker.games.forged.rules.strikes import all_rolls
from tracker.games.forged.script_keys import ForgedFighterKeys, ForgedScript, PlayKeys, RoundKeys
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
from tracker.scripts.conditions import (
    Vocabulary,
    applied_tags,
    check_triggers,
    condition_names,
    scripted_trigger,
    template_names,
    with_zone_conditions,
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
        self.conditions = condition_names(condition.name for condition in script.conditions)
        self.templates = template_names(template.name for template in script.templates)
        self.vocabulary = vocabulary = Vocabulary(
            CONDITIONS, self.conditions.__getitem__, self.cards.__getitem__, self.templates.__getitem__
        )
        own = [card.card(self.cards[card.name], vocabulary) for card in script.cards]
        own += [item.card(self.items[item.name], vocabulary) for item in script.items]
        own += [condition.card(self.conditions[condition.name], vocabulary) for condition in script.conditions]
        defined = {card.id: card for card in own}
        for keys in script.templates:
            template = self._fighter(
                keys, defined, id="", name=keys.name, side="", notes=keys.notes, hidden=keys.hidden
            )
            own.append(Card(id=self.templates[keys.name], name=keys.name, template=template))
        fighters = [
            self._fighter(keys, defined, **setup.shared_fields(keys, order, keys.air))
            for order, keys in enumerate(script.fighters)
        ]
        numbered = enumerate(own, len(BASIC_CARDS) + 1)
        start = replace(
            setup.apply_to(new_state(new_id())),
            options=script.options,
            cards=BASIC_CARDS | {card.id: replace(card, order=order) for order, card in numbered},
            fighters={fighter.id: fighter for fighter in fighters},
        )
        start = with_zone_conditions(start, setup, vocabulary, script.zone_conditions)
        self.session = Session(FORGED, History(start), random)

    @property
    def state(self) -> State:
        assert isinstance(self.session.state, State)
        return self.session.state

    def play_round(self, round_: int, keys: RoundKeys) -> list[Refusal]:
        regeneration = {self._fighter_id(name): total for name, total in keys.regeneration.items()}
        plays = {f"d{round_}.{number}": (number, play) for number, play in enumerate(keys.plays, 1)}

        def given(question: Question) -> Answer | None:
            if not isinstance(question, Roll):
                return None
            if question.topic == "trigger":
                return scripted_trigger(self.state, question, keys.triggers, round_)
            if question.topic == "regeneration":
                where = _("round {round}, regeneration of {name}").format(
                    round=round_, name=self.state.name_of(question.who)
                )
                return scripted_roll(question, regeneration.get(question.who), where)
            number, play = plays[question.about]
            rolls = all_rolls(self.state, self.state.declarations[question.about])
            total = dict(zip((roll.key for roll in rolls), play.rolls, strict=False)).get(question.key)
            changed_dice = not question.key.endswith(f"/{question.dice}")
            if total is not None and changed_dice and not question.dice.can_give(total):
                return None  # C9: it is asked for again, which in a script means rolled
            return scripted_roll(question, total, at_play(round_, number))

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
        perform(self.session, EndRound(round=round_), given)
        check_triggers(keys.triggers, self.vocabulary, self._fighter_id)
        return refusals

    def _fighter(self, keys: ForgedFighterKeys, defined: Mapping[str, Card], **shared: Any) -> Fighter:
        fighter = keys.fighter(self.cards.__getitem__, self.items.__getitem__, **shared)
        return replace(fighter, tags=applied_tags(defined, self.vocabulary, keys.conditions, fighter.tags))

    def _fighter_id(self, name: str) -> str:
        """Return the id of one of the script's fighters, or of one that has been summoned."""
        summons = (fighter.id for fighter in self.state.fighters.values() if fighter.summoned and fighter.name == name)
        return next(summons, None) or self.setup.fighters[name]

    def _aimed(self, declaration: Declaration, play: PlayKeys) -> Declaration:
        """Add the place of a zone card, or the targets of several strikes."""
        card = self.state.cards[declaration.card]
        if play.at and card.target != "zone":
            raise InputError(_("“{card}” is not aimed at a zone").format(card=card.title))
        if play.targets and (play.target or len(play.targets) != card.strikes or card.target == "zone"):
            raise InputError(_("“targets” names one fighter for each strike, in place of “target”"))
        if card.target == "zone":
            target = self.state.fighters[declaration.target or declaration.who]
            place = Place(self.setup.zones[play.at], play.air) if play.at else target.place
            return replace(declaration, target=None, place=place)
        if targets := tuple(map(self._fighter_id, play.targets)):
            return replace(declaration, target=targets[0], targets=targets if len(set(targets)) > 1 else ())
        return declaration

    def _declaration(self, id_: str, play: PlayKeys) -> Declaration:
        fighter = self.state.fighters[self._fighter_id(play.who)]
        target = self._fighter_id(play.target) if play.target else None
        base = Declaration(id=id_, who=fighter.id, target=target)
        the_one_action({"card": play.card, "use": play.use, "load": play.load, "give": play.give})
        quarry = self._fighter_id(play.pursue) if play.pursue else target
        zone = self.setup.zones[play.to] if play.to else fighter.place and fighter.place.zone
        if play.use:
            action: Action = "use_slot" if play.source == "slot" else "use_baggage"
            return self._aimed(replace(base, action=action, card=self.items[play.use]), play)
        if play.give:
            return replace(base, action="give", card=self.items[play.give], count=play.count)
        if play.card is None:
            return replace(base, action="load", target=None, items=tuple(self.items[name] for name in play.load or ()))

        card = self.state.cards[self.cards[play.card]]
        if card.passive:
            raise InputError(_("“{card}” is passive, and is never played").format(card=play.card))
        if card.id not in fighter.sheet.cards and card.id not in catalogue(self.state).grantable:
            raise InputError(_("“{name}” does not have “{card}”").format(name=fighter.name, card=play.card))
        if not card.moves:
            if play.to or play.pursue:
                raise InputError(_("“{card}” is not a movement card").format(card=play.card))
            return self._aimed(replace(base, card=card.id, late=play.late), play)
        if play.at:
            raise InputError(_("“{card}” is not aimed at a zone").format(card=play.card))
        if quarry and play.to:
            raise InputError(_("a move names a place or a fighter to pursue, not both"))
        return replace(base, card=card.id, target=quarry, place=Place(zone, play.air) if zone and not quarry else None)


ADAPTER = ScriptFormat(ForgedScript, play_forged)
