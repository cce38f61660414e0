"""Fights full of conditions, and comparing them without their ids."""

from pathlib import Path

from msgspec.structs import replace

from tests.random_conditions import random_script
from tracker.engine.state import ordered
from tracker.library.references import needed_by, with_ids
from tracker.scripts.loading import play_script

TESTS = Path(__file__).parent
CAMPAIGN_FIGHT = TESTS / "inputs" / "campaign-fight.toml"
SCRIPTS = [*sorted((TESTS / "cases").glob("*-c-*.toml")), CAMPAIGN_FIGHT]

# A passive whose condition grants a card that applies it, a summon that summons itself, and a trauma that acts.
RINGS = """
rules = "forged"
zones = ["Yard", "Forge"]
links = [["Yard", "Forge"]]
zone_conditions = { Forge = { Heat = 2 } }
conditions = [
  { name = "Outer", absorbs = "damage" },
  { name = "Inner", absorbs = "damage" },
  { name = "Fury", grants = ["Roar", "melee"], modifiers = { damage = 1 } },
  { name = "Limp", modifiers = { move_cost = 1 } },
  { name = "Cracked", modifiers = { vulnerability = 1 } },
  { name = "Heat", when = "upkeep", effects = [{ overheat = "level" }] },
  { name = "Curse", lasting = true, stacks = true, modifiers = { damage = -1 } },
]
templates = [{ name = "Mite", max_hp = 2, ap = 1, cards = ["Spawn"], conditions = { Inner = 1 } }]
cards = [
  { name = "Temper", phase = "passive", effects = [{ apply = "Fury" }] },
  { name = "Roar", target = "self", effects = [{ apply = "Fury", level = 2, rounds = 1 }] },
  { name = "Spawn", target = "self", per_fight = 1, effects = [{ summon = "Mite" }] },
  { name = "Ward", target = "self", cooldown = 3, effects = [{ apply = "Inner", level = "1d4" }] },
  { name = "Wall", target = "self", effects = [{ apply = "Outer", level = 3 }] },
  { name = "Maul", pierces = true, effects = [{ damage = 1 }, { trauma = "heavy", name = "Cracked" }] },
  { name = "Hex", range = 2, cooldown = 2, effects = [{ damage = 1 }, { apply = "Curse", level = 2, rounds = 3 }] },
]
[[fighters]]
name = "Ann"
side = "Gang"
zone = "Yard"
max_hp = 30
ap = 5
cards = ["Temper", "Ward", "Spawn"]
heavy_traumas = [{ name = "limp" }]
[[fighters]]
name = "Bob"
side = "Foes"
zone = "Yard"
max_hp = 30
ap = 5
cards = ["Wall", "Maul", "Hex"]
"""
POWERS = """
rules = "masquerade"
conditions = [
  { name = "Clawed", grants = ["Claws", "Sheathe", "unarmed"], secret = true, flavour = "Long." },
  { name = "Burning", text = "Smells.", when = "upkeep", if = "vampire", effects = [
    { damage = "1d3", wound = "heavy" }, { blood = -1 }, { heal = "level", on = "self" }] },
  { name = "Staked", forbids = ["acting"], lasting = true },
]
weapons = [
  { name = "Claws", kind = "melee", ability = "brawl", pierces = true, effects = [{ apply = "Burning", turns = 2 }] },
]
powers = [
  { name = "Clawed", free = true, blood = 1, per_fight = 2, effects = [{ apply = "Clawed", level = "protean" }] },
  { name = "Sheathe", effects = [{ remove = "Clawed" }, { blood = "stamina" }] },
  { name = "Bite", target = "any", willpower = 1, check = {}, effects = [{ drain = 2, unless = "Staked" }] },
]
[[fighters]]
name = "Ann"
side = "Coterie"
strength = 2
dexterity = 2
stamina = 2
intuition = 2
blood = 5
max_blood = 9
powers = ["Clawed", "Bite"]
conditions = { Staked = 1, Burning = 3 }
tags = ["Prone"]
"""
TEXTS = {"rings": RINGS, "powers": POWERS} | {path.stem: path.read_text("utf-8") for path in SCRIPTS}
TEXTS |= {f"{game}-{seed}": random_script(game, seed) for game in ("forged", "masquerade") for seed in range(4)}


def start_of(text):
    """Return a script's rules, and its fight before the first round."""
    session = play_script(text, 1).session
    return session.rules, session.history.start


def condition_names(cards):
    return [card.name for card in ordered(cards) if card.condition]


def spelt_out(rules, record, cards):
    """Return a fighter or a zone, and all that it needs, with names in the place of ids."""

    def label(card):
        return f"{card.name}/{card.playable}/{bool(card.condition)}"

    def plain(part):
        return with_ids(replace(part, id="", order=0), lambda id_: label(cards[id_]) if id_ in cards else id_)

    return plain(record), {label(card): plain(card) for card in needed_by(rules, record, cards).values()}
