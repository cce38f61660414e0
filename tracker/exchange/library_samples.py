"""The library's samples. They are written as a fight script, in which the players' side holds the characters."""

from importlib.resources import files

from msgspec.structs import replace

from tracker.engine.ruleset import Rules
from tracker.exchange.scripts import play_script, sample
from tracker.language import language
from tracker.storage.library import Library
from tracker.storage.library.shelf import Role, Shelf, ShelfOf, map_of, with_entry, with_fighter, with_samples


def add_samples(library: Library, again: bool = False) -> None:
    """Stock a new library, and keep its samples in the reader's language. `again` brings back deleted ones."""
    if again or library.shelf.samples_in != language():
        rules, samples = library.rules, sample_shelf(library.rules)
        library.change(lambda shelf: with_samples(rules, replace(shelf, samples_in="") if again else shelf, samples))


def sample_shelf(rules: Rules) -> Shelf:
    """An entry has the same id in every language."""
    script = files("resources") / "samples" / f"library.{rules.id}.{language()}.toml"
    state = play_script(script.read_text("utf-8")).table.state
    cards = {id_: replace(card, id=f"sample-{id_}") for id_, card in state.cards.items() if not card.basic}
    shelf: Shelf = ShelfOf(cards={card.id: card for card in cards.values()}, samples_in=language())
    for fighter in state.fighters.values():
        role: Role = "characters" if state.sides[fighter.side].players else "templates"
        shelf = with_fighter(rules, shelf, role, replace(fighter, id=f"sample-{fighter.id}"), cards, {})
    for number, each in enumerate((state, sample(rules.id).state), 1):
        shelf = with_entry(shelf, "maps", map_of(each, f"sample-m{number}", each.title.partition(" (")[0]))
    return replace(shelf, samples=tuple(shelf.entries))
