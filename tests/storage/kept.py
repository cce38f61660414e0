"""Opening the files in tests/saves, and what they show. The tests of kept files reach `tracker` only through here."""

import json
from pathlib import Path
from unittest.mock import patch

import msgspec

from tests.storage.shapes import expanded
from tracker.campaign import file as campaign_file
from tracker.campaign.party import party
from tracker.language import set_language
from tracker.library import file as library_file
from tracker.library.listing import list_entries
from tracker.storage import encounter, journal
from tracker.wording.log import log_text, step_label

SAVES = Path(__file__).parents[1] / "saves"
FORMATS = {
    "encounter": encounter.ENCOUNTER,
    "journal": journal.JOURNAL,
    "library": library_file.CODEC.form,
    "campaign": campaign_file.CODEC.form,
}


def use_english():
    set_language("en")


def files(*formats, game="*"):
    return sorted(path for form in formats or FORMATS for path in SAVES.glob(f"{game}-*.{form}"))


def pin_of(path):
    """The file that says what a kept file must show."""
    return SAVES / "shown" / f"{path.name}.json"


def pinned(path):
    return json.loads(pin_of(path).read_text("utf-8"))


def load(path):
    """Read a file with the loader of its format."""
    data = path.read_bytes()
    if path.suffix == ".journal":
        return journal.recover(data)
    decoders = {
        ".encounter": encounter.decode,
        ".library": library_file.CODEC.decode,
        ".campaign": campaign_file.CODEC.decode,
    }
    return decoders[path.suffix](data.decode())


def session_of(path):
    return load(path).session if path.suffix == ".journal" else load(path)


def imported(path):
    """Import a library file, and return the count of new entries and the stored values of the library."""
    rules, added = library_file.import_file(path)
    return added, expanded(library_file.Library(rules).data)


def decoded(path):
    """Load a file, and return the type and the value of each root that its loader decoded, by name.

    The loader is watched, so these are the types that it really uses, wherever they are defined.
    """
    roots = {}
    decode = msgspec.json.decode

    def watch(data, **options):
        value = decode(data, **options)
        fields = set(getattr(value, "__struct_encode_fields__", ()))
        if fields > {"format", "version"}:
            # A migration may read the file as its older type first, and that is what the file itself holds.
            roots.setdefault(value.format.removeprefix("phaseline-"), (options["type"], value))
        elif fields >= {"step", "cursor"}:
            roots["change"] = options["type"], value
        return value

    with patch.object(msgspec.json, "decode", watch):
        load(path)
    if path.suffix[1:] not in roots:
        raise LookupError(f"the loader of {path.name} no longer calls msgspec.json.decode, so watch what it calls")
    return roots


def shown(path):
    """What a file shows and holds, as JSON data with no name of a class or module in it."""
    form = path.suffix[1:]
    show = {"encounter": _fight, "journal": _journal, "library": _library, "campaign": _campaign}[form]
    _kind, content = decoded(path)["encounter" if form == "journal" else form]
    stored = expanded(content)
    del stored["version"]  # a migration raises it
    return json.loads(json.dumps(show(load(path)) | stored.pop("content", {}) | stored))


def summary(session):
    """What `show --json` tells of the state."""
    return json.loads(json.dumps(session.rules.summarise(session.state)))


def _fight(session):
    rules, state, history = session.rules, session.state, session.history
    labels = rules.labels(state)
    seen = {
        "summary": rules.summarise(state),
        "summary at the start": rules.summarise(history.start),
        "house rules": expanded(state.options),
        "log": log_text(session).splitlines(),
        "undo labels": [step_label(step, labels) for step in history.steps],
    }
    history.seek(len(history.steps))
    return seen | {"summary with all redone": rules.summarise(session.state)}


def _journal(recovered):
    heading = expanded(recovered.heading)
    del heading["version"]
    return {"heading": heading, "changes": recovered.changes, "damaged": recovered.damaged, **_fight(recovered.session)}


def _library(loaded):
    rules, data = loaded
    return {"list": [[row.kind, row.name, row.about, row.sample] for row in list_entries(rules, data)]}


def _campaign(loaded):
    rules, campaign = loaded
    return {"party": rules.summarise(party(rules, campaign))}
