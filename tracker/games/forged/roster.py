"""The columns of a Forged roster, and the conversions between a row, a fighter and a script's keys."""

from collections import Counter

from msgspec.structs import replace

from tracker.engine.dice import MAX_DICE
from tracker.engine.records import MAX_STAT, MAX_TALLY
from tracker.errors import InputError
from tracker.games.forged.game import FORGED
from tracker.games.forged.rules.cards import BASIC_CARDS, Card, Effect
from tracker.games.forged.rules.fighter import SLOTS, TRAUMA_COST, Fighter
from tracker.games.forged.rules.growth import growth_of
from tracker.games.forged.rules.ladder import Rank
from tracker.games.forged.rules.state import State
from tracker.games.forged.rules.terms import STATES
from tracker.games.forged.script_keys import ForgedFighterKeys
from tracker.importing import cells
from tracker.importing.adapters import CastColumn, RosterFormat
from tracker.importing.card_keys import condition_keys, shared_effect_keys, tag_keys, unusual
from tracker.importing.columns import NAME, SHARED, SIDE, UNUSED, AmbiguousHeader, Column, Keys, Titles
from tracker.importing.row import Row
from tracker.importing.text import fold
from tracker.language import N_, _

_BASIC_NAMES = {
    "melee": "ближняя атака|melee attack",
    "ranged": "дальняя атака|ranged attack",
    "move": "перемещение",
    "first_aid": "первая помощь|first aid",
}
_RANK_NAMES = {"omicron": "омикрон", "xi": "кси", "nu": "ню", "mu": "мю", "lambda": "лямбда"}
_STATES = {
    "conscious": r"в сознании|жива?|в строю|ок|conscious|alive|ok",
    "unconscious": r"без сознания|б/с|нокаут|в отключке|unconscious|ko|down",
    "dead": r"мертва?|погиб(?:ла)?|убита?|смерть|гибель|dead|killed",
}
_TALLY = cells.bounded(0, MAX_TALLY)
_ON_THE_SHEET = (
    "ap", "extra_dice", "xp", "rank", "rank_points", "race", "class", "reward_xp", "reward_rank_points", "flies",
    "regenerates", "advances",
)  # fmt: skip


def basic_named(name: str) -> str | None:
    """Return the id of the basic card with this name in either language, or None."""
    return next((id_ for id_, names in _BASIC_NAMES.items() if fold(name) in (id_, *names.split("|"))), None)


def _parse_traumas(cell: str) -> int | list[Keys]:
    """Parse a cell of heavy traumas: a count, or a list of `name: note`."""
    if cells.is_dash(cell) or not any(letter.isalpha() or letter == "?" for letter in cell):
        return cells.whole(cell)
    parts = (entry.partition(": ") for entry in cells.entries(cell))
    return [{"name": "" if name == "?" else name, "note": note} for name, _colon, note in parts]


def _parse_ap(cell: str) -> int:
    """Parse a cell of AP. They refill every round, so of `2/3` only the 3 is kept."""
    return cells.whole(str(cells.pair(cell).most))


_COLUMNS = (
    NAME,
    SIDE,
    Column(
        "hp",
        N_("HP"),
        "оз|хп|хиты|здоровье|жизни|очки здоровья|тек оз|текущие оз|текущее оз|тек хп|оз сейчас|оз тек макс|оз макс оз"
        "|текущее здоровье|health|hit points|hitpoints|current hp|cur hp|curr hp|hp now|hp max hp|hp cur max",
        cells.pair,
    ),
    Column(
        "max_hp",
        N_("Maximum HP"),
        "макс оз|максоз|максимум оз|максимальные оз|максимальное оз|оз всего|max оз|макс хп|макс hp|макс здоровье"
        "|макс здоровья|максимальное здоровье|maxhp|hpmax|max health|total hp|max hit points",
        cells.bounded(1),
    ),
    Column("hp_after_traumas", N_("HP, with the maximum after traumas"), "", cells.pair, exported=False),
    Column(
        "ap",
        N_("AP"),
        "од|очки действия|очки действий|действия|макс од|од за ход|од в ход|action points|actions|max ap|ap a round",
        _parse_ap,
    ),
    Column("state", N_("State"), "состояние|статус|status|condition", cells.one_of(_STATES)),
    Column("overheat", N_("Overheat"), "перегрев|пер|нагрев|heat|oh", cells.whole),
    Column(
        "light_traumas",
        N_("Light traumas"),
        "легкие травмы|легкая травма|легкие|легк травмы|лег травмы|л травмы|лт|light|light trauma",
        cells.whole,
    ),
    Column(
        "heavy_traumas",
        N_("Heavy traumas"),
        "тяжелые травмы|тяжелая травма|тяжелые|тяж травмы|т травмы|тт|heavy|heavy trauma",
        _parse_traumas,
    ),
    Column(
        "extra_dice",
        N_("Extra dice"),
        "доп кубы|доп кубики|дополнительные кубы|дополнительные кубики|лишние кубы|кубы|кубики|dice|bonus dice",
        cells.bounded(0, MAX_DICE),
    ),
    Column("xp", N_("Experience"), "опыт|очки опыта|оо|exp", _TALLY),
    Column("rank", N_("Rank"), "ранг", cells.label_or_dash),
    Column("rank_points", N_("Rank points"), "очки ранга|ор|rp", _TALLY),
    Column("race", N_("Race"), "раса", cells.label_or_dash),
    Column("class", N_("Class"), "класс", cells.label_or_dash),
    Column("reward_xp", N_("Reward: experience"), "награда|награда опыт|награда оо|reward|xp reward", _TALLY),
    Column("reward_rank_points", N_("Reward: rank points"), "награда очки ранга|награда ор|rp reward", _TALLY),
    Column("flies", N_("Flies"), "летает|полет|fly|flying|flight", cells.yes_or_no),
    Column("regenerates", N_("Regenerates"), "регенерирует|регенерация|regeneration", cells.yes_or_no),
    Column("cards", N_("Cards"), "карты|карта|card", cells.entries, repeats=True),
    Column("without", N_("Basic cards lacking"), "нет базовых карт", cells.entries),
    Column("advances", N_("Advances taken"), "взятые развития", cells.entries),
    Column("slots", N_("Slots"), "слоты|слот|активные слоты|slot|active slots", cells.entries, repeats=True),
    Column(
        "baggage",
        N_("Baggage"),
        "багаж|инвентарь|расходники|предметы|inventory|items|consumables",
        cells.entries,
        repeats=True,
    ),
    Column("air", N_("In the air"), "в воздухе|воздух|hovering", cells.yes_or_no),
    *SHARED,
)


def _read_fighter(row: Row, shared: Keys) -> Fighter:
    values = row.values
    _read_health(row)
    _read_hand(row)
    if rank := values.pop("rank", None):
        _read_rank(row, rank)
    keys = row.keys(ForgedFighterKeys)
    return keys.fighter(str, str, notes=keys.notes, hidden=keys.hidden, columns=keys.columns, **shared)


def _read_health(row: Row) -> None:
    values = row.values
    heavy = values.get("heavy_traumas", 0)
    heavy_count = heavy if isinstance(heavy, int) else len(heavy)
    lost = TRAUMA_COST * (values.get("light_traumas", 0) + heavy_count)
    stated = values.get("max_hp")
    for key, extra in (("hp", 0), ("hp_after_traumas", lost)):
        if not (pair := row.pair(key)):
            continue
        if stated is None:
            values["max_hp"] = pair.most + extra
            if lost and not extra:
                row.flag(key, _("{most} is read as the maximum before traumas").format(most=pair.most))
        elif pair.now is not None and pair.most not in (stated, stated - lost):
            raise InputError(_("the maximum HP is given as both {one} and {other}").format(one=pair.most, other=stated))
        if pair.now is not None or stated is not None:
            values["hp"] = pair.most if pair.now is None else pair.now
    if not 0 < values["max_hp"] <= MAX_STAT:
        raise InputError(
            _("the maximum HP must be between 1 and {high}; write the fallen as 0/12").format(high=MAX_STAT)
        )
    state = values.pop("state", None)
    fallen = values.get("hp", 1) <= 0
    values |= {"dead": state == "dead", "unconscious": fallen or state == "unconscious"}
    if fallen and state in (None, "conscious"):
        row.flag("hp", _("with no HP left, the fighter comes in unconscious"))
    if state == "unconscious" and "hp" not in values:
        raise InputError(_("an unconscious fighter needs its current HP, as in 0/12"))


def _read_hand(row: Row) -> None:
    values = row.values
    values["without"] = [basic_named(name) or name for name in values.get("without", ())]
    values["cards"] = [name for name in values.get("cards", ()) if row.carries(name) or not basic_named(name)]
    hand = []
    slots = []
    baggage = Counter[str]()
    for key in ("cards", "slots", "baggage"):
        for card, count in row.cards(key):
            if not (isinstance(card, Card) and card.consumable):
                hand.append(card.id)
            elif key == "slots":
                slots += [card.id] * count
            else:
                baggage[card.id] += count
    if len(slots) > SLOTS:
        row.flag("slots", _("there are only three slots, so the rest goes into baggage"))
    values |= {"cards": hand, "slots": slots[:SLOTS], "baggage": dict(baggage + Counter(slots[SLOTS:]))}


def _read_rank(row: Row, text: str) -> None:
    assert isinstance(row.result.state, State)
    ladder = growth_of(row.result.state).ladder
    words = set(fold(text).split())
    found = [rank for rank in ladder if fold(rank.name) == fold(text)]
    if not found:
        found = [rank for rank in ladder if words <= {rank.id, _RANK_NAMES.get(rank.id), *fold(rank.name).split()}]
    if len(found) == 1:
        row.values["rank"] = found[0].id
        _add_rank_dice(row, ladder[1 : ladder.index(found[0]) + 1])
    else:
        row.keep("rank", text, _("“{text}” is not on this fight's ladder, so it is kept in the notes"))


def _add_rank_dice(row: Row, promotions: tuple[Rank, ...]) -> None:
    """F23: give the dice of these promotions to a row that states none. Its HP and AP include their share already."""
    dice = min(MAX_DICE, sum(rank.dice for rank in promotions))
    if dice and "extra_dice" not in row.values:
        row.values["extra_dice"] = dice
        row.flag("rank", _("extra dice are not given, so the rank's are taken: {count}").format(count=dice))


def _corrected(row: Row, old: Fighter, read: Fighter) -> Fighter:
    """Return the old fighter with the part of the sheet that the row has columns for. It lacks as many HP as before."""
    fields = [f"{key}_" if key == "class" else key for key in _ON_THE_SHEET if row.has(key)]
    if row.has("max_hp", "hp", "hp_after_traumas"):
        fields.append("max_hp")
    hand = [id_ for id_ in old.sheet.cards if not row.has("without" if id_ in BASIC_CARDS else "cards")]
    hand += (id_ for id_ in read.sheet.cards if row.has("without" if id_ in BASIC_CARDS else "cards"))
    cards = dict.fromkeys((*(id_ for id_ in old.sheet.cards if id_ in hand), *hand))
    sheet = replace(old.sheet, **{key: getattr(read.sheet, key) for key in fields}, cards=tuple(cards))
    hp = max(1, old.hp + sheet.max_hp - old.sheet.max_hp) if old.hp > 0 else old.hp
    return replace(old, sheet=sheet, hp=hp)


def _fighter_keys(fighter: Fighter, titles: Titles) -> Keys:
    sheet = fighter.sheet
    heavy = [{"name": trauma.name, "note": trauma.note} for trauma in sheet.heavy_traumas]
    return {
        "max_hp": sheet.max_hp,
        "ap": sheet.ap,
        "hp": fighter.hp,
        "unconscious": fighter.state == "unconscious",
        "dead": fighter.state == "dead",
        "air": bool(fighter.place and fighter.place.air),
        "flies": sheet.flies,
        "regenerates": sheet.regenerates,
        "light_traumas": fighter.light_traumas,
        "heavy_traumas": heavy if any(trauma.name or trauma.note for trauma in sheet.heavy_traumas) else len(heavy),
        "overheat": fighter.overheat,
        "extra_dice": sheet.extra_dice,
        "xp": sheet.xp,
        "rank": sheet.rank,
        "rank_points": sheet.rank_points,
        "race": sheet.race,
        "class": sheet.class_,
        "reward_xp": sheet.reward_xp,
        "reward_rank_points": sheet.reward_rank_points,
        "advances": list(sheet.advances),
        "cards": [titles[id_] for id_ in sheet.cards if id_ not in BASIC_CARDS],
        "without": [id_ for id_ in BASIC_CARDS if id_ not in sheet.cards],
        "slots": [titles[id_] for id_ in sheet.slots],
        "baggage": {titles[id_]: count for id_, count in sheet.baggage.items()},
        **unusual(sheet, "habit"),
    }


def _fighter_cells(state: State, fighter: Fighter, keys: Keys) -> Keys:
    sheet = fighter.sheet
    named = [": ".join(filter(None, (trauma.name or "?", trauma.note))) for trauma in sheet.heavy_traumas]
    return keys | {
        "state": _(STATES[fighter.state]),
        "heavy_traumas": named if isinstance(keys["heavy_traumas"], list) else len(named),
        "rank": sheet.rank and growth_of(state).rank(sheet.rank).name,
        "without": [BASIC_CARDS[id_].title for id_ in keys["without"]],
    }


def _card_keys(card: Card, titles: Titles) -> tuple[str, Keys]:
    if card.condition:
        effects = [_effect_keys(effect, titles) for effect in card.condition.effects]
        return "conditions", condition_keys(card, card.condition, effects, titles)
    if template := card.template:
        keys = _fighter_keys(template, titles) | tag_keys(template, titles)
        return "templates", keys | {"hidden": template.hidden, "notes": template.notes}
    keys = {
        "range": card.range,
        "target": card.target,
        "area": card.area,
        "effects": [_effect_keys(effect, titles) for effect in card.effects if effect.on == "self" or not card.moves],
        "text": card.text,
        **unusual(card, "flavour", "radius", "pierces", "gives_ap"),
    }
    if card.consumable:
        return "items", keys
    keys = {"cost": card.cost, "phase": card.phase, **keys, "steps": card.steps, "source": card.source}
    return "cards", keys | unusual(card, "replaces", "strikes", "cooldown", "per_round", "per_fight", "overheat_cost")


def _effect_keys(effect: Effect, titles: Titles) -> Keys:
    keys: Keys = {}
    match effect.kind:
        case "damage" | "heal":
            keys = {effect.kind: effect.amount_from or str(effect.dice)}
        case "overheat":
            keys = {"overheat": effect.amount_from or effect.amount}
        case "light_trauma" | "heavy_trauma":
            keys = {"trauma": effect.kind.removesuffix("_trauma"), **unusual(effect, "name")}
        case "pull" | "push" | "charge":
            keys = {"move": effect.kind}
        case "summon":
            keys = {"summon": titles[effect.template]}
    return keys | shared_effect_keys(effect, titles)


ADAPTER = RosterFormat[State, Fighter, Card](
    rules=FORGED,
    columns=_COLUMNS,
    doubts={
        **dict.fromkeys(
            ("травмы", "травма", "травм", "traumas", "trauma"), AmbiguousHeader("light_traumas", "heavy_traumas")
        ),
        "оп": AmbiguousHeader("xp", "overheat"),
        "макс": AmbiguousHeader("max_hp", "hp"),
        "max": AmbiguousHeader("max_hp", "hp"),
    },
    ignored=UNUSED,
    required=(("max_hp", "hp", "hp_after_traumas"), ("ap",)),
    fighter=_read_fighter,
    fighter_keys=lambda state, fighter, titles: _fighter_keys(fighter, titles),
    fighter_cells=_fighter_cells,
    card_keys=_card_keys,
    corrected=_corrected,
    cast_columns=(
        CastColumn(N_("Health"), ("hp",), lambda state, fighter: FORGED.status(state, fighter).bar),
        CastColumn(N_("Experience"), ("sheet.xp",)),
        CastColumn(N_("Rank points"), ("sheet.rank_points",)),
    ),
)
