"""The loaders still take every shape that was released, and the comparer that says so notices each kind of break."""

import json
from typing import Annotated, Any, Literal

import pytest
from msgspec import Meta, defstruct, field

from tests.storage import kept, pin
from tests.storage.shapes import breaks, differences, shape_of
from tracker.storage.formats import only_additions


@pytest.mark.parametrize("form", kept.FORMATS)
@pytest.mark.parametrize("game", pin.GAMES)
def test_the_stored_shape_still_takes_released_files(game, form):
    name, current = pin.current_shape(game, form)
    assert (pin.SHAPES / name).exists(), f"{name} is a new version. Pin it with `python -m tests.storage.pin`."
    for snapshot in read_unchanged(game, form):
        faults = breaks(json.loads(snapshot.read_text("utf-8")), current)
        advice = f"Files saved as {snapshot.name} would not survive these changes. Undo them, or add a migration:\n"
        assert not faults, advice + "\n".join(faults)


@pytest.mark.parametrize("game", pin.GAMES)
def test_the_campaigns_migration_reads_the_whole_shape_of_version_1(game):
    kind, _content = kept.decoded(kept.SAVES / f"{game}-1.campaign")["campaign"]
    released = json.loads((pin.SHAPES / f"{game}-campaign-1.json").read_text("utf-8"))
    assert breaks(released, shape_of({"campaign": kind})) == []


def read_unchanged(game, form):
    """The snapshots of today's version, and of the earlier ones that no migration rewrites."""
    stored = kept.FORMATS[form]
    for version in range(1, stored.version + 1):
        if set(stored.migrations[version - 1 :]) <= {only_additions}:
            yield pin.SHAPES / f"{game}-{form}-{version}.json"


def record(*fields, tag=None, name="Record"):
    return defstruct(name, fields, kw_only=True, frozen=True, tag=tag, tag_field="is" if tag else None)


def holding(kind, *default):
    return record(("x", kind, *default))


def bounded(kind, **bounds):
    return holding(Annotated[kind, Meta(**bounds)])


def compare(old, new):
    return breaks(shape_of({"file": old}), shape_of({"file": new}))


FELL, WOKE = record(tag="fell"), record(tag="woke")
NARROWED = "file.x: the type was narrowed, and no longer takes "


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (FELL | WOKE, WOKE, "file: the tag is=fell was removed or renamed"),
        (FELL | WOKE, record(tag="dropped") | WOKE, "file: the tag is=fell was removed or renamed"),
        (FELL, defstruct("Fell", [], tag="fell", tag_field="do"), "file: the tag is=fell was removed or renamed"),
        (FELL, record(("x", int), tag="fell"), "is=fell.x: the field is now required"),
        (holding(int), record(), "file.x: the field was removed or renamed"),
        (holding(int, 0), holding(int, field(default=0, name="y")), "file.x: the field was removed or renamed"),
        (holding(int, 0), holding(int), "file.x: the field is now required"),
        (holding(int, 0), holding(int, 1), "file.x: the default changed: it was 0 and is now 1"),
        (holding(Any, 0), holding(Any, False), "file.x: the default changed: it was 0 and is now False"),
        (
            holding(dict[str, int], {}),
            holding(dict[str, int], field(default_factory=lambda: {"a": 1})),
            "file.x: the default changed: it was [] and is now [['a', 1]]",
        ),
        (holding(int | None), holding(int), NARROWED + "null"),
        (holding(Any), holding(int), NARROWED + "any"),
        (holding(str), holding(Literal["a"]), NARROWED + "str"),
        (holding(list[int | str]), holding(list[int]), NARROWED + "str"),
        (holding(dict[str, int | str]), holding(dict[str, int]), NARROWED + "str"),
        (holding(tuple[int, int]), holding(tuple[int, int, int]), "file.x: the length changed from 2 to 3"),
        (
            holding(tuple[int, int]),
            holding(tuple[int, str]),
            "file.x.1: the type was narrowed, and no longer takes int",
        ),
        (bounded(int, le=9), bounded(int, le=8), "file.x: the bound le was tightened from 9 to 8"),
        (bounded(int, ge=0), bounded(int, ge=1), "file.x: the bound ge was tightened from 0 to 1"),
        (holding(str), bounded(str, max_length=5), "file.x: the bound max_length was tightened from None to 5"),
        (holding(list), bounded(list, min_length=1), "file.x: the bound min_length was tightened from None to 1"),
        (holding(str), bounded(str, pattern="a"), "file.x: the bound pattern was tightened from None to a"),
        (
            holding(dict[str, int]),
            holding(dict[Annotated[str, Meta(max_length=5)], int]),
            "file.x (keys): the bound max_length was tightened from None to 5",
        ),
        (holding(Literal["a", "b"]), holding(Literal["a"]), "file.x: the value 'b' was removed"),
        (holding(Literal["a", "long"]), bounded(str, max_length=2), "file.x: the value 'long' was removed"),
        (holding(holding(int)), holding(record()), "file.x.x: the field was removed or renamed"),
    ],
)
def test_the_comparer_names_a_break(old, new, fault):
    assert compare(old, new) == [fault]


def test_the_comparer_notices_a_root_that_is_no_longer_read():
    assert breaks(shape_of({"line": FELL}), shape_of({})) == ["line: it is no longer read"]


INNER, GROWN = holding(int, 0), record(("x", int, 0), ("y", int, 0))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (FELL, record(tag="fell", name="Collapsed")),
        (FELL, FELL | WOKE),
        (record(), holding(int, 0)),
        (holding(int), holding(int, 0)),
        (holding(int), holding(int | None)),
        (holding(int), holding(Any)),
        (holding(list[int]), holding(tuple[int, ...])),
        (holding(int), record(("renamed", int, field(name="x")))),
        (bounded(int, ge=1, le=8), bounded(int, ge=0, le=9)),
        (bounded(str, max_length=5), holding(str)),
        (holding(Literal["a"]), holding(Literal["a", "b"])),
        (holding(Literal["a"]), holding(str)),
        (holding(INNER, INNER()), holding(GROWN, GROWN())),
        (holding(INNER), record(("earlier", INNER | None, None), ("x", INNER))),
    ],
)
def test_the_comparer_lets_a_compatible_change_pass(old, new):
    assert compare(old, new) == []


@pytest.mark.parametrize(
    ("found", "faults"),
    [
        ({"rows": [{"hp": 1, "new": 2}], "more": 3}, []),
        ({"rows": [{"hp": 2}]}, ["$.rows[0].hp was 1 and is now 2"]),
        ({"rows": [{}]}, ["$.rows[0].hp is missing"]),
        ({"rows": []}, ["$.rows was [{'hp': 1}] and is now []"]),
    ],
)
def test_a_pin_allows_only_added_keys(found, faults):
    assert list(differences({"rows": [{"hp": 1}]}, found)) == faults


def test_pinning_writes_a_missing_shape_and_never_overwrites_one(tmp_path):
    released, new, *_others = pin.write_shapes(tmp_path)
    written = new.read_bytes()
    new.unlink()
    released.write_text("as released")
    assert pin.write_shapes(tmp_path) == [new]
    assert (released.read_text(), new.read_bytes()) == ("as released", written)


def test_pinning_refuses_when_all_is_released(tmp_path, monkeypatch):
    monkeypatch.setattr(pin, "SHAPES", tmp_path)
    monkeypatch.setattr(pin, "write_pins", list)
    pin.write_shapes(tmp_path)
    with pytest.raises(SystemExit, match="never overwritten"):
        pin.main()
