"""What is on a printed card."""

from typing import Literal, NamedTuple

Style = Literal["title", "kind", "figure", "note", "text", "flavour", "boxes"]


class Paragraph(NamedTuple):
    """Plain text, which is never read as markup."""

    style: Style
    text: str


class PrintedCard(NamedTuple):
    """A card's title, the paragraphs under it, and whose it is. Empty paragraphs take no room."""

    title: str
    paragraphs: tuple[Paragraph, ...]
    owner: str = ""
