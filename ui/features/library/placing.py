"""Bringing a library entry into the open fight."""

from collections.abc import Mapping

from tracker.campaign.file import campaigns
from tracker.campaign.joining import AlreadyInFight, KnownFighters, added_by, join, who_joins
from tracker.engine.state import Card, Fighter, Place
from tracker.errors import InputError
from tracker.language import _
from tracker.library.data import LibraryData, Map, all_cards, picture_of
from tracker.library.placing import place_card, place_map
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
            self._place_card(entry, target, count)
        else:
            self._place_fighter(entry, place, side, 1 if id_ in self._library.characters else count)

    def _place_map(self, map_: Map) -> None:
        self._keep_image(self._library.images, picture_of(map_))
        if self._model.do(place_map(self._model.rules, self._model.state, map_, self._cards)):
            self._window.map.fit()

    def _place_card(self, card: Card, target: str | Place | None, count: int) -> None:
        model = self._model
        holders = [target] if isinstance(target, str) else list(model.selection)
        if card.condition and isinstance(target, Place):
            holders = [target.zone]
        if card.playable and not holders:
            raise InputError(_("Drop it on a fighter, or select one first."))
        commands = place_card(model.rules, model.state, card.id, self._cards, holders, count)
        if commands and not model.do(commands):
            return
        if not (holders and (card.playable or card.condition)):
            model.notify(_("“{name}” is in the fight, for its cards to use.").format(name=card.name))
        elif holders[0] in model.state.fighters:
            model.select(holders)

    def _place_fighter(self, entry: Fighter, place: Place | None, side: str, count: int) -> None:
        model = self._model
        known = KnownFighters(model.rules, model.state, self._library, campaigns(model.rules))
        try:
            newcomer = who_joins(known, entry, count)
        except AlreadyInFight as error:
            model.select([error.who])
            raise
        commands = join(known, newcomer, side if side in model.state.sides else "", place, count)
        self._keep_image(newcomer.images, newcomer.fighter.portrait)
        if model.do(commands):
            model.select([added_by(commands)[0].id])
            if other := known.other_campaign(newcomer):
                self._offer_party(entry.name, other.name, other.id)

    def _offer_party(self, name: str, campaign: str, id_: str) -> None:
        window = self._window
        text = _("“{name}” has the library's sheet here, without what the campaign “{campaign}” has added.")
        choices = [
            (_("Bring the party in…"), lambda: window.campaigns_wanted.emit(id_)),
            (_("Dismiss"), lambda: window.banner("party", "")),
        ]
        window.banner("party", text.format(name=name, campaign=campaign), choices)

    def _keep_image(self, images: Mapping[str, bytes], digest: str) -> None:
        if digest in images:
            self._model.session.keep_image(images[digest])
