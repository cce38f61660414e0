"""What Markdown adds to a table: marks around the words of a cell, and a rule under the headers."""

import re

# Stands for `\|` while a line is split at its bars. No cleaned text contains it.
_BAR = "\x01"
_RULE = re.compile(r"(?=.*\|)[ |:]*-[-|: ]*")
_LINKS = re.compile(
    r"!?\[\[(?:[^\[\]|]*\|)?([^\[\]|]+)\]\]"  # [[Owl]], [[page|Owl]]
    r"|!\[[^\[\]]*\]\([^()]*\)"  # a picture
    r"|\[([^\[\]]+)\]\((?:[^()]|\([^()]*\))*\)"
)
_EMPHASIS = re.compile(r"(?<![\w\\])(\*{1,3}|_{1,3}|`{1,2}|==)(?![\s*_`])(.{1,500}?)(?<![\s\\])\1(?!\w)")


def hide_escaped_bars(text: str) -> str:
    return text.replace("\\|", _BAR)


def plain(cell: str) -> str:
    """Return a cell's text as Markdown shows it."""
    text = _LINKS.sub(lambda link: link[1] or link[2] or "", cell.replace(_BAR, "|"))
    for _depth in range(3):
        text = _EMPHASIS.sub(r"\2", text)
    text = re.sub(r"<br ?/?>", "\n", text, flags=re.IGNORECASE)
    return re.sub(r"\\([*_`\[\]#])", r"\1", text)


def header_lines(text: str) -> frozenset[int]:
    """Return the numbers, from 0, of the lines that open a table and have a rule under them."""
    lines = ["", *text.split("\n")]
    triples = enumerate(zip(lines, lines[1:], lines[2:], strict=False))
    return frozenset(
        number
        for number, (above, line, below) in triples
        if "|" in line and "|" not in above and "+-" not in above and _RULE.fullmatch(below[:2000])
    )
