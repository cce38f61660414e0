"""The server's addresses: a stream of views, intents, pictures, and the page's files."""

import asyncio
import re
import secrets

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from tracker.language import N_
from tracker.phones.server.guards import Gate, Refusal, read_json, response_of
from tracker.phones.server.relay import Phone, Relay, Stream
from tracker.phones.server.site import Site, language_of

COOKIE = "phaseline"
HEARTBEAT = 3.0  # seconds
_COOKIE_LASTS = 400 * 24 * 60 * 60  # the most that browsers allow
_PICTURE_TYPES = {b"\x89PNG": "image/png", b"\xff\xd8": "image/jpeg", b"GIF8": "image/gif", b"RIFF": "image/webp"}


def application(relay: Relay) -> Starlette:
    site = Site()

    async def events(request: Request) -> Response:
        # Only a stream gives a token. A browser may withhold a strict cookie from a page that is opened by a QR code
        # or a link, and a token given with that page would replace the one that has the seat.
        return Events(relay, _phone(request, _token(request) or secrets.token_hex(16)), site.build)

    async def intent(request: Request) -> Response:
        body = await read_json(request)
        return response_of(await relay.post(_known_phone(request), body))

    async def picture(request: Request) -> Response:
        data = await relay.picture(_known_phone(request), request.path_params["hash"][:200])
        if not data:
            return Response(status_code=404)
        kind = next((kind for start, kind in _PICTURE_TYPES.items() if data.startswith(start)), None)
        headers = {"Cache-Control": f"private, max-age={_COOKIE_LASTS}, immutable"}
        return Response(data, headers=headers, media_type=kind or "application/octet-stream")

    routes = [
        Route("/events", events),
        Route("/intent", intent, methods=["POST"]),
        Route("/pictures/{hash}", picture),
        Route("/{path:path}", site.respond),
    ]
    return Starlette(routes=routes, middleware=[Middleware(Gate)])


class Events(Response):
    """Server-sent events: the build's id, and then each view, with a heartbeat in every silence."""

    def __init__(self, relay: Relay, phone: Phone, build: str) -> None:
        super().__init__(headers={"Cache-Control": "no-store"}, media_type="text/event-stream")
        del self.headers["Content-Length"]
        self.set_cookie(COOKIE, phone.token, max_age=_COOKIE_LASTS, httponly=True, samesite="strict")
        self._relay = relay
        self._phone = phone
        self._build = build

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def emit(event: bytes, data: bytes) -> None:
            body = b"event: %b\ndata: %b\n\n" % (event, data)
            await send({"type": "http.response.body", "body": body, "more_body": True})

        with self._relay.stream(self._phone) as stream:
            watcher = asyncio.create_task(_end_when_gone(stream, receive))
            try:
                await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
                await emit(b"build", self._build.encode())
                while not stream.ended:
                    view = await stream.next_view(HEARTBEAT)
                    await (emit(b"view", view) if view else emit(b"beat", b"1"))
                await send({"type": "http.response.body"})
            finally:
                watcher.cancel()


async def _end_when_gone(stream: Stream, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    stream.end()


def _token(request: Request) -> str:
    token = request.cookies.get(COOKIE, "")
    return token if re.fullmatch("[0-9a-f]{32}", token) else ""


def _phone(request: Request, token: str) -> Phone:
    return Phone(token, language_of(request), request.client.host if request.client else "")


def _known_phone(request: Request) -> Phone:
    if not (token := _token(request)):
        raise Refusal(403, N_("This phone has no seat. Allow cookies, and open the page again."))
    return _phone(request, token)
