"""The editor of a fighter that cards summon (C10)."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from tracker.engine.applying import tag_of
from tracker.engine.dice import MAX_DICE
from tracker.engine.habits import HABITS
from tracker.engine.records import MAX_STAT, MAX_TALLY
from tracker.engine.state import Tag
from tracker.engine.views import Offer
from tracker.errors import InputError
from tracker.games.forged.rules.cards import Card
from tracker.games.forged.rules.fighter import SLOTS, Fighter, Trauma
from tracker.language import N_, _, pgettext
from ui.forms.cards.clauses import Clause, Inputs, with_fields
from ui.forms.cards.editor import ClauseEditor
from ui.forms.cards.inputs import Picker, choice, named, number, reference, saying
from ui.widgets.basics import Spin
from ui.widgets.fields import LongText, required, text_field


class TemplateEditor(ClauseEditor[Card]):
    def title(self) -> str:
        return _("Summoned fighter")

    def add_fields(self) -> None:
        fighter = self._fighter
        self.max_hp = self.fields.add(_("HP"), Spin(1, MAX_STAT, fighter.sheet.max_hp))
        self.ap = self.fields.add(_("AP"), Spin(0, MAX_STAT, fighter.sheet.ap))
        self.notes = self.fields.add("", LongText(fighter.notes, _("Notes")))
        self.notes.setFixedHeight(self.model.theme.px(56))
        self._notes_at_first = self.notes.text()

    def field_values(self) -> dict[str, Any]:
        values: dict[str, Any] = {"template.sheet.max_hp": self.max_hp.value()}
        if self.ap.value() != self._fighter.sheet.ap:
            values |= {"template.sheet.ap": self.ap.value(), "template.ap": self.ap.value()}
        if self.notes.text() != self._notes_at_first:
            values["template.notes"] = self.notes.text().strip()
        return values

    def vocabulary(self) -> Sequence[Clause]:
        return [
            reference(N_("holds a card"), "template.sheet.cards", self.definitions, "card"),
            Clause(
                N_("starts with a condition"),
                "template.tags",
                (),
                Tag(""),
                self._condition_inputs,
                lambda tag: bool(tag.condition),
                repeats=True,
                kind="condition",
                naming=lambda id_: tag_of(self.definitions.cards[id_]),
            ),
            choice(N_("has a habit"), "template.sheet.habit", {key: _(text) for key, text in HABITS.items() if key}),
            saying(N_("flies"), "template.sheet.flies"),
            saying(N_("does not regenerate"), "template.sheet.regenerates", False, True),
            number(N_("extra dice"), "template.sheet.extra_dice", high=MAX_DICE),
            reference(N_("has in a slot"), "template.sheet.slots", self.definitions, "consumable"),
            Clause(N_("has in baggage"), "template.sheet.baggage", {}, ("", 1), self._baggage_inputs, repeats=True),
            number(N_("starts with HP"), "template.hp", self._fighter.max_hp, low=1),
            number(N_("starts with overheat"), "template.overheat"),
            number(N_("has light traumas"), "template.light_traumas"),
            Clause(N_("has a heavy trauma"), "template.sheet.heavy_traumas", (), Trauma(), _trauma, repeats=True),
            Clause(N_("starts with a note"), "template.tags", (), Tag(""), _plain_tag, repeats=True),
            saying(N_("is hidden from the players"), "template.hidden"),
        ]

    def checked(self, card: Card) -> Card:
        fighter = card.template
        assert fighter
        hurt = any(shown.clause.path == "template.hp" for shown in self.clauses.rows)
        hp = fighter.hp if hurt else fighter.max_hp
        if fighter.max_hp <= 0:
            raise InputError(_("the traumas of “{name}” leave no maximum HP").format(name=card.name))
        if hp > fighter.max_hp:
            fault = _("“{name}” has {hp} HP, above the maximum of {maximum}")
            raise InputError(fault.format(name=card.name, hp=hp, maximum=fighter.max_hp))
        if len(fighter.sheet.slots) > SLOTS:
            raise InputError(_("A fighter has only {count} slots.").format(count=SLOTS))
        if len({tag.key for tag in fighter.tags}) < len(fighter.tags):
            raise InputError(_("A fighter holds only one of each condition."))
        name = fighter.name if card.name == self.old.name and fighter.name else card.name
        hand = tuple(dict.fromkeys(fighter.sheet.cards))
        return with_fields(card, {"template.hp": hp, "template.name": name, "template.sheet.cards": hand})

    def look(self, card: Card) -> Offer:
        figure = _("{hp} HP, {ap} AP").format(hp=self.max_hp.value(), ap=self.ap.value())
        return super().look(card)._replace(figure=figure)

    @property
    def _fighter(self) -> Fighter:
        assert self.old.template
        return self.old.template

    def _condition_inputs(self, tag: Tag) -> Inputs:
        picker = Picker(self.definitions, "condition", tag.condition, _("Condition"))
        level = named(_("Level"), Spin(min(1, tag.level), max(MAX_STAT, tag.level), tag.level))

        def read() -> Tag:
            same = picker.chosen() == tag.condition
            return replace(tag if same else tag_of(self.definitions.cards[picker.chosen()]), level=level.value())

        return Inputs(read, [picker], [level], amount=level)

    def _baggage_inputs(self, item: tuple[str, int]) -> Inputs:
        picker = Picker(self.definitions, "consumable", item[0], _("Consumable"))
        count = named(_("Amount"), Spin(min(1, item[1]), MAX_TALLY, item[1]))
        return Inputs(lambda: (picker.chosen(), count.value()), [picker, count], amount=count)


def _trauma(trauma: Trauma) -> Inputs:
    name = named(pgettext("thing", "Name"), text_field(trauma.name, pgettext("thing", "Name")))
    return Inputs(lambda: replace(trauma, name=name.text().strip()), [name])


def _plain_tag(tag: Tag) -> Inputs:
    name = named(pgettext("thing", "Name"), text_field(tag.text))
    return Inputs(lambda: replace(tag, text=required(name)), [name])
