"""A GM who uses every command there is, at any moment, with values at their limits, and corrects the past over it."""

from collections import defaultdict
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from tests.fights import opening, random_draft
from tracker import correction
from tracker.engine import edits, rounds, zones
from tracker.engine.dice import MAX_DICE, MAX_SIDES, Dice
from tracker.engine.habits import HABITS
from tracker.engine.in_force import catalogue
from tracker.engine.questions import Choice, Count, Roll, Ruling
from tracker.engine.records import MAX_STAT, MAX_TALLY, new_id
from tracker.engine.state import Place, Side, Verdict, Zone, ordered
from tracker.errors import InputError
from tracker.games.forged.rules import commands as forged
from tracker.games.forged.rules import growth
from tracker.games.forged.rules.cards import BASIC_CARDS, BEATS, Card, Effect
from tracker.games.forged.rules.ladder import sample_growth
from tracker.games.masquerade.rules import aftermath, certificates, downtime
from tracker.games.masquerade.rules import commands as masquerade
from tracker.games.masquerade.rules.state import WOUND_KINDS
from tracker.games.masquerade.rules.weapons import MODIFIERS, TableRow, Weapon

DICE = (Dice(1, 4), Dice(2, 6), Dice(1, 2, -3), Dice(), Dice(bonus=3), Dice(bonus=7))
HUGE_DICE = (Dice(MAX_DICE, MAX_SIDES), Dice(bonus=MAX_STAT))
# Names that clash, and names that a format or a pattern could take for its own.
NAMES = ("Twin", "Twin", "Twin 2", "Twin (2)", "{0} <b>[i]*", "=1+1", "x" * 200)


class Meddler:
    def __init__(self, game, seed):
        self.session, self.random = opening(game, seed), Random(seed)
        self.session.random = Random(seed)
        self.rules, self.pick = self.session.rules, self.random.choice
        self.done = set()  # the kinds of command that have taken effect
        self._seen = defaultdict(dict)

    def act(self):
        session = self.session
        choices = {self._declare: 30, self._resolve: 18, self._edit: 36, self._travel: 3, self._correct: 3}
        choices[self._answer] = 70 if session.pause else 0
        self.random.choices(list(choices), list(choices.values()))[0]()
        if session.history.effective:
            self.done.update(map(type, session.history.effective[-1].commands))

    def _declare(self):
        state = self.session.state
        who = self.pick(self.rules.turn(state).waiting or [self._id("fighters")])
        if who in state.fighters and (draft := random_draft(self.session, self.random, state.fighters[who])):
            self._do(rounds.declare_commands(state, draft))
            self._spread(self.session.state.declarations.keys() - state.declarations.keys())

    def _spread(self, declared):
        """Spread new declarations of several strikes, which a random edit would seldom find."""
        state = self.session.state
        for declaration in (state.declarations[id_] for id_ in sorted(declared)):
            strikes = getattr(state.cards.get(declaration.card), "strikes", 1)
            if strikes > 1 and declaration.target:
                targets = tuple(self.pick((declaration.target, self._id("fighters"))) for _strike in range(strikes))
                self._do([rounds.Spread(declaration=declaration.id, targets=targets)])

    def _resolve(self):
        self.session.do(self.rules.turn(self.session.state).commands)

    def _answer(self):
        self.session.answer({question.key: self._answer_to(question) for question in self.session.pause.questions})

    def _edit(self):
        """Only what the GM types can be bad input. Playing on from what was accepted never is."""
        with suppress(InputError):
            self._do(self._commands())

    def _travel(self):
        session = self.session
        back = self.random.randint(0, min(6, len(session.history.effective)))
        self.pick(
            [session.undo, session.redo, session.cancel, lambda: session.rewind(len(session.history.effective) - back)]
        )()

    def _correct(self):
        session = self.session
        if not session.history.effective:
            return
        step = self.random.randrange(len(session.history.effective))
        answers = {key: self._answer_to(each) for key, each in correction.questions_of(session, step).items()}
        insertions = {self.random.randint(0, step): self._values() + self._aims()} if self._maybe() else {}
        amendment, supplied = correction.Amendment(step, answers, None, insertions), {}
        corrected = correction.replay(session, amendment, supplied)
        if self._maybe(0.7):
            correction.accept(session, corrected)
        else:
            plain = correction.replay(session, correction.Amendment(amendment.first), supplied)
            adjustments = correction.adjustments(session.state, plain.state, corrected.state)
            try:
                session.do(adjustments)
            except InputError as error:
                # Two of the largest awards can add up to more than a sheet holds.
                if str(MAX_TALLY) not in str(error):
                    raise

    def _do(self, commands):
        refused = self.session.do(commands)
        if refused:
            assert refused.reason in self.rules.all_reasons
            if refused.overrulable and self._maybe():
                self.session.do([replace(command, forced=True) for command in commands])

    def _answer_to(self, question):
        if isinstance(question, Roll):
            return question.dice.roll(self.random)
        if isinstance(question, Count):
            return Ruling(self.pick((question.low, question.high)))
        if isinstance(question, Choice):
            return Ruling(self.pick(question.options))
        return Ruling(tuple(option for option in question.options if self._maybe()))

    def _commands(self):
        state, rules, pick, maybe = self.session.state, self.rules, self.pick, self._maybe
        who, card, zone, side = map(self._id, ("fighters", "cards", "zones", "sides"))
        model = state.fighters.get(who) or rules.new_fighter("", pick(NAMES), side)
        own = self._forged if rules.id == "forged" else self._masquerade
        return pick(
            [
                *(own(who, card, side) for _weight in range(8)),
                *(self._values() for _weight in range(5)),
                self._aims(),
                *(self._verdict() for _weight in range(2)),
                *(self._conditions(who, card, zone) for _weight in range(3)),
                [edits.FreeRoll(id=new_id(), dice=self._dice(), who=pick((None, who)), reason=pick(NAMES))],
                # With nothing to expire, the end of a round is no step.
                [edits.SetTag(who=who, text=pick(NAMES), rounds=1), rounds.EndRound(round=state.clock.round)],
                edits.add_copies(state, rules.unhurt(model), pick((1, 2))) if len(state.fighters) < 12 else [],
                [edits.AddSide(side=Side(id=new_id(), name=pick(NAMES)))],
                [edits.RemoveFighter(who=who)],
                [edits.MoveToken(who=who, place=self._place())],
                [edits.Equip(who=who, card=card, held=maybe(0.7))],
                [edits.SetTag(who=who, text=pick(NAMES), rounds=pick((None, 1, MAX_STAT)), present=maybe(0.7))],
                [zones.AddZone(zone=Zone(id=new_id(), name=pick(NAMES), links=(zone,) if maybe() else ()))],
                [zones.RemoveZone(zone=zone)],
                [zones.Link(ends=(zone, self._id("zones")), linked=maybe())],
                [rounds.Withdraw(declaration=self._id("declarations"))],
                *([rounds.Shift(declaration=self._id("declarations"), beat=beat)] for beat in (0, 0, 2)),
                [rounds.EndFight()] if maybe(0.25) else [],
            ]
        )

    def _values(self):
        rules, pick, maybe, state = self.rules, self.pick, self._maybe, self.session.state
        who, side = self._id("fighters"), self._id("sides")
        field = pick((*rules.fighter_fields, *rules.ratings(state)))
        switch, blank = pick(rules.switches), rules.new_fighter("", "", "")
        subject, path, value = pick(
            [
                *[(who, field.path, self._value(field, edits.value_at(blank, field.path)))] * 6,
                ("", f"options.{switch.path}", self._value(switch, edits.value_at(state.options, switch.path))),
                (pick((who, who, side, self._id("zones"))), "name", pick(NAMES)),
                (who, "side", side),
                (who, "sheet.habit", pick(tuple(HABITS))),
                (who, "fled", maybe()),
                (who, "hidden", maybe()),
                (side, pick(("players", "auto_roll")), maybe()),
            ]
        )
        return [edits.SetValue(subject=subject, field=path, value=value)]

    def _aims(self):
        at = self._id("fighters") if self._maybe(0.7) else self._place()
        if self._maybe(0.3):
            return [rounds.Spread(declaration=self._id("declarations"), targets=self._targets())]
        return [rounds.Aim(declaration=self._id("declarations"), at=at)]

    def _verdict(self):
        pick, state = self.pick, self.session.state
        id_ = self._id("declarations")
        hits = self.rules.planned_hits(state, state.declarations[id_]) if id_ in state.declarations else ()
        strike, victim = pick(hits or [(0, self._id("fighters"))])
        change = pick(({"cancel": True}, {"amount": pick((0, 3, MAX_STAT))}, {"to": self._id("fighters")}, {}))
        verdict = Verdict(victim=victim, strike=strike, reason=pick(NAMES), **change)
        return [rounds.RuleOnHit(declaration=id_, verdict=verdict)]

    def _conditions(self, who, card, zone):
        """Apply or take off a condition, or give a card what another one does under its own name."""
        pick, state = self.pick, self.session.state
        defined = list(catalogue(state).conditions)
        if not defined:
            return []
        if card in state.cards and self._maybe(0.3):
            old, model = state.cards[card], pick([other for other in ordered(state.cards) if not other.basic])
            return [] if old.basic else [edits.PutCard(card=replace(model, id=card, name=old.name))]
        condition = pick(defined)
        tag = edits.SetTag(
            who=pick((who, who, zone)),
            text=state.cards[condition].name,
            condition=condition,
            level=pick((1, 2, MAX_STAT)),
            uses=pick((None, 1)),
            source=self._id("fighters"),
            present=self._maybe(0.8),
            **{self.rules.conditions.limit: pick((None, 1, MAX_STAT))},
        )
        return [tag]

    def _forged(self, who, card, side):
        pick, maybe, state = self.pick, self._maybe, self.session.state
        tables, old = sample_growth(), state.cards.get(card)
        rank, advance = pick(tables.ladder).id, pick(tables.advances).card.id
        cut = replace(tables, ladder=tables.ladder[: pick((1, 3, 5))], advances=tables.advances[: pick((0, 7))])
        new = self._card(new_id(), maybe(0.3))
        gift = forged.Stock(who=who, card=new.id, count=2) if new.consumable else edits.Equip(who=who, card=new.id)
        item = pick([each.id for each in ordered(state.cards) if each.consumable] or ["lost"])
        return pick(
            [
                [forged.Affect(id=new_id(), targets=self._targets(), effect=self._effect())],
                [forged.Affect(id=new_id(), targets=self._targets(), effect=Effect("damage", self._dice()))],
                [forged.ChangeAp(who=who, amount=pick((-1, 1, MAX_STAT)))],
                [forged.Stock(who=who, card=item, count=pick((-1, 1, 3, MAX_STAT)), slot=maybe())],
                [forged.AwardXp(side=side, amount=pick((7, 500, 10**9)))],
                [forged.AwardRankPoints(side=side, amount=pick((3, 30)))],
                [edits.PutCard(card=new), gift],
                [edits.PutCard(card=replace(self._card(card, old.consumable), basic=old.basic))] if old else [],
                [growth.SetGrowth(growth=cut)],
                growth.with_growth_tables(state, growth.TakeAdvance(who=who, advance=advance)),
                growth.with_growth_tables(state, growth.Promote(who=who, rank=pick(("xi", rank)))),
                growth.with_growth_tables(state, growth.SetRank(who=who, rank=rank)),
                [growth.ReplaceCard(who=who, card=replace(self._card(new_id()), replaces=pick(list(BASIC_CARDS))))],
            ]
        )

    def _masquerade(self, who, card, side):
        pick, maybe, state = self.pick, self._maybe, self.session.state
        new, old, targets = self._weapon(new_id()), state.cards.get(card), self._targets()
        row, wound = TableRow(id=pick(("row0", "own")), name=pick(NAMES), damage=3), pick(WOUND_KINDS)
        gun = pick([each.id for each in ordered(state.cards) if each.magazine] or [card])
        fallen = pick([fighter.id for fighter in ordered(state.fighters) if not fighter.health] or [who])
        held = [(each.id, id_) for each in ordered(state.fighters) for id_ in each.sheet.cards]
        giver, certificate = pick([pair for pair in held if state.cards[pair[1]].unique] or [(fallen, card)])
        issued = replace(new, number=pick(("1", "4", "5", "6", "7")))
        return pick(
            [
                [masquerade.Wound(id=new_id(), targets=targets, dice=self._dice(), wound=wound, soaked=maybe())],
                [masquerade.Mend(id=new_id(), targets=targets, dice=self._dice(), wound=pick((None, wound)))],
                [masquerade.GrantAction(who=who)],
                [masquerade.SortInitiative()],
                [masquerade.SetAbility(who=who, ability=pick(("brawl", "Драка", "a.b", " ")), rating=pick((0, 5)))],
                [masquerade.SetAmmo(who=who, card=gun, rounds=pick((0, 1, MAX_STAT)))],
                *[[certificates.HandOver(who=giver, card=certificate, to=who)]] * 2,
                [edits.PutCard(card=issued), certificates.Issue(who=who, card=issued.id)],
                [masquerade.SetTableRow(row=row, present=maybe())],
                [edits.PutCard(card=new), edits.Equip(who=who, card=new.id)],
                [edits.PutCard(card=replace(self._weapon(card), basic=old.basic))] if old else [],
                [aftermath.Recover(who=who, wound=wound, levels=pick((1, 2, 3)))],
                [aftermath.WakeFromTorpor(who=fallen)],
                [edits.SetValue(subject=who, field="wounds.light", value=7), aftermath.WakeFromTorpor(who=who)],
                [downtime.Rest(minutes=pick((None, 5, MAX_STAT)), healers=targets, light_healers=(who,))],
                [downtime.Sleep(days=pick((1, downtime.MAX_DAYS)), healers=targets, cures={who: pick((1, 2))})],
                [downtime.Feed(who=who, blood=pick((1, MAX_STAT)))],
            ]
        )

    def _card(self, id_, consumable=False):
        pick = self.pick
        phase = "fast" if consumable else pick(list(BEATS))
        return Card(
            id=id_,
            name=pick(NAMES),
            cost=0 if consumable else pick((0, 1, 2, MAX_STAT)),
            phase=phase,
            range=pick((0, 1, MAX_STAT)),
            target=pick(("any", "any", "self", "unconscious")),
            area=self._maybe(0.3),
            steps=pick((0, 1, 3)),
            strikes=1 if consumable else pick((1, 2, 3)),
            effects=tuple(self._effect() for _each in range(0 if phase == "movement" else pick((0, 1, 1, 3)))),
            consumable=consumable,
        )

    def _effect(self):
        kind = self.pick(("damage", "damage", "heal", "overheat", "light_trauma", "heavy_trauma"))
        dice = self._dice() if kind in ("damage", "heal") else Dice()
        amount = self.pick((-2, 3, MAX_STAT)) if kind == "overheat" else 0
        return Effect(kind, dice, amount, self.pick(("target", "target", "self")))

    def _weapon(self, id_):
        pick = self.pick
        kind = pick(list(MODIFIERS))
        return Weapon(
            id=id_,
            name=pick(NAMES),
            kind=kind,
            ability=pick(("brawl", "firearms", "odd")),
            modifier=pick(MODIFIERS[kind]),
            table_damage=pick((0, 5, MAX_STAT)),
            wound=pick((*WOUND_KINDS, "claws")),
            magazine=pick((None, 1, 30)),
            automatic=self._maybe(),
            number=pick(("", "", "1", "2", "3")),
        )

    def _value(self, field, like):
        if isinstance(like, str) and not field.choices:
            return self.pick(("", *NAMES))
        if field.choices:
            return self.pick(list(field.choices))
        if isinstance(like, bool):
            return self._maybe()
        return self.pick((field.low, field.high, 1, 2, 3, 5, 8))

    def _id(self, session):
        """Now and then of something that is no longer there, as a command may find in a corrected past."""
        present = [each.id for each in ordered(getattr(self.session.state, session))]
        self._seen[session].update(dict.fromkeys(present))
        return self.pick(present if present and self._maybe(0.95) else [*self._seen[session], "lost"])

    def _targets(self):
        return tuple(self._id("fighters") for _each in range(self.pick((1, 1, 3))))

    def _place(self):
        return Place(self._id("zones"), self.rules.has_air and self._maybe(0.3))

    def _dice(self):
        return self.pick(DICE if self._maybe(0.93) else HUGE_DICE)

    def _maybe(self, chance=0.5):
        return self.random.random() < chance
