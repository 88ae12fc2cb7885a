"""Detects changes to what pages show live: games, challenges, rooms and tournaments.

In each server process, one thread polls the database for everything that a browser is following,
and reports what has changed. Code that writes a change may announce it, which only makes the thread
poll sooner. So a change that nobody announced, or that comes from time passing, is never lost. It
is found by the next poll, usually within half a second.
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
    """A category of things, such as games, whose changes browsers can follow live.

    The server detects changes by polling the function in the attribute `read`, which should make
    one cheap query. `read(connection, keys, now)` takes a list of ids, such as game ids. It returns
    {id: current state}, leaving out things that no longer exist.

    Polls are at least `least_seconds` apart. Code that changes a thing can call the `announce`
    method to have it read sooner.
    """

    name: str
    read: Callable[[Connection, list[str], float], dict[str, State]]
    least_seconds: float = 0.0

    def announce(self, connection: Connection, key: str, everywhere: bool = True) -> None:
        """Have the live pages that follow `key` updated once `connection`'s transaction commits.

        `key` identifies the thing that changed, such as a game or a room. With `everywhere` false,
        only this server process is told, and the others find the change when they next poll. That
        avoids PostgreSQL's NOTIFY, which makes commits wait for each other.
        """
        subject = f"{self.name}:{key}"
        if everywhere:
            changes.notify(connection, subject)
        for watcher in _watchers:
            after_commit(connection, partial(watcher.look_at, subject))


@dataclass
class _Watched:
    """The bookkeeping for polling one type of object that open pages show live, such as games.

    `topic` is the type of object. `states` maps the key of each object being followed to the state
    that was last reported for it. The other fields decide when the database is next read for
    changes.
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
        """Ask the polling thread to check something for changes now, rather than at its next poll.

        `subject` names the thing by its type and id, such as "game:" followed by a game's id. It is
        ignored if no client is listening for its changes.

        Pass None if anything may have changed. Everything being watched is then checked as soon as
        the minimum interval between checks allows.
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
        """Wait until it is time to check the database for changes, and return what to check.

        The watcher follows objects that pages show live, such as games, and checks one type of
        object at a time. The result is (the polling state of that type, the keys of the objects to
        check, a flag). The flag is True for a routine poll of all the watched objects of the type.
        It is False if the keys are only those that other code has announced as changed.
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
