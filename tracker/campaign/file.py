"""Campaigns on disk, one file each."""

from datetime import date
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from tracker.campaign.data import Campaign, CampaignOf, building_on, with_outcome, with_set_aside, with_started
from tracker.campaign.party import outcome
from tracker.engine.images import check_image
from tracker.engine.integrity import check_state
from tracker.engine.records import new_id
from tracker.engine.ruleset import Rules
from tracker.engine.state import State, with_quiet_texts
from tracker.errors import InputError
from tracker.language import N_, _, ngettext
from tracker.library.transfer import pictures_of
from tracker.session import Session
from tracker.storage.files import naming_file, rename
from tracker.storage.formats import Format, only_additions
from tracker.storage.home import home
from tracker.storage.shared import Codec, SharedFile

SUFFIX = ".campaign"


def _content_type(rules: Rules) -> Any:
    generic: Any = CampaignOf
    return generic[rules.state_type]


def _check(rules: Rules, campaign: Campaign) -> None:
    if len({chapter.encounter for chapter in campaign.chapters}) < len(campaign.chapters):
        raise InputError(_("its entries have clashing ids"))
    for image in campaign.images.values():
        check_image(image)
    for chapter in campaign.chapters:
        if chapter.outcome:
            check_state(rules, chapter.outcome)


def _from_version_1(campaign: Campaign) -> Campaign:
    chapters = (
        replace(chapter, outcome=with_quiet_texts(chapter.outcome)) if chapter.outcome else chapter
        for chapter in campaign.chapters
    )
    return replace(campaign, chapters=tuple(chapters))


CODEC = Codec[Campaign](
    Format("phaseline-campaign", N_("it is not a Phaseline campaign"), (only_additions,)),
    _content_type,
    _check,
    _from_version_1,
)


class LaterFightsExist(InputError):
    """Later fights started from the outcome that would be replaced, so the GM must be asked."""


class CampaignFile(SharedFile[Campaign]):
    def __init__(self, rules: Rules, path: Path, name: str = "") -> None:
        super().__init__(path, rules, CODEC, CampaignOf(id=path.stem, name=name or path.stem))

    @classmethod
    def new(cls, rules: Rules, name: str) -> "CampaignFile":
        """Create a campaign. Its file is not written until its first change."""
        return cls(rules, folder(rules) / f"{new_id()}{SUFFIX}", name)

    def about(self, content: Campaign) -> str:
        return ngettext("{count} fight", "{count} fights", len(content.story)).format(count=len(content.story))

    def discard(self) -> None:
        """Delete the campaign. Its file is only renamed, so a mistake can be mended."""
        with naming_file(self.path):
            rename(self.path, self.path.with_name(f"{self.path.name}.deleted"))

    def begin(self, state: State, instead_of: str = "") -> None:
        """Record that a fight has been started, replacing the unfinished one `instead_of`, if any."""
        self.change(lambda campaign: with_started(campaign, state, instead_of, date.today().isoformat()))

    def holds(self, state: State) -> bool:
        """Whether writing this state back would change nothing."""
        result = outcome(self.rules, self.content, state)
        return any(chapter.outcome == result for chapter in self.content.story)

    def write_back(self, session: Session, keep_later: bool | None = None) -> None:
        """Save a fight's outcome in the campaign.

        If later fights build on this one, `keep_later` must say whether they still count or are set aside.
        """

        def edit(campaign: Campaign) -> Campaign:
            later = {chapter.encounter for chapter in building_on(campaign, session.state.id)}
            if later and keep_later is None:
                raise LaterFightsExist(_("Later fights build on this one, so the campaign has not been changed."))
            result = outcome(self.rules, campaign, session.state)
            campaign = with_outcome(campaign, result, pictures_of(result, session.images), date.today().isoformat())
            return campaign if keep_later else with_set_aside(campaign, later)

        self.change(edit)


def folder(rules: Rules) -> Path:
    return home() / "campaigns" / rules.id


def campaigns(rules: Rules) -> list[CampaignFile]:
    """Return the game's campaigns, unreadable ones too, the last played first."""
    paths = sorted(folder(rules).glob(f"*{SUFFIX}"), key=lambda path: path.lstat().st_mtime, reverse=True)
    return [CampaignFile(rules, path) for path in paths]


def campaign_of(state: State, files: list[CampaignFile]) -> CampaignFile | None:
    """Return the campaign that has this encounter, or else the one that it was started from."""
    for file in files:
        if file.content.chapter(state.id):
            return file
    return next((file for file in files if file.content.id == state.campaign), None)
