"""Stands between the server's connections and the app's few threads, and keeps every deadline.

granian's own WSGI mode gives a request a thread before its body has come, cannot time that out, and
ends a broken body as if it were whole. So it speaks ASGI to this class, which waits on the event
loop, where waiting costs nothing, and calls the WSGI app only with a request that is complete.
"""

import asyncio
import io
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import IO, Any
from urllib.parse import unquote_to_bytes

from flask import Flask
from werkzeug.exceptions import RequestEntityTooLarge, RequestTimeout
from werkzeug.wsgi import ClosingIterator

from webapp.core.errors import N_
from webapp.db.failures import Unavailable
from webapp.db.patience import waiting_since
from webapp.web.security import BODY_LIMIT, REFUSAL, CutOff, body_limit_of

Message = dict[str, Any]
Environ = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Answer = tuple[Message, Message]  # the head and the body

THREADS = 4
# In multiples of the setting `wait_seconds`.
QUEUE_WAITS = 6
SILENCE_WAITS = 3
UPLOAD_WAITS = 120

_IN_MEMORY_BYTES = 256 * 1024
_OVERLOADED = N_("The server is too busy to take this request. Try again in a moment.")
_NO_ROOM = N_("The server has no room for this upload in its temporary folder.")


class Gateway:
    def __init__(self, app: Flask, wait_seconds: float) -> None:
        self._app, self._wait = app, wait_seconds
        self._threads = ThreadPoolExecutor(THREADS, "request")
        # Polls and labs wait in lines of their own, so that no crowd of them holds up a tap.
        self._polls = ThreadPoolExecutor(1, "poll")
        self._labs = ThreadPoolExecutor(1, "lab")
        self._refusing = ThreadPoolExecutor(1, "refusal")  # free when all the others are stuck

    async def __call__(
        self, scope: Message, receive: Receive, send: Callable[[Message], Awaitable[None]]
    ) -> None:
        environ = _environ(scope)
        is_framed = "CONTENT_LENGTH" in environ or "HTTP_TRANSFER_ENCODING" in environ
        if is_framed or scope["method"] not in ("GET", "HEAD"):  # HTTP/2 needs neither header
            with tempfile.SpooledTemporaryFile(_IN_MEMORY_BYTES) as body:
                await self._take_body(environ, receive, body)
                head, content = await self._answer(environ)
        else:
            head, content = await self._answer(environ)
        await send(head)
        await send(content)

    async def _take_body(self, environ: Environ, receive: Receive, body: IO[bytes]) -> None:
        try:
            async with asyncio.timeout(UPLOAD_WAITS * self._wait):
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
        while more and size <= limit:
            async with asyncio.timeout(SILENCE_WAITS * self._wait):
                message = await receive()
            if message["type"] == "http.disconnect":
                raise CutOff
            body.write(message["body"])
            size, more = max(size, body.tell()), message["more_body"]
        if size > limit:
            raise RequestEntityTooLarge

    async def _answer(self, environ: Environ) -> Answer:
        arrival = time.monotonic()
        if REFUSAL not in environ:
            if environ["PATH_INFO"] == "/healthz" and environ["REQUEST_METHOD"] in ("GET", "HEAD"):
                return self._run(environ, arrival)  # it waits for nothing, so it needs no thread
            turn = self._line_for(environ["PATH_INFO"]).submit(self._run, environ, arrival)
            # Only a request that has not begun can be cancelled.
            timer = asyncio.get_running_loop().call_later(QUEUE_WAITS * self._wait, turn.cancel)
            try:
                return await asyncio.wrap_future(turn)
            except asyncio.CancelledError:
                if (task := asyncio.current_task()) and task.cancelling():  # the server is stopping
                    raise
                environ[REFUSAL] = Unavailable(_OVERLOADED)
            finally:
                timer.cancel()
        return await asyncio.wrap_future(self._refusing.submit(self._run, environ, arrival))

    def _line_for(self, path: str) -> ThreadPoolExecutor:
        if path.startswith("/labs"):
            return self._labs
        return self._polls if path.endswith("/poll") else self._threads

    def _run(self, environ: Environ, arrival: float) -> Answer:
        head: Message = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]], *_: object) -> Any:
            head["status"] = int(status[:3])
            head["headers"] = [(name.encode(), value.encode("latin-1")) for name, value in headers]

        with waiting_since(arrival):
            parts = self._app(environ, start_response)
        with closing(ClosingIterator(parts)) as chunks:
            return head, {"type": "http.response.body", "body": b"".join(chunks)}


def _environ(scope: Message) -> Environ:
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
