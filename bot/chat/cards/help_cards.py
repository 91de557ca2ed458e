"""The help: a first page that says what the bot is for, and topics behind a menu."""

from collections.abc import Callable
from typing import NamedTuple

from bot.chat import actions
from bot.chat.cards.layout import Card, Menu, Option
from bot.club.leagues.outline import Outline
from bot.club.words.list_split import filing_rule
from bot.locales import Joined, Layout, Markup, Plural, Strong, Text
from bot.model.league import Confirmation
from bot.model.result import Scoring
from bot.model.seasons.rules import TieBreak
from bot.ratings.classes import is_chess
from bot.ratings.registry import kind_of
from bot.seasons import tie_breaks

GACRUX = "https://www.gacrux.no"
_EXAMPLES = {
    Scoring.PLAIN: Text("`Anna beat Ben`"),
    Scoring.CHESS: Text("`Anna - Ben 1-0`"),
    Scoring.GOALS: Text("`Anna - Ben 3-1`"),
    Scoring.SETS: Text("`Anna - Ben 3-1`"),
}


def _when_it_counts(club: Outline) -> Text:
    policy = club.league.policy
    if policy.confirmation is Confirmation.NONE:
        return Text("It counts at once.")
    if policy.confirmation is Confirmation.AUTOMATIC:
        return Plural(
            "It counts when they confirm, or after {n} hour.",
            "It counts when they confirm, or after {n} hours.",
            policy.confirm_hours,
        )
    return Text("It counts when they confirm.")


def _by_mention(club: Outline) -> Text:
    # A phone may show a real mention inside a card as its bare id.
    me = f"@{club.bot_name}"
    if club.league.policy.scoring in (Scoring.GOALS, Scoring.SETS):
        return Text("Mention me with your result: “{bot} beat Ben 3-1”.", bot=me)
    return Text("Mention me with your result: “{bot} beat Ben”.", bot=me)


def _overview(club: Outline) -> list[object]:
    return [
        Text("I keep this club's ratings. Report your games, and I work out who is how strong."),
        "",
        Joined(" ", _by_mention(club), _when_it_counts(club)),
        "",
        Text("`/report` a game against another member."),
        Text("`/profile` shows your rating and its chart."),
        Text("`/leaderboard` shows everybody's rating."),
        Text("`/versus` shows your head-to-head with someone."),
        Text("`/challenge` someone to a game."),
        "",
        Text("You are an organiser: begin with “Running the club” below.") if club.organiser else None,
    ]


def _reporting(club: Outline) -> list[object]:
    leagues = Text(
        "Here, games go to {league}. The option `league` picks another: {others}.",
        league=club.league.name,
        others=[league.name for league in club.others],
    )
    return [
        Joined(" ", _by_mention(club), _when_it_counts(club)),
        Text("Until then, edit your message to correct it. Several lines are a list of games."),
        "",
        Text("`/report` takes your opponent and won, lost, draw or the score."),
        Text("The address of a game on Lichess or Chess.com works as the result too.")
        if club.sites
        else None,
        "",
        Text(
            "`/record` takes a game in words, such as {example}. Use it for teams, and for people who aren't on "
            "Discord. Leave it empty to paste a whole list.",
            example=_EXAMPLES[club.league.policy.scoring],
        ),
        "",
        Text(
            "Is a result wrong? Take back your own report, or dispute another's, with the buttons under the game."
        ),
        *(["", filing_rule(club.lists)] if club.league.policy.other_list else []),
        *(["", leagues] if club.others else []),
    ]


def _ratings(club: Outline) -> list[object]:
    return [
        Text(
            "{league} is rated with {system}. Your rating rises when you do better than expected, and falls "
            "when you do worse.",
            league=club.league.name,
            system=kind_of(club.league.rules.system).label,
        ),
        "",
        Text("`/profile` shows your rating and its chart."),
        Text("`/history` lists your games."),
        Text("`/versus` shows your head-to-head with someone."),
        Text("`/explain` shows how a rating change was worked out."),
        Text("`/calc` shows what a game would do to a rating."),
        Text("`/strength` estimates a chess player's strength from their moves.") if club.sites else None,
    ]


def _playing(club: Outline) -> list[object]:
    return [
        Text("`/challenge` someone to a game."),
        Text("`/queue` finds you a game against players close to your rating."),
        Text("`/teams` splits players into even teams."),
        "",
        Text("A season is a competition with rounds. Join it on its sign-up card."),
        Text("`/fixtures` shows whom you play, and by when."),
        Text("`/standings` shows the season's table."),
        "",
        Text("Swiss pairings by [Gacrux]({link}).", link=Markup(GACRUX)),
    ]


def _account(club: Outline) -> list[object]:
    return [
        Text("`/me claim` makes games yours that were recorded under your name."),
        Text("`/me link` connects your account on Lichess or Chess.com.") if club.sites else None,
        Text("`/me notify` sets how I remind you."),
        Text("`/me export` gives you everything that I hold about you."),
        Text("`/me forget` erases your name and account."),
    ]


def _term(name: Text, meaning: Text) -> Text:
    return Layout("{name}: {meaning}", name=Strong(name), meaning=meaning)


def _glossary(club: Outline) -> list[object]:
    has_k = any("k" in kind_of(league.rules.system).options for league in (club.league, *club.others))
    k = Text(
        "How fast a rating moves. The change is K × (score − expected score), so with K 20, a win at 0.75 "
        "gains 5."
    )
    return [
        _term(
            Text("Expected score"),
            Text(
                "What the ratings predict for you, where a win is 1 and a draw ½. So 0.75 means 3 points in 4 games."
            ),
        ),
        _term(Text("K"), k) if has_k else None,
        _term(Text("Provisional (?)"), Text("The rating rests on too few games to be sure of.")),
        _term(Text("Performance"), Text("The rating that some results were worth by themselves.")),
        _term(Text("Pending"), Text("The games count, but the list changes only when their period ends.")),
        _term(Text("400 rule"), Text("A rating gap over 400 counts as 400."))
        if is_chess(club.league)
        else None,
        "",
        tie_breaks.PURPOSE,
        *tie_breaks.legend(TieBreak),
    ]


def _organising(club: Outline) -> list[object]:
    return [
        Text("`/league setup` sets the time zone, language, organiser role and channels."),
        Text("`/league create` starts a league, with ratings of its own."),
        Text("`/league settings` changes how it is rated and confirmed."),
        Text("`/league reset` ends its ranking and begins the next."),
        Text("`/league sites` fetches games from Lichess and Chess.com.") if club.sites else None,
        "",
        Text("`/game pending` shows what waits for you."),
        Text("`/game amend` and `/game void` correct a game."),
        Text("`/player` manages names, start ratings and suspensions."),
        "",
        Text("`/season create` starts a competition with rounds."),
        Text("`/data import` brings in old games, and `/data export` takes everything out."),
    ]


class Topic(NamedTuple):
    title: Text
    lines: Callable[[Outline], list[object]]
    for_organisers: bool = False


TOPICS = {
    "overview": Topic(Text("What I do"), _overview),
    "reporting": Topic(Text("Reporting a game"), _reporting),
    "ratings": Topic(Text("Your rating"), _ratings),
    "playing": Topic(Text("Finding a game, and seasons"), _playing),
    "account": Topic(Text("Your account and data"), _account),
    "glossary": Topic(Text("Glossary"), _glossary),
    "organising": Topic(Text("Running the club"), _organising, for_organisers=True),
}


def help_card(club: Outline, wanted: str | None = None) -> Card:
    topics = {name: topic for name, topic in TOPICS.items() if club.organiser or not topic.for_organisers}
    shown = topics.get(wanted or "", topics["overview"])
    options = [Option(topic.title, name) for name, topic in topics.items() if topic is not shown]
    return Card(
        shown.title, shown.lines(club), menus=[Menu(Text("More help"), actions.ChooseHelpTopic(), options)]
    )
