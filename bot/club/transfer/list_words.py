"""A pasted list's questions and preview in words."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.club.core.actor import Actor
from bot.club.core.previews import Change, Proposal, Wording
from bot.club.games.left_out import RowFacts
from bot.club.games.series.listed import LineInDoubt
from bot.club.transfer import list_names
from bot.club.transfer.list_facts import ListFacts, ListOptions, UnclearLine
from bot.club.transfer.list_names import UnknownNames
from bot.club.words.list_split import destination, split_lines
from bot.club.words.series import standing
from bot.club.words.wording import describe, describe_game
from bot.formats.reading import at_line
from bot.locales import Joined, Layout, Plural, Text
from bot.model.game import Game
from bot.model.league import Confirmation, League

Offers = list[tuple[Text, Proposal]]


def _question(league: object) -> Text:
    return Text("Record these games in {league}?", league=league)


def ask_for_league(wanted: ListOptions, leagues: Sequence[League]) -> Change:
    offers: Offers = [
        (Layout("{name}", name=one.name), replace(wanted, league=one.id)) for one in leagues[:20]
    ]
    title = Text("Record games")
    return Change(Wording(title, title), offers=offers, obstacle=Text("In which league?"))


def ask(wanted: ListOptions, league: League, doubt: UnclearLine | UnknownNames | LineInDoubt) -> Change:
    if isinstance(doubt, LineInDoubt):
        prompt, offers = _in_series(wanted, doubt)
    elif isinstance(doubt, UnclearLine):
        prompt, offers = _readings(wanted, doubt)
    else:
        prompt, offers = list_names.ask(wanted, doubt)
    return Change(Wording(_question(league.name), _question(league.name)), offers=offers, obstacle=prompt)


def _in_series(wanted: ListOptions, line: LineInDoubt) -> tuple[Text, Offers]:
    total = [(Text("Their total"), None)] if line.may_be_total else []
    return at_line(line.number, line.doubt.prompt), [
        (label, replace(wanted, series=wanted.series | {line.number: reading}))
        for label, reading in (*total, *line.doubt.options)
    ]


def _readings(wanted: ListOptions, line: UnclearLine) -> tuple[Text, Offers]:
    return at_line(line.number, line.why.text), [
        (describe(line.names, result), replace(wanted, readings=wanted.readings | {line.number: result}))
        for result in line.why.readings
    ]


def preview(actor: Actor, wanted: ListOptions, facts: ListFacts) -> Change:
    """The change with its words and choices, but without its edits."""
    count = len(facts.games) + len(facts.left_out.confirmed)
    offers: Offers = []
    obstacle = None if count else Text("There is no new game in this list.")
    if facts.fixtures:
        offers.append((Text("All are friendlies"), replace(wanted, friendlies=True)))
    if facts.left_out.rows:
        label = Plural("Add it as a rematch", "Add them as rematches", len(facts.left_out.rows))
        offers.append((label, replace(wanted, rematches=True)))
    if facts.problems and count and not wanted.skip:
        obstacle = Text("Edit the lines that I can't read, or skip them.")
        offers.append((Text("Skip them"), replace(wanted, skip=True)))
    problems = [at_line(*problem) for problem in facts.problems]
    if facts.unplayed:
        problems.append(
            Plural(
                "{n} game without a result is left out.",
                "{n} games without a result are left out.",
                facts.unplayed,
            )
        )
    games, notes = [_game_line(actor, facts, game) for game in facts.games], _notes(facts)
    repeats = facts.left_out.notes
    open_fixtures = [
        at_line(
            line,
            Text("{fixture} stays open. If this was that game, add it as a rematch.", fixture=match.label),
        )
        for line, match in facts.still_open.items()
    ]
    founded = Text("{league} is a new league, rated with plain Elo.", league=facts.league.name)
    notes += [founded] if facts.founds and count else []
    affected = facts.left_out.with_confirmed(Counter(game.league for game in facts.games))
    league = destination(facts.lists, affected, facts.league.name)
    games = [*split_lines(facts.lists, affected), *games]
    wording = Wording(
        _question(league),
        _done(league, count - len(facts.waiting), len(facts.waiting)),
        [*problems, *repeats, *open_fixtures, *games, *notes],
        [*games, *repeats, *notes],
    )
    if facts.waiting:
        wording = replace(wording, unmoved=Text("No rating changes before a game is confirmed."))
    named = facts.enrolment
    summary = RowFacts(new_names=named.names, about=tuple(named.players), rematches=facts.left_out.choices)
    return Change(wording, offers=offers, obstacle=obstacle, facts=summary)


def _done(league: object, counted: int, waiting: int) -> Text:
    if not counted:
        return Plural(
            "{n} game in {league} waits to be confirmed",
            "{n} games in {league} wait to be confirmed",
            waiting,
            league=league,
        )
    return Joined(
        ", ",
        Plural("{n} game recorded in {league}", "{n} games recorded in {league}", counted, league=league),
        Plural("and {n} waits to be confirmed", "and {n} wait to be confirmed", waiting) if waiting else None,
    )


def _waits_for(facts: ListFacts, game: Game) -> Text | None:
    """If the whole list waits for an organiser, one note says so."""
    if game.number not in facts.waiting or _all_wait_for_organiser(facts):
        return None
    names = facts.waiting[game.number]
    return Text("waits for {names}", names=names) if names else Text("waits for an organiser")


def _all_wait_for_organiser(facts: ListFacts) -> bool:
    return bool(facts.games) and not facts.reported_singly and len(facts.waiting) == len(facts.games)


def _game_line(actor: Actor, facts: ListFacts, game: Game) -> Text:
    words = Joined(
        " · ",
        describe_game(game, facts.enrolment.names),
        None if game.day == actor.today else game.day,
        facts.fixtures[game.number].label if game.number in facts.fixtures else None,
        standing(facts.series[game.number], facts.enrolment.names) if game.series else None,
        _waits_for(facts, game),
    )
    return Layout("`#{n}` {game}", n=game.number, game=words)


def _notes(facts: ListFacts) -> list[Text]:
    notes = [Text("These count when an organiser confirms them.")] if _all_wait_for_organiser(facts) else []
    if facts.league.policy.confirmation is Confirmation.NONE and facts.waiting:
        notes.append(
            Text(
                "A game needs no confirmation only if one of its players records it in time, against a member."
            )
        )
    return notes
