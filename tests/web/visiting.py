"""Reads a simulated club's website as a visitor would."""

from lxml import html

from bot.club.core.visitors import visitor
from bot.web import site


async def visitor_of(club):
    return await visitor(club.env.bot.db, club.guild.id, club.env.now())


async def get(club, path):
    return await site.respond(await visitor_of(club), path)


async def page(club, path):
    file = await get(club, path)
    assert file.status == 200, path
    return html.fromstring(file.body)


def words(element):
    return " ".join(" ".join(element.itertext()).split())


def rows(element):
    return [words(row) for row in element.xpath("//tbody/tr")]


async def crawl(club):
    """Every file of the site. Each link must lead to one of them, and to an anchor that it has."""
    files = {path: file async for path, file in site.files(await visitor_of(club))}
    pages = {path: html.fromstring(file.body) for path, file in files.items() if path.endswith(".html")}
    for path, tree in pages.items():
        for link in tree.xpath("//@href | //@src | //@data-names"):
            target, _, anchor = link.partition("#")
            assert (target or path) in files, f"{path} links to {link}"
            assert not anchor or pages[target or path].xpath("//*[@id=$id][node()]", id=anchor), (
                f"{path}: {link}"
            )
    return {path: file.body for path, file in files.items()}
