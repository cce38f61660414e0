"""The page's files agree with the program: its texts, its colours, and what a phone on plain http can do."""

import gzip
import json
import re
from pathlib import Path

import pytest

from tracker.phones.server import site
from tracker.phones.server.texts import TEXTS
from ui.widgets.theme import Theme

PAGE = Path(__file__).parents[3] / "resources" / "phones"
SCRIPTS = "".join(path.read_text("utf-8") for path in PAGE.glob("*.js"))


def test_the_list_of_texts_is_what_the_page_says():
    assert set(re.findall(r'\bt\("([^"]+)"', SCRIPTS)) == set(TEXTS)
    assert re.findall(r'(?<!function )\bt\([^"].*', SCRIPTS) == []


def test_the_colours_are_the_themes():
    style = (PAGE / "style.css").read_text("utf-8")
    colours = re.findall(r"--(\w+): (#\w{6});", style)
    sides = [code for name, code in colours if name == "side"]
    assert sides == [Theme().side_fill(index).name() for index in range(6)]
    assert {name: code for name, code in colours if name != "side" and code != Theme().hex(name)} == {}


@pytest.mark.parametrize("word", ["innerHTML", "InnerHTML", "randomUUID", "subtle", "wakeLock", "serviceWorker"])
def test_the_page_sets_no_markup_and_needs_no_https(word):
    assert word not in SCRIPTS


def test_every_library_comes_with_its_licence():
    names = {path.name.split("-")[0] for path in (PAGE / "vendor").glob("*.LICENSE.txt")}
    scripts = {path.name.split(".")[0] for path in (PAGE / "vendor").glob("*.js")}
    assert scripts - {"hooks"} == names  # hooks are a part of preact


def test_the_build_changes_with_a_text(monkeypatch):
    before = site.Site().build
    assert site.Site().build == before
    monkeypatch.setattr(site, "TEXTS", TEXTS[1:])
    assert site.Site().build != before


def test_files_are_packed_typed_and_sent_once(wire):
    response = wire.request("GET", "/texts.json", headers={"Accept-Encoding": "gzip"})
    assert json.loads(gzip.decompress(response.read()))["ru"]["Your turn"] == "Ваш ход"
    assert wire.request("GET", "/main.js").headers["Content-Type"].startswith("text/javascript")
    assert wire.request("GET", "/main.js", headers={"If-None-Match": response.headers["ETag"]}).status == 304
    assert wire.request("GET", "/main.js", headers={"If-None-Match": '"older"'}).status == 200
