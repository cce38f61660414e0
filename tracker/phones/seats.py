"""Who sits at the table, who asks to, and the remote's code. The seats and the port are kept in the data folder."""

import hashlib
import hmac
import secrets
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tracker.errors import InputError
from tracker.language import _
from tracker.storage.files import make_folder, naming_file, read_bytes, write_atomically

MAX_REQUESTS = 50
CODE_DIGITS = 8
# Wrong codes in a minute: from one address, and from all together.
GUESSES_EACH = 5
GUESSES_IN_ALL = 30


class Seat(Struct, frozen=True, kw_only=True):
    """A phone's place: a character's or, with none, the GM's remote."""

    phone: str  # the digest of its token
    character: str = ""
    name: str = ""
    ready: str = ""  # the moment for which its player has said Ready

    @property
    def is_remote(self) -> bool:
        return not self.character


class _Stored(Struct, kw_only=True):
    port: int = 0
    allies_see_plans: bool = False
    cast: str = ""  # the id of the campaign on offer while the fight has none
    seats: list[Seat] = []


def phone_of(token: str) -> str:
    """Return the name by which a phone is known here. The token itself is kept nowhere."""
    return hashlib.sha256(token.encode()).hexdigest()


class Seats:
    """The seats, and the requests for one. A file that cannot be read or written is told of in `fault`."""

    def __init__(self, path: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self._path = path
        self._clock = clock
        self._wrong_guesses: deque[tuple[float, str]] = deque()
        self.fault = ""
        self.requests: dict[str, Seat] = {}  # by phone, the oldest first
        self.turned_away: set[str] = set()
        self.code = _new_code()
        self._stored = self._load()

    @property
    def taken(self) -> list[Seat]:
        return self._stored.seats

    @property
    def port(self) -> int:
        return self._stored.port if 0 < self._stored.port < 2**16 else 0

    @property
    def allies_see_plans(self) -> bool:
        return self._stored.allies_see_plans

    @property
    def cast(self) -> str:
        return self._stored.cast

    def offer_cast(self, campaign: str) -> None:
        self._store(replace(self._stored, cast=campaign))

    def keep_port(self, port: int) -> None:
        self._store(replace(self._stored, port=port))

    def let_allies_see_plans(self, allowed: bool) -> None:
        self._store(replace(self._stored, allies_see_plans=allowed))

    def of(self, phone: str) -> Seat | None:
        """Return a phone's seat. The time that it takes tells nothing of the other seats."""
        found = [seat for seat in self.taken if hmac.compare_digest(seat.phone.encode(), phone.encode())]
        return found[0] if found else None

    def ask(self, wanted: Seat) -> bool:
        """Note a request in place of the phone's earlier one. Return False if too many are waiting."""
        if wanted.phone not in self.requests and len(self.requests) >= MAX_REQUESTS:
            return False
        self.turned_away.discard(wanted.phone)
        self.requests[wanted.phone] = wanted
        return True

    def approve(self, request: Seat) -> None:
        """Seat a phone, if it still asks for just this. Another phone that had the character loses it."""
        if self.requests.get(request.phone) == request:
            for seat in self.taken:
                if seat.character == request.character:
                    self.take_away(seat.phone)
            self.put(request)

    def put(self, seat: Seat) -> None:
        self.requests.pop(seat.phone, None)
        self.turned_away.discard(seat.phone)
        seats = {other.phone: other for other in (*self.taken, seat)}
        self._store(replace(self._stored, seats=list(seats.values())))

    def leave(self, phone: str) -> None:
        self.requests.pop(phone, None)
        self._store(replace(self._stored, seats=[seat for seat in self.taken if seat.phone != phone]))

    def take_away(self, phone: str) -> None:
        """Take a phone's seat, or decline its request, and let it know."""
        self.leave(phone)
        self.turned_away.add(phone)

    def may_guess(self, address: str) -> bool:
        guesses = self._wrong_guesses
        while guesses and guesses[0][0] < self._clock() - 60:
            guesses.popleft()
        return len(guesses) < GUESSES_IN_ALL and sum(source == address for _time, source in guesses) < GUESSES_EACH

    def unlock(self, phone: str, code: str, address: str) -> bool:
        """Make a phone the remote if it knows the code. A code works once."""
        if not hmac.compare_digest("".join(code.split()).encode(), self.code.encode()):
            self._wrong_guesses.append((self._clock(), address))
            return False
        self.code = _new_code()
        self.put(Seat(phone=phone))
        return True

    def _load(self) -> _Stored:
        try:
            with naming_file(self._path):
                if self._path.exists():
                    return msgspec.json.decode(read_bytes(self._path), type=_Stored)
        except InputError as error:
            self.fault = str(error)
        except (ValueError, RecursionError):
            self.fault = _("{file} is damaged, so phones must ask for their seats again.").format(file=self._path)
        return _Stored()

    def _store(self, stored: _Stored) -> None:
        if stored == self._stored:
            return
        self._stored = stored
        try:
            with naming_file(self._path):
                make_folder(self._path.parent)
                write_atomically(self._path, msgspec.json.encode(stored))
            self.fault = ""
        except InputError as error:
            self.fault = str(error)


def _new_code() -> str:
    return f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
