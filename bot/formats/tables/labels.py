"""What a column's role is called."""

from bot.formats.values import Role
from bot.locales import Text

ROLES: dict[Role, Text] = {
    Role.IGNORE: Text("not used"),
    Role.DATE: Text("date"),
    Role.TIME: Text("time of day"),
    Role.FIRST: Text("first side"),
    Role.SECOND: Text("second side"),
    Role.WINNER: Text("winner"),
    Role.LOSER: Text("loser"),
    Role.PLACE: Text("place"),
    Role.RESULT: Text("result"),
    Role.SECOND_RESULT: Text("result from the second side's view"),
    Role.FIRST_SCORE: Text("first side's score"),
    Role.SECOND_SCORE: Text("second side's score"),
    Role.GAME: Text("the game, in words or by its number"),
    Role.EVENT: Text("event"),
    Role.SEASON: Text("season"),
    Role.ROUND: Text("round"),
    Role.NEUTRAL: Text("neutral ground"),
    Role.WEIGHT: Text("match weight"),
    Role.SITE: Text("id on Lichess or Chess.com"),
    Role.PLAYER: Text("player"),
    Role.TEAM: Text("the player's team"),
    Role.RATING: Text("start rating"),
    Role.GAMES: Text("games played"),
    Role.K: Text("K factor"),
    Role.GROUP: Text("group of players"),
    Role.BIRTH_YEAR: Text("birth year"),
}
