"""The ASGI app that sits between granian, the web server, and the Flask app.

It receives a request's whole body, runs the Flask app on a thread, and sends the
response. It waits for clients on the event loop, with timeouts. So a slow client never
ties up a thread.

granian could run Flask directly, but that has two faults. A thread would wait for the
request's body with no timeout. And an incomplete body would look complete to Flask.
"""

import asyncio
import io
import signal
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from typing import IO, Any
from urllib.parse import unquote_to_bytes

from flask import Flask
from werkzeug.exceptions import RequestEntityTooLarge, RequestTimeout
from werkzeug.wsgi import ClosingIterator

from webapp.core.errors import N_
from webapp.db.failures import Unavailable, waiting_since
from webapp.site.limits.service import network_of
from webapp.web.security import BODY_LIMIT, REFUSAL, CutOff, body_limit_of
from webapp.web.serving.sockets import MOST_CONNECTIONS, drop_stalled_readers
from webapp.web.serving.streams import LISTENER, STREAMS, Listener, Streams

Message = dict[str, Any]
Environ = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Answer = tuple[Message, bytes]  # the head and the body

# Each kind of request queues for threads of its own, so that no heavy work holds up a move.
THREADS = {"players": 4, "labs": 1, "admin": 1, "desk": 1, "player lists": 1}
# Timeouts, in multiples of the setting `wait_seconds`.
QUEUE_WAITS = 6  # for a free thread
SILENCE_WAITS = 3  # for a client to send or accept its next bytes
TRANSFER_WAITS = 120  # for a whole upload or download
# A download stays in memory until the client has taken it, so each worker bounds their total.
DOWNLOAD_BYTES = 200_000_000
DOWNLOAD_BYTES_PER_IP = 50_000_000

_SMALL_BYTES = 256 * 1024  # a larger upload goes to a file, and a larger response is a download
_CHUNK_BYTES = 64 * 1024
# A move lets go of the GIL dozens of times. Behind a busy thread, getting it back takes Python's
# switch interval each time, which by default is 5 ms.
_SWITCH_SECONDS_BESIDE_HEAVY_WORK = 0.0002
_OVERLOADED = N_("The server is too busy to take this request. Try again in a moment.")
_NO_ROOM = N_("The server has no room for this upload in its temporary folder.")


class Gateway:
    def __init__(
        self, app: Flask, wait_seconds: float, connections: int = MOST_CONNECTIONS
    ) -> None:
        self._app, self._wait = app, wait_seconds
        self._streams = Streams(connections)
        self._pools = {name: ThreadPoolExecutor(size, name) for name, size in THREADS.items()}
        self._refusing = ThreadPoolExecutor(1, "refusal")  # free when all the others are stuck
        self._heavy_requests, self._usual_switch_seconds = 0, sys.getswitchinterval()
        self._downloading: Counter[str] = Counter()  # bytes, by IP address
        self._is_first_request = True

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if self._is_first_request:  # granian opens its socket only after it has loaded the app
            self._is_first_request = False
            drop_stalled_readers(int(scope["server"][1]), SILENCE_WAITS * self._wait)
            _when_asked_to_stop(self._streams.close)
        environ = _environ(scope)
        environ[STREAMS] = self._streams
        is_framed = "CONTENT_LENGTH" in environ or "HTTP_TRANSFER_ENCODING" in environ
        if is_framed or scope["method"] not in ("GET", "HEAD"):
            with tempfile.SpooledTemporaryFile(_SMALL_BYTES) as body:
                await self._take_body(environ, receive, body)
                head, content = await self._answer(environ)
        else:
            head, content = await self._answer(environ)
        ip_address = environ["REMOTE_ADDR"]  # by now the visitor's own, not a trusted proxy's
        if len(content) > _SMALL_BYTES:
            ip_address = network_of(ip_address)
        # Only a GET can be refused this late: any other request has already changed something.
        if scope["method"] == "GET" and not self._has_room(ip_address, len(content)):
            head, content = await self._answer(_environ(scope) | _overloaded())
        await send(head)
        if head["status"] == 200 and (listener := environ.get(LISTENER)):
            del environ  # A stream can be open for hours.
            await self._send_stream(listener, content, receive, send)
        elif len(content) <= _SMALL_BYTES:
            await send({"type": "http.response.body", "body": content})
        else:
            await self._send_download(ip_address, content, send)

    async def _send_stream(
        self, listener: Listener, first: bytes, receive: Receive, send: Send
    ) -> None:
        """Stream server-sent events to a client, and give up if the client stops reading.

        Send the bytes `first`, and then each event that arrives at `listener`. The listener is
        the client's subscription to something that changes, such as a game. `receive` and
        `send` are the request's ASGI callables.
        """

        async def write(part: bytes, more: bool = True) -> None:
            async with asyncio.timeout(SILENCE_WAITS * self._wait):
                await send({"type": "http.response.body", "body": part, "more_body": more})

        async def until_gone() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass

        with suppress(TimeoutError):
            await self._streams.serve(listener, first, write, until_gone)
            await write(b"", more=False)

    def _has_room(self, ip_address: str, size: int) -> bool:
        """Say whether there is enough memory to send a response of `size` bytes to `ip_address`.

        A large response stays in memory until the client has received it. So the bytes being
        sent at one time are limited, both in total and for each IP address. A small response
        is always allowed. So is a large one, if no other large one is being sent.
        """
        if size <= _SMALL_BYTES or not self._downloading:
            return True
        return (
            self._downloading.total() + size <= DOWNLOAD_BYTES
            and self._downloading[ip_address] + size <= DOWNLOAD_BYTES_PER_IP
        )

    async def _send_download(self, ip_address: str, content: bytes, send: Send) -> None:
        """Send a large response in chunks through ASGI's `send`, as fast as the client takes it.

        Give up if the client stalls or the whole transfer takes too long. Meanwhile, the body's
        size counts towards the limit on downloads in progress for the client's `ip_address`.
        """
        self._downloading[ip_address] += len(content)
        try:
            with suppress(TimeoutError):  # the client can tell from Content-Length
                async with asyncio.timeout(TRANSFER_WAITS * self._wait):
                    for start in range(0, len(content), _CHUNK_BYTES):
                        end = start + _CHUNK_BYTES
                        chunk = {"body": content[start:end], "more_body": end < len(content)}
                        async with asyncio.timeout(SILENCE_WAITS * self._wait):
                            await send({"type": "http.response.body", **chunk})
        finally:
            self._downloading -= Counter({ip_address: len(content)})

    async def _take_body(self, environ: Environ, receive: Receive, body: IO[bytes]) -> None:
        """Read the request's body from the ASGI callable `receive` into the file `body`.

        On success, store that file in `environ["wsgi.input"]`.

        Reading fails if the body arrives too slowly, is too large, is incomplete or cannot be
        stored. The error is then not raised, but put in `environ[REFUSAL]`. The Flask app finds
        it there and sends an error response.
        """
        try:
            await self._receive(environ, receive, body)
        except TimeoutError:
            environ[REFUSAL] = RequestTimeout()
        except OSError:
            environ[REFUSAL] = Unavailable(_NO_ROOM)
        except (CutOff, RequestEntityTooLarge) as refusal:
            environ[REFUSAL] = refusal
        else:
            environ |= {"wsgi.input": body, "CONTENT_LENGTH": str(body.tell())}
            body.seek(0)
        environ.pop("HTTP_TRANSFER_ENCODING", None)
        if REFUSAL in environ:
            environ["CONTENT_LENGTH"] = "0"

    async def _receive(self, environ: Environ, receive: Receive, body: IO[bytes]) -> None:
        size, more = int(environ.get("CONTENT_LENGTH", 0)), True
        is_small = 0 < size <= BODY_LIMIT
        limit = BODY_LIMIT if is_small else body_limit_of(self._app, environ)
        now = asyncio.get_running_loop().time
        deadline = now() + TRANSFER_WAITS * self._wait
        while more and size <= limit:
            async with asyncio.timeout_at(min(deadline, now() + SILENCE_WAITS * self._wait)):
                message = await receive()
            if message["type"] == "http.disconnect":
                raise CutOff
            body.write(message["body"])
            size, more = max(size, body.tell()), message["more_body"]
        if size > limit:
            raise RequestEntityTooLarge

    async def _answer(self, environ: Environ) -> Answer:
        """Run the Flask app for one request on a pool thread, and return its response.

        If no thread comes free in time, the response is an error that says the server is
        overloaded.
        """
        arrival = time.monotonic()
        if REFUSAL not in environ:
            if environ["PATH_INFO"] == "/healthz" and environ["REQUEST_METHOD"] in ("GET", "HEAD"):
                return self._run(environ, arrival)  # it waits for nothing, so it needs no thread
            pool = _pool_for(environ)
            turn = self._pools[pool].submit(self._run, environ, arrival)
            # Only a request that has not begun can be cancelled.
            timer = asyncio.get_running_loop().call_later(QUEUE_WAITS * self._wait, turn.cancel)
            try:
                if pool == "players":
                    return await asyncio.wrap_future(turn)
                with self._switching_threads_often():
                    return await asyncio.wrap_future(turn)
            except asyncio.CancelledError:
                if (task := asyncio.current_task()) and task.cancelling():  # the server is stopping
                    raise
                environ |= _overloaded()
            finally:
                timer.cancel()
        return await asyncio.wrap_future(self._refusing.submit(self._run, environ, arrival))

    @contextmanager
    def _switching_threads_often(self) -> Iterator[None]:
        """Make Python switch threads more often while a `with` block runs.

        Use it around a request that may compute for a long time. That request then gives up the
        GIL more often, so it delays players' moves less.

        Several such blocks may run at once. Switching returns to normal when all have ended.
        """
        self._heavy_requests += 1
        sys.setswitchinterval(_SWITCH_SECONDS_BESIDE_HEAVY_WORK)
        try:
            yield
        finally:
            self._heavy_requests -= 1
            if not self._heavy_requests:
                sys.setswitchinterval(self._usual_switch_seconds)

    def _run(self, environ: Environ, arrival: float) -> Answer:
        head: Message = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]], *_: object) -> Any:
            head["status"] = int(status[:3])
            head["headers"] = [(name.encode(), value.encode("latin-1")) for name, value in headers]

        with waiting_since(arrival):
            parts = self._app(environ, start_response)
        with closing(ClosingIterator(parts)) as chunks:
            return head, b"".join(chunks)


def _when_asked_to_stop(callback: Callable[[], None]) -> None:
    """Arrange for `callback` to run when the process gets Ctrl+C or SIGTERM.

    This is needed because granian, the web server, does not tell the app that it is
    stopping. Outside the main thread, this function does nothing.
    """
    if threading.current_thread() is not threading.main_thread():  # a Python without the GIL
        return
    loop = asyncio.get_running_loop()

    def handle(number: int, frame: Any) -> None:
        loop.call_soon_threadsafe(callback)
        if callable(handler := earlier[number]):
            handler(number, frame)

    stop_signals = signal.SIGINT, signal.SIGTERM
    earlier: dict[int, Any] = {number: signal.signal(number, handle) for number in stop_signals}


def _pool_for(environ: Environ) -> str:
    """Return the name of the thread pool that should run this request.

    A request under /admin, /desk or /labs goes to the pool "admin", "desk" or "labs". Any
    other request goes to "players". The desk has two exceptions:

    - A POST to /desk itself, which creates a tournament, goes to "player lists".
    - A request for a desk's event stream goes to "players".
    """
    section, _, rest = environ["PATH_INFO"].lstrip("/").partition("/")
    if section == "desk" and not rest and environ["REQUEST_METHOD"] == "POST":
        return "player lists"
    if section == "desk" and rest.endswith("/events"):  # It takes one small query.
        return "players"
    return str(section) if section in ("admin", "desk", "labs") else "players"


def _overloaded() -> Environ:
    return {REFUSAL: Unavailable(_OVERLOADED)}


def _environ(scope: Message) -> Environ:
    """Translate an ASGI scope into a WSGI environ with an empty body."""
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": io.BytesIO(),
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
    for name, value in scope["headers"]:
        if b"_" in name:  # it would pass for the header with a hyphen, which a proxy vouches for
            continue
        key = name.decode("latin-1").upper().replace("-", "_")
        key = key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"
        text = value.decode("latin-1")
        if key in environ and key.startswith("HTTP_"):
            text = environ[key] + ("; " if key == "HTTP_COOKIE" else ",") + text
        environ[key] = text
    return environ
