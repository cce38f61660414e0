"""Passes phones' requests to the window's process, and its views and replies back."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import NamedTuple

import msgspec

from tracker.language import N_
from tracker.phones.protocol import (
    Closed,
    FromServer,
    Opened,
    Picture,
    PictureWanted,
    Posted,
    Replied,
    Reply,
    Show,
    ToServer,
)
from tracker.phones.server.guards import Allowance, Refusal, too_many

SECONDS_TO_REPLY = 10.0
MOST_STREAMS = 3  # of one phone
MOST_STREAMS_WITHOUT_SEATS = 30  # from one address
MOST_INTENTS_WAITING = 16  # of one seat, or of one address's phones without seats


class Phone(NamedTuple):
    token: str
    language: str
    address: str


class _Tagged(msgspec.Struct):
    view: str


class Stream:
    """One phone's open stream. It keeps only the newest view, so a slow phone skips those between."""

    def __init__(self, phone: Phone) -> None:
        self.phone = phone
        self.ended = False
        self._view = b""
        self._changed = asyncio.Event()

    def show(self, view: bytes) -> None:
        self._view = view
        self._changed.set()

    def end(self) -> None:
        self.ended = True
        self._changed.set()

    async def next_view(self, seconds: float) -> bytes:
        """Wait for a view. Return nothing if the time runs out, or the stream ends."""
        try:
            async with asyncio.timeout(seconds):
                await self._changed.wait()
        except TimeoutError:
            return b""
        self._changed.clear()
        view, self._view = self._view, b""
        return view


class Relay:
    """Lets through only as much as the window can bear.

    A phone with a seat has an allowance of its own. The others share their address's, since anyone can make up a token.
    """

    def __init__(self, tell: Callable[[FromServer], None]) -> None:
        self._tell = tell
        self._numbers = count(1)
        self._streams: dict[int, Stream] = {}
        self._awaited: dict[int, asyncio.Future[Replied | Picture]] = {}
        self._seated: set[str] = set()  # the tokens whose last view was a seat's
        self._waiting: Counter[str] = Counter()
        self._requests = Allowance(burst=60, per_second=8)
        self._pictures = Allowance(burst=200, per_second=4)

    def take(self, message: ToServer) -> None:
        """Act on a message from the window. One that nobody waits for any more is dropped."""
        if isinstance(message, Show):
            if stream := self._streams.get(message.stream):
                self._show(stream, bytes(message.view))
        elif (awaited := self._awaited.get(message.request)) and not awaited.done():
            awaited.set_result(message)

    @contextmanager
    def stream(self, phone: Phone) -> Iterator[Stream]:
        self._requests.spend(self._caller(phone))
        self._make_room(phone)
        number = next(self._numbers)
        stream = self._streams[number] = Stream(phone)
        self._tell(Opened(stream=number, token=phone.token, language=phone.language, address=phone.address))
        try:
            yield stream
        finally:
            del self._streams[number]
            self._tell(Closed(stream=number))

    async def post(self, phone: Phone, body: bytes) -> Reply:
        caller = self._caller(phone)
        self._requests.spend(caller)
        if self._waiting[caller] >= MOST_INTENTS_WAITING:
            raise too_many()
        self._waiting += Counter([caller])
        try:
            answer = await self._ask(Posted(request=next(self._numbers), body=body, **phone._asdict()))
        finally:
            self._waiting -= Counter([caller])
        assert isinstance(answer, Replied)
        return answer.reply

    async def picture(self, phone: Phone, hash_: str) -> bytes:
        """Return a picture, or nothing unless the window finds it in this phone's view."""
        if phone.token not in self._seated:
            return b""
        self._pictures.spend(phone.token)
        answer = await self._ask(PictureWanted(request=next(self._numbers), token=phone.token, hash=hash_))
        assert isinstance(answer, Picture)
        return answer.data

    async def _ask(self, message: Posted | PictureWanted) -> Replied | Picture:
        answer: asyncio.Future[Replied | Picture] = asyncio.Future()
        self._awaited[message.request] = answer
        self._tell(message)
        try:
            return await asyncio.wait_for(answer, SECONDS_TO_REPLY)
        except TimeoutError:
            raise Refusal(503, N_("The GM's laptop is busy.")) from None
        finally:
            del self._awaited[message.request]

    def _caller(self, phone: Phone) -> str:
        return phone.token if phone.token in self._seated else phone.address

    def _show(self, stream: Stream, view: bytes) -> None:
        if msgspec.json.decode(view, type=_Tagged).view == "joining":
            self._seated.discard(stream.phone.token)
        else:
            self._seated.add(stream.phone.token)
        stream.show(view)

    def _make_room(self, phone: Phone) -> None:
        """End a phone's oldest stream rather than refuse its newest: a phone that slept leaves dead ones behind."""
        streams = [stream for stream in self._streams.values() if not stream.ended]
        own = [stream for stream in streams if stream.phone.token == phone.token]
        if len(own) >= MOST_STREAMS:
            own[0].end()
        elif phone.token not in self._seated:
            strangers = sum(self._caller(stream.phone) == phone.address for stream in streams)
            if strangers >= MOST_STREAMS_WITHOUT_SEATS:
                raise too_many()
