"""Makes the codes for joining Party rooms, reads typed codes, and limits wrong guesses.

A code is six digits. Digits are easy to read aloud in any language, and easy to type on
a phone's number pad.
"""

import secrets
import unicodedata

from webapp.db.database import Connection
from webapp.play.party import store
from webapp.play.party.state import IDLE_SECONDS, Party
from webapp.site.errors import NotFound, TooOften
from webapp.site.installation import Site
from webapp.site.limits import service as limits
from webapp.site.visitor import Visitor

CODES = range(100_000, 1_000_000)
WINDOW_MINUTES = 10
WRONG_PER_PLAYER, WRONG_PER_ADDRESS = 15, 300
ENTRIES_PER_ADDRESS = 1000  # into one room


def new_code() -> str:
    return str(secrets.choice(CODES))


def read_code(text: str) -> str:
    """Normalise a room's join code as someone typed it.

    Spaces and dashes are dropped, and full-width digits become ASCII ones.

    >>> read_code(" ４８２ー９１３ "), read_code("482-913")
    ('482913', '482913')
    """
    plain = unicodedata.normalize("NFKC", text)
    return "".join(each for each in plain if each.isalnum() and each != "ー")


def find(site: Site, visitor: Visitor, text: str) -> Party:
    """Return the Party room whose join code the visitor typed as `text`.

    Raise `NotFound` if there is no such room. Raise `TooOften` if the player or their IP
    address has recently tried too many wrong codes. An address is allowed more wrong codes
    than a player.

    The limit on an address is ignored if someone at that address has created or joined
    this room. For example, one pupil's wrong guesses cannot lock out the rest of a class
    that shares an address.
    """
    code = read_code(text)
    with site.database.read() as connection:
        party = next(iter(store.by_codes(connection, [code], site.now())), None)
        if party and (
            visitor.player in (party.creator, party.host) or party.member_for(visitor.player)
        ):
            return party
        by_player = limits.count(site, connection, "wrong-code", visitor.player)
        # A script can get a new player id by changing its cookie, so addresses are limited too.
        by_address = limits.count(site, connection, "wrong-code", visitor.address)
        if party and limits.count(site, connection, f"room-{code}", visitor.address):
            by_address = 0
    if by_player >= WRONG_PER_PLAYER or by_address >= WRONG_PER_ADDRESS:
        raise TooOften(
            "Too many wrong codes have been tried. Try again in %(minutes)s min.",
            minutes=WINDOW_MINUTES,
        )
    if party:
        return party
    with site.database.quick_write() as connection:
        for who, limit in (visitor.player, WRONG_PER_PLAYER), (visitor.address, WRONG_PER_ADDRESS):
            limits.spend(site, connection, "wrong-code", who, limit, 60 * WINDOW_MINUTES)
    raise NotFound(
        "No party has this code. Check its six digits; a party that has ended is in My games.",
        field="code",
    )


def note_entry(site: Site, connection: Connection, visitor: Visitor, code: str) -> None:
    """Record that somebody at the visitor's IP address has created or joined the room with `code`.

    An address that tries too many wrong room codes is blocked from looking up rooms. This record
    exempts this one room from the block.
    """
    what = f"room-{code}"
    limits.spend(site, connection, what, visitor.address, ENTRIES_PER_ADDRESS, IDLE_SECONDS)
