"""A pasted list's questions and preview in words."""

from collections.abc import Sequence
from dataclasses import replace

from bot.club.core.actor import Actor
from bot.club.core.previews import Change, Proposal, Wording
from bot.club.transfer.list_facts import ListFacts, ListOptions, UnclearLine, UnknownNames
from bot.club.words.wording import describe, describe_game, first_few
from bot.formats.reading import at_line
from bot.locales import Joined, Layout, Plural, Text
from bot.model.game import Game
from bot.model.league import League

Offers = list[tuple[Text, Proposal]]


def _question(league: League) -> Text:
    return Text("Record these games in {league}?", league=league.name)


def ask_for_league(wanted: ListOptions, leagues: Sequence[League]) -> Change:
    offers: Offers = [
        (Layout("{name}", name=one.name), replace(wanted, league=one.id)) for one in leagues[:20]
    ]
    title = Text("Record games")
    return Change(Wording(title, title), offers=offers, obstacle=Text("In which league?"))


def ask(wanted: ListOptions, league: League, doubt: UnclearLine | UnknownNames) -> Change:
    prompt, offers = _readings(wanted, doubt) if isinstance(doubt, UnclearLine) else _meanings(wanted, doubt)
    return Change(Wording(_question(league), _question(league)), offers=offers, obstacle=prompt)


def _readings(wanted: ListOptions, line: UnclearLine) -> tuple[Text, Offers]:
    return at_line(line.number, line.why.text), [
        (describe(line.names, result), replace(wanted, readings=wanted.readings | {line.number: result}))
        for result in line.why.readings
    ]


def _meanings(wanted: ListOptions, unknown: UnknownNames) -> tuple[Text, Offers]:
    (key, name), *others = unknown.names.items()
    meanings: list[tuple[Text, dict[str, int | None]]] = [
        (Text("I meant {name}", name=known), {key: player}) for player, known in unknown.similar.items()
    ]
    meanings.append((Text("Add {name}", name=name), {key: None}))
    prompt = Text("I don't know “{name}”. Add them as a player who isn't on Discord?", name=name)
    if others:
        meanings.append((Text("Add all {count}", count=len(unknown.names)), dict.fromkeys(unknown.names)))
        rest = first_few([other for _, other in others], 30)
        prompt = Joined("\n", prompt, Text("Also unknown: {names}", names=rest))
    return prompt, [(label, replace(wanted, meanings=wanted.meanings | more)) for label, more in meanings]


def preview(actor: Actor, wanted: ListOptions, facts: ListFacts) -> Change:
    """The change with its words and choices, but without its edits."""
    count = len(facts.games) + len(facts.left_out.confirmed)
    offers: Offers = []
    obstacle = None if count else Text("There is no new game in this list.")
    if facts.fixtures:
        offers.append((Text("All are friendlies"), replace(wanted, friendlies=True)))
    if facts.left_out.twins:
        offers.append((Text("Add them as rematches"), replace(wanted, rematches=True)))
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
    games, notes = [_game_line(actor, facts, game) for game in facts.games], _notes(actor, facts)
    repeats = facts.left_out.notes
    open_fixtures = [
        at_line(
            line,
            Text("{fixture} stays open. If this was that game, add it as a rematch.", fixture=match.label),
        )
        for line, match in facts.still_open.items()
    ]
    wording = Wording(
        _question(facts.league),
        Plural(
            "{n} game recorded in {league}", "{n} games recorded in {league}", count, league=facts.league.name
        ),
        [*problems, *repeats, *open_fixtures, *games, *notes],
        [*games, *repeats, *notes],
    )
    return Change(wording, offers=offers, obstacle=obstacle, facts=facts)


def _game_line(actor: Actor, facts: ListFacts, game: Game) -> Text:
    words = Joined(
        " · ",
        describe_game(game, facts.enrolment.names),
        None if game.day == actor.today else game.day,
        facts.fixtures[game.number].label if game.number in facts.fixtures else None,
    )
    return Layout("`#{n}` {game}", n=game.number, game=words)


def _notes(actor: Actor, facts: ListFacts) -> list[Text]:
    if facts.reported_singly:
        return [Text("Your own games are reported one by one, for your opponents to confirm.")]
    return (
        [Text("These count when an organiser confirms them.")] if facts.games and not actor.organiser else []
    )
