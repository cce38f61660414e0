import codecs
import copy
import json
import re
import tracemalloc
from importlib.resources import files
from pathlib import Path
from random import Random

import pytest

from tests.fights import GAMES
from tests.storage.moments import moment, png
from tracker.engine.edits import AddFighter, SetValue
from tracker.engine.state import ordered
from tracker.errors import InputError
from tracker.scripts.loading import open_file, play_script, run_file, sample
from tracker.storage import encounter, journal
from tracker.storage.document import Document
from tracker.wording.log import log_text, step_label
from ui.cli import main

CASES = sorted((Path(__file__).parents[1] / "cases").glob("*.toml"))
ODD = [None, True, 0, -1, 1, 7, 9999, 10**9, 10**30, 0.5, "", "nobody", "{x}", "\ud800", "я" * 300, [], {}, [[]], [""]]


@pytest.fixture(scope="module", params=GAMES)
def saved(request):
    return (Path(__file__).parents[1] / "saves" / f"{request.param}-1.encounter").read_text("utf-8")


def refusal(path, capsys, command="show"):
    assert main([command, str(path)]) == 2
    printed = capsys.readouterr()
    assert not printed.out
    (line,) = printed.err.splitlines()
    assert line.startswith(f"{path}: ")
    return line


def draw(session):
    rules, state = session.rules, session.state
    rules.turn(state), rules.lanes(state), rules.summarise(state)
    for fighter in state.fighters.values():
        rules.status(state, fighter), rules.meters(state, fighter)


def use(session):
    """All that the window does with a fight before the GM plays on."""
    for question in session.pause.questions if session.pause else ():
        session.rules.prompt(session.state, question)
    for fighter in session.state.fighters.values():
        session.rules.offers(session.state, fighter)
    session.history.seek(len(session.history.steps))
    log_text(session)
    for step in session.history.steps:
        step_label(step, session.rules.labels(session.state))
    for cursor in range(len(session.history.steps), -1, -1):
        session.history.seek(cursor)
        draw(session)


def places(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(value, dict | list):
            yield from places(value)


def mutated_json(text, random):
    content = json.loads(text)
    everywhere = list(places(content))
    (node, key), (other, other_key), chance = *random.sample(everywhere, 2), random.random()
    if chance < 0.25:
        del node[key]
    elif chance < 0.6:
        alike = [each[name] for each, name in everywhere if type(each[name]) is type(node[key])]
        node[key] = copy.deepcopy(random.choice(alike))
    else:
        node[key] = copy.deepcopy(other[other_key] if chance < 0.65 else random.choice(ODD))
    return json.dumps(content)


def mutated_bytes(data, random):
    at, length = random.randrange(len(data)), random.choice((1, 1, 4, 60))
    middle = random.choice((b"", random.randbytes(length), data[at : at + length] * 2))
    return data[:at] if random.random() < 0.1 else data[:at] + middle + data[at + length :]


def mutated_script(text, random):
    tokens = list(re.finditer(r'"[^"\n]*"|-?\d+|true|false|(?<=\n).+\n', text) if random.random() < 0.2 else ())
    tokens = tokens or list(re.finditer(r'"[^"\n]*"|-?\d+|true|false', text))
    token = random.choice(tokens)
    odd = ("0", "-1", "9999", "9" * 30, "9" * 5000, "nan", '""', "[]", "{}", '"999d999"', "1979-05-27", "")
    new = random.choice(odd) if random.random() < 0.5 else random.choice(tokens)[0]
    return text[: token.start()] + new + text[token.end() :]


def survives(load, mutants):
    """Each is refused in words or can be used. Both must happen, or the mutants prove nothing."""
    refused = 0
    for mutant in mutants:
        try:
            session = load(mutant)
        except InputError:
            refused += 1
        else:
            use(session)
    return 0 < refused < len(mutants)


def through_file(path):
    def load(data):
        path.write_bytes(data)
        return open_file(path, seed=1).session

    return load


def test_mutated_values_in_an_encounter(saved):
    assert survives(encounter.decode, [mutated_json(saved, Random(seed)) for seed in range(300)])


def test_mutated_bytes_in_an_encounter(saved, tmp_path):
    mutants = [mutated_bytes(saved.encode(), Random(seed)) for seed in range(300)]
    assert survives(through_file(tmp_path / "a.encounter"), [saved.encode(), *mutants])


def test_mutated_scripts(tmp_path):
    mutants = []
    for case, random in ((case, Random(f"{case.name}{seed}")) for case in CASES for seed in range(10)):
        text = case.read_text("utf-8")
        mutants += [mutated_script(text, random).encode(), mutated_bytes(text.encode(), random)]
    assert survives(through_file(tmp_path / "a.toml"), mutants)


def test_mutated_journals(saved):
    document = Document(encounter.decode(saved))
    for _step in range(8):
        document.session.undo()
    data = journal.journals()[0].read_bytes()
    document.close()
    # The changes are a tiny part of the file, and only damage to them can be survived.
    heading, fight, changes = data.split(b"\n", 2)
    mutants = [mutated_bytes(data, Random(seed)) for seed in range(200)]
    mutants += [b"\n".join((heading, fight, mutated_bytes(changes, Random(seed)))) for seed in range(100)]
    assert survives(lambda mutant: journal.recover(mutant).session, mutants)


def first_fighter(content):
    return next(iter(content["start"]["fighters"].values()))


def in_a_step(content, **fields):
    """The fault is in a step that only Redo would reach."""
    fighter = first_fighter(content)
    content["steps"].append({"commands": [], "patch": {"fighters": {fighter["id"]: fighter | fields}}})


def crowd(content):
    fighter = first_fighter(content)
    content["start"]["fighters"] |= {str(number): fighter | {"id": str(number)} for number in range(2001)}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda content: content.update(format="phaseline-library"), "not a Phaseline encounter"),
        (lambda content: content.update(version=3, rules="chess", steps=1), "newer version"),
        (lambda content: content.update(rules="chess"), "unknown game, “chess”"),
        (lambda content: content.update(cursor=10**6), "contradicts itself"),
        (lambda content: content["steps"][3].update(keeps=50), "contradicts itself (at step 4)"),
        (lambda content: content["steps"][3].update(keeps=0), "contradicts itself (at step 4)"),
        (lambda content: first_fighter(content).update(side="nobody"), "“nobody”, which is not there"),
        (lambda content: first_fighter(content).update(id="other"), "has another id"),
        (lambda content: first_fighter(content).update(order=10**15), "1000000000 or less"),
        (lambda content: in_a_step(content, place={"zone": "moon"}), "“moon”, which is not there (at step"),
        (lambda content: content["start"].update(cards={}), "not there"),
        (lambda content: content["pause"].update(questions=[]), "open question"),
        (lambda content: content["images"].update(x=next(iter(content["images"].values()))), "pictures is damaged"),
        (lambda content: content["steps"][0]["commands"][0].update(value=json.loads("[" * 70 + "]" * 70)), "64 levels"),
        (crowd, "2000 fighters"),
    ],
)
def test_a_spoilt_encounter_is_refused_with_its_cause(saved, tmp_path, capsys, spoil, cause):
    content = json.loads(saved)
    spoil(content)
    (tmp_path / "a.encounter").write_text(json.dumps(content))
    assert cause in refusal(tmp_path / "a.encounter", capsys)


@pytest.mark.parametrize(
    ("command", "name", "data", "cause"),
    [
        ("show", "a.encounter", b"", "it is empty"),
        ("show", "a.encounter", b'{"format": "phaseline-enc', "it is cut short"),
        ("show", "a.encounter", '{"format": "я'.encode()[:-1], "it is cut short"),
        ("show", "a.encounter", b"[1, 2]", "not a Phaseline encounter"),
        ("show", "a.encounter", png(), "not UTF-8 text"),
        ("show", "a.encounter", b'{"a":' * 100_000, "64 levels"),
        ("run", "a.toml", b" \n", "it is empty"),
        ("run", "a.toml", png(), "not a text file"),
        ("run", "a.toml", b"rules = ", "not a fight script in TOML"),
        ("run", "a.toml", b'{"format": "phaseline-encounter"}', "phaseline show"),
        ("run", "a.toml", b'rules = "forged"\n' + b"[[rounds]]\n" * 10_001, "10000 rounds"),
        ("run", "a.toml", b"a = " + b"[" * 100_000, "64 levels"),
        ("run", "a.toml", b"a." * 100_000 + b"a = 1", "64 levels"),
        ("run", "a.toml", b'"a" . ' * 100_000 + b"a = 1", "64 levels"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_bad_file_gets_one_sentence_and_exit_2(tmp_path, capsys, command, name, data, cause):
    (tmp_path / name).write_bytes(data)
    assert cause in refusal(tmp_path / name, capsys, command)


@pytest.mark.parametrize("command", ["show", "run"])
def test_a_missing_file_and_a_folder(tmp_path, capsys, command):
    assert "no such file" in refusal(tmp_path / "none", capsys, command)
    assert refusal(tmp_path, capsys, command).endswith(("it is a folder", "permission is denied"))


@pytest.mark.parametrize(("name", "megabytes"), [("a.encounter", 100), ("a.toml", 2)])
def test_a_huge_file_is_refused_unread(tmp_path, name, megabytes):
    with (tmp_path / name).open("wb") as file:
        file.truncate(megabytes * 2**20 + 1)
    tracemalloc.start()
    with pytest.raises(InputError, match=f"limit of {megabytes} MB"):
        open_file(tmp_path / name)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2**20


@pytest.mark.parametrize("fields", [{"card": ""}, {"card": "melee", "beat": 77}])
def test_a_declaration_that_could_not_be_drawn_is_refused(fields):
    content = json.loads(encounter.encode(sample("forged")))
    declaration = {"id": "d", "who": first_fighter(content)["id"], "card": "melee"}
    content["start"]["declarations"] = {"d": declaration}
    use(encounter.decode(json.dumps(content)))
    declaration.update(fields)
    with pytest.raises(InputError, match=r"not there|2 or less"):
        encounter.decode(json.dumps(content))


def test_brackets_and_dots_in_text_are_not_nesting():
    notes = '[{\\"' * 80 + "." * 80 + "\\\\"
    text = (files("tracker.games.forged") / "samples" / "fight.en.toml").read_text("utf-8")
    session = play_script(f"# {notes}\n{text}".replace("side =", f'notes = "{notes}", side =', 1)).session
    assert moment(encounter.decode(encounter.encode(session).decode())) == moment(session)
    assert ordered(session.state.fighters)[0].notes.startswith('[{"[{"')


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "marked-be", "utf-32", "cp1251"])
def test_what_an_editor_saved_again_opens_as_usual(saved, tmp_path, encoding, ending):
    def resaved(text):
        text = text.replace("\n", ending)
        data = codecs.BOM_UTF16_BE + text.encode("utf-16-be") if encoding == "marked-be" else text.encode(encoding)
        (tmp_path / "file").write_bytes(data)
        return open_file(tmp_path / "file")

    script = (files("tracker.games.forged") / "samples" / "fight.ru.toml").read_text("utf-8")
    assert resaved(script).result == play_script(script).result
    if encoding != "cp1251":
        indented = json.dumps(json.loads(saved), indent=2, ensure_ascii=False)
        assert moment(resaved(indented).session) == moment(encounter.decode(saved))


def test_run_saves_over_an_encounter_but_never_over_a_script(tmp_path, capsys):
    script, out = tmp_path / "a.toml", tmp_path / "a.encounter"
    script.write_bytes(CASES[0].read_bytes())
    out.touch()
    assert [main(["run", str(script), "--save", str(target)]) for target in (out, out, script)] == [0, 0, 2]
    assert "left as it is" in capsys.readouterr().err
    assert open_file(out).session.state.fighters == run_file(script).session.state.fighters


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (lambda rules, one: AddFighter(fighter=rules.new_fighter("x", "я" * 201, one.side)), "longer than 200"),
        (lambda rules, one: AddFighter(fighter=rules.new_fighter("x", "\ud800", one.side)), "cannot be saved"),
        (lambda rules, one: SetValue(subject=one.id, field="sheet.cards", value=["nothing"]), "“nothing”"),
        (lambda rules, one: SetValue(subject=one.id, field="place", value={"zone": "moon"}), "“moon”"),
    ],
)
def test_a_step_that_could_not_be_loaded_is_refused_before_it_is_recorded(game, command, cause):
    session, recorded = sample(game), []
    session.record, before = recorded.append, moment(session)
    with pytest.raises(InputError, match=cause):
        session.do([command(session.rules, ordered(session.state.fighters)[0])])
    assert (moment(session), recorded) == (before, [])
