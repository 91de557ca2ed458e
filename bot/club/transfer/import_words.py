"""An import's preview in words. Discord and the command line both show them."""

from array import array
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from string import ascii_uppercase

from bot.club.core.previews import Change, Proposal, Wording
from bot.club.transfer.import_facts import FileFacts, ImportFacts
from bot.club.transfer.import_questions import cause, question
from bot.club.transfer.import_reading import ImportOptions, Memory
from bot.club.transfer.import_samples import few_columns, first_rows, games_as_read, ignored_columns
from bot.club.transfer.import_summary import ImportSummary, outline_of
from bot.club.words.list_split import destination, split_lines
from bot.club.words.settings import has_home_side
from bot.club.words.wording import first_few
from bot.formats.reading import at_line
from bot.formats.tables import ROLES
from bot.formats.values import Problem, Reading, Role
from bot.locales import Joined, Layout, Plural, Strong, Text
from bot.model.choices import MAX_CHOICES
from bot.model.errors import excerpt
from bot.model.league import League
from bot.model.result import Kind
from bot.ratings.classes import is_chess


def _title(wanted: ImportOptions, league: object) -> Text:
    return Text("Import {file} into {league}?", file=excerpt(wanted.name), league=league)


def stopped(wanted: ImportOptions, facts: FileFacts, uploader: str | None) -> Change:
    """The preview of a file that can't be read until the organiser says more."""
    reading, title = facts.reading, _title(wanted, facts.league.name)
    offers: list[tuple[Text, Proposal]] = []
    obstacle: Text
    if asked := question(reading, wanted, uploader):
        lettered = zip(ascii_uppercase, (one.meaning for one in asked.answers if one.meaning), strict=False)
        obstacle = Joined("\n", asked.text, *(Layout("`{n}` {game}", n=n, game=game) for n, game in lettered))
        offers, details = [(answer.label, answer.wanted) for answer in asked.answers], first_rows(reading)
    elif facts.needs_day:
        obstacle = Text("The file has no dates. Give the date of its games; they keep their order.")
        details = [*_game_lines(reading, wanted), *_column_lines(reading, facts.league)]
    else:
        step = Text("Choose the columns below, and I'll read the file again.") if reading.columns else None
        obstacle, details = Joined("\n", cause(reading), step), first_rows(reading)
    wording = Wording(title, title, [*details, *memory_lines(facts.memory)])
    summary = ImportSummary(
        league=facts.league, outline=outline_of(reading), memory=facts.memory, needs_day=facts.needs_day
    )
    return Change(wording, offers=[*offers, *_afresh(wanted, facts.memory)], obstacle=obstacle, facts=summary)


def _afresh(wanted: ImportOptions, memory: Memory) -> list[tuple[Text, Proposal]]:
    offer = (Text("Read it afresh"), replace(wanted, afresh=True, skip=False))
    return [offer] if memory.used else []


def memory_lines(memory: Memory) -> list[Text]:
    if memory.used:
        return [Text("I used the columns that your club chose before for this header.")]
    if memory.unfit:
        return [Text("The columns that your club chose before for this header don't fit, so I drop them.")]
    if memory.dropped and memory.learned and not memory.learned.roles:
        return [Text("I drop the columns that your club chose before for this header.")]
    return []


def _game_lines(reading: Reading, wanted: ImportOptions) -> list[Text]:
    lines = games_as_read(reading, wanted.file)
    return [Strong(Text("Read as")), *lines] if lines else []


def preview(wanted: ImportOptions, facts: ImportFacts, capped: int = 0) -> Change:
    """The change with its words and choices, but without its edits."""
    offers: list[tuple[Text, Proposal]] = []
    obstacle = Text("There is nothing new in this file.") if facts.nothing_new else None
    if facts.has_bad_rows:
        obstacle = Text("Mend the rows that I can't read and import the file again, or skip them.")
        offers.append(
            (Plural("Skip {n} row", "Skip {n} rows", facts.problem_count), replace(wanted, skip=True))
        )
    if alike := len(facts.new.alike) + len(facts.new.differing):
        label = Plural("Add it as a rematch", "Add them as rematches", alike)
        offers.append((label, replace(wanted, rematches=True)))
    offers += [
        (Text("Into {league} instead", league=name), replace(wanted, league=name))
        for name in facts.similar_leagues
    ]
    offers += _afresh(wanted, facts.memory)
    league, count = destination(facts.lists, facts.counts, facts.league.name), facts.counts.total()
    done: Text = Plural(
        "{n} game imported into {league}", "{n} games imported into {league}", count, league=league
    )
    if not facts.reading.games:
        done = Text("Players imported into {league}", league=league)
    wording = Wording(
        _title(wanted, league),
        done,
        _details(wanted, facts, capped),
        [*split_lines(facts.lists, facts.counts), Text("`/data undo` takes it back.")],
    )
    return Change(wording, offers=offers, obstacle=obstacle, facts=_in_short(facts))


def _in_short(facts: ImportFacts) -> ImportSummary:
    # Each confirmed game stands among the old and the new ones.
    leagues = [edit for edit in facts.edits if len(edit.new) > len(edit.old) or edit.new_adjustments]
    return ImportSummary(
        shows_top_ten=len(leagues) < 2,
        new_names={player.id: player.name for player in facts.people.new},
        about=facts.stored_players,
        rematches=facts.new.left_out.choices,
        league=facts.league,
        outline=outline_of(facts.reading),
        memory=facts.memory,
        nothing_new=facts.nothing_new,
        likenesses=facts.people.likenesses[:MAX_CHOICES],
    )


def _details(wanted: ImportOptions, facts: ImportFacts, capped: int) -> list[Text]:
    founded = Text("{league} is a new league, rated with plain Elo.", league=facts.league.name)
    counts = [
        Plural("{n} start rating", "{n} start ratings", len(facts.start_ratings)),
        Plural("{n} birth year", "{n} birth years", len(facts.birth_years)),
        Plural(
            "{n} row is left out, as that player was forgotten.",
            "{n} rows are left out, as those players were forgotten.",
            facts.forgotten_rows,
        ),
    ]
    remembered = Text("Your choice of columns will be remembered for files with this header.")
    joined = [event for event in facts.new.events[:5] if event.id not in facts.additions.events]
    return [
        *([founded] if facts.additions.league else []),
        *split_lines(facts.lists, facts.counts),
        *_summary(facts, capped),
        *(count for count in counts if count.n),
        *facts.grouping.lines,
        *(Text("Games join the event {name}.", name=event.name) for event in joined),
        *_date_lines(wanted.day, facts.reading),
        *_left_on_the_site(wanted),
        *facts.new.left_out.notes,
        *_game_lines(facts.reading, wanted),
        *_column_lines(facts.reading, facts.league),
        *memory_lines(facts.memory),
        *([remembered] if facts.memory.learned and facts.memory.learned.roles else []),
        *_problem_lines(facts.problems, facts.problem_count, wanted.skip),
    ]


def _date_lines(day: date | None, reading: Reading) -> list[Text]:
    if day and any(row.day is None for row in reading.players):
        return [Text("Ratings without a date of their own apply from {day}.", day=day)]
    if day and (reading.players or (reading.games and reading.games[0].day)):
        return [Text("The file has its own dates, so the date that you gave isn't used.")]
    return []


def _left_on_the_site(wanted: ImportOptions) -> list[Text]:
    unfit = Plural(
        "{n} game is unfinished or doesn't fit the filters.",
        "{n} games are unfinished or don't fit the filters.",
        wanted.filtered,
    )
    cheats = [
        Text("Left out, as it was ended for cheating: {address}. `/record` can add it.", address=one)
        for one in wanted.cheats
    ]
    return [unfit, *cheats] if wanted.filtered else cheats


def _summary(facts: ImportFacts, capped: int) -> list[Text]:
    """The games past a daily cap aren't counted here, as every preview tells of those."""
    reading, games, people = facts.reading, facts.new, facts.people
    kinds, confirmed = games.kinds, set(games.left_out.confirmed_numbers)
    alike, differing = array("i", (one for one in games.alike if one not in confirmed)), games.differing
    counts = [
        Plural("{n} new rated game", "{n} new rated games", kinds[Kind.PLAYED] - capped),
        Plural("{n} forfeit, not rated", "{n} forfeits, not rated", kinds[Kind.FORFEIT]),
        Plural("{n} bye, not rated", "{n} byes, not rated", kinds[Kind.BYE]),
        Plural("{n} row was imported before", "{n} rows were imported before", games.imported_before),
        Plural(
            "{n} row left out, as it looks like a stored game: {games}",
            "{n} rows left out, as they look like stored games: {games}",
            len(alike),
            games=_numbers(alike),
        ),
        Plural(
            "{n} row left out, as its players have a stored game with another result: {games}",
            "{n} rows left out, as their players have stored games with another result: {games}",
            len(differing),
            games=_numbers(differing),
        ),
        Plural(
            "{n} game from an earlier import of this file is no longer in it, and stays: {games}",
            "{n} games from an earlier import of this file are no longer in it, and stay: {games}",
            len(games.missing),
            games=_numbers(games.missing),
        ),
        Plural(
            "{n} not played: line {lines}",
            "{n} not played: lines {lines}",
            len(reading.unplayed),
            lines=first_few(reading.unplayed),
        ),
        Plural(
            "{n} new player: {names}",
            "{n} new players: {names}",
            len(people.new),
            names=first_few([p.name for p in people.new]),
        ),
    ]
    matches = [
        Text("“{name}” is taken to be {like}.", name=one.name, like=one.like)
        if chosen
        else Text("“{name}” is a new player, but looks like {like}.", name=one.name, like=one.like)
        for one, chosen in people.likenesses
    ]
    return [*(count for count in counts if count.n), *matches, *reading.notes]


def _numbers(games: Sequence[int]) -> Text:
    return first_few(games, shown="#{}".format)


def _problem_lines(problems: Sequence[Problem], count: int, skipped: bool) -> list[Text]:
    if not problems:
        return []
    heading = (
        Plural("{n} row is skipped:", "{n} rows are skipped:", count)
        if skipped
        else Plural("I can't read {n} row:", "I can't read {n} rows:", count)
    )
    return [Strong(heading), *(at_line(*problem) for problem in problems)]


def role_labels(league: League) -> dict[Role, Text]:
    """What a column can hold, in the words of the league's game."""
    if is_chess(league):
        return ROLES | {Role.FIRST: Text("White"), Role.SECOND: Text("Black")}
    labels = ROLES | {Role.SITE: Text("the game's id on a site")}
    if has_home_side(league):
        return labels | {Role.FIRST: Text("first side (home)"), Role.SECOND: Text("second side (away)")}
    return labels


def column_labels(reading: Reading, league: League) -> dict[Role, Text]:
    """What the roles mean in this table, which may have more than two sides, or a row for each player."""
    roles, labels = {column.role for column in reading.columns}, role_labels(league)
    if Role.PLAYER not in roles:
        return labels
    if Role.FIRST in roles:
        return labels | {Role.SECOND_SCORE: Text("another side's score")}
    return labels | {
        Role.GAME: Text("which game"),
        Role.FIRST_SCORE: Text("score"),
        Role.PLACE: Text("place"),
    }


def _column_lines(reading: Reading, league: League) -> list[Text]:
    labels = column_labels(reading, league)
    used: list[Text] = [
        Layout(
            "{header} → {role}", header=excerpt(column.header, 30) or str(number), role=labels[column.role]
        )
        for number, column in enumerate(reading.columns, 1)
        if column.role is not Role.IGNORE
    ]
    return [*([Strong(Text("Columns")), *few_columns(used)] if used else []), *ignored_columns(reading)]
