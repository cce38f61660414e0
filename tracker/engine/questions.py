"""Dice and rulings. A rule asks by a key, and whoever runs the rule supplies the answer."""

from collections.abc import Mapping
from random import Random

from tracker.engine.dice import Dice, Rolled
from tracker.engine.records import Id, Name, Record, Stat


class Ruling(Record, frozen=True, tag="ruling"):
    value: Id | Stat | tuple[Id, ...]


Answer = Rolled | Ruling
Answers = Mapping[str, Answer]


class BaseQuestion(Record, frozen=True, kw_only=True, tag_field="type"):
    """Something that a rule asks. `topic` and the ids tell the game how to word it."""

    key: str
    topic: Name
    who: Id = ""
    about: Id = ""


class Roll(BaseQuestion, frozen=True, kw_only=True, tag="roll"):
    dice: Dice

    def accepts(self, answer: Answer | None) -> bool:
        return isinstance(answer, Rolled) and self.dice.can_give(answer.total)


class Choice(BaseQuestion, frozen=True, kw_only=True, tag="choice"):
    """A question answered with one of the options. The first is the default."""

    options: tuple[Id, ...]

    @property
    def default(self) -> str:
        return self.options[0]

    def accepts(self, answer: Answer | None) -> bool:
        return isinstance(answer, Ruling) and answer.value in self.options


class Ticks(BaseQuestion, frozen=True, kw_only=True, tag="ticks"):
    """A question answered with any number of the options."""

    options: tuple[Id, ...]
    default: tuple[Id, ...] = ()

    def accepts(self, answer: Answer | None) -> bool:
        return isinstance(answer, Ruling) and isinstance(answer.value, tuple)


class Count(BaseQuestion, frozen=True, kw_only=True, tag="count"):
    low: Stat
    high: Stat

    @property
    def default(self) -> int:
        return self.low

    def accepts(self, answer: Answer | None) -> bool:
        return isinstance(answer, Ruling) and isinstance(answer.value, int) and self.low <= answer.value <= self.high


Question = Roll | Choice | Ticks | Count


def default_answer(question: Question, random: Random) -> Answer:
    """Return the answer that an empty field stands for: a fresh roll, or the default ruling."""
    return question.dice.roll(random) if isinstance(question, Roll) else Ruling(question.default)
