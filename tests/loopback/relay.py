"""A relay in front of the tests' PostgreSQL server, which counts round trips."""

import asyncio

from sqlalchemy import make_url


class Relay:
    def __init__(self, url):
        self.trips = 0
        """The round trips so far: each time that a client sent data first, or after the server's answer."""
        self.delay = 0.0
        """The seconds added to each of the server's answers."""
        self._far = make_url(url)
        self._connections = {}

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        near = self._far.set(host="127.0.0.1", port=self._server.sockets[0].getsockname()[1])
        self.url = near.render_as_string(hide_password=False)
        return self

    async def __aexit__(self, *error):
        self._server.close()
        for task in self._connections:
            task.cancel()
        await asyncio.gather(*self._connections, return_exceptions=True)

    def forget_connections(self):
        """Drop the open connections silently, as a firewall does with idle ones.

        A client finds out only when it next sends something.
        """
        self._connections = dict.fromkeys(self._connections, False)

    async def _serve(self, reader, writer):
        task, answered = asyncio.current_task(), True
        self._connections[task] = True
        far_reader, far_writer = await asyncio.open_connection(self._far.host, self._far.port or 5432)

        async def pass_answers():
            nonlocal answered
            while data := await far_reader.read(1 << 16):
                answered = True
                await asyncio.sleep(self.delay)
                writer.write(data)
            writer.close()

        answers = asyncio.create_task(pass_answers())
        try:
            while (data := await reader.read(1 << 16)) and self._connections[task]:
                self.trips, answered = self.trips + answered, False
                far_writer.write(data)
        finally:
            answers.cancel()
            writer.close()
            far_writer.close()
