"""Detects changes to games, challenges, rooms and tournaments, so that open pages can update.

Each server process has one thread that polls the database. It reads only the objects
that browsers are following, and usually finds a change within half a second.

Code that changes an object may call `Topic.announce` to make the thread read it sooner.
That call is optional, because the next poll would find the change anyway.
"""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from webapp.db import changes
from webapp.db.database import Connection, after_commit
from webapp.db.failures import Unavailable, waiting_since
from webapp.site.installation import Site

# What listeners are told, as JSON. It is the same for all of them, and has a whole `version`.
State = dict[str, Any]

_MOST_SECONDS = 0.5  # between two readings of all that has a listener
_MOST_SHARE_OF_TIME = 0.04  # for those readings, however many listeners there are

_watchers: list["Watcher"] = []  # those that are running in this process


@dataclass(frozen=True, eq=False)
class Topic:
    """A type of object, such as games, whose changes browsers can follow live.

    The server detects changes by calling `read(connection, keys, now)` again and again, so
    `read` should make one cheap query. `keys` is a list of object ids, and `now` is the
    current time. `read` returns {id: current state}, without the objects that no longer
    exist.

    These routine calls are at least `least_seconds` apart. Code that changes an object can
    call `announce` to have that object read sooner.
    """

    name: str
    read: Callable[[Connection, list[str], float], dict[str, State]]
    least_seconds: float = 0.0

    def announce(self, connection: Connection, key: str, everywhere: bool = True) -> None:
        """Tell the polling threads that an object has changed, so that open pages update sooner.

        `key` is the object's id, such as a game's id. The threads are told when the transaction
        on `connection` commits.

        By default, every server process is told. If `everywhere` is False, only this process is
        told, and the others find the change at their next poll. This avoids PostgreSQL's
        NOTIFY, which makes commits wait for each other.
        """
        subject = f"{self.name}:{key}"
        if everywhere:
            changes.notify(connection, subject)
        for watcher in _watchers:
            after_commit(connection, partial(watcher.look_at, subject))


@dataclass
class _Watched:
    """A `Watcher`'s record of the objects of one type that it is watching, such as games.

    `topic` is the type of object. `states` maps each object's id to its last reported
    state. The other fields decide when these objects are next read from the database.
    """

    topic: Topic
    states: dict[str, State | None] = field(default_factory=dict)  # as last reported
    announced: set[str] = field(default_factory=set)
    may_have_changed: bool = False
    earliest: float = 0.0  # for the next reading of all keys, as `time.monotonic()`
    latest: float = 0.0

    @property
    def due(self) -> float:
        return self.earliest if self.may_have_changed else self.latest


class Watcher:
    """Polls the database on a background thread for changes to things that pages show live.

    Each thing is registered with `add`, by its topic (its type, such as games or rooms) and its key
    (which one). For each change the thread calls `report(topic, key, state)` with the thing's new
    state, or with None if it no longer exists.
    """

    def __init__(self, site: Site, report: Callable[[Topic, str, State | None], None]) -> None:
        self._site, self._report = site, report
        self._topics: dict[str, _Watched] = {}
        self._work = threading.Condition()  # it guards `_topics` too
        self._has_listeners = threading.Event()
        _watchers.append(self)
        watch = partial(changes.watch, site.database, self.look_at, self._has_listeners)
        threading.Thread(target=watch, name="database changes", daemon=True).start()
        threading.Thread(target=self._run, name="news", daemon=True).start()

    def add(self, topic: Topic, key: str) -> None:
        """Start watching one thing: report its present state, and then every change to it.

        `topic` is the type of thing, such as games, and `key` identifies it, such as a game's id.
        """
        with self._work:
            watched = self._topics.setdefault(topic.name, _Watched(topic))
            watched.states[key] = {}  # unlike any real state
            self._has_listeners.set()
            watched.announced.add(key)
            self._work.notify()

    def remove(self, topic: Topic, key: str) -> None:
        with self._work:
            watched = self._topics[topic.name]
            del watched.states[key]
            watched.announced.discard(key)
            if not watched.states:
                del self._topics[topic.name]
            if not self._topics:
                self._has_listeners.clear()

    def look_at(self, subject: str | None) -> None:
        """Ask the polling thread to check an object for changes now, without waiting for a poll.

        `subject` is the object's type and id, such as "game:abc123". The call does nothing if
        that object is not being watched.

        If `subject` is None, all watched objects are checked. That check may be delayed a
        little, to keep a minimum time between polls.
        """
        with self._work:
            if subject is None:
                for each in self._topics.values():
                    if not each.may_have_changed:
                        each.may_have_changed = True
                        self._work.notify()
                return
            name, _, key = subject.partition(":")
            if (watched := self._topics.get(name)) and key in watched.states:
                watched.announced.add(key)
                self._work.notify()

    def _run(self) -> None:
        while True:
            watched, keys, is_all = self._next_task()
            started = time.monotonic()
            try:
                with waiting_since(started), self._site.database.read() as connection:
                    states = watched.topic.read(connection, keys, self._site.now())
            except Exception as error:
                if not isinstance(error, Unavailable):  # Requests log an outage already.
                    logging.getLogger("inkmatch").exception("Reading the news failed")
                time.sleep(_MOST_SECONDS)  # All keys are then due, so nothing is missed.
                continue
            self._report_changes(watched, keys, states)
            if is_all:
                rest = (time.monotonic() - started) / _MOST_SHARE_OF_TIME
                watched.earliest = started + max(min(rest, 1), watched.topic.least_seconds)
                watched.latest = max(watched.earliest, started + _MOST_SECONDS)

    def _next_task(self) -> tuple[_Watched, list[str], bool]:
        """Wait until some watched objects are due to be checked for changes, and return them.

        Return (watched, keys, is_all):

        - `watched` is the watcher's record for one type of object, such as games.
        - `keys` lists the ids of the objects to check. All are of that type.
        - `is_all` is True for a routine poll, which covers every watched object of that type.
          It is False if `keys` has only objects that were just added or announced as changed.
        """
        with self._work:
            while True:
                first = min(self._topics.values(), key=lambda each: each.due, default=None)
                if first and first.due <= time.monotonic():
                    first.may_have_changed = False
                    first.announced.clear()
                    return first, list(first.states), True
                for watched in list(self._topics.values()):
                    if keys := list(watched.announced):
                        watched.announced.clear()
                        # It goes to the back, so that a busy topic cannot hold up the others.
                        self._topics[watched.topic.name] = self._topics.pop(watched.topic.name)
                        return watched, keys, False
                self._work.wait(first.due - time.monotonic() if first else None)

    def _report_changes(self, watched: _Watched, keys: list[str], states: dict[str, State]) -> None:
        with self._work:
            for key in keys:
                state, reported = states.get(key), watched.states.get(key)
                # A listener that came during the reading may know a newer state already.
                is_early = reported == {} and key in watched.announced
                if key in watched.states and state != reported and not is_early:
                    watched.states[key] = state
                    self._report(watched.topic, key, state)
