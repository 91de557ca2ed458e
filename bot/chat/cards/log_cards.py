"""The log in words."""

from bot.chat import actions
from bot.chat.cards.layout import Card, page_of, pager
from bot.club.views.history import Log, logged_game
from bot.club.words.wording import describe
from bot.locales import Joined, Layout, Markup, Moment, Strong, Text
from bot.model.log import Action, LogEntry

ACTIONS = {
    Action.REPORT: Text("Reported"),
    Action.CONFIRM: Text("Confirmed"),
    Action.REOPEN: Text("Confirmation taken back"),
    Action.WITHDRAW: Text("Withdrawn"),
    Action.DISPUTE: Text("Disputed"),
    Action.UPHOLD: Text("Upheld"),
    Action.AMEND: Text("Amended"),
    Action.VOID: Text("Voided"),
    Action.RESTORE: Text("Restored"),
    Action.ADD_PLAYER: Text("Player added"),
    Action.RENAME: Text("Player renamed"),
    Action.ADJUST: Text("Rating adjusted"),
    Action.SUSPEND: Text("Suspension"),
    Action.RETIRE: Text("Retirement"),
    Action.CREATE_LEAGUE: Text("League created"),
    Action.SETTINGS: Text("Settings changed"),
    Action.ARCHIVE: Text("Archive"),
    Action.SETUP: Text("Set-up changed"),
    Action.OPEN_EVENT: Text("Event opened"),
    Action.CLOSE_EVENT: Text("Event closed"),
    Action.IMPORT: Text("Imported"),
    Action.UNDO_IMPORT: Text("Import taken back"),
    Action.BIRTH_YEAR: Text("Birth year changed"),
    Action.ROLES: Text("Rating roles changed"),
    Action.FORGET: Text("Forgotten"),
    Action.SEASON: Text("Season created"),
    Action.ENTER: Text("Entered in a season"),
    Action.LEAVE: Text("Left a season"),
    Action.ROUND: Text("Round published"),
    Action.FORFEIT: Text("Forfeit"),
    Action.REQUEST: Text("Request decided"),
    Action.BRACKET: Text("Bracket decided"),
    Action.ACCOUNT: Text("Account link changed"),
    Action.ALIAS: Text("Alias changed"),
    Action.LINK: Text("Link changed"),
    Action.MERGE: Text("Players merged"),
    Action.UNMERGE: Text("Merge undone"),
}


def _facts(facts: object, log: Log) -> object:
    if game := logged_game(facts):
        sides, result, day = game
        words = describe([[log.names.get(player, "?") for player in side] for side in sides], result)
        return Layout("{game} ({day})", game=words, day=day)
    if not isinstance(facts, dict):
        return None
    spelled: dict[object, object] = {None: "–", True: Text("on"), False: Text("off")}
    return [
        Joined(" ", name, spelled[value] if value is None or isinstance(value, bool) else str(value))
        for name, value in facts.items()
    ] or None


def _entry(entry: LogEntry, log: Log) -> list[object]:
    subject = Joined(
        " · ",
        Strong(ACTIONS[entry.action]),
        entry.game and Markup(f"`#{entry.game}`"),
        entry.player and log.names.get(entry.player),
        None if entry.game or not entry.league else log.leagues.get(entry.league),
    )
    who: object = Text("the bot")
    if entry.actor is not None:
        unknown = Text("member {id}", id=entry.actor) if entry.actor > 0 else Text("a former member")
        who = log.users.get(entry.actor) or unknown
    before = _facts(entry.before, log) if entry.before != entry.after else None
    after = _facts(entry.after, log)
    return [
        subject,
        Joined(" → ", before, after) if before or after else None,
        entry.reason and Layout("“{reason}”", reason=entry.reason),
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
