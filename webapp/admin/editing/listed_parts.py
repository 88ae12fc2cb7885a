"""The parts that a form listed. A name picked from them means that part, even if it is renamed."""

from itertools import islice

from webapp.admin.drafts.seen import fingerprint
from webapp.admin.drafts.service import Workspace
from webapp.admin.editing.names import NameIndex
from webapp.core.spelling import fold, tidy
from webapp.game.roster import SLOTS, Part, Roster, Slot
from webapp.site.errors import Conflict

_CARRIED = 300  # parts that the draft names differently, which keeps a post within its limit


def listed_in(workspace: Workspace) -> str:
    """The revision's id, then a word for each part that the draft adds, renames or removes."""
    draft, published = workspace.roster.parts, workspace.published.roster.parts
    words = (
        f"{slot}.{key}.{_hashed_names(part)}"
        for slot in reversed(SLOTS)
        for key in {**published[slot], **draft[slot]}
        if (part := draft[slot].get(key)) != (old := published[slot].get(key))
        and _hashed_names(part) != _hashed_names(old)
    )
    return " ".join([workspace.head.revision_id, *islice(words, _CARRIED)])


def name_today(text: str, slot: Slot, now: Roster, then: Roster, listed: str) -> str:
    """`then` is the revision that `listed` starts from."""
    if not (name := tidy(text)) or NameIndex(now.parts[slot].values()).exact(name):
        return text
    known = {key: _hashed_names(part) for key, part in then.parts[slot].items()}
    words = (word.split(".", 2) for word in listed.split() if word.count(".") >= 2)
    known |= {key: hashes for of, key, hashes in words if of == slot}
    wanted = fingerprint(fold(name))
    key = next((key for key, hashes in known.items() if wanted in hashes.split(".")), None)
    if key is None:
        return text
    if key not in now.parts[slot]:
        raise Conflict(
            "Someone else has just merged or removed “%(name)s”. "
            "Choose another part, or save again to make it anew.",
            name=name,
        )
    return now.parts[slot][key].name


def _hashed_names(part: Part | None) -> str:
    return f"{fingerprint(fold(part.name))}.{fingerprint(fold(part.name_ja))}" if part else ""
