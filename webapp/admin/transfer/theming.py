"""What a list brings besides cards and parts: the roster's words, and the cards' pictures."""

from dataclasses import replace
from enum import StrEnum, auto

from webapp.admin.editing.names import NameIndex
from webapp.admin.transfer.listing import Listing
from webapp.admin.transfer.lists.layout import ListLayout
from webapp.admin.transfer.lists.own_titles import words_offered
from webapp.game.roster import Roster
from webapp.game.words import Words


class TitlesAs(StrEnum):
    WORDS = auto()
    COLUMNS = auto()  # and no more: the roster keeps its words


def offer_of(layout: ListLayout, roster: Roster) -> Words | None:
    return words_offered(layout.header, roster.words, own_titles=layout.own_titles)


def titles_as(layout: ListLayout, roster: Roster, chosen: TitlesAs | None) -> TitlesAs:
    """Unless someone chooses, only a roster with nothing in it takes on new words."""
    is_blank = not (roster.weapons or roster.words.given)
    return chosen or (
        TitlesAs.WORDS if "columns" in layout.guesses and is_blank else TitlesAs.COLUMNS
    )


def with_theme(merged: Roster, listing: Listing, offer: Words | None) -> Roster:
    """A list that says nothing of words or cards' pictures leaves them alone."""
    if not (listing.rules and (theme := listing.rules.theme)):
        return replace(merged, words=offer) if offer else merged
    names = NameIndex(merged.weapons)
    pictures = {
        weapon.key: theme.card_pictures.get(entry.values.get("key", ""), "")
        for entry in reversed(listing.entries)
        if (weapon := names.exact(entry.name))
    }
    weapons = tuple(replace(w, picture=pictures.get(w.key, w.picture)) for w in merged.weapons)
    return replace(merged, weapons=weapons, words=theme.words)
