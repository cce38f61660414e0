"""The open table: it takes the server's messages, and says what to send back. It has no clock, socket or window."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol, assert_never

import msgspec
from msgspec.structs import replace

from tracker.engine.state import Fighter
from tracker.errors import InputError
from tracker.language import _, own_language, speaking
from tracker.phones import acts, protocol
from tracker.phones.acts import Denied
from tracker.phones.characters import Characters
from tracker.phones.protocol import Between, Character, Intent, Joining, Playing, Reply, Show, Timer, View
from tracker.phones.receipts import Receipts
from tracker.phones.seats import Seat, Seats, phone_of
from tracker.phones.sight import Sight
from tracker.phones.views import Memory, Views, takes_ready
from tracker.session import Session

_INTENT = msgspec.json.Decoder(Intent)


class Desk(Protocol):
    """What the table needs of the window."""

    @property
    def session(self) -> Session: ...

    def waiting(self, encounter_id: str) -> Session | None:
        """Return a campaign's open fight that the GM has left for another, if the window still holds it."""

    def timer(self) -> tuple[Timer | None, int]:
        """Return the countdown, and a number that changes whenever it does anything but run down."""

    def run_timer(self, action: str) -> None: ...

    def is_answering(self) -> bool:
        """Whether the GM is typing an answer or a ruling, which closing the questions would lose."""

    def is_journalled(self) -> bool: ...


@dataclass
class Stream:
    """One open page."""

    phone: str
    language: str
    address: str
    memory: Memory = field(default_factory=Memory)
    sent: object = None


class Table:
    def __init__(self, desk: Desk, folder: Path) -> None:
        self._desk = desk
        self.seats = Seats(folder / "seats.json")
        self.streams: dict[int, Stream] = {}
        self.characters = Characters()
        self._receipts = Receipts(folder / "receipts")
        self._views = Views()
        self._on_hold: defaultdict[str, Views] = defaultdict(lambda: Views(on_hold=True))  # by the fight's id
        self._looks_at: dict[str, str] = {}  # whose hand each phone shows. It stays while others declare.

    def open(self, opened: protocol.Opened) -> None:
        self.streams[opened.stream] = Stream(phone_of(opened.token), opened.language, opened.address)

    def show(self, number: int) -> Show | None:
        """Return a stream's view, unless it is the one that was sent last."""
        stream = self.streams.get(number)
        if stream is None:
            return None
        timer, epoch = self._desk.timer()
        with speaking(stream.language):
            view = self._view(stream, timer)
        sent = (replace(view, timer=None), epoch) if isinstance(view, Playing) and view.timer else view
        if sent == stream.sent:
            return None
        stream.sent = sent
        return Show(stream=number, view=msgspec.Raw(msgspec.json.encode(view)))

    def streams_of(self, phone: str) -> list[int]:
        return [number for number, stream in self.streams.items() if stream.phone == phone]

    def fighter_of(self, seat: Seat) -> Fighter | None:
        return self.characters.fighter(self._desk.session, seat.character)

    def is_ready(self, seat: Seat) -> bool:
        state = self._desk.session.state
        return seat.ready == f"{state.id}/{state.clock.round}" and not state.clock.ended

    def takes_ready(self, seat: Seat) -> bool:
        sight = self._sight(seat)
        return sight is not None and takes_ready(sight)

    def picture(self, wanted: protocol.PictureWanted) -> bytes:
        """Return the portrait of a fighter whom the phone's seat sees, or nothing."""
        seat = self.seats.of(phone_of(wanted.token))
        sight = self._sight(seat) if seat else None
        in_sight = sight and any(fighter.portrait == wanted.hash for fighter in sight.state.fighters.values())
        return self._desk.session.images.get(wanted.hash, b"") if in_sight else b""

    def take(self, posted: protocol.Posted) -> Reply:
        """Carry out an intent, or refuse it and change nothing. What is done has passed through the journal."""
        with speaking(posted.language):
            try:
                if len(posted.body) > protocol.MAX_BODY:
                    raise ValueError
                intent = _INTENT.decode(posted.body)
            except (ValueError, RecursionError):
                return Reply(status=400, text=_("The laptop did not understand. Reload the page."))
            phone = phone_of(posted.token)
            seat = self.seats.of(phone)
            if seat is None:
                return self._try(phone, None, intent, posted.address)
            earlier = self._receipts.of(phone, intent.id)
            return earlier or self._receipts.carry_out(
                phone, intent.id, lambda: self._try(phone, seat, intent, posted.address)
            )

    def _try(self, phone: str, seat: Seat | None, intent: Intent, address: str) -> Reply:
        try:
            text = self._act(phone, seat, intent, address)
        except Denied as denied:
            return Reply(status=denied.status, text=str(denied))
        except InputError as error:
            return Reply(status=409, text=str(error))
        if seat and not self._desk.is_journalled():
            text = " ".join(filter(None, (text, _("The laptop cannot write to its disk. Tell the GM."))))
        return Reply(text=text)

    def _act(self, phone: str, seat: Seat | None, intent: Intent, address: str) -> str:
        match intent:
            case protocol.Join():
                self._join(phone, seat, intent.character)
            case protocol.Unlock():
                self._unlock(phone, seat, intent.code, address)
            case protocol.Leave():
                self.seats.leave(phone)
            case _:
                if seat is None:
                    raise Denied(_("This phone has no seat."), 403)
                return self._play(seat, intent)
        return ""

    def _play(self, seat: Seat, intent: protocol.SeatedIntent) -> str:
        sight = self._sight(seat)
        if sight is None:
            raise Denied(_("Your character is not in this fight."), 403)
        if sight.scene.on_hold:
            raise Denied(sight.why_closed())
        match intent:
            case protocol.Declare():
                with own_language():
                    author = sight.state.name_of(sight.fighter) if sight.fighter else _("the GM's remote")
                acts.declare(sight, intent, author)
                self.seats.put(replace(seat, ready=""))
            case protocol.Withdraw():
                acts.withdraw(sight, intent)
                self.seats.put(replace(seat, ready=""))
            case protocol.Ready():
                acts.require_moment(takes_ready(sight) and sight.is_this_round(intent.moment))
                self.seats.put(replace(seat, ready=intent.moment.rpartition("/")[0] if intent.ready else ""))
            case protocol.Answer():
                return acts.answer(sight, intent, may_finish=not self._desk.is_answering())
            case protocol.Look():
                self._looks_at[seat.phone] = acts.look(sight, intent)
            case protocol.Resolve():
                acts.resolve(sight, intent)
            case protocol.Undo():
                acts.undo(sight, intent)
            case protocol.Harm():
                acts.harm(sight, intent)
            case protocol.RunTimer():
                acts.require_remote(sight)
                acts.on_the_laptop(self._desk.run_timer, intent.action)
            case unknown:
                assert_never(unknown)
        return ""

    def _join(self, phone: str, seat: Seat | None, character: str) -> None:
        if seat and seat.character == character and not seat.is_remote:
            return
        if seat:
            raise Denied(_("This phone has a seat. Leave it first."))
        name = self._on_offer().get(character)
        if name is None:
            raise Denied(_("There is no such character."))
        if not self.seats.ask(Seat(phone=phone, character=character, name=name)):
            raise Denied(_("Too many phones are waiting for the GM."), 429)

    def _on_offer(self) -> dict[str, str]:
        return self.characters.on_offer(self._desk.session, self.seats.cast)

    def _unlock(self, phone: str, seat: Seat | None, code: str, address: str) -> None:
        if seat and seat.is_remote:
            return
        if not self.seats.may_guess(address):
            raise Denied(_("Too many wrong codes. Wait a minute."), 429)
        if not self.seats.unlock(phone, code, address):
            raise Denied(_("That is not the code."), 403)

    def _sight(self, seat: Seat) -> Sight | None:
        """Return what a seat sees of the fight in the window, or else of the one that its character waits in."""
        scene = self._views.scene(self._desk.session)
        if seat.is_remote:
            return scene.sight(None)
        if fighter := self.fighter_of(seat):
            return scene.sight(fighter.id)
        for fight in self.characters.open_fights(seat.character):
            session = self._desk.waiting(fight.id)
            if session and (fighter := self.characters.fighter(session, seat.character)):
                return self._on_hold[fight.id].scene(session).sight(fighter.id)
        return None

    def _view(self, stream: Stream, timer: Timer | None) -> View:
        seat = self.seats.of(stream.phone)
        if seat is None:
            return self._joining(stream.phone)
        sight = self._sight(seat)
        if sight is None:
            return self._between(seat)
        scene = sight.scene
        if scene.on_hold:
            views = self._on_hold[scene.state.id]
            return views.playing(sight, sight.fighter or "", stream.memory, None, (), self.seats.allies_see_plans)
        fighters = (self.fighter_of(other) for other in self.seats.taken if self.is_ready(other))
        ready = {fighter.id for fighter in fighters if fighter}
        who = self._looks_at.get(seat.phone, "")
        if who not in (scene.state.fighters if sight.is_gm else sight.crew):
            who = sight.fighter or next(iter((*scene.awaited, *scene.state.fighters)), "")
            self._looks_at[seat.phone] = who
        view = self._views.playing(sight, who, stream.memory, timer, ready, self.seats.allies_see_plans)
        if sight.fighter and self.characters.is_written_back(scene.session):
            return replace(view, sheet=self.characters.sheet(scene.session, seat.character) or view.sheet)
        return view

    def _between(self, seat: Seat) -> Between:
        session = self._desk.session
        sheet = self.characters.sheet(session, seat.character)
        unfinished = any(fight.id != session.state.id for fight in self.characters.open_fights(seat.character))
        notice = _("A fight of yours is still open. This sheet does not show it yet.") if unfinished else ""
        return Between(name=sheet.name if sheet else seat.name, sheet=sheet, notice=notice)

    def _joining(self, phone: str) -> Joining:
        taken = {seat.character for seat in self.seats.taken}
        asked = self.seats.requests.get(phone)
        return Joining(
            characters=tuple(
                Character(id=id_, name=name, taken=id_ in taken) for id_, name in self._on_offer().items()
            ),
            asked=asked.character if asked else "",
            notice=_("The GM has not given this phone a seat.") if phone in self.seats.turned_away else "",
        )
