"""A card on its way to a target, whether it is dragged, clicked or chosen by keyboard."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject, QPoint, Signal

from tracker.engine.hands import GroupPlay, Part, left_out, warnings
from tracker.engine.rounds import Aim, Spread
from tracker.engine.state import Declaration, Place
from tracker.engine.views import Offer, Preview, Reach
from tracker.language import _, ngettext
from tracker.wording.refusals import refusal_text
from ui.model.fight import FightModel, Notice

Target = str | Place


class OtherUse(NamedTuple):
    """What dropping a card does in the place of playing it."""

    preview: Preview
    run: Callable[[], object]


class Aiming(QObject):
    """The card being aimed, with its target and preview. A draft that has an id is a declaration being re-aimed."""

    changed = Signal()
    pointed = Signal(object)  # where the mouse is, in global coordinates; None if the keyboard chose the target

    def __init__(self, model: FightModel) -> None:
        super().__init__(model)
        self._model = model
        self.draft: Declaration | None = None
        self.key = ""  # of the offer that it came from
        self.reach = Reach()
        self.target: Target | None = None
        self.preview: Preview | None = None
        self._strikes = 1  # how many targets are being chosen, one after another
        self._chosen: list[str] = []
        self._group: GroupPlay | None = None  # if several are selected to play it
        self.ticked: frozenset[str] = frozenset()  # the victims ticked in an open question
        # Each may add to the preview of an aimed declaration.
        self.describers: list[Callable[[Declaration, Preview], Preview]] = []
        # Each may take a card of the hand for something else, given its target and whether Shift was held.
        self.other_uses: list[Callable[[Declaration, Target, bool], OtherUse | None]] = []
        self._shifted = False
        model.interrupted.connect(self.cancel)

    def take(self, offer: Offer, shifted: bool = False) -> None:
        """Start aiming a card of the hand, for everyone selected. `shifted` is for a drag begun with Shift."""
        self.pick(offer.draft, offer.key, self._group_for(offer))
        self._shifted = shifted

    def play(self, offer: Offer) -> None:
        """Declare a card that needs no target, for everyone selected."""
        if group := self._group_for(offer):
            self._declare_for_all(group.parts(None))
        else:
            self._model.declare(offer.draft)

    def pick(self, draft: Declaration, key: str = "", group: GroupPlay | None = None) -> None:
        """Start aiming a draft. `key` names the offer that it came from."""
        model = self._model
        self._group = group
        self._shifted = False
        self.draft = draft
        self.key = key
        self.target = None
        self.preview = None
        self._strikes = 1
        self._chosen = []
        self.reach = model.rules.reach(model.state, draft)
        self.changed.emit()

    def spread(self, declaration: Declaration, strikes: int) -> None:
        """Start choosing a target for each of a declaration's strikes, with its present target proposed."""
        self.pick(declaration)
        self._strikes = strikes
        self.hover(declaration.target)

    def cancel(self) -> None:
        if self.draft:
            self.draft = None
            self.key = ""
            self.reach = Reach()
            self.target = None
            self.preview = None
            self.changed.emit()

    def tick(self, fighters: frozenset[str]) -> None:
        """Highlight the fighters that are ticked in an open question."""
        if fighters != self.ticked:
            self.ticked = fighters
            self.changed.emit()

    def hover(self, target: Target | None, where: QPoint | None = None) -> None:
        """Point at a target and preview the result. `where` is the mouse's global position."""
        if self.draft and target != self.target:
            self.preview = self._preview(self.draft, target)
            self.target = target
            self.changed.emit()
        if self.draft:
            self.pointed.emit(where)

    def cycle(self, step: int) -> None:
        """Go through the targets, the likeliest first."""
        if self.draft is None:
            return
        targets = self._candidates(self.draft)
        if targets:
            index = targets.index(self.target) + step if self.target in targets else min(0, step)
            self.hover(targets[index % len(targets)])

    def drop(self, target: Target | None) -> None:
        """Finish aiming: declare the draft at the target, or re-aim its declaration. None only cancels."""
        model, draft = self._model, self.draft
        if draft and self._strikes > 1 and target is not None:
            self._choose(draft, target)
            return
        self.cancel()
        if draft is None or target is None:
            return
        if use := self._other_use(draft, target):
            use.run()
            return
        if parts := self._parts(target):
            self._declare_for_all(parts)
            return
        aimed = model.rules.aim(model.state, draft, target)
        if aimed is None:
            model.notify(
                _("Drop it on one fighter.") if isinstance(target, Place) else model.labels.reason("cannot_aim")
            )
        elif draft.id:
            model.do([Aim(declaration=draft.id, at=target)])
        else:
            model.declare(aimed)

    def _other_use(self, draft: Declaration, target: Target | None) -> OtherUse | None:
        if draft.id or target is None:
            return None
        return next(filter(None, (use(draft, target, self._shifted) for use in self.other_uses)), None)

    def _group_for(self, offer: Offer) -> GroupPlay | None:
        model = self._model
        selected = set(model.selection)
        if len(selected) < 2:
            return None
        fighters = (fighter for fighter in model.roster() if fighter.id in selected)
        return GroupPlay(model.rules, model.state, fighters, offer)

    def _parts(self, target: Target | None) -> list[Part]:
        """Return the parts of the selected fighters, if there are several and the card can go there for any."""
        parts = self._group.parts(target) if self._group and target is not None else []
        return parts if any(part.draft for part in parts) else []

    def _declare_for_all(self, parts: list[Part]) -> None:
        """Declare for those who can, in one step, and name the rest. If nobody can, the GM may overrule for all."""
        model = self._model
        lines = left_out(model.state, parts)
        able = [part.draft for part in parts if part.draft and not part.obstacle]
        if able:
            if model.declare(*able) and lines:
                model.notify("\n".join((_playing(parts), *lines)))
        elif not model.declare(*(part.draft for part in parts if part.draft)) and model.notice:
            model.noticed.emit(Notice("\n".join(lines), model.notice.anyway))

    def _choose(self, draft: Declaration, target: Target) -> None:
        """Give the next strike its target. The last one changes the declaration."""
        aimed = self._model.rules.aim(self._model.state, draft, target)
        if aimed is None or aimed.target is None:
            return
        self._chosen.append(aimed.target)
        if len(self._chosen) < self._strikes:
            self.target = None
            self.hover(target)
        else:
            self.cancel()
            self._model.do([Spread(declaration=draft.id, targets=tuple(self._chosen))])

    def _candidates(self, draft: Declaration) -> list[Target]:
        """Return the targets, likeliest first. An ally leads only for what helps, or cannot go to an enemy."""
        model = self._model
        state, rules = model.state, model.rules
        present = (
            fighter for fighter in model.roster() if model.status(fighter).standing != "dead" and not fighter.fled
        )
        aimed = {fighter.id: found for fighter in present if (found := rules.aim(state, draft, fighter.id))}
        bars = (rules.preview(state, aimed[id_]).bars.get(id_) for id_ in self.reach.fighters if id_ in aimed)
        heals = any(segment.fill == "gain" for bar in bars if bar for segment in bar.segments)
        helps = self.reach.friendly or heals
        user = state.fighters[draft.who]

        def unlikeliness(id_: str) -> tuple[bool, ...]:
            fighter = state.fighters[id_]
            refused = rules.refusal(state, aimed[id_]) is not None
            wrong_side = (fighter.side == user.side) != helps
            fallen = model.status(fighter).standing != "up"
            return refused, wrong_side, id_ not in self.reach.fighters, fallen, id_ == user.id and not heals

        def wrong_catch(place: Place) -> int:
            there = (state.fighters[id_] for id_ in aimed if state.fighters[id_].place == place and id_ != user.id)
            return sum(1 if (fighter.side == user.side) != helps else -1 for fighter in there)

        in_reach = (place for place in state.places() if place in self.reach.places)
        near = [place for place in in_reach if (found := rules.aim(state, draft, place)) and found.place]
        if near and not rules.is_move(state, draft):
            return [*sorted(near, key=wrong_catch)]
        return [*near, *sorted(aimed, key=unlikeliness)]

    def _preview(self, draft: Declaration, target: Target | None) -> Preview | None:
        model = self._model
        if use := self._other_use(draft, target):
            return use.preview
        if parts := self._parts(target):
            return self._group_preview(draft, parts)
        aimed = None if target is None else model.rules.aim(model.state, draft, target)
        if aimed is None:
            return None
        if self._strikes > 1 and aimed.target:
            rest = [aimed.target] * (self._strikes - len(self._chosen))
            aimed = model.rules.spread(model.state, draft, [*self._chosen, *rest]) or aimed
        preview = self._described(aimed)
        if self._strikes > 1:
            ask = _("Choose the target of strike {number} of {count}.")
            lines = (ask.format(number=len(self._chosen) + 1, count=self._strikes), *preview.lines)
            preview = preview._replace(lines=lines)
        reason = None if draft.id else model.rules.refusal(model.state, aimed)
        return preview._replace(warning=refusal_text(model.rules, model.state, reason, [draft])) if reason else preview

    def _group_preview(self, draft: Declaration, parts: list[Part]) -> Preview:
        """Say how many will play the card and who cannot, with the numbers of one who can."""
        state = self._model.state
        likeliest = sorted(parts, key=lambda part: (bool(part.obstacle), part.who != draft.who))
        aimed = next(part.draft for part in likeliest if part.draft)
        preview = self._described(aimed)
        whose = _("The numbers are for {name} alone.").format(name=state.name_of(aimed.who))
        cautions = (*left_out(state, parts), *warnings(self._model.rules, state, parts))
        return preview._replace(lines=(_playing(parts), whose, *preview.lines), warning="\n".join(cautions))

    def _described(self, aimed: Declaration) -> Preview:
        preview: Preview = self._model.rules.preview(self._model.state, aimed)
        for describe in self.describers:
            preview = describe(aimed, preview)
        return preview


def _playing(parts: list[Part]) -> str:
    able = sum(not part.obstacle for part in parts)
    text = ngettext("{count} of the {total} selected plays it.", "{count} of the {total} selected play it.", able)
    return text.format(count=able, total=len(parts))
