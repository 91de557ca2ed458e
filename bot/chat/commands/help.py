"""/help: one screen, fitted to what this person may do."""

from bot.chat.cards import Card
from bot.chat.routing import command
from bot.club.actor import Actor
from bot.locales import Strong, Text, mark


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
        Text("`/me` claim your old games, reminders, your data"),
    ]
    if actor.organiser:
        lines += [
            "",
            Strong(Text("For organisers")),
            Text("`/league setup` time zone, language, role and channels"),
            Text("`/league` leagues and their settings"),
            Text("`/game` open reports and corrections"),
            Text("`/player` names, start ratings, suspensions"),
            Text("`/data` import and export"),
        ]
    return Card(Text("Report a game"), lines)
