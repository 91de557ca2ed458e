"""The official list as a PDF in the club's language."""

from bot.charts import sheet
from bot.club.core import heavy, lookup
from bot.club.core.actor import Actor
from bot.club.core.visitors import Visitor
from bot.club.views.lists.official import OfficialList, Row, official_list
from bot.club.words import figures
from bot.formats.values import Export, file_stem
from bot.locales import Joined, Plural, Text, speaking
from bot.model import position
from bot.model.choices import Unclear
from bot.model.errors import UserError, excerpt
from bot.model.player import name_key
from bot.model.rules import Period
from bot.results import parse_day
from bot.store import Store, effort
from bot.store.threads import aside

MOST_ON_ONE_PAGE = 66
"""Up to so many players, the type shrinks to fit one page. It then still has about 8 points."""
_NOTHING = "–"
PRINTED_PLAYER = 50
"""A line of the PDF takes as long as reading this many rows."""


def _places(row: Row) -> object:
    if row.rank is None:
        return None
    if row.earlier_rank is None:
        return Text("new")
    moved = row.earlier_rank - row.rank
    return f"▲{moved}" if moved > 0 else f"▼{-moved}" if moved else "="


def _table(found: OfficialList) -> sheet.Table:
    def change(row: Row) -> object:
        if row.earlier_rating is None or row.rank is None:
            return _NOTHING
        return figures.change(row.earlier_rating, row.rating, found.rules)

    rows, compared = found.rows, found.compared is not None
    columns: list[tuple[object, str, list[object]] | None] = [
        (Text("Place"), ">", [row.rank or _NOTHING for row in rows]),
        ("▲▼", "<", [_places(row) for row in rows]) if compared else None,
        (Text("Player"), "<", [row.name for row in rows]),
        (Text("Rating"), ">", [figures.rating(row.rating, found.rules) for row in rows]),
        ("", "<", ["?" if row.uncertain and row.rank else None for row in rows]),
        ("+/−", ">", [change(row) for row in rows]) if compared else None,
        (Text("Games"), ">", [row.games for row in rows]) if compared else None,
        (Text("All games"), ">", [row.all_games for row in rows]),
    ]
    headings, signs, cells = zip(*filter(None, columns), strict=True)
    return sheet.Table(None, headings, list(zip(*cells, strict=True)), "".join(signs), dense=True)


def _comparison(found: OfficialList) -> Text:
    if found.compared is None:
        return Text("There is no earlier list to compare with.")
    if found.fresh_start is None:
        return Text("Changes are since the list as of {day}.", day=found.compared)
    return Text(
        "Places are compared with the list as of {day}, and ratings with the fresh start on {start}.",
        day=found.compared,
        start=found.fresh_start,
    )


def _legend(found: OfficialList) -> Text:
    changes = [
        Text("▲▼ = places gained or lost"),
        Text("new = not on the earlier list"),
        Text("+/− = change of rating"),
        Text("Games = rated games in that time"),
    ]
    return Joined(
        " · ",
        *(changes if found.compared else ()),
        Text("All games = rated games in this ranking")
        if found.reset
        else Text("All games = rated games in this league"),
        Text("? = provisional: too few games to be sure"),
        Text("– = none"),
    )


def _pdf(actor: Actor, found: OfficialList, club: str) -> bytes:
    what = Joined(" · ", found.league.name, found.group)
    dated = Text("Official list as of {day}", day=found.day)
    hidden = Plural(
        "{n} player who is inactive, retired or in placement isn't listed.",
        "{n} players who are inactive, retired or in placement aren't listed.",
        found.hidden,
    )
    waiting = Text("Games count once their period or event has ended.")
    notes = Joined(
        " ",
        None if found.rules.period is Period.GAME else waiting,
        hidden if found.hidden else None,
        figures.scale(found.rules),
        Text("Made on {day}, with all corrections until then.", day=actor.today),
    )
    blocks: list[sheet.Block] = [
        sheet.Paragraph(Joined(" · ", what if club else None, dated), bold=True),
        sheet.Paragraph(_comparison(found)),
        _table(found),
        sheet.Paragraph(_legend(found), small=True),
        sheet.Paragraph(notes, small=True),
    ]
    footer = Joined(" · ", found.day, what, club or None)
    return sheet.to_pdf(club or what, blocks, len(found.rows) <= MOST_ON_ONE_PAGE, footer)


@heavy.when_large
async def of_league(
    actor: Actor, league_id: int, at: int | None = None, group: int | None = None, since: int | None = None
) -> Export:
    """Anybody may have it, since it tells nothing that the leaderboard doesn't."""
    async with actor.read() as store:
        league = await lookup.league_by_id(store, league_id)
        found = await official_list(actor, store, league, at, group, since)
        website = None if isinstance(actor, Visitor) else await store.website.get()

    what = Joined(" · ", league.name, found.group)
    if not found.rows:
        raise UserError(
            "{list} has nobody on it as of {day}. A rated game puts a player on the list.",
            list=what,
            day=found.day,
        )
    effort.spend(PRINTED_PLAYER * len(found.rows))
    with speaking(actor.club.language):
        data = await aside(_pdf, actor, found, website.name if website else actor.server_name)
    return Export(
        f"{file_stem(' '.join(filter(None, (league.name, found.group))))}-{found.day}.pdf",
        data,
        Joined("\n", Plural("{n} player", "{n} players", len(found.rows)), _comparison(found)),
        Joined(" · ", what, Text("Official list as of {day}", day=found.day)),
    )


async def _group_named(store: Store, name: str) -> int:
    groups = await store.groups.all()
    for group in groups:
        if name_key(group.name) == name_key(name):
            return group.id
    if not groups:
        raise UserError("This club has no groups. Leave out `group`.")
    raise Unclear(
        Text("There is no group “{name}”. Which do you mean?", name=excerpt(name)),
        lookup.nearest_first(name, (group.name for group in groups))[:25],
        option="group",
    )


async def export(
    actor: Actor,
    league: str | None = None,
    date: str | None = None,
    group: str | None = None,
    since: str | None = None,
) -> Export:
    """The list that these typed options name."""
    day = parse_day(date, actor.today) if date else actor.today
    earlier = parse_day(since, actor.today) if since else None
    if day > actor.today:
        raise UserError("There is no list for {day} yet. Choose today or an earlier day.", day=day)
    if earlier and earlier >= day:
        raise UserError("The list to compare with must be earlier than {day}. Change `since`.", day=day)
    async with actor.read() as store:
        chosen = await lookup.league(actor, store, league, ask=True)
        group_id = await _group_named(store, group) if group else None
    return await of_league(
        actor, chosen.id, position.day_end(day), group_id, position.day_end(earlier) if earlier else None
    )
