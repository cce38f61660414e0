"""Forged in the library and between fights."""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from tracker.engine.describing import in_a_line
from tracker.engine.dice import MAX_DICE, Dice
from tracker.engine.edits import Equip
from tracker.engine.names import name_order
from tracker.engine.records import MAX_STAT, MAX_TALLY
from tracker.engine.transaction import Command
from tracker.games.forged.rules.cards import Card, Condition, Effect
from tracker.games.forged.rules.commands import Stock
from tracker.games.forged.rules.fighter import SLOTS, Fighter, Trauma
from tracker.games.forged.rules.growth import growth_of
from tracker.games.forged.rules.health import PendingChanges, with_changes
from tracker.games.forged.rules.state import Gang, State, new_fighter
from tracker.games.forged.views.describe import card_lines
from tracker.games.forged.views.hand import face
from tracker.language import N_, _
from tracker.library.adapter import CAST, LibraryAdapter

_KINDS = {
    "card": (N_("Card"), N_("Cards")),
    "consumable": (N_("Consumable"), N_("Consumables")),
    "condition": (N_("Condition"), N_("Conditions")),
    "summon": (N_("Summoned fighter"), N_("Summoned fighters")),
}
_TALLIES = ("light_traumas", "overheat", "sheet.xp", "sheet.rank_points", "sheet.baggage.*", f"gangs.{CAST}.xp_left")


def _kind_of(card: Card) -> str:
    if card.condition:
        return "condition"
    if card.template:
        return "summon"
    return "consumable" if card.consumable else "card"


def _new_card(id_: str, kind: str) -> Card:
    if kind == "condition":
        return Card(id=id_, name="", condition=Condition())
    if kind == "summon":
        return Card(id=id_, name="", template=new_fighter("", "", ""))
    if kind == "card":
        return Card(id=id_, name="", effects=(Effect("damage", Dice(1, 4)),))
    effects = (Effect("heal", Dice(1, 4)),)
    return Card(id=id_, name="", consumable=True, cost=0, phase="fast", target="self", effects=effects)


def _about_card(card: Card, cards: Mapping[str, Card]) -> str:
    if card.template:
        return _about_fighter(card.template)
    if card.condition or card.passive:
        return in_a_line(card_lines(card, cards))
    offer = face(card, cards)
    cost = "" if card.consumable else _("{count} AP").format(count=card.cost)
    if any(card.references()):
        return in_a_line(filter(None, (cost, offer.kind, *card_lines(card, cards))))
    return " · ".join(filter(None, (offer.figure, cost, offer.kind, offer.note)))


def _about_fighter(fighter: Fighter) -> str:
    hp = fighter.hp if fighter.hp == fighter.max_hp else f"{fighter.hp}/{fighter.max_hp}"
    return _("{hp} HP · {ap} AP").format(hp=hp, ap=fighter.sheet.ap)


def _give(who: str, card: Card, count: int) -> Command:
    return Stock(who=who, card=card.id, count=count) if card.consumable else Equip(who=who, card=card.id)


def _condition_name(part: object) -> str:
    """C9: a heavy trauma, suffered or dealt, brings the condition of its name."""
    match part:
        case Trauma(name=name) | Effect(kind="heavy_trauma", name=name):
            return name
    return ""


def _lasting(state: State) -> State:
    unshared = sum(state.gang(side).xp_left for side in state.sides)
    return replace(state, gangs={CAST: Gang(id=CAST, xp_left=min(MAX_TALLY, unshared))})


def _settled(state: State, before: Fighter, after: Fighter, summed: bool) -> Fighter:
    """Apply F10 to a sum. Whoever it knocks out wakes as after any fight (F15), unless the fall was deadly."""
    if after.state == "dead" or not (summed or after.max_hp < before.max_hp):
        return after
    result = with_changes(after, PendingChanges(), state.options)
    if after.conscious and result.state == "unconscious":
        return replace(after, hp=after.max_hp if state.options.after_fight == "full_heal" else after.wakes_at)
    return result


def _belongings(state: State, fighter: Fighter) -> dict[str, str]:
    def counted(names: Iterable[str]) -> str:
        counts = Counter(sorted(names, key=name_order))
        return ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in counts.items())

    sheet = fighter.sheet
    baggage = (f"{state.name_of(item)} ×{count}" for item, count in sheet.baggage.items())
    return {
        _("Rank"): growth_of(state).rank(sheet.rank).name,
        _("Heavy traumas"): counted(trauma.name or _("Heavy trauma") for trauma in sheet.heavy_traumas),
        _("Slots"): counted(map(state.name_of, sheet.slots)),
        _("Baggage"): ", ".join(sorted(baggage, key=name_order)),
    }


ADAPTER = LibraryAdapter[State, Fighter, Card](
    card_kinds=_KINDS,
    kind_of=_kind_of,
    known_by_id=lambda card: card.basic or card.source == "advance",
    new_card=_new_card,
    about_card=_about_card,
    about_fighter=_about_fighter,
    give=_give,
    template_of=lambda card: card.template,
    with_template=lambda card, fighter: replace(card, name=fighter.name, template=fighter),
    is_summoned=lambda fighter: bool(fighter.summoned),
    condition_name=_condition_name,
    first_samples={"c": 7, "i": 3, "f": 9, "m": 2},
    without_round_state=lambda fighter: replace(fighter, ap=fighter.sheet.ap, burned=0, regained=0, summoned=0),
    lasting=_lasting,
    transient_fields=frozenset({"ap"}),
    belongings=_belongings,
    adds_up={
        "hp": range(-MAX_TALLY, MAX_TALLY + 1),
        "sheet.max_hp": range(1, MAX_STAT + 1),
        "sheet.ap": range(MAX_STAT + 1),
        "sheet.extra_dice": range(MAX_DICE + 1),
        **dict.fromkeys(_TALLIES, range(MAX_TALLY + 1)),
    },
    stocks=frozenset({"sheet.baggage"}),
    longest={"sheet.slots": SLOTS},
    is_dead=lambda state, fighter: fighter.state == "dead",
    settled=_settled,
)
