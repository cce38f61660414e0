"""Finding a campaign's fight again. The campaign keeps only its outcome, but every fight leaves backups."""

from contextlib import suppress

from tracker.errors import InputError
from tracker.storage.recovery import EncounterBackup, encounter_backups


def last_copy(encounter: str) -> EncounterBackup | None:
    """Return the newest readable backup of the encounter with this id, if there is one."""
    others = set()
    for copy in encounter_backups():
        if (folder := copy.backup.path.parent) not in others:
            with suppress(InputError):
                if copy.load().state.id == encounter:
                    return copy
                others.add(folder)
    return None
