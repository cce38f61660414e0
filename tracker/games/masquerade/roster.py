"""The columns of a Masquerade roster, and the conversions between a row, a fighter and a script's keys."""

import re

from msgspec.structs import asdict, replace

from tracker.engine.views import Bar
from tracker.errors import InputError
from tracker.games.masquerade.certificate_table import CERTIFICATES
from tracker.games.masquerade.corrected_sheet import corrected
from tracker.games.masquerade.game import MASQUERADE
from tracker.games.masquerade.learning import powers_due, ratings_of
from tracker.games.masquerade.rules.state import MAX_TORPOR_DAYS, WOUND_KINDS, Fighter, State
from tracker.games.masquerade.rules.terms import CREATURES
from tracker.games.masquerade.rules.weapons import ABILITIES, UNARMED, Effect, Weapon, ability_key
from tracker.games.masquerade.script_keys import MasqueradeFighterKeys
from tracker.importing import cells
from tracker.importing.adapters import CastColumn, RosterFormat
from tracker.importing.card_keys import amount_key, condition_keys, shared_effect_keys, unusual
from tracker.importing.columns import ABILITY, NAME, SHARED, SIDE, UNUSED, AmbiguousHeader, Column, Keys, Titles
from tracker.importing.result import Note
from tracker.importing.row import Row
from tracker.importing.text import EMPTY_DOTS, FILLED_DOTS, fold
from tracker.language import N_, _

_ATTRIBUTES = ("strength", "dexterity", "stamina", "intuition")
_RATINGS = (*_ATTRIBUTES, "potence", "fortitude", "armour")
_WEAPON_KEYS = ("kind", "ability", "modifier", "table_damage", "wound", "magazine", "automatic")
_KINDS = {
    "vampire": r"вампир\w*|сородич|каинит|vampire|kindred",
    "mortal": r"смертн\w+(?: или \w+)?|человек|зверь|животное|mortal(?: or beast)?|human|beast|animal",
    "supernatural": r"сверхъест[\w. ]*|оборотень|гару|supernatural|werewolf|garou",
}
# Creatures that the rules do not name, under the kind that they are nearest to.
_NEAR_KINDS = {
    "mortal": r"гул[ьи]|ревенант|охотни(?:к|ца)|люди|собака|пес|ghoul|revenant|hunter|dog",
    "supernatural": r"маг|призрак|дух|фея|подменыш|демон|mage|ghost|wraith|spirit|fae|changeling|demon",
}
_RATED = re.compile(rf"(.*?[^\W\d].*?)[ :=(–—-]*(\d+|[{FILLED_DOTS}{EMPTY_DOTS}]+)\)?")


def _wounds_column(key: str, label: str, stems: str) -> Column:
    nouns = ("", "повреждения", "повр", "раны", "ранения", "урон", "wounds", "damage")
    return Column(key, label, "|".join(f"{stem} {noun}" for stem in stems.split() for noun in nouns), cells.whole)


def _parse_limit(cell: str) -> int | None:
    """Parse a maximum, where a dash means that there is none."""
    return None if cells.is_dash(cell) else cells.rating(cell)


_COLUMNS = (
    NAME,
    SIDE,
    Column("kind", N_("Creature"), "существо|вид|тип|раса|type|species", cells.label_or_dash),
    Column("strength", N_("Strength"), "сила|сил|str", cells.rating),
    Column("dexterity", N_("Dexterity"), "ловкость|лов|лвк|dex", cells.rating),
    Column("stamina", N_("Stamina"), "выносливость|вын|внс|sta|stm|endurance", cells.rating),
    Column("intuition", N_("Intuition"), "интуиция", cells.rating),
    Column("potence", N_("Potence"), "мощь|мощ|могущество|pot", cells.rating),
    Column("fortitude", N_("Fortitude"), "стойкость|стк|for", cells.rating),
    Column("armour", N_("Armour"), "броня|брн|бронежилет|защита|доспех|armor|arm", cells.rating),
    Column("health", N_("Health levels"), "здоровье|уровни здоровья|уровней здоровья|зд|здр|оз|хп|hp", cells.pair),
    Column("health_light", N_("Health, less light wounds"), "", cells.pair, exported=False),
    Column("health_medium", N_("Health, less medium wounds"), "", cells.pair, exported=False),
    Column("health_heavy", N_("Health, less heavy wounds"), "", cells.pair, exported=False),
    _wounds_column("light", N_("Light wounds"), "легкие легк лег легкий light"),
    _wounds_column("medium", N_("Medium wounds"), "средние сред ср средний medium med"),
    _wounds_column("heavy", N_("Heavy wounds"), "тяжелые тяж тяжелый heavy"),
    Column(
        "blood",
        N_("Blood"),
        "вр|bp|кровь|пк|пункты крови|очки крови|витэ|blood points|vitae",
        cells.pair,
    ),
    Column("blood_pool", N_("Blood, and its maximum"), "запас крови|пул крови|blood pool", cells.pair, exported=False),
    Column(
        "max_blood",
        N_("Most blood"),
        "предел крови|макс крови|максимум крови|макс кровь|макс вр|maximum blood",
        _parse_limit,
    ),
    Column("willpower", N_("Willpower"), "псв|св|воля|сила воли|пункты силы воли|wp|will", cells.rating),
    Column(
        "torpor_days",
        N_("Days of torpor"),
        "дни торпора|дней торпора|дней в торпоре",
        cells.bounded(0, MAX_TORPOR_DAYS),
    ),
    Column("brawl", N_("Brawl"), "драка|рукопашная|рукопашный бой|рукопашка", cells.rating),
    Column("melee", N_("Melee"), "фехтование|фехт|холодное оружие|холодное|ближний бой", cells.rating),
    Column(
        "firearms",
        N_("Firearms"),
        "огнестрел|огнестрельное оружие|огнестрельное|огн|стрельба|firearm|guns",
        cells.rating,
    ),
    Column("throwing", N_("Throwing"), "метание|метательное|метательное оружие|thrown", cells.rating),
    Column("archery", N_("Archery"), "стрельба из лука|лук|bow", cells.rating),
    Column(
        ABILITY,
        N_("An ability of this name"),
        "атлетика|уклонение|уворот|скрытность|бдительность|запугивание|athletics|dodge|stealth|alertness|intimidation",
        cells.rating,
        repeats=True,
        exported=False,
    ),
    Column(
        "abilities",
        N_("A list of abilities"),
        "способности|навыки|дисциплины|ability|skills|disciplines",
        cells.entries,
        repeats=True,
        exported=False,
    ),
    Column("weapons", N_("Weapons"), "оружие|сертификаты|сертификат|weapon|certificates", cells.entries, repeats=True),
    Column("powers", N_("Powers held"), "дисциплины и приемы|приемы|прием|power", cells.entries, repeats=True),
    Column("fired", N_("Rounds fired"), "истрачено патронов", cells.entries),
    Column("initiative", N_("Initiative, as a check"), "инициатива|ини|иниц|init", cells.whole, exported=False),
    *SHARED,
)


def _read_fighter(row: Row, shared: Keys) -> Fighter:
    values = row.values
    _read_kind(row)
    _read_abilities(row)
    _read_health(row)
    _read_blood(row)
    values["weapons"] = [weapon.id for weapon, _count in row.cards("weapons")]
    values["powers"] = [power.id for power, _count in row.cards("powers")]
    values["fired"] = {weapon.id: count for weapon, count in row.cards("fired")}
    stated = values.pop("initiative", None)
    keys = row.keys(MasqueradeFighterKeys)
    fighter = keys.fighter(str, notes=keys.notes, hidden=keys.hidden, columns=keys.columns, **shared)
    if stated not in (None, fighter.initiative):
        fault = _("Dexterity and Intuition give an initiative of {sum}, which is used instead of {stated}")
        row.flag("initiative", fault.format(sum=fighter.initiative, stated=stated))
    return fighter if row.is_exported else _with_powers(row, fighter)


def _with_powers(row: Row, fighter: Fighter) -> Fighter:
    """M19: add the powers that the fighter's disciplines bring. The GM is told once of each."""
    result = row.result
    cards = result.all_cards
    held = list(fighter.sheet.cards)
    due = powers_due(ratings_of(fighter.sheet), (cards[id_] for id_ in held), cards, result.library)
    for discipline, power in due:
        held.append(
            power.id if power.id in cards else result.adopt(power, {card.id: card for card in result.library}).id
        )
        told = _("everyone with {discipline} or more gets the power “{name}”")
        note = Note("", told.format(discipline=discipline.title, name=power.name))
        if note not in result.notes:
            result.notes.append(note)
    return replace(fighter, sheet=replace(fighter.sheet, cards=tuple(held)))


def _read_kind(row: Row) -> None:
    """Read the creature. A word that the rules do not have goes to the notes, and the GM is told how it was read."""
    if not (word := row.values.pop("kind", "")):
        return
    if kind := _kind_named(word, _KINDS):
        row.values["kind"] = kind
        return
    kind = row.values["kind"] = _kind_named(word, _NEAR_KINDS) or "vampire"
    why = _("the rules have no “{text}”, so it is read as “{kind}” and kept in the notes")
    row.keep("kind", word, why.replace("{kind}", _(CREATURES[kind])))


def _kind_named(word: str, kinds: dict[str, str]) -> str | None:
    return next((kind for kind, spellings in kinds.items() if re.fullmatch(spellings, fold(word))), None)


def _read_abilities(row: Row) -> None:
    values = row.values
    rated = [(key, values.pop(key)) for key in ABILITIES if key in values] + values.pop(ABILITY, [])
    for entry in values.pop("abilities", ()):
        if found := _RATED.fullmatch(entry[:200]):
            known = ADAPTER.recognise(found[1])
            name = known if isinstance(known, str) and known in (*ABILITIES, *_RATINGS) else found[1]
            if name not in _RATINGS:
                rated.append((name, cells.whole(found[2])))
            elif values.setdefault(name, cells.whole(found[2])) != cells.whole(found[2]):
                raise InputError(_("“{name}” is given twice, with different numbers").format(name=found[1]))
        else:
            row.keep("abilities", entry, _("“{text}” is not understood, so it is kept in the notes"))
    abilities: dict[str, int] = {}
    for name, rating in rated:
        if rating and abilities.setdefault(ability_key(name, abilities), rating) != rating:
            raise InputError(_("“{name}” is given twice, with different numbers").format(name=name))
    values["abilities"] = abilities


def _read_health(row: Row) -> None:
    """Read the row's health and wounds. Of `5/7`, the 2 that are missing must be wounds of a known kind."""
    values = row.values
    wounds = values["wounds"] = {kind: values.pop(kind, 0) for kind in WOUND_KINDS}
    for key in ("health", *(f"health_{kind}" for kind in WOUND_KINDS)):
        if not (pair := row.pair(key)):
            continue
        kind = key.partition("_")[2]
        total = sum(wounds.values())
        now, most = pair.now, pair.most
        if now is None and kind:
            now, most = most, max(most, 7)
        values["health"] = most
        if now is None:
            if most < 7:
                row.flag(key, _("{most} is read as the starting health, not as what wounds leave").format(most=most))
        elif kind and most - total >= now:
            wounds[kind] += most - total - now
        elif now != max(0, most - total):
            fault = _("the wounds do not explain a health of {now} of {most}; say which kind of wound is missing")
            row.flag(key, fault.format(now=now, most=most), stops=True)


def _read_blood(row: Row) -> None:
    """Read the blood. A pool, or the 12 of `7/12`, is also its maximum, unless a column gives that."""
    values = row.values
    pool, blood = row.pair("blood_pool"), row.pair("blood")
    if current := blood or pool:
        values["blood"] = cells.whole(str(current.most if current.now is None else current.now))
    limit = pool or (blood if blood and blood.now is not None else None)
    if limit and limit.most > 0:
        values.setdefault("max_blood", limit.most)


def _fighter_keys(state: State, fighter: Fighter, titles: Titles) -> Keys:
    sheet = fighter.sheet
    weapons = [id_ for id_ in sheet.cards if id_ != UNARMED.id and not state.cards[id_].power]
    powers = [titles[id_] for id_ in sheet.cards if state.cards[id_].power]
    return {key: getattr(sheet, key) for key in ("kind", *_RATINGS, "health")} | {
        "blood": fighter.blood,
        "willpower": fighter.willpower,
        "wounds": asdict(fighter.wounds),
        "abilities": dict(sheet.abilities),
        "weapons": [titles[id_] for id_ in weapons],
        "fired": {titles[id_]: count for id_, count in fighter.fired.items() if id_ in weapons and count},
        "torpor_days": fighter.torpor_days,
        **({"powers": powers} if powers else {}),
        **unusual(sheet, "max_blood", "habit"),
    }


def _fighter_cells(state: State, fighter: Fighter, keys: Keys) -> Keys:
    abilities = {
        key if key in ABILITIES else f"{ABILITY}:{key}": rating for key, rating in fighter.sheet.abilities.items()
    }
    return {**keys, **keys["wounds"], **abilities, "kind": _(CREATURES[fighter.sheet.kind])}


def _card_keys(card: Weapon, titles: Titles) -> tuple[str, Keys]:
    if card.condition:
        effects = [_effect_keys(effect, titles) for effect in card.condition.effects]
        return "conditions", condition_keys(card, card.condition, effects, titles)
    keys = unusual(card, "text", "flavour", "pierces", "cooldown", "per_round", "per_fight")
    if card.effects:
        keys["effects"] = [_effect_keys(effect, titles) for effect in card.effects]
    if power := card.power:
        check = {"check": unusual(power.check, "add", "against", "bonus")} if power.check else {}
        if power.discipline:
            keys |= {"discipline": power.discipline.name, "level": power.discipline.level}
        return "powers", {key: getattr(power, key) for key in ("blood", "willpower", "target", "free")} | check | keys
    values = ((key, getattr(card, key)) for key in _WEAPON_KEYS)
    return "weapons", {key: value for key, value in values if value is not None} | unusual(card, "number") | keys


def _effect_keys(effect: Effect, titles: Titles) -> Keys:
    keys: Keys = {}
    match effect.kind:
        case "damage" | "heal":
            keys = {effect.kind: amount_key(effect), "wound": effect.wound}
        case "drain":
            keys = {"drain": amount_key(effect)}
        case "blood":
            keys = {"blood": effect.amount_from or effect.amount}
    return keys | shared_effect_keys(effect, titles)


def _health_bar(state: State, fighter: Fighter) -> Bar:
    return MASQUERADE.status(state, fighter).bar


def _blood_bar(state: State, fighter: Fighter) -> Bar | None:
    return next((bar for bar in MASQUERADE.meters(state, fighter) if bar.label == _("Blood")), None)


ADAPTER = RosterFormat[State, Fighter, Weapon](
    rules=MASQUERADE,
    columns=_COLUMNS,
    doubts={
        **dict.fromkeys(("инт", "int"), AmbiguousHeader("intuition", "intelligence")),
        **dict.fromkeys(("ин", "и"), AmbiguousHeader("intuition", "initiative")),
        **dict.fromkeys(("бр", "br"), AmbiguousHeader("armour", "blood")),
        **dict.fromkeys(("ст", "сто"), AmbiguousHeader("fortitude")),
        **dict.fromkeys(("повреждения", "раны", "ранения", "урон", "wounds", "damage"), AmbiguousHeader("medium")),
        "с": AmbiguousHeader("strength", "fortitude"),
        "л": AmbiguousHeader("dexterity", "light"),
        "в": AmbiguousHeader("stamina", "willpower"),
        "st": AmbiguousHeader("strength", "stamina"),
    },
    ignored={**UNUSED, "intelligence": "интеллект|intelligence|intellect"},
    required=tuple((key,) for key in _ATTRIBUTES),
    fighter=_read_fighter,
    fighter_keys=_fighter_keys,
    fighter_cells=_fighter_cells,
    card_keys=_card_keys,
    corrected=corrected,
    certificates=CERTIFICATES,
    cast_columns=(
        CastColumn(N_("Health"), tuple(f"wounds.{kind}" for kind in WOUND_KINDS), _health_bar),
        CastColumn(N_("Blood"), ("blood",), _blood_bar),
        CastColumn(N_("Will"), ("willpower",)),
    ),
)
