"""Campaigns of version 1 go on being played, and `show` prints campaigns and libraries."""

import json
import shutil

import pytest
from msgspec.structs import replace

from tests.campaign.test_campaign import hurt, member
from tests.libraries import do
from tests.storage import kept
from tests.storage.shapes import differences
from tracker.campaign.cast import cast_of
from tracker.campaign.changes import lasting_values
from tracker.campaign.file import CampaignFile, folder
from tracker.campaign.party import party
from tracker.engine.history import History
from tracker.engine.rounds import EndFight
from tracker.games import GAMES
from tracker.session import Session
from ui.cli import main

OLD = [path for path in kept.files("campaign") if path.stem.endswith("-1")]


def opened(path):
    rules = GAMES[path.name.partition("-")[0]]
    folder(rules).mkdir(parents=True)
    _kind, stored = kept.decoded(path)["campaign"]
    return CampaignFile(rules, folder(rules) / shutil.copy(path, folder(rules))), stored.content


def started_from(file, chapter, id_):
    """The fight `id_` as version 1 started it from this chapter's outcome."""
    return Session(file.rules, History(replace(chapter.outcome, id=id_)))


@pytest.mark.parametrize("path", OLD, ids=lambda path: path.name)
def test_every_member_is_as_their_last_chapter_left_them(path):
    file, old = opened(path)
    cast = cast_of(file.rules, file.content)
    expected = {
        id_: lasting_values(file.rules, chapter.outcome, fighter)
        for chapter in old.chapters
        if chapter.outcome and not chapter.set_aside
        for id_, fighter in chapter.outcome.fighters.items()
    }
    assert {id_: lasting_values(file.rules, cast.state, one) for id_, one in cast.state.fighters.items()} == expected
    assert (cast.retired, cast.clashes, file.content.images) == (set(old.retired), (), old.images)
    assert [fight.undone for fight in file.content.fights] == [chapter.set_aside for chapter in old.chapters]
    assert cast.state.options == old.chapters[-2].outcome.options
    assert set(cast.state.quiet_texts) == {card.text for card in cast.state.cards.values() if card.text}


def test_an_old_fight_is_corrected_and_an_unfinished_one_is_ended():
    file, old = opened(kept.SAVES / "masquerade-1.campaign")
    first, second, third = old.chapters
    name = list(second.outcome.fighters.values())[-1].name
    unfinished = started_from(file, second, third.encounter)
    hurt(unfinished, name, 1)
    do(unfinished, EndFight())
    was = member(file, name).wounds.total
    file.write_back(unfinished)
    assert (member(file, name).wounds.total, file.content.open_fights) == (was + 1, [])

    corrected = started_from(file, first, second.encounter)
    hurt(corrected, name, 2)
    do(corrected, EndFight())
    file.write_back(corrected)
    assert member(file, name).wounds.total == member_of(first, name).wounds.total + 3
    assert (json.loads(file.path.read_bytes())["version"], len(file.content.entries)) == (2, 3)


def member_of(chapter, name):
    return next(fighter for fighter in chapter.outcome.fighters.values() if fighter.name == name)


@pytest.mark.parametrize("path", kept.files("campaign", "library"), ids=lambda path: path.name)
def test_show_prints_the_fighters(path, capsys):
    rules, content = kept.load(path)
    fighters = content.fighters if path.suffix == ".library" else party(rules, content).fighters
    assert not main(["show", str(path), "--json"])
    shown = json.loads(capsys.readouterr().out)["fighters"]
    assert len(shown) == len(fighters)
    if path.suffix == ".campaign":
        assert not list(differences(kept.pinned(path)["party"]["fighters"], shown))
    assert not main(["show", str(path)])
    assert len(capsys.readouterr().out.splitlines()) == len(fighters)
