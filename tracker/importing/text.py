"""Decoding and normalising text as editors, spreadsheets and web pages leave it."""

import codecs
import re
import unicodedata

from tracker.engine.names import LOOKALIKES, caseless
from tracker.errors import InputError
from tracker.language import _
from tracker.storage.files import as_text

FILLED_DOTS = "⬤●•◉⚫⏺∙◆♦■★"
EMPTY_DOTS = "○◯◦⚪◇□☆"

# Windows, DOS, old Mac and KOI Cyrillic, then Western European. The first wins a tie.
_CODE_PAGES = ("cp1251", "cp866", "mac-cyrillic", "koi8-r", "cp1252")
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_UNSEEN = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")
_DASHES = str.maketrans("−–—‒‑―’", "------'")


def decode(data: bytes) -> str:
    """Decode a text file, guessing its encoding."""
    head = data[:4096]
    if data.startswith(_MARKS):
        return as_text(data if data[0] != codecs.BOM_UTF8[0] else data.replace(b"\0", b""))
    for encoding, high_bytes in (("utf-16-le", head[1::2]), ("utf-16-be", head[::2])):
        if 2 * (high_bytes.count(0) + high_bytes.count(4)) > len(high_bytes):
            return as_text("\ufeff".encode(encoding) + data)
    if 20 * len(re.findall(rb"[\x01-\x08\x0e-\x19]", head)) > len(head):
        raise InputError(_("it is not a text file"))
    lenient = data.decode("utf-8", "replace")
    broken = lenient.count("\ufffd") - data.count("\ufffd".encode())
    if not broken:
        return lenient
    if len(lenient) - len(lenient.encode("ascii", "ignore")) > 3 * broken:
        line = lenient.count("\n", 0, lenient.index("\ufffd")) + 1
        raise InputError(_("line {line} is damaged, or in another encoding than the rest").format(line=line))
    sample = data[:100_000]
    code_page = max(_CODE_PAGES, key=lambda page: _plausibility(sample.decode(page, "replace")))
    return data.decode(code_page, "replace")


def _plausibility(text: str) -> int:
    """Score how much the text looks like real words. A wrong code page gives a mix of cases or alphabets."""
    score = 0
    unpunctuated = text.translate(dict.fromkeys(map(ord, "«»—–…•№\xa0"), " "))
    for word in re.findall(r"[A-Za-z\x80-\U0010ffff]+", unpunctuated):
        if re.fullmatch(r"[А-ЯЁ]?[а-яё]+|[А-ЯЁ]+", word):
            score += len(word)
            if word.istitle():
                score += 1
        elif not word.isascii() and re.fullmatch(r"[A-Za-zÀ-ÿ]+", word) and re.search("[A-Za-z]{2}", word):
            score += len(word)
    return score


def clean(text: str) -> str:
    """Return the text with one kind of line end and of space, composed accents, and nothing invisible."""
    text = re.sub(r"\r\n?|[\v\f\x85\u2028\u2029]", "\n", _UNSEEN.sub("", text))
    return unicodedata.normalize("NFC", re.sub(r"[\xa0\u2000-\u200a\u202f\u3000]", " ", text))


def fold(text: str) -> str:
    """Return a spelling to compare by, ignoring case, spacing, kind of dash, and Latin letters in a Russian word."""
    words = caseless(unicodedata.normalize("NFKC", text)).translate(_DASHES).replace("\ufe0f", "").split()
    return " ".join(word.translate(LOOKALIKES) if _is_mixed(word) else word for word in words)


def _is_mixed(word: str) -> bool:
    return not word.isascii() and re.search("[а-я][a-z]|[a-z][а-я]", word) is not None


def excerpt(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= 70 else f"{line[:69]}…"
