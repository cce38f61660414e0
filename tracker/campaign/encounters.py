"""Finding a campaign's fight again. The campaign knows where its file was, and every fight leaves backups."""

from contextlib import suppress
from pathlib import Path

from tracker.campaign.data import Entry
from tracker.errors import InputError
from tracker.storage.encounter import decode
from tracker.storage.files import naming_file, read_text
from tracker.storage.recovery import EncounterBackup, encounter_backups


def file_of(fight: Entry) -> Path | None:
    """Return the file that a fight was last seen in, if it still holds that fight."""
    path = Path(fight.path)
    with suppress(InputError), naming_file(path):
        if fight.path and path.is_file() and decode(read_text(path)).state.id == fight.id:
            return path
    return None


def last_copy(encounter: str) -> EncounterBackup | None:
    """Return the newest readable backup of the encounter with this id, if there is one."""
    other_fights = set()
    for copy in encounter_backups():
        if (folder := copy.backup.path.parent) not in other_fights:
            with suppress(InputError):
                if copy.load().state.id == encounter:
                    return copy
                other_fights.add(folder)
    return None
