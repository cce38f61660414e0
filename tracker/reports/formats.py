"""A report as plain text, Markdown, BBCode or HTML. Whatever a user typed stays text in each."""

import html
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tracker.engine.lines import Span
from tracker.language import N_, _, language
from tracker.players.view import LineView
from tracker.reports.content import Report, Row

# Line breaks, a terminal's control codes, and the marks that reverse the text after them.
_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")
# Inline markup, and what chats turn into links, mentions and emoji. No line starts with a user's text.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>&|~#$@^]|:(?=\S)|(?<=www)\.|=(?==)")

_STYLE = """
body { font-family: sans-serif; line-height: 1.4; color: #1a1a1a; background: #fff; max-width: 50em; margin: 2em auto; }
h1 { font-size: x-large; }
h2 { font-size: large; margin: 18px 0 4px; border-bottom: 1px solid #bbb; }
h3 { font-size: medium; color: #555; margin: 10px 0 2px; }
h2, h3 { break-after: avoid; }
p { margin: 3px 0; }
p, tr { break-inside: avoid; }
table { border-collapse: collapse; width: 100%; }
td, th { text-align: left; vertical-align: top; padding: 3px 12px 3px 0; border-bottom: 1px solid #ddd; }
th { color: #555; padding-top: 10px; }
.aside { color: #555; }
.grave { color: #a3231b; }
@page { margin: 18mm; }
@media print { body { margin: 0; font-size: 10.5pt; } }
"""


class Markup(NamedTuple):
    """A format that is written line by line. Each template has a {} for text that is already escaped."""

    escape: Callable[[str], str]
    headings: tuple[str, str, str]
    strong: str
    aside: str
    item: str

    def write(self, report: Report) -> str:
        return re.sub(r"\n{3,}", "\n\n", "\n".join(self._lines(report))).strip() + "\n"

    def text(self, text: str) -> str:
        return self.escape(_UNPRINTABLE.sub(" ", text))

    def heading(self, level: int, text: str) -> str:
        return self.headings[level].format(self.text(text).strip())

    def bold(self, text: str) -> str:
        return self.strong.format(escaped) if (escaped := self.text(text).strip()) else ""

    def sentence(self, line: LineView) -> str:
        mark = (Span(f"({_('GM')}) "),) if line.by_hand else ()
        said = "".join(self.bold(span.text) if span.strong else self.text(span.text) for span in mark + line.spans)
        return said + self.remark(line.arithmetic)

    def remark(self, text: str) -> str:
        return self.aside.format(escaped) if (escaped := self.text(text).strip()) else ""

    def _lines(self, report: Report) -> Iterator[str]:
        yield self.heading(0, report.title)
        for chapter in report.chapters:
            yield self.heading(1, chapter.title)
            for line in chapter.lines:
                is_heading = line.style == "heading"
                yield self.heading(2, line.text) if is_heading else self.item.format(self.sentence(line))
        yield self.heading(1, report.standing_title)
        for group in report.standing:
            yield self.heading(2, group.side)
            for row in group.rows:
                facts = " · ".join(filter(None, (row.health, row.place, *row.facts)))
                yield self.item.format(f"{self.bold(row.name)}: {self.text(facts)}{self.remark(row.notes)}")


def _markdown_text(text: str) -> str:
    return _MARKDOWN.sub(lambda found: "\\" + found[0], text)


def _bbcode_text(text: str) -> str:
    """Replace brackets with full-width ones, since forums share no way to escape a tag."""
    return text.replace("[", "［").replace("]", "］")


_TEXT = Markup(str, ("{}", "\n== {} ==", "{}"), "{}", " ({})", "  {}")
_MARKED = Markup(_markdown_text, ("# {}\n", "\n## {}\n", "\n### {}\n"), "**{}**", " ({})", "- {}")
_BBCODE = Markup(
    _bbcode_text, ("[b][u]{}[/u][/b]", "\n[b][u]{}[/u][/b]", "[u]{}[/u]"), "[b]{}[/b]", " [i]({})[/i]", "• {}"
)
_HTML = Markup(
    html.escape,
    ("<h1>{}</h1>", "<h2>{}</h2>", "<h3>{}</h3>"),
    "<b>{}</b>",
    ' <span class="aside">({})</span>',
    "<p>{}</p>",
)


def _page(report: Report) -> str:
    """Write a self-contained HTML page, with the standing as a table."""
    body = [_HTML.heading(0, report.title)]
    for chapter in report.chapters:
        body.append(_HTML.heading(1, chapter.title))
        for line in chapter.lines:
            paragraph = f'<p class="{line.style}">{_HTML.sentence(line)}</p>'
            body.append(_HTML.heading(2, line.text) if line.style == "heading" else paragraph)
    body += [_HTML.heading(1, report.standing_title), '<table width="100%">']
    for group in report.standing:
        body += [f'<tr><th colspan="4" align="left">{_HTML.text(group.side)}</th></tr>', *map(_table_row, group.rows)]
    head = f'<meta charset="utf-8">\n<title>{_HTML.text(report.title)}</title>\n<style>{_STYLE}</style>'
    lines = ["<!DOCTYPE html>", f'<html lang="{language()}">', "<head>", head, "</head>", "<body>", *body]
    return "\n".join([*lines, "</table>", "</body>", "</html>", ""])


def _table_row(row: Row) -> str:
    rest = _HTML.text(" · ".join(row.facts)) + _HTML.remark(row.notes)
    cells = (_HTML.bold(row.name), _HTML.text(row.health), _HTML.text(row.place), rest)
    return "<tr>" + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>"


class Format(NamedTuple):
    label: str
    suffix: str
    write: Callable[[Report], str]


FORMATS = {
    "text": Format(N_("Plain text"), ".txt", _TEXT.write),
    "markdown": Format(N_("Markdown"), ".md", _MARKED.write),
    "bbcode": Format(N_("BBCode"), ".txt", _BBCODE.write),
    "html": Format(N_("Printable HTML"), ".html", _page),
}
