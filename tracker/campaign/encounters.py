"""Finding a campaign's fight again. The campaign keeps only its outcome, but every fight leaves backups."""

from contextlib import suppress

from tracker.errors import InputError
from tracker.storage.recovery import EncounterBackup, encounter_backups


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
