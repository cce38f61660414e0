"""The characters that seats stand for: in the open fight, and in the campaigns on disk.

A character goes by the id that it has, or will have, as a campaign's member.
"""

from tracker.campaign.cast import cast_of
from tracker.campaign.data import Entry
from tracker.campaign.file import CampaignFile, campaign_of, campaigns
from tracker.campaign.party import members_in
from tracker.engine.names import name_order
from tracker.engine.ruleset import Rules
from tracker.engine.state import Fighter, State, ordered
from tracker.games import GAMES
from tracker.language import language
from tracker.library.secrets import without_secrets
from tracker.phones.hand import sheet
from tracker.phones.protocol import Sheet
from tracker.players.timeline import visible_state
from tracker.players.viewer import Knowledge, Viewer
from tracker.session import Session
from tracker.storage.home import home


class Characters:
    """Reads the campaigns when first asked, and again once `refresh` has seen their files change."""

    def __init__(self) -> None:
        self._seen = _files_now()
        self._files: dict[str, list[CampaignFile]] = {}  # by game
        self._sheets: dict[tuple[str, str, CampaignFile | None], Sheet | None] = {}
        self._in_fight: dict[str, tuple[State, dict[str, Fighter]]] = {}  # by the fight's id

    def refresh(self) -> bool:
        """Return whether any campaign has changed on disk."""
        before, self._seen = self._seen, _files_now()
        if before != self._seen:
            self._files, self._sheets, self._in_fight = {}, {}, {}
        return before != self._seen

    def fighter(self, session: Session, character: str) -> Fighter | None:
        """Return a character's fighter, even if it has gained an origin since the seat was given."""
        fight, _slash, id_ = character.rpartition("/")
        own = session.state.fighters.get(id_) if fight == session.state.id else None
        return own or self._fighters(session).get(character)

    def open_fights(self, character: str) -> list[Entry]:
        """Return the campaigns' open fights that a character is in, the latest first."""
        fights = (fight for file in self._all_campaigns() for fight in reversed(file.content.open_fights))
        return [fight for fight in fights if character in fight.members]

    def casts(self, session: Session) -> dict[str, str]:
        """Return the names of the campaigns whose cast the GM may offer. There is no choice if the fight has one."""
        files = () if self._campaign(session) else self._all_campaigns()
        return {file.content.id: file.content.name for file in files}

    def on_offer(self, session: Session, chosen_cast: str = "") -> dict[str, str]:
        """Return the names that a phone may ask for: those in sight on the players' sides, then the campaign's others.

        If the fight has no campaign, `chosen_cast` names one whose members are offered instead.
        A member who is hidden in the fight is listed as if absent, since to leave it out would tell that it is there.
        """
        state = session.state
        sides = {side.id for side in state.sides.values() if side.players} or state.sides.keys()
        in_sight = {id_: fighter for id_, fighter in self._fighters(session).items() if not fighter.hidden}
        names = {id_: fighter.name for id_, fighter in in_sight.items() if fighter.side in sides}
        file = self._campaign(session)
        if file is None and chosen_cast:
            file = next((file for file in self._all_campaigns() if file.content.id == chosen_cast), None)
            if file:
                names, in_sight = {}, {}
        if file:
            cast = cast_of(file.rules, file.content)
            for member in sorted(cast.state.fighters.values(), key=lambda member: name_order(member.name)):
                is_active = member.id not in cast.retired and file.rules.standing(cast.state, member) != "dead"
                if is_active and member.id not in in_sight:
                    names[member.id] = member.name
        return names

    def is_written_back(self, session: Session) -> bool:
        """Whether the fight is over and in its campaign, which from then on knows better how everyone stands."""
        file = self._campaign(session) if session.state.clock.ended else None
        entry = file.content.entry(session.state.id) if file else None
        return bool(entry and entry.counts)

    def sheet(self, session: Session, character: str) -> Sheet | None:
        """Return a character's sheet from the fight's campaign, or else from the one with it that was played last."""
        own = self._campaign(session)
        key = (character, language(), own)
        if key not in self._sheets:
            files = sorted(self._all_campaigns(), key=lambda file: file is not own)
            sheets = (_sheet_in(file, character) for file in files)
            self._sheets[key] = next(filter(None, sheets), None)
        return self._sheets[key]

    def _fighters(self, session: Session) -> dict[str, Fighter]:
        """Return the fight's fighters by their characters' ids. Of two with one origin, a player's has it."""
        state = session.state
        if state.id not in self._in_fight or self._in_fight[state.id][0] is not state:
            file = self._campaign(session)
            found = members_in(file.rules, cast_of(file.rules, file.content).state, state) if file else {}
            members = {fighter.id for fighter in found.values()}
            others = (fighter for fighter in ordered(state.fighters) if fighter.id not in members)
            for fighter in sorted(others, key=lambda fighter: not state.sides[fighter.side].players):
                has_origin = fighter.origin and fighter.origin not in found
                found[fighter.origin if has_origin else f"{state.id}/{fighter.id}"] = fighter
            self._in_fight[state.id] = (state, found)
        return self._in_fight[state.id][1]

    def _campaign(self, session: Session) -> CampaignFile | None:
        return campaign_of(session.state, self._campaigns(session.rules))

    def _all_campaigns(self) -> list[CampaignFile]:
        return [file for rules in GAMES.values() for file in self._campaigns(rules)]

    def _campaigns(self, rules: Rules) -> list[CampaignFile]:
        if rules.id not in self._files:
            self._files[rules.id] = campaigns(rules) if "library" in rules.adapters else []
        return self._files[rules.id]


def _sheet_in(file: CampaignFile, character: str) -> Sheet | None:
    rules = file.rules
    state = cast_of(rules, file.content).state
    if character not in state.fighters:
        return None
    knowledge = Knowledge.of(Viewer.of_fighter(character), state)
    known = visible_state(rules, without_secrets(rules, state), knowledge, set())
    return sheet(rules, known, known.fighters[character])


def _files_now() -> object:
    try:
        return {(path, path.stat().st_mtime_ns) for path in (home() / "campaigns").glob("*/*.campaign")}
    except OSError:
        return None
