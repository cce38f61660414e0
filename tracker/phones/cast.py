"""The characters of the campaigns on disk, for the phones of those who are not in the open fight."""

from tracker.campaign.file import CampaignFile, campaign_of, campaigns
from tracker.campaign.party import party
from tracker.engine.ruleset import Rules
from tracker.engine.state import State, ordered
from tracker.games import GAMES
from tracker.language import language
from tracker.library.secrets import without_secrets
from tracker.phones.characters import characters
from tracker.phones.hand import sheet
from tracker.phones.protocol import Sheet
from tracker.players.timeline import visible_state
from tracker.players.viewer import Knowledge, Viewer
from tracker.session import Session
from tracker.storage.home import home


class Cast:
    """Reads the campaigns when first asked, and again once `refresh` has seen their files change."""

    def __init__(self) -> None:
        self._seen = _files_now()
        self._files: dict[str, list[CampaignFile]] = {}  # by game
        self._parties: dict[CampaignFile, State] = {}
        self._sheets: dict[tuple[str, str], Sheet | None] = {}

    def refresh(self) -> bool:
        """Return whether any campaign has changed on disk."""
        before, self._seen = self._seen, _files_now()
        if before != self._seen:
            self._files, self._parties, self._sheets = {}, {}, {}
        return before != self._seen

    def absent(self, session: Session) -> dict[str, str]:
        """Return the names of the members of the fight's campaign who are not in sight in it, by their ids."""
        file = campaign_of(session.state, self._campaigns(session.rules))
        if file is None:
            return {}
        # One who is hidden in the fight is listed as if absent: to leave it out would tell that it is there.
        present = {id_ for id_, fighter in characters(session.state).items() if not fighter.hidden}
        state = self._party(session.rules, file)
        return {
            member.id: member.name
            for member in ordered(state.fighters)
            if state.sides[member.side].players and member.id not in (*present, *file.content.retired)
        }

    def sheet(self, character: str) -> Sheet | None:
        """Return a character's sheet from the campaign that has it and was played last."""
        key = (character, language())
        if key not in self._sheets:
            self._sheets[key] = self._find_sheet(character)
        return self._sheets[key]

    def _find_sheet(self, character: str) -> Sheet | None:
        for rules in GAMES.values():
            for file in self._campaigns(rules):
                state = self._party(rules, file)
                if character in state.fighters:
                    knowledge = Knowledge.of(Viewer.of_fighter(character), state)
                    known = visible_state(rules, without_secrets(rules, state), knowledge, set())
                    return sheet(rules, known, known.fighters[character])
        return None

    def _campaigns(self, rules: Rules) -> list[CampaignFile]:
        if rules.id not in self._files:
            self._files[rules.id] = campaigns(rules) if "library" in rules.adapters else []
        return self._files[rules.id]

    def _party(self, rules: Rules, file: CampaignFile) -> State:
        if file not in self._parties:
            self._parties[file] = party(rules, file.content)
        return self._parties[file]


def _files_now() -> object:
    try:
        return {(path, path.stat().st_mtime_ns) for path in (home() / "campaigns").glob("*/*.campaign")}
    except OSError:
        return None
