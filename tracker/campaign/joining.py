"""Who joins a fight under a name or from a library entry. Every way of adding a fighter asks `who_joins`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from msgspec.structs import replace

from tracker.campaign.cast import Cast, cast_of
from tracker.campaign.data import Campaign
from tracker.campaign.file import CampaignFile, campaign_of
from tracker.campaign.party import as_outsider, member_like, members_in, party
from tracker.engine.edits import AddFighter, add_copies, names_used
from tracker.engine.names import caseless, split_number
from tracker.engine.records import new_id
from tracker.engine.ruleset import Rules
from tracker.engine.state import Card, Fighter, Place, State, ordered
from tracker.engine.transaction import Command
from tracker.errors import InputError
from tracker.language import _
from tracker.library.data import LibraryData, all_cards
from tracker.library.merging import CardMerge
from tracker.library.placing import usual_side
from tracker.library.transfer import without_certificates


class Newcomer(NamedTuple):
    """A fighter that may join under `name`, with the tables of cards and pictures where it comes from."""

    name: str
    source: Literal["campaign", "library", "fight", "new"]
    fighter: Fighter
    cards: Mapping[str, Card] = {}
    images: Mapping[str, bytes] = {}

    @property
    def is_character(self) -> bool:
        """Whether it is one person, who joins once and keeps its name, rather than a model for copies."""
        return bool(self.fighter.origin)

    @property
    def portrait(self) -> bytes | None:
        return self.images.get(self.fighter.portrait)


class AlreadyInFight(InputError):
    def __init__(self, fighter: Fighter) -> None:
        super().__init__(_("Already in the fight: {name}").format(name=fighter.name))
        self.who = fighter.id


class KnownFighters:
    """Everyone whom a name may mean in the fight `state`: its campaign's members, its fighters and the library's."""

    def __init__(self, rules: Rules, state: State, library: LibraryData, files: Sequence[CampaignFile] = ()) -> None:
        self.rules = rules
        self.state = state
        self.library = library
        self.file = campaign_of(state, list(files))
        self._files = files

    @cached_property
    def everyone(self) -> list[Newcomer]:
        """All who are known. Of two namesakes, the earlier is meant."""
        characters = [self.entry(entry) for entry in self.library.characters.values()]
        templates = [self.entry(entry) for entry in self.library.templates.values()]
        members = [self._member(member) for member in self._members]
        present = {there.id for person in (*members, *characters) if (there := self.in_fight(person))}
        return [*members, *self._models(present), *characters, *templates]

    def entry(self, entry: Fighter) -> Newcomer:
        """Return what a library entry stands for. A character who is in the campaign comes as that has it."""
        if entry.id not in self.library.characters:
            return Newcomer(entry.name, "library", entry, self._library_cards, self.library.images)
        if self.cast and (member := member_like(self.cast.state, entry)):
            return self._member(member)._replace(name=entry.name)
        character = replace(entry, origin=entry.id)
        return Newcomer(entry.name, "library", character, self._library_cards, self.library.images)

    def in_fight(self, newcomer: Newcomer) -> Fighter | None:
        """Return the fighter in the fight who is this character, if any."""
        if not newcomer.is_character:
            return None
        if there := self._present.get(newcomer.fighter.origin):
            return there
        return self._players.get(caseless(newcomer.name)) if newcomer.source == "library" else None

    def absent_members(self, names: Iterable[str]) -> list[str]:
        """Return those of the names that belong to members who are not in the fight.

        On the players' side, a write-back would take any fighter of such a name for the member.
        """
        absent = {caseless(member.name) for member in self._members if member.id not in self._present}
        return [name for name in names if caseless(name) in absent]

    def other_campaign(self, newcomer: Newcomer) -> Campaign | None:
        """In a fight that has no campaign, return one that has this character of the library."""
        if self.file or not newcomer.is_character:
            return None
        others = (file.content for file in self._files)
        return next((other for other in others if member_like(party(self.rules, other), newcomer.fighter)), None)

    def describe(self, newcomer: Newcomer) -> str:
        """Say where a newcomer's sheet comes from."""
        if newcomer.source == "campaign" and self.file:
            return _("as the campaign “{name}” has it").format(name=self.file.content.name)
        if newcomer.source == "fight":
            return _("like {name}").format(name=newcomer.fighter.name)
        if other := self.other_campaign(newcomer):
            return _("from the library, without what the campaign “{name}” has added").format(name=other.name)
        return _("from the library") if newcomer.source == "library" else _("new, with sample numbers")

    @cached_property
    def cast(self) -> Cast | None:
        """The cast as it stands now. A latecomer's changes count from how they join."""
        return cast_of(self.rules, self.file.content) if self.file else None

    @cached_property
    def _members(self) -> list[Fighter]:
        return ordered(self.cast.state.fighters) if self.cast else []

    @cached_property
    def _present(self) -> dict[str, Fighter]:
        """The fighters by their ids in the campaign or the library."""
        present = {fighter.origin: fighter for fighter in reversed(ordered(self.state.fighters))}
        if self.cast:
            present |= members_in(self.rules, self.cast.state, self.state)
        return present

    @cached_property
    def _players(self) -> dict[str, Fighter]:
        fighters = self.state.fighters.values()
        return {caseless(fighter.name): fighter for fighter in fighters if self.state.sides[fighter.side].players}

    @cached_property
    def _library_cards(self) -> dict[str, Card]:
        return all_cards(self.rules, self.library)

    def _member(self, member: Fighter) -> Newcomer:
        assert self.file
        assert self.cast
        return Newcomer(member.name, "campaign", member, self.cast.state.cards, self.file.content.images)

    def _models(self, characters: set[str]) -> Iterator[Newcomer]:
        """Yield the fighters to copy: by its own name any that is not a character, and by its series' name any.

        `Guard 1` is of the series `Guard`, but a lone `Unit 731` is of none.
        """
        used = set(map(caseless, names_used(self.state)))
        for fighter in ordered(self.state.fighters):
            model = replace(self.rules.unhurt(fighter), origin="")
            if fighter.id not in characters:
                yield Newcomer(fighter.name, "fight", model)
            stem, number = split_number(fighter.name)
            if number and (number <= 2 or caseless(f"{stem} {number - 1}") in used):
                yield Newcomer(stem, "fight", model)


def who_joins(known: KnownFighters, wanted: str | Fighter, count: int = 1, new: bool = False) -> Newcomer:
    """Decide who joins under a name, or from a library entry. With `new`, the name is not looked up.

    A name means a member of the campaign, else a fighter to copy, else a library entry, else someone new.
    A character who cannot join gives way to a namesake that can, or else raises InputError.
    """
    if isinstance(wanted, Fighter):
        namesakes = [known.entry(wanted)]
    else:
        key = caseless(wanted)
        namesakes = [] if new else [newcomer for newcomer in known.everyone if caseless(newcomer.name) == key]
        if not namesakes:
            return Newcomer(wanted, "new", known.rules.new_fighter("", wanted, ""))
    for newcomer in namesakes:
        if not newcomer.is_character:
            return newcomer
        if known.file and known.file.fault:
            raise InputError(known.file.fault)
        if count == 1 and not known.in_fight(newcomer):
            return newcomer
    if there := known.in_fight(namesakes[0]):
        raise AlreadyInFight(there)
    raise InputError(_("“{name}” is a character, and joins only once.").format(name=namesakes[0].name))


def join(
    known: KnownFighters, newcomer: Newcomer, side: str = "", place: Place | None = None, count: int = 1
) -> list[Command]:
    """Return the commands that add a newcomer and its cards. With no `side`, it joins its usual one."""
    state = known.state
    commands: list[Command] = []
    if not side and newcomer.source == "fight":
        side = newcomer.fighter.side
    elif not side:
        side, commands = usual_side(state, players=newcomer.is_character)
    model = replace(newcomer.fighter, side=side, place=place or newcomer.fighter.place)
    model = _with_own_certificates(known, newcomer, model, count)
    if newcomer.cards:
        merge = CardMerge(known.rules, newcomer.cards, state.cards)
        model = merge.adopt(model)
        commands += merge.commands()
    if newcomer.is_character:
        return [*commands, AddFighter(fighter=replace(model, id=new_id()))]

    copies = add_copies(state, model, count)
    members = known.absent_members(fighter.name for fighter in added_by(copies))
    if members and side in state.sides and state.sides[side].players:
        fault = _("The campaign has a member called “{name}”, whose sheet this would replace. Choose another name.")
        raise InputError(fault.format(name=members[0]))
    return [*commands, *copies]


def _with_own_certificates(known: KnownFighters, newcomer: Newcomer, model: Fighter, count: int) -> Fighter:
    """Return a newcomer without the certificates that would then exist twice."""
    rules, state = known.rules, known.state
    if newcomer.source == "fight" or count > 1:
        return without_certificates(rules, model, newcomer.cards or state.cards)
    if known.cast and newcomer.source != "campaign":
        model = as_outsider(rules, known.cast, model, newcomer.cards)
    merge = CardMerge(rules, newcomer.cards, state.cards)
    held = {card for fighter in state.fighters.values() for card in fighter.sheet.cards}
    own = (newcomer.cards[id_] for id_ in model.sheet.cards if id_ in newcomer.cards)
    return without_certificates(rules, model, {card.id: card for card in own if merge.own_copy(card) in held})


def added_by(commands: Iterable[Command]) -> list[Fighter]:
    return [command.fighter for command in commands if isinstance(command, AddFighter)]
