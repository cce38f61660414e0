"""One phone's way to the server: a relay on loopback that a test can cut. A browser's offline mode leaves streams open."""

import asyncio
from contextlib import suppress


class Wifi:
    def __init__(self, server_port):
        self.server_port = server_port
        self.loses_replies = False  # intents arrive, but their replies do not
        self.sent = b""  # all that the phone has got through
        self._is_up = True
        self._links = set()
        self._deaf = set()
        self._carriers = set()

    async def start(self):
        self._listener = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.port = self._listener.sockets[0].getsockname()[1]

    async def stop(self):
        self._listener.close()
        self.cut()
        await asyncio.gather(*self._carriers)

    def cut(self):
        self._is_up = False
        for link in self._links:
            link.transport.abort()

    def mend(self):
        self._is_up = True
        self.loses_replies = False

    def go_silent(self):
        """Leave the open connections open, but carry nothing more on them, as after a phone's sleep."""
        self._deaf |= self._links

    async def _connect(self, from_phone, to_phone):
        self._carriers.add(asyncio.current_task())
        with suppress(OSError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self.server_port)
            self._links |= {to_phone, to_server}
            if self._is_up:
                await asyncio.gather(
                    self._carry(from_phone, to_server, True), self._carry(from_server, to_phone, False)
                )
            to_server.transport.abort()
        to_phone.transport.abort()

    async def _carry(self, reader, writer, upward):
        with suppress(OSError):
            while data := await reader.read(65536):
                if self.loses_replies and not upward and b'{"status":' in data:
                    break
                if writer not in self._deaf:
                    self.sent += data if upward else b""
                    writer.write(data)
        if upward or writer not in self._deaf:
            writer.close()
