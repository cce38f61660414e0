"""What is refused before the window's process hears of it."""

import re
import socket
import time
from collections.abc import Callable

import msgspec
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tracker.language import N_, catalogue
from tracker.phones.protocol import MAX_BODY, Reply
from tracker.phones.server.site import language_of

DEEPEST_JSON = 6
_MOST_REMEMBERED = 2000
# No outside site can own one of these. The second lets a browser on the laptop see the page as a phone does:
# it trusts localhost as it would https, and offers features there that no phone will have.
_LOCAL_NAMES = ("localhost", "table.test")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
}
_JSON_STRING = re.compile(rb'"(?:[^"\\]|\\.)*+"?', re.DOTALL)


class Refusal(Exception):
    """A refused request: its HTTP status, and a message that is translated when it is sent."""

    def __init__(self, status: int, message: str) -> None:
        self.status = status
        self.message = message

    def response(self, request: Request) -> Response:
        response = response_of(Reply(status=self.status, text=catalogue(language_of(request)).gettext(self.message)))
        # Closing spares reading the rest of a body that nobody wants.
        response.headers["Connection"] = "close"
        if self.status == 429:  # the page then tries again, as an earlier attempt may have been applied
            response.headers["Retry-After"] = "1"
        return response


def response_of(reply: Reply) -> Response:
    return Response(msgspec.json.encode(reply), reply.status, media_type="application/json; charset=utf-8")


class Gate:
    """Middleware that refuses other sites' requests, answers every `Refusal`, and adds the security headers."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        machine = socket.gethostname().lower()
        self._names = {*_LOCAL_NAMES, machine, machine.removesuffix(".local") + ".local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        try:
            self._check(scope)
            await self._app(scope, receive, send_with_headers)
        except Refusal as refusal:
            await refusal.response(Request(scope))(scope, receive, send_with_headers)
        except ClientDisconnect:
            pass

    def _check(self, scope: Scope) -> None:
        """A foreign Host is a site that points its own name at the laptop. A foreign Origin is one that calls it."""
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        name = re.sub(r":\d+$", "", host).strip("[]")
        if name not in self._names and name != scope["server"][0]:
            raise Refusal(421, N_("Open the table by the address on the GM's screen."))
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            raise Refusal(403, N_("Only the table's own page may ask this."))


class Allowance:
    """How often each caller may ask: `burst` times at once, and `per_second` from then on."""

    def __init__(self, burst: int, per_second: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._burst = burst
        self._per_second = per_second
        self._clock = clock
        self._left: dict[str, tuple[float, float]] = {}  # and when; the longest silent caller is first

    def spend(self, caller: str) -> None:
        now = self._clock()
        left, then = self._left.pop(caller, (self._burst, now))
        left = min(self._burst, left + (now - then) * self._per_second)
        self._left[caller] = (left - 1 if left >= 1 else left, now)
        if len(self._left) > _MOST_REMEMBERED:
            del self._left[next(iter(self._left))]
        if left < 1:
            raise too_many()


def too_many() -> Refusal:
    return Refusal(429, N_("Too many requests at once. Wait a moment."))


async def read_json(request: Request) -> bytes:
    """Return a request's body if it is a small and shallow JSON object, or refuse it."""
    too_large = Refusal(413, N_("The request is larger than 16 KB."))
    malformed = Refusal(400, N_("The table did not understand the request."))
    if int(request.headers.get("content-length", 0)) > MAX_BODY:
        raise too_large
    body = b""
    async for piece in request.stream():
        body += piece
        if len(body) > MAX_BODY:
            raise too_large
    # Another site's form can send only other types, and some browsers send it with no Origin.
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise Refusal(415, malformed.message)
    if _too_deep(body):
        raise malformed
    try:
        msgspec.json.decode(body, type=dict)
    except (msgspec.DecodeError, UnicodeError):
        raise malformed from None
    return body


def _too_deep(body: bytes) -> bool:
    depth = 0
    for bracket in re.findall(rb"[][{}]", _JSON_STRING.sub(b"", body)):
        depth += 1 if bracket in b"[{" else -1
        if depth > DEEPEST_JSON:
            return True
    return False
