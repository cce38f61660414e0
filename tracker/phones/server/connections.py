"""Limits on connections themselves, which a web application never sees."""

import asyncio

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

SECONDS_TO_SEND = 3.0
MOST_FROM_ONE_ADDRESS = 100
MOST_IN_ALL = 500


class Connection(H11Protocol):
    """A connection for one request. It is cut if the request is not whole in time, or if there are too many."""

    _too_late: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        neighbours = sum(isinstance(other, Connection) and other.address == self.address for other in self.connections)
        if neighbours > MOST_FROM_ONE_ADDRESS or len(self.connections) > MOST_IN_ALL:
            transport.abort()
        else:
            self._too_late = self.loop.call_later(SECONDS_TO_SEND, transport.abort)

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_watching()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self.conn.their_state not in (h11.IDLE, h11.SEND_BODY):
            self._stop_watching()

    @property
    def address(self) -> str:
        return self.client[0] if self.client else ""

    def _stop_watching(self) -> None:
        if self._too_late:
            self._too_late.cancel()
