"""The log in words."""

from datetime import date
from typing import Any

from bot.chat import actions
from bot.chat.cards.layout import Card, page_of, pager
from bot.club.views.history import Log, logged_game
from bot.club.words.settings import logged_changes
from bot.club.words.wording import describe
from bot.locales import LANGUAGES, Digits, Joined, Layout, Markup, Moment, Strong, Text
from bot.model.game import Game
from bot.model.log import Action, LogEntry

ACTIONS = {
    Action.REPORT: Text("Reported"),
    Action.CONFIRM: Text("Confirmed"),
    Action.REOPEN: Text("Confirmation taken back"),
    Action.WITHDRAW: Text("Withdrawn"),
    Action.DISPUTE: Text("Disputed"),
    Action.UPHOLD: Text("Result stands"),
    Action.AMEND: Text("Amended"),
    Action.VOID: Text("Voided"),
    Action.RESTORE: Text("Restored"),
    Action.ADD_PLAYER: Text("Player added"),
    Action.RENAME: Text("Player renamed"),
    Action.ADJUST: Text("Rating adjusted"),
    Action.SUSPEND: Text("Suspended"),
    Action.RETIRE: Text("Retired"),
    Action.CREATE_LEAGUE: Text("League created"),
    Action.SETTINGS: Text("Settings changed"),
    Action.ARCHIVE: Text("League archived"),
    Action.RESET: Text("Ranking ended"),
    Action.SETUP: Text("Set-up changed"),
    Action.OPEN_EVENT: Text("Event opened"),
    Action.CLOSE_EVENT: Text("Event closed"),
    Action.IMPORT: Text("Imported"),
    Action.UNDO_IMPORT: Text("Import taken back"),
    Action.GROUP: Text("Group of players changed"),
    Action.BIRTH_YEAR: Text("Birth year changed"),
    Action.ROLES: Text("Rating roles changed"),
    Action.FORGET: Text("Forgotten"),
    Action.SEASON: Text("Season created"),
    Action.LADDER: Text("Ladder opened"),
    Action.ENTER: Text("Entered in a season"),
    Action.LEAVE: Text("Left a season"),
    Action.ROUND: Text("Round published"),
    Action.FORFEIT: Text("Forfeit"),
    Action.REQUEST: Text("Request decided"),
    Action.BRACKET: Text("Bracket decided"),
    Action.ACCOUNT: Text("Account link changed"),
    Action.ALIAS: Text("Alias changed"),
    Action.LINK: Text("Linked to a member"),
    Action.MERGE: Text("Players merged"),
    Action.UNMERGE: Text("Merge undone"),
    Action.NO_BOOSTING: Text("Boosting alert dismissed"),
    Action.WATCH_AGAIN: Text("Boosting alert reopened"),
    Action.WEBSITE: Text("Website changed"),
}
_OPPOSITES = {
    (Action.RESET, "undo", True): Text("Reset taken back"),
    (Action.DISPUTE, "undo", True): Text("Dispute taken back"),
    (Action.FORFEIT, "undo", True): Text("Forfeit taken back"),
    (Action.SUSPEND, "suspended", False): Text("Suspension lifted"),
    (Action.RETIRE, "retired", False): Text("Back from retirement"),
    (Action.ARCHIVE, "archived", False): Text("League brought back"),
    (Action.LINK, "linked", False): Text("Unlinked from a member"),
}
"""An action that takes another back is logged as that one, with a fact that says so."""
_LABELS = {
    "rating": Text("Rating"),
    "points": Text("Rating points"),
    "games": Text("Games"),
    "k": Text("K"),
    "day": Text("Date"),
    "rank": Text("Rank"),
    "group": Text("Group"),
    "members": Text("Players"),
    "least": Text("At least"),
    "under": Text("Under"),
    "role": Text("Role"),
    "player": Text("Other player"),
    "season": Text("Season"),
    "event": Text("Event"),
    "round": Text("Round"),
    "import": Text("Import number"),
    "replay": Text("Played again"),
    "bye": Text("Bye granted"),
    "postpone": Text("Postponement granted"),
    "forfeit": Text("Forfeit granted"),
    "lichess": Text("Linked on Lichess"),
    "chesscom": Text("Linked on Chess.com"),
    "language": Text("Language"),
    "time_zone": Text("Time zone"),
    "organiser_role": Text("Organiser role"),
    "results_channel": Text("Results channel"),
    "organiser_channel": Text("Organiser channel"),
    "automatic": Text("Games fetched from the sites"),
    "speeds": Text("Speeds"),
    "variant": Text("Variant"),
    "rated": Text("Rated on the site"),
    "start_from": Text("Start rating from"),
    "site_name": Text("The club's name"),
    "site_on": Text("Switched on"),
    "new_address": Text("New address"),
    "short_name": Text("Name shortened"),
}
"""The facts other than a league's settings. One that has no label is left out."""


def _value(name: str, value: Any, log: Log) -> object:
    if value is None:
        return Text("none")
    if isinstance(value, bool):
        return Text("yes") if value else Text("no")
    if isinstance(value, list):
        return [str(part) for part in value] or Text("any")
    if name in (named := {"player": log.names, "season": log.seasons, "event": log.events}):
        return named[name].get(value, Text("no longer there"))
    if name.endswith(("role", "channel")):
        return Markup(f"<@&{value}>" if name.endswith("role") else f"<#{value}>")
    if name == "day":
        return date.fromisoformat(value)
    if name == "language":
        return LANGUAGES.get(value, value)
    return Digits(f"{value:g}".replace("-", "−")) if isinstance(value, float) else value


def _game(facts: object, log: Log) -> Text | None:
    if (game := logged_game(facts)) is None:
        return None
    sides, result, day = game
    words = describe([[log.names.get(player, "?") for player in side] for side in sides], result)
    return Layout("{game} ({day})", game=words, day=day)


def _players(game: Game, log: Log) -> Text:
    """Who played. The result is left out, since it may have been amended after the entry."""
    return Joined(" – ", *(Joined(" & ", *(log.names.get(one, "?") for one in side)) for side in game.sides))


def _facts(entry: LogEntry, log: Log) -> list[object]:
    """A line for each fact that changed."""
    old, new = (facts if isinstance(facts, dict) else {} for facts in (entry.before, entry.after))
    if entry.action is Action.SETTINGS and old:
        return [*logged_changes(old, new)]
    if game := _game(new, log):
        if not old or old == new:
            return [game]
        was, now = (
            Joined(
                " · ",
                _game(facts, log),
                log.leagues.get(facts["league"]) if old["league"] != new["league"] else None,
            )
            for facts in (old, new)
        )
        return [Text("Was: {game}", game=was), Text("Now: {game}", game=now)]
    labels = _LABELS | {"round": Text("Challenge number")} if new.get("season") in log.ladders else _LABELS
    return [
        Layout(
            "{label}: {values}",
            label=label,
            values=Joined(" → ", *(_value(name, facts[name], log) for facts in (old, new) if name in facts)),
        )
        for name in old | new
        if (label := labels.get(name)) and old.get(name) != new.get(name)
    ]


def _heading(entry: LogEntry) -> Text:
    facts = entry.after if isinstance(entry.after, dict) else {}
    for (action, name, value), heading in _OPPOSITES.items():
        if entry.action is action and facts.get(name) is value:
            return heading
    return ACTIONS[entry.action]


def _entry(entry: LogEntry, log: Log) -> list[object]:
    subject = Joined(
        " · ",
        Strong(_heading(entry)),
        entry.game and Markup(f"`#{entry.game}`"),
        entry.player and log.names.get(entry.player),
        None if entry.game or not entry.league else log.leagues.get(entry.league),
    )
    who: object = Text("the bot")
    if entry.actor is not None:
        unknown = Markup(f"<@{entry.actor}>") if entry.actor > 0 else Text("a former member")
        who = log.users.get(entry.actor) or unknown
    game = log.games.get(entry.game or 0)
    return [
        subject,
        *(_facts(entry, log) or [game and _players(game, log)]),
        entry.reason and Text("“{reason}”", reason=entry.reason),
        Layout("└ {who} · {time}", who=who, time=Moment(entry.at)),
    ]


def log_card(log: Log) -> Card:
    lines = [line for entry in log.entries for line in _entry(entry, log)]
    return Card(
        Text("Log of game #{number}", number=log.game) if log.game else Text("Log"),
        lines or [Text("Nothing has been changed yet.")],
        page_of(log.page, log.pages),
        pager(log.page, log.pages, lambda page: actions.TurnLog(log.game, page)),
    )
