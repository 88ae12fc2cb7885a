"""Server-sent events, which tell a page when something that it shows has changed.

A Flask view starts each stream. The event loop in `gateway.py` then keeps it open.

A plain WSGI server has no such event loop, and each open stream would tie up a thread.
On such a server the page polls instead: each response ends after one event, and the
browser reconnects a second later.
"""

import asyncio
import json
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

from flask import Response, request

from webapp.site.errors import NotFound, TooOften
from webapp.site.installation import Site
from webapp.site.limits.service import network_of
from webapp.site.news import State, Topic, Watcher
from webapp.web.context import current_site

# Keys of the WSGI environ.
STREAMS = "inkmatch.streams"  # the gateway's `Streams`
LISTENER = "inkmatch.listener"  # set by a view whose response is to stay open

MOST_STREAMS = 10_000  # for each worker; one IP address may have a quarter of them
_HEARTBEAT_SECONDS = 25  # Proxies close a connection that is silent for a minute.


def event_stream(topic: Topic, key: str) -> Response:
    """Return a response that streams the state of one thing, such as a game, as server-sent events.

    `topic` says what type of thing it is, and `key` is its id. The present state is sent at once,
    and the new state after each change. With `?once` in the URL, only the first event is sent.
    """
    site, environ = current_site(), request.environ
    streams: Streams | None = environ.get(STREAMS)
    network = network_of(request.remote_addr or "")
    stays_open = streams and request.method == "GET" and "once" not in request.args
    if streams and stays_open and not streams.has_room(network):
        raise TooOften("Too many live pages are open. Close some, or try again in a moment.")
    with site.database.read() as connection:
        state = topic.read(connection, [key], site.now()).get(key)
    if state is None:
        raise NotFound("There is nothing at this address.")
    event = _event(state)
    if stays_open:
        environ[LISTENER] = Listener(site, topic, key, network, event)
    # An iterator has no Content-Length, and the header keeps nginx from holding events back.
    body = iter([b"retry: 1000\n" + event])
    return Response(body, mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})


def _event(state: State) -> bytes:
    return f"id: {state['version']}\ndata: {json.dumps(state)}\n\n".encode()


@dataclass(eq=False)
class Listener:
    """One client's open stream of server-sent events about a game, a room or the like.

    It keeps only the newest event, so a slow client builds no backlog.
    """

    site: Site
    topic: Topic
    key: str
    network: str
    newest: bytes | None  # None ends the stream
    woken: asyncio.Event = field(default_factory=asyncio.Event)

    def __post_init__(self) -> None:
        self.sent = self.newest

    def tell(self, event: bytes | None) -> None:
        if self.newest is not None:
            self.newest = event
            self.woken.set()


class Streams:
    """The open server-sent event streams of one server process.

    Only `has_room` may be called from outside the event loop's thread.
    """

    def __init__(self, connections: int) -> None:
        self._most = min(MOST_STREAMS, connections * 3 // 4)  # The rest is for other requests.
        self._watcher: Watcher | None = None
        self._listeners: dict[tuple[Topic, str], set[Listener]] = {}
        self._by_network: Counter[str] = Counter()
        self._count, self._is_closed = 0, False

    def has_room(self, network: str) -> bool:
        return self._count < self._most and self._by_network[network] < self._most // 4

    def close(self) -> None:
        """End every open stream of server-sent events, so that none delays shutdown."""
        self._is_closed = True
        for topic, key in self._listeners:
            self._tell(topic, key, None)

    async def serve(
        self,
        listener: Listener,
        first: bytes,
        write: Callable[[bytes], Awaitable[None]],
        until_gone: Callable[[], Awaitable[Any]],
    ) -> None:
        """Send server-sent events to one client for as long as its stream stays open.

        Send `first` at once, and then the new events that `listener` receives. `write` is
        called to send each event. `until_gone` must wait until the client disconnects.

        Return when the client disconnects, the server stops, or the thing that the client is
        watching (such as a game) no longer exists.
        """
        self._add(listener)
        if self._is_closed:
            listener.tell(None)
        gone = asyncio.ensure_future(until_gone())
        gone.add_done_callback(lambda _: listener.tell(None))
        loop = asyncio.get_running_loop()
        heartbeat = loop.call_later(_HEARTBEAT_SECONDS, listener.woken.set)
        try:
            await write(first)
            while await listener.woken.wait() and (event := listener.newest):
                listener.woken.clear()
                if event != listener.sent:
                    listener.sent = event
                    await write(event)
                if loop.time() + 1 >= heartbeat.when():
                    heartbeat.cancel()
                    heartbeat = loop.call_later(_HEARTBEAT_SECONDS, listener.woken.set)
                    await write(b":\n\n")
        finally:
            heartbeat.cancel()
            gone.cancel()
            self._remove(listener)

    def _add(self, listener: Listener) -> None:
        if not self._watcher:
            loop = asyncio.get_running_loop()

            def report(topic: Topic, key: str, state: State | None) -> None:
                loop.call_soon_threadsafe(self._tell, topic, key, _event(state) if state else None)

            self._watcher = Watcher(listener.site, report)
        self._listeners.setdefault((listener.topic, listener.key), set()).add(listener)
        self._by_network[listener.network] += 1
        self._count += 1
        # The state is read again, since it may have changed after the view read it.
        self._watcher.add(listener.topic, listener.key)

    def _remove(self, listener: Listener) -> None:
        assert self._watcher
        subject = listener.topic, listener.key
        self._listeners[subject].remove(listener)
        if not self._listeners[subject]:
            del self._listeners[subject]
            self._watcher.remove(*subject)
        self._by_network[listener.network] -= 1
        if not self._by_network[listener.network]:
            del self._by_network[listener.network]
        self._count -= 1

    def _tell(self, topic: Topic, key: str, event: bytes | None) -> None:
        for listener in self._listeners.get((topic, key), ()):
            listener.tell(event)
