"""A campaign is a list of fights, each with the party as that fight left it."""

from collections.abc import Mapping
from typing import Generic, TypeVar

from msgspec.structs import replace

from tracker.engine.records import Id, Name, Record
from tracker.engine.state import State

S = TypeVar("S", bound=State)


class ChapterOf(Record, Generic[S], frozen=True, kw_only=True):
    """One encounter of a campaign. It has no `outcome` until its end is written back."""

    encounter: Id
    title: Name = ""
    date: Name = ""  # year-month-day
    follows: Id = ""  # the last encounter whose outcome it started from
    outcome: S | None = None  # the ended state cut down to the party, each fighter under its id as a member
    set_aside: bool = False  # kept, but the party does not come from it


class CampaignOf(Record, Generic[S], frozen=True, kw_only=True):
    id: Id
    name: Name
    chapters: tuple[ChapterOf[S], ...] = ()
    retired: tuple[Id, ...] = ()  # members who have left the party
    images: Mapping[Id, bytes] = {}

    def chapter(self, encounter: str) -> ChapterOf[S] | None:
        return next((chapter for chapter in self.chapters if chapter.encounter == encounter), None)

    @property
    def story(self) -> list[ChapterOf[S]]:
        """The chapters that made the party what it is, oldest first."""
        return [chapter for chapter in self.chapters if chapter.outcome and not chapter.set_aside]


Chapter = ChapterOf[State]
Campaign = CampaignOf[State]


def before(campaign: Campaign, encounter: str) -> Campaign:
    """Return the campaign without this encounter's outcome and all that was written after it."""
    for index, chapter in enumerate(campaign.chapters):
        if chapter.encounter == encounter and chapter.outcome:
            return replace(campaign, chapters=campaign.chapters[:index])
    return campaign


def building_on(campaign: Campaign, encounter: str) -> list[Chapter]:
    """Return the fights that came after this one's outcome, finished or only started."""
    first = len(before(campaign, encounter).chapters)
    bases = {chapter.encounter for chapter in campaign.chapters[first:] if chapter.outcome}
    return [
        chapter
        for chapter in campaign.chapters
        if chapter.encounter != encounter
        and not chapter.set_aside
        and (chapter.encounter if chapter.outcome else chapter.follows) in bases
    ]


def missed_by(campaign: Campaign, encounter: str) -> list[Chapter]:
    """Return the outcomes that an encounter did not start from, and which its first write-back would override."""
    own = campaign.chapter(encounter)
    if own and own.outcome:
        return []
    order = [chapter.encounter for chapter in campaign.chapters]
    known = order[: order.index(own.follows) + 1] if own and own.follows in order else []
    return [chapter for chapter in campaign.story if chapter.encounter not in known]


def with_started(campaign: Campaign, state: State, instead_of: str, date: str) -> Campaign:
    """Return the campaign with a chapter for a started fight, replacing the unfinished one `instead_of`, if any."""
    follows = campaign.story[-1].encounter if campaign.story else ""
    chapter: Chapter = ChapterOf(encounter=state.id, title=state.title, date=date, follows=follows)
    others = (other for other in campaign.chapters if other.outcome or other.encounter != instead_of)
    return replace(campaign, chapters=(*others, chapter))


def with_outcome(campaign: Campaign, outcome: State, images: Mapping[str, bytes], date: str) -> Campaign:
    """Return the campaign with a fight's outcome written into it.

    An encounter has one chapter. Its first outcome goes last in the story, and a later one replaces it there.
    """
    old = campaign.chapter(outcome.id)
    new = replace(old or ChapterOf(encounter=outcome.id), title=outcome.title, outcome=outcome, set_aside=False)
    if old and old.outcome:
        chapters = tuple(new if chapter is old else chapter for chapter in campaign.chapters)
        return replace(campaign, chapters=chapters, images={**campaign.images, **images})
    chapters = (*(chapter for chapter in campaign.chapters if chapter is not old), replace(new, date=date))
    retired = tuple(member for member in campaign.retired if member not in outcome.fighters)
    return replace(campaign, chapters=chapters, retired=retired, images={**campaign.images, **images})


def with_set_aside(campaign: Campaign, encounters: set[str], set_aside: bool = True) -> Campaign:
    chapters = (
        replace(chapter, set_aside=set_aside) if chapter.encounter in encounters else chapter
        for chapter in campaign.chapters
    )
    return replace(campaign, chapters=tuple(chapters))


def with_retired(campaign: Campaign, member: str, retired: bool) -> Campaign:
    others = tuple(id_ for id_ in campaign.retired if id_ != member)
    return replace(campaign, retired=(*others, member) if retired else others)
