"""Every text has its Russian, and the compiled catalogue is the one that the source calls for."""

import gettext
import re
import runpy
from pathlib import Path
from string import Formatter

import pytest

from tracker.language import system_language

TOOL = runpy.run_path(str(Path(__file__).parent.parent / "packaging" / "translate.py"))


@pytest.fixture(scope="module")
def catalogue():
    return TOOL["updated"]()


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def fields(text):
    return {name for _literal, name, _spec, _conversion in Formatter().parse(text) if name is not None}


def test_nothing_is_untranslated(catalogue):
    assert TOOL["untranslated"](catalogue) == []


def test_a_translation_has_the_fields_of_its_original(catalogue):
    for message in catalogue:
        if message.id:
            wanted = set().union(*map(fields, forms(message.id)))
            assert all(fields(form) == wanted for form in forms(message.string)), message.id


def test_the_compiled_catalogue_is_current(catalogue):
    with TOOL["SOURCE"].with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    for message in catalogue:
        if message.pluralizable:
            assert [compiled.ngettext(*message.id, count) for count in (1, 2, 5)] == list(message.string)
        elif message.id:
            found = compiled.pgettext(message.context, message.id) if message.context else compiled.gettext(message.id)
            assert found == message.string


def test_no_message_hides_from_the_catalogue_inside_an_f_string(catalogue):
    sources = [path for folder in ("tracker", "ui") for path in (TOOL["ROOT"] / folder).rglob("*.py")]
    marked = {text for path in sources for text in re.findall(r"\b_\('([^']+)'\)", path.read_text("utf-8"))}
    assert marked <= {message.id for message in catalogue}


@pytest.mark.parametrize(("variable", "code"), [("ru_RU.UTF-8", "ru"), ("ru:en", "ru"), ("de_DE", "en"), ("C", "en")])
def test_the_system_language_is_russian_or_else_english(monkeypatch, variable, code):
    monkeypatch.setenv("LANGUAGE", variable)
    assert system_language() == code
