"""Initiative slots: whose turn it is, what is refused, and resolving a slot at once (M1 to M4, M15)."""

from msgspec.structs import replace

from tracker.engine.events import Dropped, Noted
from tracker.engine.questions import Question, Ticks
from tracker.engine.state import in_roster_order, ordered
from tracker.engine.transaction import Transaction
from tracker.games.masquerade.rules.attacks import blow, hits, is_attack, roll_of, victims_question
from tracker.games.masquerade.rules.events import Attacked, Mended, Passed, Reloaded, SlotBegan
from tracker.games.masquerade.rules.health import in_play, settle
from tracker.games.masquerade.rules.state import Declaration, Fighter, State

HEALED_IN_A_FIGHT = 2


def has_a_turn(fighter: Fighter) -> bool:
    """Return whether the fighter has yet to act this round. The immobilised have a turn only while they could heal."""
    can_heal = fighter.health == 1 and fighter.wounds.light > 0 and fighter.blood > 0
    return fighter.actions > 0 and not fighter.fled and (fighter.health > 1 or can_heal)


def turns_left(state: State) -> dict[int, list[Fighter]]:
    """Return the fighters still to act, by slot, highest first.

    Turns are counted by fighter, so no edit skips or repeats one.
    """
    declared = {declaration.who for declaration in state.declarations.values() if not declaration.done}
    slots: dict[int, list[Fighter]] = {}
    for fighter in ordered(state.fighters):
        if has_a_turn(fighter) or fighter.id in declared:
            slots.setdefault(fighter.initiative, []).append(fighter)
    return dict(sorted(slots.items(), reverse=True))


def begin_round(transaction: Transaction[State]) -> None:
    transaction.put(*[replace(fighter, actions=1) for fighter in transaction.state.fighters.values()])


def admit(state: State, fighter: Fighter) -> Fighter:
    """Return a joining fighter with its initiative set. If its slot has passed, it first acts next round."""
    initiative = fighter.sheet.initiative
    passed = state.clock.beat is not None and initiative >= state.clock.beat
    return replace(fighter, initiative=initiative, actions=0 if passed else 1)


def reconcile(transaction: Transaction[State], before: Fighter) -> None:
    """Update the order and the fighter's state after the GM has edited it.

    M1: only while the fight is being prepared does the order follow the sheets without a re-sort.
    """
    fighter = transaction.state.fighters[before.id]
    clock = transaction.state.clock
    if not clock.round and fighter.sheet.initiative != before.sheet.initiative:
        transaction.put(replace(fighter, initiative=fighter.sheet.initiative))
    follow_initiative(transaction)
    settle(transaction, {before.id: before}, f"{clock.round}/edit")


def follow_initiative(transaction: Transaction[State]) -> None:
    """Move each waiting declaration to its fighter's current slot."""
    state = transaction.state
    waiting = (declaration for declaration in state.declarations.values() if not declaration.done)
    transaction.put(*(replace(declaration, beat=state.fighters[declaration.who].initiative) for declaration in waiting))


def refusal(state: State, declaration: Declaration) -> str | None:
    """M4: return the first reason to refuse the declaration, or None."""
    fighter = state.fighters[declaration.who]
    own = (other for other in state.declarations.values() if other.who == fighter.id)
    others = [other for other in own if not other.done and other.id != declaration.id]
    if not fighter.health or (fighter.health == 1 and declaration.action not in ("heal", "pass")):
        return "cannot_act"
    if fighter.fled:
        return "fled"
    if len(others) >= fighter.actions:
        return "already_acted"
    if is_attack(declaration):
        weapon = state.cards[declaration.card]
        target = state.fighters.get(declaration.target or fighter.id)
        if target is None or not in_play(target, state.options):
            return "no_target"
        if declaration.action == "burst" and not weapon.automatic:
            return "not_automatic"
        ammo = fighter.ammo(weapon)
        shots = [other.action for other in others if is_attack(other) and other.card == weapon.id]
        if ammo is not None and (ammo <= len(shots) or "burst" in shots):
            return "no_ammo"
    if declaration.action == "heal":
        heals = sum(other.action == "heal" for other in others)
        if fighter.wounds.light <= HEALED_IN_A_FIGHT * heals:
            return "nothing_to_heal"
        if fighter.blood <= heals:
            return "no_blood"
    return None


def declare(transaction: Transaction[State], declaration: Declaration, amends: Declaration | None) -> None:
    transaction.put(replace(declaration, beat=transaction.state.fighters[declaration.who].initiative))


def withdraw(transaction: Transaction[State], declaration: Declaration) -> None:
    transaction.drop(declaration)


def resolve(transaction: Transaction[State], initiative: int) -> None:
    """M2: resolve one slot. Every action is judged against the slot's start, so two fighters can fell each other."""
    start = transaction.state
    waiting = (declaration for declaration in start.declarations.values() if not declaration.done)
    in_slot = [declaration for declaration in waiting if start.fighters[declaration.who].initiative == initiative]
    due = in_roster_order(start, in_slot)
    if due:
        transaction.emit(SlotBegan(round=start.clock.round, initiative=initiative))
    taken = [declaration for declaration in due if _can_go_ahead(transaction, declaration)]
    attacks = [declaration for declaration in taken if is_attack(declaration)]
    areas = {attack.id: victims_question(start, attack) for attack in attacks}
    questions: list[Question] = []
    for attack in attacks:
        if area := areas[attack.id]:
            questions.append(area)
        questions.append(roll_of(attack))
    transaction.ask(questions)

    for declaration in taken:
        if is_attack(declaration):
            _attack(transaction, start, declaration, areas[declaration.id])
        else:
            _act(transaction, start, declaration)

    transaction.put(*[replace(declaration, done=True, beat=initiative) for declaration in due])
    _spend_actions(transaction, start, initiative, [declaration.who for declaration in due])
    last = start.clock.beat
    transaction.set(clock=replace(start.clock, beat=initiative if last is None else min(last, initiative)))
    settle(transaction, start.fighters, f"{start.clock.round}/{initiative}")


def drop_reason(state: State, declaration: Declaration) -> str | None:
    """Return why the declaration cannot go ahead, or None. One made ahead of its slot is judged again when it comes."""
    reason = refusal(replace(state, declarations={}), declaration)
    if reason not in (None, "already_acted", declaration.overruled):
        return reason
    if not is_attack(declaration):
        return None
    # Overruling another reason does not cover a lost target, and nothing can hit a fighter who was removed.
    target = state.fighters.get(declaration.target or declaration.who)
    lost = target is None or not (in_play(target, state.options) or declaration.overruled == "no_target")
    return "no_target" if lost else None


def levels_healed(fighter: Fighter, already: int) -> int:
    """M15: return how many light wounds one healing action removes, after `already` were healed in this slot.

    Pass the fighter as at the slot's start, since a wound taken in the same slot cannot be healed.
    """
    return max(0, min(HEALED_IN_A_FIGHT, fighter.wounds.light - already))


def _can_go_ahead(transaction: Transaction[State], declaration: Declaration) -> bool:
    """Return whether nothing hinders the declaration. If something does, log it as dropped."""
    if why := drop_reason(transaction.state, declaration):
        transaction.emit(Dropped.of(declaration, why))
    return not why


def _spend_actions(transaction: Transaction[State], start: State, initiative: int, actors: list[str]) -> None:
    """Spend the actors' actions. Those who could not act lose their turn once their slot has gone by."""
    spent = []
    for before in start.fighters.values():
        fighter = transaction.state.fighters[before.id]
        if before.id in actors:
            spent.append(replace(fighter, actions=max(0, fighter.actions - actors.count(before.id))))
        elif before.actions and before.initiative >= initiative and not has_a_turn(before):
            spent.append(replace(fighter, actions=0))
    transaction.put(*spent)


def _attack(transaction: Transaction[State], start: State, declaration: Declaration, area: Ticks | None) -> None:
    roll = roll_of(declaration)
    burst = declaration.action == "burst"
    rolled = transaction.rolled(roll)
    victims = [declaration.target or declaration.who]
    if area:
        victims = [option for option in area.options if option in transaction.ruling(area, tuple)]
    for id_ in victims:
        numbers = blow(start, declaration, start.fighters[id_])
        count = hits(declaration, numbers.chance, rolled.total, start.options)
        who, card = declaration.who, declaration.card
        transaction.emit(
            Attacked(
                actor=who, target=id_, card=card, burst=burst, blow=numbers, rolled=rolled, key=roll.key, hits=count
            )
        )
        if count and numbers.damage:
            victim = transaction.state.fighters[id_]
            transaction.put(replace(victim, wounds=victim.wounds.plus(numbers.wound, count * numbers.damage)))

    shooter = transaction.state.fighters[declaration.who]
    weapon = start.cards[declaration.card]
    if weapon.magazine:
        fired = weapon.magazine if burst else min(weapon.magazine, shooter.fired.get(weapon.id, 0) + 1)
        transaction.put(replace(shooter, fired={**shooter.fired, weapon.id: fired}))
    if shooter.bonus:
        transaction.put(replace(transaction.state.fighters[shooter.id], bonus=0))


def _act(transaction: Transaction[State], start: State, declaration: Declaration) -> None:
    fighter = transaction.state.fighters[declaration.who]
    if declaration.action == "heal":
        healed = sum(
            event.levels for event in transaction.events if isinstance(event, Mended) and event.target == fighter.id
        )
        levels = levels_healed(start.fighters[fighter.id], healed)
        blood = min(1, fighter.blood) if levels else 0
        transaction.put(replace(fighter, wounds=fighter.wounds.plus("light", -levels), blood=fighter.blood - blood))
        transaction.emit(Mended(target=fighter.id, wound="light", levels=levels, blood=blood))
    elif declaration.action == "reload":
        fired = {id_: rounds for id_, rounds in fighter.fired.items() if id_ != declaration.card}
        transaction.put(replace(fighter, fired=fired))
        transaction.emit(Reloaded(actor=fighter.id, card=declaration.card))
    elif declaration.action == "other":
        transaction.emit(Noted(actor=fighter.id, target=declaration.target, text=declaration.text))
    else:
        transaction.emit(Passed(actor=fighter.id))
