"""/help: one screen, fitted to what this person may do."""

from bot.chat.cards.layout import Card
from bot.chat.plumbing.routing import command
from bot.club.core.actor import Actor
from bot.locales import Markup, Strong, Text, mark

GACRUX = "https://www.gacrux.no"


@command(mark("What this bot can do for you"))
async def help(actor: Actor) -> Card:
    lines: list[object] = [
        Text("`/report` your opponent and won, lost or draw. It counts when they press Confirm."),
        Text("`/record` teams, or people who aren't on Discord: `Anna - Ben 1-0`"),
        Text("Something wrong? Press Withdraw or Dispute under the game."),
        "",
        Strong(Text("Look things up")),
        Text("`/leaderboard` the ratings"),
        Text("`/profile`, `/history`, `/versus` players and their games"),
        Text("`/explain`, `/calc` the sums, real and what-if"),
        "",
        Strong(Text("Play")),
        Text("`/challenge`, `/queue`, `/teams` find a game"),
        Text("`/fixtures`, `/standings` your season"),
        Text("`/me` claim your old games, link Lichess or Chess.com, reminders, your data"),
    ]
    if actor.organiser:
        lines += [
            "",
            Strong(Text("For organisers")),
            Text("`/league setup` time zone, language, role and channels"),
            Text("`/league` leagues and their settings"),
            Text("`/game` open reports and corrections"),
            Text("`/player` names, start ratings, suspensions"),
            Text("`/season` competitions with rounds and a table"),
            Text("`/data` import and export"),
        ]
        lines += ["", Text("Swiss pairings by [Gacrux]({link}).", link=Markup(GACRUX))]
    return Card(Text("Report a game"), lines)
