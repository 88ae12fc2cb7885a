"""Stores uploaded card pictures while the admin previews them, before they go on the cards."""

import json
from collections.abc import Sequence
from dataclasses import astuple

from webapp.admin.card_pictures.matching import PictureFile
from webapp.admin.drafts import store as drafts_store
from webapp.admin.drafts.store import Upload
from webapp.core.errors import InputError, TooLarge
from webapp.rosters import store as rosters_store
from webapp.rosters.pictures import read_picture
from webapp.site.errors import NotFound
from webapp.site.installation import Site

MAX_FILES = 300
MAX_MEGABYTES = 25
_BATCH = "/pictures"  # marks an upload as a batch; no real file can have this name


def hold(site: Site, uploads: Sequence[Upload]) -> str:
    """Store uploaded pictures as one batch, and return the batch's id.

    A file that cannot be read as a picture is not stored: the batch lists its name and its error.
    """
    if not uploads:
        raise InputError("Choose some pictures first.", field="files")
    if len(uploads) > MAX_FILES:
        raise TooLarge(
            "That is %(count)s files. Upload at most %(limit)s at a time.",
            field="files",
            count=len(uploads),
            limit=MAX_FILES,
        )
    files, contents = [], {}
    for upload in uploads:
        try:
            digest, contents[digest] = read_picture(upload.content)
            files.append(PictureFile(upload.name, digest))
        except InputError as error:
            files.append(PictureFile(upload.name, "", error.template))
    batch = Upload(_BATCH, json.dumps(list(map(astuple, files))).encode())
    with site.database.write() as connection:
        rosters_store.add_pictures(connection, contents)
        return drafts_store.add_upload(connection, batch, site.now())


def held(site: Site, batch_id: str) -> list[PictureFile]:
    """Return the picture files that an admin uploaded together, stored under `batch_id`.

    They are kept for a while so that they can be previewed. Raise `NotFound` if they have been
    deleted.
    """
    with site.database.read() as connection:
        batch = drafts_store.load_upload(connection, batch_id)
    if not batch or batch.name != _BATCH:
        raise NotFound("Those pictures are no longer kept. Upload them again.")
    return [PictureFile(*file) for file in json.loads(batch.content)]
