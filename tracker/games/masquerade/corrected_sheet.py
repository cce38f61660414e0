"""What a row of a corrected sheet changes in a Masquerade character."""

from msgspec.structs import replace

from tracker.engine.names import caseless
from tracker.games.masquerade.rules.disciplines import DISCIPLINES, discipline_key
from tracker.games.masquerade.rules.state import Fighter
from tracker.games.masquerade.rules.weapons import ABILITIES, Weapon, ability_key
from tracker.importing.columns import ABILITY, ability_named
from tracker.importing.row import Row
from tracker.importing.text import fold
from tracker.language import _

_PLAIN = ("kind", "strength", "dexterity", "stamina", "intuition", "armour")


def corrected(row: Row, old: Fighter, read: Fighter) -> Fighter:
    """Return the old character with the part of the sheet that the row has columns for."""
    sheet = read.sheet
    lists_disciplines = any(fold(header).startswith(("дисц", "disc")) for header in row.headers("abilities"))
    fields = [key for key in _PLAIN if row.has(key)]
    fields += (key for key in ("potence", "fortitude") if row.has(key) or lists_disciplines or getattr(sheet, key))
    if row.has("health", "health_light", "health_medium", "health_heavy"):
        fields.append("health")
    if row.has("max_blood", "blood_pool") or sheet.max_blood is not None:
        fields.append("max_blood")
    changed = replace(
        old.sheet,
        **{key: getattr(sheet, key) for key in fields},
        abilities=_abilities(row, old, read, lists_disciplines),
        cards=_hand(row, old, read),
    )
    new = replace(old, sheet=changed, initiative=old.initiative + changed.initiative - old.sheet.initiative)
    return new if changed.max_blood == old.sheet.max_blood else replace(new, blood=new.capped(new.blood))


def _abilities(row: Row, old: Fighter, read: Fighter, lists_disciplines: bool) -> dict[str, int]:
    """Return the row's abilities, with the old ones for which the sheet has no place."""
    known = old.sheet.abilities
    headed = {ability_key(ability_named(header), known) for header in row.headers(ABILITY)}
    headed |= {key for key in ABILITIES if row.has(key)}
    kept = {
        key: rating
        for key, rating in known.items()
        if key not in headed and not (lists_disciplines and discipline_key(key) in DISCIPLINES)
    }
    return kept | {ability_key(key, known): rating for key, rating in read.sheet.abilities.items()}


def _hand(row: Row, old: Fighter, read: Fighter) -> tuple[str, ...]:
    """Return the listed weapons and powers. Numbered certificates stay where they are, and none is added."""
    cards = {id_: card for id_, card in row.result.all_cards.items() if isinstance(card, Weapon)}
    listed = {caseless(cards[id_].name): cards[id_] for id_ in read.sheet.cards if not cards[id_].unique}

    def stays(card: Weapon) -> bool:
        return card.unique or caseless(card.name) in listed or not row.has("powers" if card.power else "weapons")

    hand = [id_ for id_ in old.sheet.cards if stays(cards[id_])]
    held = {caseless(cards[id_].name) for id_ in hand}
    # The sheet goes on listing a weapon whose certificate has been looted or spent, and must not make a second one.
    issued = row.result.issued_names
    for name, card in listed.items():
        if name in held:
            continue
        if card.is_weapon and name in issued:
            row.flag("weapons", _("“{name}” is issued by certificate, so it is not added").format(name=card.name))
        else:
            hand.append(card.id)
    return tuple(hand)
