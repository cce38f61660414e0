"""`phaseline run`: play fight scripts without a screen."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from tracker.errors import InputError
from tracker.language import _
from tracker.scripts.common import at_play
from tracker.scripts.loading import ScriptResult, run_file
from tracker.storage import encounter
from tracker.wording.log import log_text


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--json", action="store_true", help=_("print the final state, one line for each file"))
    parser.add_argument("--seed", type=int, metavar="N", help=_("repeat the rolls that the script leaves out"))
    parser.add_argument("--save", type=Path, metavar="OUT", help=_("also write an encounter file"))


def run(arguments: Namespace) -> None:
    if arguments.save and len(arguments.files) > 1:
        raise InputError(_("--save takes one script at a time"))
    for path in arguments.files:
        played = run_file(path, arguments.seed)
        if arguments.save:
            file = encounter.guarded(arguments.save)
            file.save(encounter.encode(played.session), encounter.note(played.session), overwrite=True)
        if arguments.json:
            print(json.dumps(played.result, ensure_ascii=False))
        else:
            print(
                f"== {path}\n{_log_with_refusals(played)}" if len(arguments.files) > 1 else _log_with_refusals(played)
            )


def _log_with_refusals(played: ScriptResult) -> str:
    labels = played.session.rules.labels(played.session.state)
    refusals = (
        _("Refused, {play}: {reason}").format(
            play=at_play(refusal.round, refusal.play), reason=labels.reason(refusal.reason)
        )
        + f" ({refusal.reason})"
        for refusal in played.refusals
    )
    return "\n".join((log_text(played.session), *refusals))
