"""A relay on loopback in front of PostgreSQL, which can freeze as a stopped server would."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress

import sqlalchemy as sa


class Relay(socketserver.ThreadingTCPServer):
    """`with Relay(database_url) as relay:` offers the same database at `relay.url`."""

    daemon_threads = True

    def __init__(self, database_url):
        super().__init__(("127.0.0.1", 0), None)
        self._behind = sa.make_url(database_url)
        url = self._behind.set(host="127.0.0.1", port=self.server_address[1])
        url = url.difference_update_query(["host", "port"])
        self.url = url.update_query_dict({"sslmode": "disable"}).render_as_string(False)
        self._flowing, self._trigger = threading.Event(), None
        self._flowing.set()
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    @contextmanager
    def frozen(self, at=b""):
        """Nothing passes from the first message that holds `at`, until the block ends."""
        self._trigger = at
        try:
            yield
        finally:
            self._trigger = None
            self._flowing.set()

    def finish_request(self, client, _):
        with self._connect() as database:
            threading.Thread(target=self._pass_on, args=[database, client], daemon=True).start()
            self._pass_on(client, database)

    def _connect(self):
        host = self._behind.query.get("host", self._behind.host)
        port = int(self._behind.query.get("port", self._behind.port or 5432))
        if not host.startswith("/"):
            return socket.create_connection((host, port))
        database = socket.socket(socket.AF_UNIX)
        database.connect(f"{host}/.s.PGSQL.{port}")
        return database

    def _pass_on(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                if (trigger := self._trigger) is not None and trigger in data:
                    self._flowing.clear()
                self._flowing.wait()
                target.sendall(data)
            target.shutdown(socket.SHUT_RDWR)
