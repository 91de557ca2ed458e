"""The site as a zip. It is drawn in a worker, so the bot never loads the pages."""

import io
import statistics
import zipfile
import zlib

from bot.club.core import heavy, visitors
from bot.club.core.actor import Actor
from bot.club.leagues import website
from bot.formats.values import Export
from bot.locales import Joined, Text
from bot.model.errors import UserError

SAMPLE = 9
"""So many pages of a kind are drawn to tell how large all of them are."""
MARGIN = 1.1
"""A site is refused unseen only if the estimate is this far over the limit."""


async def export(actor: Actor) -> Export:
    actor.require_organiser()
    data = await _zipped(actor, await website.name_of(actor))
    if data is None:
        raise UserError(
            "The website is too large for Discord. Whoever hosts me can write it into a folder with "
            "`elobot site --club {club} --output DIR`, or serve it live for `/league website`.",
            club=str(actor.club.id),
        )
    note = Joined(
        "\n",
        Text("Unpack it and open `index.html`, or upload all its files into one folder of a web space."),
        Text("Empty that folder first, so that no page of a forgotten player stays behind."),
        Text("Whoever finds the folder can read the players' names, ratings and games."),
    )
    return Export("website.zip", data, note, Text("Website"))


@heavy.study
async def _zipped(actor: Actor, name: str) -> bytes | None:
    """None as soon as it is clear that it would be larger than the limit."""
    from bot.web import site

    async def estimate(visitor: visitors.Visitor, kind: list[str]) -> float:
        """It errs on the low side: the median passes over a few large files, and a rare kind counts as nothing."""
        if len(kind) < 2 * SAMPLE:
            return 0
        sample = [await site.respond(visitor, path) for path in kind[:: len(kind) // SAMPLE]]
        sizes = [len(zlib.compress(file.body)) if file.status == 200 else 0 for file in sample]
        return len(kind) * statistics.median(sizes)

    packed, limit = io.BytesIO(), actor.upload_limit
    visitor = await visitors.visitor(actor.db, actor.club.id, actor.now, name)
    assert visitor is not None
    paths, expected = [], 0.0
    async for kind in site.paths_by_kind(visitor):
        paths += kind
        expected += await estimate(visitor, kind)
        if expected > limit * MARGIN:
            return None
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        async for path, file in site.files(visitor, paths):
            archive.writestr(path, file.body)
            if packed.tell() > limit:
                break
    return packed.getvalue() if packed.tell() <= limit else None
