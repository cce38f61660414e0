"""Seeded fights full of random conditions, cards, powers, templates and zone conditions, for both games.

`random_keys` is a fight script as a dictionary, `random_script` its text, and `random_session` the fight itself.
"""

import json
from random import Random

from tracker.engine.history import History
from tracker.engine.rounds import BeginRound
from tracker.games import GAMES
from tracker.scripts.common import perform
from tracker.scripts.loading import play_script
from tracker.session import Session

ZONES = ["Gate", "Yard", "Shop"]
CONDITIONS = ["Amber", "Basalt", "Cinder", "Dusk", "Ember", "Frost", "Gloom", "Haze", "Ivory", "Jade"]
CARDS = ["Anvil", "Bellows", "Chisel", "Drill", "Flint", "Gimlet", "Hasp", "Ingot"]
ITEMS = ["Vial", "Wedge"]
WEAPONS = ["Sabre", "Rifle", "Grenade"]
FIGHTERS = {"Ada": "gang", "Bram": "gang", "Cleo": "gang", "Xan": "foes", "Yuri": "foes", "Zed": "foes"}


def random_keys(game, seed):
    return {"forged": _Forged, "masquerade": _Masquerade}[game](game, seed).script()


def random_script(game, seed):
    return as_toml(random_keys(game, seed))


def random_session(game, seed):
    """The fight at the start of its first round, with no history."""
    session = play_script(random_script(game, seed), seed).session
    perform(session, BeginRound(round=1))
    return Session(session.rules, History(session.state), Random(seed))


def as_toml(keys):
    return "".join(f"{key} = {_inline(value)}\n" for key, value in keys.items())


def _inline(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_inline(key)} = {_inline(inner)}" for key, inner in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(_inline, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


class _Writer:
    """What the scripts of both games share."""

    def __init__(self, game, seed):
        self.game = game
        self.rules = GAMES[game].conditions
        self.random = Random(f"{game} {seed}")
        self.pick = self.random.choice

    def script(self):
        return {
            "rules": self.game,
            "zones": ZONES,
            "links": [ZONES[:2], ZONES[1:]],
            "zone_conditions": {self.pick(ZONES): self.levels(1)},
            "conditions": [self.condition(name) for name in CONDITIONS],
            **self.cards(),
            "fighters": [self.placed(self.fighter(name), side) for name, side in FIGHTERS.items()],
        }

    def placed(self, fighter, side):
        return fighter | {"side": side, "zone": self.pick([*ZONES, "Yard", "Yard", "Yard"])}

    def condition(self, name):
        pick = self.pick
        modifiers = {modifier: pick([-2, -1, 1, 1, 2]) for modifier in self.several(self.rules.modifiers, 3)}
        trigger = {
            "when": pick(["upkeep", "round_end", "hits", "attacked", "falls"]),
            "effects": [self.tested(self.trigger_effect()) for _effect in range(pick([1, 1, 2]))],
            **self.some(0.3, area=pick([True, "allies", "enemies"])),
        }
        cores = [
            *[{"modifiers": modifiers}] * 4,
            *[trigger] * 4,
            *[{"absorbs": pick(["hits", "damage"])}] * 2,
            {"forbids": [pick(["acting", "moving", "attacking", "being_targeted"])]},
            {"guards": True},
            {"grants": [pick(CARDS)]},
        ]
        return {
            "name": name,
            **pick(cores),
            **(pick(cores) if self.maybe(0.3) else {}),
            **self.some(0.15, only=pick(["close", "distant"]), aura=pick(["allies", "enemies"])),
            **self.some(0.1, **{"if": pick(list(self.rules.tests)), "unless": pick(list(self.rules.tests))}),
            **self.some(0.2, stacks=True, lasting=True, secret=True, text=f"Mind the {name}."),
        }

    def applying(self, levels):
        limit = {self.rules.limit: self.pick([0, 1, 2] if self.rules.limit == "rounds" else [1, 2])}
        return {
            "apply": self.pick(CONDITIONS),
            **self.some(0.5, level=self.pick(levels), **limit),
            **self.some(0.2, uses=self.pick([1, 2])),
        }

    def removing(self):
        return {"remove": self.pick(CONDITIONS)}

    def tested(self, effect):
        """Now and then turn an effect on its user, or give it a test."""
        tests = [*self.rules.tests, *self.several(CONDITIONS, 3)]
        return (
            self.some(0.2, on="self") | self.some(0.1, **{"if": self.pick(tests), "unless": self.pick(tests)}) | effect
        )

    def limits(self, name):
        numbers = {"cooldown": self.pick([0, 1, 2]), "per_round": self.pick([1, 2]), "per_fight": self.pick([1, 3])}
        return self.some(0.15, pierces=True, text=f"Mind the {name}.", **numbers)

    def levels(self, most):
        return {name: self.pick([1, 1, 2, 3]) for name in self.several(CONDITIONS, most)}

    def several(self, names, most):
        return self.random.sample(list(names), self.random.randint(1, most))

    def some(self, chance, **keys):
        return {key: value for key, value in keys.items() if self.maybe(chance)}

    def maybe(self, chance):
        return self.random.random() < chance


class _Forged(_Writer):
    def cards(self):
        return {
            "templates": [self.fighter("Turret") | {"max_hp": 9, "regenerates": False}],
            "cards": [*map(self.card, CARDS), self.passive("Plating"), self.move("Dash")],
            "items": [self.item(name) for name in ITEMS],
        }

    def fighter(self, name):
        return {
            "name": name,
            "max_hp": self.pick([12, 16, 24]),
            "ap": self.pick([2, 3, 4]),
            "cards": self.random.sample([*CARDS, "Plating", "Dash"], 5),
            "slots": self.several(ITEMS, 2),
            "conditions": self.levels(3),
            **self.some(0.2, overheat=3, extra_dice=1, flies=True, heavy_traumas=[{"name": self.pick(CONDITIONS)}]),
        }

    def item(self, name):
        pick = self.pick
        effects = [{"damage": pick(["1d4", "2d2", "3"])}] if self.maybe(0.6) else []
        effects += [self.card_effect() for _effect in range(pick([0, 1, 2] if effects else [1, 2]))]
        area = {"area": pick([True, "allies", "enemies"]), **self.some(0.4, radius=1)} if self.maybe(0.25) else {}
        return {
            "name": name,
            "range": pick([0, 0, 1, 2, 4]),
            "target": pick([*["any"] * 6, "self", "zone", "zone", "unconscious"]),
            "effects": effects,
            **area,
            **self.some(0.1, pierces=True, gives_ap=1),
        }

    def card(self, name):
        return {
            **self.item(name),
            "cost": self.pick([0, 1, 1, 2]),
            "phase": self.pick(["instant", "fast", "normal", "normal", "slow"]),
            **self.some(0.2, strikes=self.pick([2, 3])),
            **self.some(0.1, overheat_cost=self.pick([1, 2])),
            **self.limits(name),
        }

    def passive(self, name):
        return {"name": name, "phase": "passive", "effects": [{"apply": self.pick(CONDITIONS), "level": 2}]}

    def move(self, name):
        return {"name": name, "phase": "movement", "steps": 2, "effects": [self.applying([1, 2]) | {"on": "self"}]}

    def card_effect(self):
        pick = self.pick
        levels = [1, 2, 3, "1d4"]
        if self.maybe(0.2):
            return pick(
                [{"summon": "Turret"}, self.applying(levels) | {"on": "zone"}, self.removing() | {"on": "zone"}]
            )
        effects = [
            *(self.applying(levels) for _weight in range(5)),
            self.removing(),
            {"damage": pick(["1d4", "overheat"])},
            {"heal": pick(["1d4", "overheat", "wake"])},
            {"heal": "dealt", "on": "self"},
            {"overheat": pick([2, -1, "clear"])},
            pick([{"trauma": "light"}, {"trauma": "heavy", "name": pick(CONDITIONS)}]),
            {"move": pick(["pull", "push"]), "on": "target"},
            {"move": "charge", "on": "self"},
        ]
        return self.tested(pick(effects))

    def trigger_effect(self):
        pick = self.pick
        amount = pick(["1d4", "2", "level"])
        heat = {"overheat": pick([1, -1, "level", "clear"])}
        return pick(
            [
                {"damage": amount},
                {"damage": amount},
                {"heal": amount},
                heat,
                self.applying([1, amount]),
                self.removing(),
            ]
        )


class _Masquerade(_Writer):
    RATINGS = ("strength", "dexterity", "stamina", "intuition", "potence", "fortitude", "willpower", "dominate")

    def cards(self):
        weapons = [
            {"kind": "melee", "ability": "melee", "modifier": 2},
            {"kind": "firearm", "ability": "firearms", "table_damage": 4, "magazine": 3, "automatic": True},
            {"kind": "explosive", "ability": "throwing", "modifier": 5},
        ]
        return {
            "weapons": [self.weapon(name) | keys for name, keys in zip(WEAPONS, weapons, strict=True)],
            "powers": [self.power(name) for name in CARDS],
        }

    def fighter(self, name):
        pick = self.pick
        return {
            "name": name,
            "kind": pick(["vampire", "vampire", "mortal"]),
            **{attribute: pick([2, 3, 4]) for attribute in ("strength", "dexterity", "stamina")},
            "intuition": pick([2, 3]),
            "health": pick([7, 12]),
            "blood": pick([2, 6, 10]),
            "willpower": pick([1, 5]),
            "abilities": {
                ability: pick([2, 5, 7]) for ability in ("brawl", "melee", "firearms", "throwing", "dominate")
            },
            "weapons": self.several(WEAPONS, 2),
            "powers": self.random.sample(CARDS, 4),
            "conditions": self.levels(3),
            **self.some(0.25, potence=1, fortitude=1, armour=1, max_blood=10, wounds={"light": 3}),
        }

    def weapon(self, name):
        return {"name": name, **self.some(0.5, effects=[self.card_effect()]), **self.limits(name)}

    def power(self, name):
        pick = self.pick
        aim = pick([{"target": "any"}, {"target": "any"}, {"target": "self"}, {"free": True}])
        effects = [self.card_effect() for _effect in range(pick([1, 2]))]
        if aim == {"target": "any"} and self.maybe(0.6):
            effects.append(self.tested({"damage": pick([4, 6, "dominate"]), "wound": self.wound()}))
        check = {"add": self.several(self.RATINGS, 3), "against": self.several(self.RATINGS, 1), "bonus": pick([0, 4])}
        return {
            "name": name,
            "effects": effects,
            **aim,
            **self.some(0.4, blood=pick([1, 2]), willpower=1, check=check),
            **self.limits(name),
        }

    def card_effect(self):
        pick = self.pick
        amount = pick([1, 2, pick(self.RATINGS)])
        if self.maybe(0.1):
            return self.applying([amount]) | {"on": "zone"}
        effects = [
            *(self.applying([amount]) for _weight in range(4)),
            self.removing(),
            {"heal": amount, "wound": self.wound()},
            {"blood": pick([-2, amount])},
            {"drain": amount},
        ]
        return self.tested(pick(effects))

    def trigger_effect(self):
        pick = self.pick
        amount = pick(["1d2", 1, "level"])
        wounds = [{kind: amount, "wound": self.wound()} for kind in ("damage", "damage", "heal")]
        return pick([*wounds, {"blood": pick([-1, 1, "level"])}, self.applying([1, amount]), self.removing()])

    def wound(self):
        return self.pick(["light", "medium", "heavy"])
