"""The columns of a table of certificates, and the weapon that a row of it stands for."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.records import MAX_STAT, new_id
from tracker.errors import InputError
from tracker.games.masquerade.game import MASQUERADE
from tracker.games.masquerade.rules.certificates import Issue
from tracker.games.masquerade.rules.state import Fighter
from tracker.games.masquerade.rules.terms import WEAPON_KINDS, WOUND_NAMES
from tracker.games.masquerade.rules.weapons import Weapon, WeaponKind, WoundKind, ability_key, ability_title
from tracker.importing import cells
from tracker.importing.adapters import CertificateFormat
from tracker.importing.columns import ROW_NUMBER, Column
from tracker.importing.row import Row
from tracker.importing.text import excerpt, fold
from tracker.language import N_, _


class _Sort(NamedTuple):
    """What a word for a weapon says about it. `words` is a pattern for the start of a word."""

    words: str
    kind: WeaponKind
    ability: str
    wound: WoundKind = "medium"
    automatic: bool = False


# The first that fits is taken, so “взрывчато-метательное” is an explosive.
_SORTS = (
    _Sort(r"гранатомет|grenade launcher", "explosive", "firearms"),
    _Sort(r"зажигат|молотов|incendiary|molotov", "explosive", "throwing", "heavy"),
    _Sort(r"гранат|взрыв|бомб|динамит|grenade|explosive|bomb|dynamite", "explosive", "throwing"),
    _Sort(
        r"автомат|пулемет|пп\b|automatic|auto\b|assault|(?:sub)?machine ?gun|smg", "firearm", "firearms", automatic=True
    ),
    _Sort(
        r"огнестр|пистолет|револьвер|дробовик|ружье|винтовк|карабин|обрез|полуавтомат"
        r"|firearm|(?:hand|shot)?gun|pistol|revolver|rifle|carbine",
        "firearm",
        "firearms",
    ),
    _Sort(r"лук\b|арбалет|стрелков|(?:cross|long)?bow\b|archery", "thrown", "archery"),
    _Sort(r"метат|сюрикен|throw|shuriken", "thrown", "throwing"),
    _Sort(r"кастет|рукопаш|knuckle|brawl", "melee", "brawl", "light"),
    _Sort(r"дробящ|ударн|дубин|бита\b|blunt|bashing|club|baton|bat\b", "melee", "melee", "light"),
    _Sort(
        r"холодн|ближн|колющ|режущ|рубящ|клин[ок]|нож|кинжал|меч|сабл|катан|шпаг|топор|кол\b"
        r"|melee|edged|blade|slashing|piercing|knife|dagger|sword|sabre|katana|axe|stake",
        "melee",
        "melee",
    ),
)
_WOUNDS = {
    "light": r"легк\w*|light",
    "medium": r"средн\w*|medium",
    "heavy": r"тяж\w*|агграв\w*|heavy|aggravated",
    "claws": r"когти|клыки|зубы|claws|teeth",
}


_HIGHEST_NUMBER = 10**9


def _parse_number(cell: str) -> str:
    number = re.sub(r"^(?:№|#|no\.)\s*", "", cells.label_or_dash(cell), flags=re.IGNORECASE)
    if not number:
        raise InputError(_("a certificate needs a number"))
    # A spreadsheet may write 101 as 101.00 or 1.01E+02, and it is still the same certificate.
    if re.fullmatch(r"\d+[.,]0{1,2}|\d[.,]\d+E\+\d\d", number, flags=re.IGNORECASE):
        return str(cells.whole(number, high=_HIGHEST_NUMBER))
    return number


_COLUMNS = (
    Column(
        "number",
        N_("Certificate number"),
        f"{ROW_NUMBER}|сертификат|no сертификата|номер сертификата|no серт|certificate|certificate no|cert no|cert"
        "|serial|serial number",
        _parse_number,
    ),
    Column(
        "name",
        N_("Weapon's name"),
        "weapon|оружие|название|наименование|предмет|название оружия|item|weapon name",
        cells.label,
    ),
    Column(
        "holder",
        N_("Holder"),
        "владелец|хозяин|держатель|персонаж|у кого|кому|кому выдан|выдан|owner|character|issued to|held by",
        cells.label_or_dash,
    ),
    Column("kind", N_("Kind of weapon"), "тип|вид|класс|категория|тип оружия|вид оружия|type|category", cells.label),
    Column("table_damage", N_("Table damage"), "урон|табличный урон|повреждения|damage|dmg", cells.whole),
    Column(
        "modifier",
        N_("Modifier"),
        "модификатор|мод|бонус|модификатор урона|mod|bonus|damage modifier",
        cells.bounded(-MAX_STAT),
    ),
    Column(
        "magazine",
        N_("Magazine"),
        "обойма|магазин|патроны|патронов|заряды|боезапас|mag|clip|ammo|ammunition|rounds|capacity",
        cells.whole,
    ),
    Column("ability", N_("Ability"), "способность|навык|skill", cells.label_or_dash),
    Column("wound", N_("Wounds"), "раны|тип повреждений|вид повреждений|тип урона|damage type", cells.one_of(_WOUNDS)),
    Column("automatic", N_("Fires bursts"), "очередь|очередью|стреляет очередью|burst|bursts", cells.yes_or_no),
    Column("flavour", N_("Notes"), "заметки|примечания|примечание|описание|комментарий|note|description", cells.prose),
)


def _sort_named(text: str) -> _Sort | None:
    return next((sort for sort in _SORTS if re.search(rf"(?<!\w)(?<!semi-)(?:{sort.words})", fold(text))), None)


def _read_sort(row: Row) -> _Sort:
    """Tell the sort of weapon from the row's kind, or with none, from its name."""
    word = row.values.get("kind", "")
    by_name = _sort_named(row.values["name"])
    sort = _sort_named(word) if word else by_name
    if sort is None:
        fault = _("“{text}” names no kind of weapon; write one of these: {kinds}")
        kinds = ", ".join(map(_, WEAPON_KINDS.values()))
        raise InputError(fault.format(text=excerpt(word or row.values["name"]), kinds=kinds))
    if not word:
        row.flag("kind", _("no kind is given, so it is read as “{kind}”").format(kind=_(WEAPON_KINDS[sort.kind])))
    # Knuckles are used with Brawl and a bow with Archery, whatever their kind is called.
    if by_name and by_name.kind == sort.kind and by_name.ability in ("brawl", "archery"):
        return sort._replace(ability=by_name.ability)
    return sort


def _read_certificate(row: Row, old: Weapon | None) -> Weapon:
    """Return the row's weapon. One that was issued before keeps its id, and whatever the table has no column for."""
    values = row.values
    is_known = old is not None and fold(old.name) == fold(values["name"])
    fields = {"name": values["name"], "number": values["number"]}
    if "kind" in values or not is_known:
        sort = _read_sort(row)
        fields |= {"kind": sort.kind, "automatic": sort.automatic}
        if not (old and is_known and old.kind == sort.kind):
            fields |= {"ability": sort.ability, "wound": sort.wound}
    fields |= {key: values.get(key, 0) for key in ("modifier", "table_damage") if row.has(key)}
    fields |= {key: values[key] for key in ("wound", "automatic", "flavour") if key in values}
    if row.has("magazine"):
        fields["magazine"] = values.get("magazine") or None
    if values.get("ability"):
        fields["ability"] = ability_key(values["ability"])
    card = row.checked(replace(old or Weapon(id=new_id(), name=""), **fields))
    if card.uses_table and "table_damage" not in values and not card.table_damage:
        row.flag("table_damage", _("no damage is given, so only the modifier counts"))
    if card.table_damage and not card.uses_table:
        row.flag("table_damage", _("this kind of weapon deals its user's Strength, so the damage is left out"))
        return replace(card, table_damage=0)
    return card


def _facts(card: Weapon) -> list[str]:
    force = card.table_damage if card.uses_table else _("Strength")
    facts = {
        _("Ability"): ability_title(card.ability),
        _("Damage"): f"{force} + {card.modifier}",
        _("Wounds"): _("claws") if card.wound == "claws" else _(WOUND_NAMES[card.wound]),
        _("Magazine"): "" if card.is_expendable else card.magazine,
    }
    lines = [f"{label}: {value}" for label, value in facts.items() if value]
    return [*lines, _("Fires bursts")] if card.automatic else lines


CERTIFICATES = CertificateFormat[Fighter, Weapon](
    rules=MASQUERADE,
    columns=_COLUMNS,
    doubts={},
    ignored={},
    required=(("number",),),
    telling=frozenset({"kind", "table_damage", "modifier", "magazine"}),
    certificate=_read_certificate,
    number_of=lambda card: card.number,
    is_spent=lambda card: card.spent,
    issue=lambda who, card: Issue(who=who, card=card),
    facts=_facts,
    rounds=lambda card: card.magazine or int(card.is_expendable),
    fired=lambda holder, card: holder.fired.get(card.id, 0),
)
