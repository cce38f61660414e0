"""A card that is put together from the meanings of its sentences."""

from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.effects import MAX_EFFECTS
from tracker.games.forged.notation.clauses import Aimed, Meaning
from tracker.games.forged.rules.cards import Card, Target
from tracker.importing.clauses.written import Fields, Unread
from tracker.language import _

_FIELDS = ("range", "steps", "radius", "strikes", "cooldown", "per_round", "per_fight", "overheat_cost", "gives_ap")
_LIMITS = {"cooldown", "per_round", "per_fight", "overheat_cost", "granted", "replaces"}
_SINGLE = {"target", "unconscious"}


class Draft(NamedTuple):
    """What has been read of a card, whose cost and phase are known."""

    card: Card
    effects: tuple[Aimed, ...]
    settings: Fields

    def taking(self, meaning: Meaning) -> "Draft":
        """Return the draft with a sentence's meaning. Raise `Unread` if that conflicts with the card so far."""
        if any(self.settings.get(key, value) != value for key, value in meaning.settings.items()):
            raise Unread
        effects = list(self.effects)
        for aimed in meaning.effects:
            if aimed.effect.only_if and not aimed.adds and _both_damage(effects, aimed) and not aimed.instead:
                meaning.warnings.append(_("the damage that has a test is taken to replace the other, not to add to it"))
                aimed = aimed._replace(instead=True)
            if aimed.instead:
                aimed = self._in_place_of_last(effects, aimed)
            elif self.card.moves and not aimed.aim and aimed.helps:
                aimed = aimed._replace(aim="self")
            elif aimed.effect.amount_from == "dealt" and not any(other.effect.kind == "damage" for other in effects):
                raise Unread
            effects.append(aimed)
        draft = Draft(self.card, tuple(effects), self.settings | meaning.settings)
        if len(effects) > MAX_EFFECTS or not draft._fits() or draft._is_unclear():
            raise Unread
        # A card has one kind of target, whatever the number of its effects.
        earlier = {aimed.aim for aimed in self.effects} - {"self"}
        if "unconscious" in draft._aims and earlier and "unconscious" not in earlier:
            raise Unread
        return draft

    def finished(self, has_reminder: bool) -> Card:
        settings = self.settings
        target = self._target(has_reminder)
        area = settings.get("area", False)
        effects = (replace(effect, on="self") if aim == "self" else effect for aim, effect, *_rest in self.effects)
        return replace(
            self.card,
            **{key: settings[key] for key in _FIELDS if key in settings},
            replaces=settings.get("replaces", ""),
            pierces="pierces" in settings,
            target=target,
            area=area if isinstance(area, str) else bool(area) and target != "zone",
            effects=tuple(effects),
        )

    @property
    def _aims(self) -> set[str]:
        return {aimed.aim for aimed in self.effects}

    def _in_place_of_last(self, effects: list[Aimed], aimed: Aimed) -> Aimed:
        """Make the last effect give way to one that has a test, and return that one with the same aim."""
        last = effects[-1] if effects else None
        if not last or last.effect.kind != aimed.effect.kind or last.effect.only_if or last.effect.unless:
            raise Unread
        effects[-1] = last._replace(effect=replace(last.effect, unless=aimed.effect.only_if))
        return aimed._replace(aim=aimed.aim or last.aim)

    def _fits(self) -> bool:
        settings, aims = self.settings, self._aims
        if self.card.passive:
            return settings.keys() <= {"replaces"}
        if self.card.moves:
            charges = any(aimed.effect.kind == "charge" for aimed in self.effects)
            allowed = _LIMITS | {"steps", "pursuit", "range", "gives_ap"}
            return aims <= {"self"} and not charges and settings.keys() <= allowed and not settings.get("range")
        if settings.keys() & {"steps", "pursuit"} or (self.card.consumable and settings.keys() & {*_LIMITS, "strikes"}):
            return False
        if "spread" in settings and "strikes" not in settings:
            return False
        if "strikes" in settings and "self" in aims:
            return False  # each strike would reach the user again
        if "self" in settings or settings.get("centre") == "own":
            return not (aims & _SINGLE or ("self" in settings and "area" in aims) or self._has_bare_effect())
        if "area" in settings or "zone" in aims:
            return not (aims & _SINGLE or self._has_bare_effect())
        return True

    def _has_bare_effect(self) -> bool:
        """Whether an effect that names nobody stands beside one for an area or a zone."""
        return "" in self._aims and bool(self._aims & {"area", "zone"})

    def _is_unclear(self) -> bool:
        """Return whether an effect that names nobody could be meant for either the user or the target.

        A bare "Overheat +2" may be a card's price or its harm, and an attack's bare healing may be the user's.
        """
        bare = [aimed for aimed in self.effects if not aimed.aim]
        if any(aimed.effect.amount > 0 for aimed in bare) and not self.card.consumable:
            return True
        harms = (aimed for aimed in self.effects if aimed.aim != "self" and not aimed.helps)
        attacks = any(aimed.effect.kind not in ("overheat", "remove") for aimed in harms)
        return attacks and any(aimed.helps for aimed in bare)

    def _target(self, has_reminder: bool) -> Target:
        settings, aims = self.settings, self._aims
        if self.card.passive or self.card.moves:
            return "any"
        if "unconscious" in aims:
            return "unconscious"
        if "self" in settings or settings.get("centre") == "own":
            return "self"
        if settings.get("centre") == "chosen":
            return "zone"
        if settings.get("range") or aims & {"target", "area"} or settings.keys() & {"area", "target"}:
            return "any"
        if self.card.consumable:
            # F21: a consumable is for its user, unless it has a range, names someone else or does harm.
            bare = (aimed for aimed in self.effects if not aimed.aim and not aimed.helps)
            return "any" if any(aimed.effect.kind not in ("overheat", "remove") for aimed in bare) else "self"
        mine = aims <= {"self", "nobody"} and bool(aims or "gives_ap" in settings)
        return "self" if mine and not has_reminder else "any"


def _both_damage(earlier: list[Aimed], aimed: Aimed) -> bool:
    """Return whether this effect and an earlier one damage somebody other than the user."""
    damages = [other.effect.kind == "damage" and other.aim != "self" for other in (aimed, *earlier)]
    return damages[0] and any(damages[1:])
