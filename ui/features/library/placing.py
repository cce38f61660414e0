"""Bringing a library entry into the open fight."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from tracker.campaign.file import campaign_of, campaigns
from tracker.campaign.party import member_like, party
from tracker.engine.state import Card, Fighter, Place
from tracker.engine.transaction import Command
from tracker.errors import InputError
from tracker.language import _
from tracker.library.data import LibraryData, Map, all_cards, picture_of
from tracker.library.placing import place_card, place_fighter, place_map, usual_side
from ui.shell.window import Window


class EntryPlacer:
    def __init__(self, window: Window, library: LibraryData) -> None:
        self._window = window
        self._model = window.model
        self._library = library
        self._cards = all_cards(window.model.rules, library)

    def place(self, id_: str, target: str | Place | None, side: str, count: int) -> None:
        """Bring an entry into the fight.

        `target` is the fighter or place that it was dropped on. With no `side`, it joins its usual one.
        """
        entry = self._library.entries[id_]
        place = self._model.state.fighters[target].place if isinstance(target, str) else target
        if isinstance(entry, Map):
            self._place_map(entry)
        elif isinstance(entry, Card):
            self._place_card(entry, [target] if isinstance(target, str) else list(self._model.selection), count)
        elif id_ in self._library.characters:
            self._place_character(entry, place, side)
        else:
            self._place_fighter(entry, self._cards, self._library.images, place, side, count)

    def _place_map(self, map_: Map) -> None:
        self._keep_image(self._library.images, picture_of(map_))
        if self._model.do(place_map(self._model.state, map_)):
            self._window.map.fit()

    def _place_card(self, card: Card, holders: list[str], count: int) -> None:
        model = self._model
        if not holders:
            raise InputError(_("Drop it on a fighter, or select one first."))
        if model.do(place_card(model.rules, model.state, card.id, self._cards, holders, count)):
            model.select(holders)

    def _place_character(self, character: Fighter, place: Place | None, side: str) -> None:
        """Add a character.

        A member of this fight's campaign comes as the last fight left it, not as the library has it.
        """
        model = self._model
        files = campaigns(self._model.rules)
        own = campaign_of(model.state, files)
        if own and own.fault:
            raise InputError(own.fault)
        known = party(model.rules, own.content) if own else None
        member = member_like(known, character) if known else None
        newcomer = member or replace(character, origin=character.id)
        if there := [fighter.id for fighter in model.roster() if fighter.origin == newcomer.origin]:
            model.select(there[:1])
            raise InputError(_("Already in the fight: {name}").format(name=character.name))
        if own and known and member:
            self._place_fighter(member, known.cards, own.content.images, place, side)
            return
        self._place_fighter(newcomer, self._cards, self._library.images, place, side)
        others = (file for file in files if not own and member_like(party(model.rules, file.content), character))
        if other := next(others, None):
            self._offer_party(character.name, other.content.name, other.content.id)

    def _offer_party(self, name: str, campaign: str, id_: str) -> None:
        window = self._window
        text = _("“{name}” has the library's sheet here, without what the campaign “{campaign}” has added.")
        choices = [
            (_("Bring the party in…"), lambda: window.campaigns_wanted.emit(id_)),
            (_("Dismiss"), lambda: window.banner("party", "")),
        ]
        window.banner("party", text.format(name=name, campaign=campaign), choices)

    def _place_fighter(
        self,
        fighter: Fighter,
        cards: Mapping[str, Card],
        images: Mapping[str, bytes],
        place: Place | None,
        side: str,
        count: int = 1,
    ) -> None:
        model = self._model
        before = self._model.state
        commands: Sequence[Command] = ()
        if side not in before.sides:
            side, commands = usual_side(before, players=bool(fighter.origin))
        self._keep_image(images, fighter.portrait)
        if model.do([*commands, *place_fighter(model.rules, before, fighter, cards, side, place, count)]):
            added = [newcomer.id for newcomer in model.roster() if newcomer.id not in before.fighters]
            model.select(added[:1])

    def _keep_image(self, images: Mapping[str, bytes], digest: str) -> None:
        if digest in images:
            self._model.session.keep_image(images[digest])
