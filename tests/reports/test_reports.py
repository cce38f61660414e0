from html.parser import HTMLParser
from pathlib import Path

import bbcode
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.fights import GAMES, played
from tracker.engine.dice import Dice
from tracker.engine.edits import SetTag, SetValue
from tracker.engine.rounds import BeginRound, EndFight
from tracker.engine.state import ordered
from tracker.players.building import view_of
from tracker.players.story import latest_round, rounds
from tracker.players.viewer import Viewer
from tracker.reports.content import report
from tracker.reports.formats import FORMATS
from tracker.scripts.loading import run_file, sample
from tracker.storage import encounter
from tracker.wording.log import events
from ui.cli import main

CASES = Path(__file__).parents[1] / "cases"
TRICKY = (
    "<script>alert(1)</script> &amp; <b>",
    "**x** _y_ `z` ~~w~~ | # ![a](b) \\",
    "[/b][url=a]b[/url] [img]c[/img] [",
    '[quote="open',
    "www.example.invalid http://example.invalid a@example.invalid",
    "one\n\n# two\n- three",
    "{0} {name} %s",
    "*",
)


class Page(HTMLParser):
    """The tags and the text that a browser would find."""

    def __init__(self, source):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def gm_report(session, round_=None):
    return report(view_of(session, Viewer.gm(), round_))


def rendered(session, name):
    source = FORMATS[name].write(gm_report(session))
    if name == "markdown":
        return Page(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(source))
    if name == "bbcode":
        return Page(bbcode.Parser(replace_links=False, replace_cosmetic=False).format(source))
    return Page(source)


def everything_called(text):
    session = sample("forged")
    state = session.state
    bolt, side, zone = (ordered(table)[0].id for table in (state.fighters, state.sides, state.zones))
    session.do([SetValue(subject=id_, field="name", value=text) for id_ in (bolt, side, zone)])
    session.do([SetValue(field="title", value=text), SetValue(subject=bolt, field="notes", value=text)])
    session.do([SetTag(who=bolt, text=text), session.rules.harm((bolt,), Dice(bonus=2))])
    return session


def text_of(session, round_=None):
    return FORMATS["text"].write(gm_report(session, round_))


@pytest.mark.parametrize("name", ["markdown", "bbcode", "html"])
@given(st.text("ab1 *_`[]()<>&#!\\|~/=\"'-+.:;@", min_size=1, max_size=12).filter(str.strip) | st.sampled_from(TRICKY))
@example(" ".join(TRICKY)[:200])
def test_names_and_notes_stay_text(name, text):
    plain, page = rendered(everything_called("QQ"), name), rendered(everything_called(text), name)
    assert page.tags == plain.tags
    shown = text.replace("[", "［").replace("]", "］") if name == "bbcode" else text
    assert "".join(page.text.split()) == "".join(plain.text.replace("QQ", shown).split())


def test_a_name_cannot_forge_a_line_or_drive_a_terminal():
    text = text_of(everything_called("a\n== Round 9 ==\x1b[2J\u202eb"))
    assert text.count("\n") == text_of(everything_called("a")).count("\n")
    assert "\x1b" not in text
    assert "\u202e" not in text


@pytest.mark.parametrize("game", GAMES)
def test_the_rounds_together_tell_every_line_with_its_arithmetic(game):
    session = played(game, seed=3, actions=150)
    labels = session.rules.labels(session.state)
    lines = [line for event in events(session) if (line := event.line(labels)).style != "heading"]
    told = [line for round_ in rounds(session) for line in gm_report(session, round_).chapters[0].lines]
    assert len(rounds(session)) > 1
    assert [(line.spans, line.arithmetic, line.style) for line in told if line.style != "heading"] == [
        (line.spans, line.arithmetic, line.style) for line in lines
    ]
    assert all(line.arithmetic in text_of(session) for line in lines)


@pytest.mark.parametrize("one_step", [False, True])
def test_the_standing_is_as_the_round_left_it(one_step):
    session = sample("forged")
    bolt = ordered(session.state.fighters)[0].id
    commands = [SetValue(subject=bolt, field="overheat", value=3), session.rules.harm((bolt,), Dice(bonus=2))]
    for step in [[*commands, BeginRound(round=2)]] if one_step else [commands, [BeginRound(round=2)]]:
        session.do(step)
    assert "== Standing after round 1 ==\nGang\n  Bolt: 14/16" in text_of(session, 1)
    assert "burns for" not in text_of(session, 1)
    assert "Bolt burns for 3" in text_of(session, 2)
    assert "Bolt: 11/16" in text_of(session, 2)
    assert latest_round(session) == 1


def test_recovery_comes_after_the_last_round():
    session = sample("forged")
    session.do([session.rules.harm((ordered(session.state.fighters)[0].id,), Dice(bonus=16))])
    session.do([EndFight()])
    assert "Bolt: 0/12" in text_of(session, 1)
    assert "== The fight is over ==\n  Bolt recovers" in text_of(session)


def test_a_corrected_or_undone_step_is_not_reported():
    session = sample("forged")
    bolt = ordered(session.state.fighters)[0].id
    session.do([session.rules.harm((bolt,), Dice(bonus=7))])
    session.supersede(0, (), session.history.start)
    session.do([session.rules.harm((bolt,), Dice(bonus=5))])
    session.undo()
    assert "takes" not in text_of(session)


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("players", [[], ["--players"]])
def test_a_script_and_its_encounter_give_one_report(name, players, tmp_path, capsys):
    script, saved = CASES / "masquerade-burst.toml", tmp_path / "fight.encounter"
    saved.write_bytes(encounter.encode(run_file(script).session))
    assert main(["report", str(script), "--format", name, *players]) == 0
    printed = capsys.readouterr().out
    assert main(["report", str(saved), "--format", name, *players]) == 0
    assert capsys.readouterr().out == printed
    assert "badly wounded" in printed
    assert ("health 7 → 2" in printed) == (not players)


@pytest.mark.parametrize("round_", ["0", "-1", "9"])
def test_a_round_that_was_not_played_is_refused(round_, capsys):
    script = CASES / "masquerade-burst.toml"
    assert main(["report", str(script), "--round", round_]) == 2
    assert capsys.readouterr().err == f"{script}: this fight has no round {round_}\n"
