"""Campaigns on disk, one file each."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from tracker.campaign import version_1
from tracker.campaign.cast import cast_of
from tracker.campaign.data import Campaign, CampaignOf
from tracker.campaign.fights import unanswered, with_progress, with_result, with_started
from tracker.engine.images import check_image
from tracker.engine.integrity import check_state
from tracker.engine.records import new_id
from tracker.engine.ruleset import Rules
from tracker.engine.state import State
from tracker.errors import InputError, explain
from tracker.language import N_, _, ngettext
from tracker.session import Session
from tracker.storage.files import naming_file, rename
from tracker.storage.formats import Format
from tracker.storage.home import home
from tracker.storage.shared import Codec, SharedFile, migration

SUFFIX = ".campaign"


def _content_type(rules: Rules) -> Any:
    generic: Any = CampaignOf
    return generic[rules.fighter_type, rules.card_type]


def _check(rules: Rules, campaign: Campaign) -> None:
    misfiled = any(id_ != member.id for entry in campaign.entries for id_, member in entry.added.items())
    if misfiled or len({entry.id for entry in campaign.entries}) < len(campaign.entries):
        raise InputError(_("its entries have clashing ids"))
    for image in campaign.images.values():
        check_image(image)
    try:
        cast = cast_of(rules, campaign)
    except msgspec.ValidationError as error:
        raise InputError(explain(error)) from None
    except (LookupError, TypeError, AttributeError, ValueError):
        # Only adding the entries up shows whether their paths and values make sense.
        raise InputError(_("it is damaged")) from None
    check_state(rules, cast.state)


_MIGRATIONS = (migration(version_1.content_type, version_1.migrate),)
CODEC = Codec[Campaign](
    Format("phaseline-campaign", N_("it is not a Phaseline campaign"), _MIGRATIONS), _content_type, _check
)


class Clashes(InputError):
    """A fight's result clashes with another, so the GM must be asked."""


class CampaignFile(SharedFile[Campaign]):
    def __init__(self, rules: Rules, path: Path, name: str = "") -> None:
        super().__init__(path, rules, CODEC, CampaignOf(id=path.stem, name=name or path.stem))

    @classmethod
    def new(cls, rules: Rules, name: str) -> "CampaignFile":
        """Create a campaign. Its file is not written until its first change."""
        return cls(rules, folder(rules) / f"{new_id()}{SUFFIX}", name)

    def about(self, content: Campaign) -> str:
        count = sum(entry.counts for entry in content.fights)
        return ngettext("{count} fight", "{count} fights", count).format(count=count)

    def discard(self) -> None:
        """Delete the campaign. Its file is only renamed, so a mistake can be mended."""
        with naming_file(self.path):
            rename(self.path, self.path.with_name(f"{self.path.name}.deleted"))

    def begin(self, state: State, instead_of: str = "") -> None:
        """Record that a fight has been started, replacing the unfinished one `instead_of`, if any."""
        self.change(lambda campaign: with_started(self.rules, campaign, state, instead_of))

    def note(self, state: State, path: Path | None) -> None:
        """Record where a fight's file is, and while the fight is open, who is in it."""
        self.change(lambda campaign: with_progress(self.rules, campaign, state, str(path or "")))

    def holds(self, session: Session) -> bool:
        """Whether this fight is written back, and writing it again would change nothing."""
        entry = self.content.entry(session.state.id)
        if entry is None or not entry.counts:
            return False
        again = with_result(self.content, session)
        return again == self.content or cast_of(self.rules, again) == cast_of(self.rules, self.content)

    def write_back(self, session: Session, answers: Mapping[str, bool] | None = None) -> None:
        """Save what a fight changed. If that brings a clash which `answers` does not settle, raise Clashes."""

        def edit(campaign: Campaign) -> Campaign:
            changed = with_result(campaign, session, answers)
            if unanswered(self.rules, campaign, changed):
                raise Clashes(_("This result clashes with another. Choose which stands."))
            return changed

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
        if file.content.entry(state.id):
            return file
    return next((file for file in files if file.content.id == state.campaign), None)
