"""Where the games to analyse come from: an address, a file, or a player's linked accounts."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from bot.club.core.actor import Actor
from bot.club.online.accounts import players_by_name
from bot.club.strength import work
from bot.club.strength.findings import Seat
from bot.club.strength.work import MOST_GAMES, Read
from bot.locales import Plural, Text
from bot.model.errors import UserError, excerpt
from bot.model.player import Player
from bot.model.site import Ending, Site, SiteGame, WithMoves
from bot.sites import SiteError, game_link
from bot.store.tables.accounts import Account
from bot.strength.values import Play

MOST_KILOBYTES = 500
LOOKED_AT = 3 * MOST_GAMES
"""How many of an account's last games are fetched, since some will be too short or variants."""
NAME_LENGTH = 40


class File(NamedTuple):
    size: int
    read: Callable[[], Awaitable[bytes]]


class Chosen(NamedTuple):
    number: int
    seats: tuple[Seat, Seat]
    result: str
    play: Play


class Selection(NamedTuple):
    games: list[Chosen]
    notes: Sequence[Text] = ()
    """What was left out, and why."""


async def from_address(actor: Actor, address: str, player: Player | None) -> Selection:
    """A Chess.com game is looked for in the archives of the player and of the actor."""
    if (link := game_link(address)) is None:
        raise UserError(
            "“{text}” isn't the address of a game on Lichess or Chess.com. For other games, give a PGN `file`.",
            text=excerpt(address),
        )
    async with actor.read() as store:
        linked, me = await store.accounts.linked(), await store.players.of_user(actor.user)
    names = [
        account.name
        for owner in filter(None, (player, me))
        for account in linked
        if (account.player, account.site) == (owner.id, link.site)
    ]
    if link.site is Site.CHESSCOM and not names:
        raise UserError(
            "I can find a Chess.com game only through a player's account. Link yours with `/me link`, "
            "name a linked `player`, or download the game and give it as a PGN `file`."
        )
    await actor.progress(Text("Fetching the games …"))
    fetched = await actor.online().moves(link, names)
    if why := _unfit(fetched.game):
        raise UserError(why)
    (read,) = await work.read_texts(actor, [fetched.pgn])
    if isinstance(read.play, Text):
        raise UserError(read.play)
    return Selection([Chosen(1, _site_seats(fetched.game, read, linked), read.result, read.play)])


async def from_accounts(actor: Actor, player: Player) -> Selection:
    """The newest games that can be judged, over all the player's accounts."""
    async with actor.read() as store:
        linked = await store.accounts.linked()
    await actor.progress(Text("Fetching the games …"))
    fetched: list[WithMoves] = []
    failures: list[Text] = []
    for account in (one for one in linked if one.player == player.id):
        try:
            fetched += await actor.online().latest(account.site, account.name, LOOKED_AT)
        except SiteError as error:
            failures.append(error.text)
    fetched.sort(key=lambda one: -one.game.ended)
    fit = [one for one in fetched if one.game.white and one.game.black and not _unfit(one.game)]
    reads = await work.read_texts(actor, [one.pgn for one in fit]) if fit else []
    games: list[Chosen] = []
    for one, read in zip(fit, reads, strict=True):
        if isinstance(read.play, Play) and len(games) < MOST_GAMES:
            games.append(Chosen(len(games) + 1, _site_seats(one.game, read, linked), read.result, read.play))
    if not games:
        nothing = Text(
            "I find no recent game of {name} to analyse. It must be finished, standard chess against a person, "
            "and at least ten moves long.",
            name=player.name,
        )
        raise UserError(failures[0] if failures else nothing)
    return Selection(games, [Text("One account is left out: {why}", why=why) for why in failures])


async def from_file(actor: Actor, file: File, player: Player | None) -> Selection:
    """With a player, only the games under one of their names are taken."""
    if file.size > MOST_KILOBYTES * 1000:
        raise UserError(
            "That file is larger than {size} kB. Give a PGN file with at most {most} games.",
            size=MOST_KILOBYTES,
            most=MOST_GAMES,
        )
    reads = await work.read_file(actor, await file.read())
    seats = await _file_seats(actor, {name for read in reads for name in read.names})
    games: list[Chosen] = []
    left_out: list[tuple[int, Text]] = []
    others = 0
    for number, (names, result, play) in enumerate(reads, 1):
        pair = seats[names[0]], seats[names[1]]
        if player and all(seat.player != player.id for seat in pair):
            others += 1
        elif isinstance(play, Text):
            left_out.append((number, play))
        elif twin := next((one for one in games if one.play.plies == play.plies), None):
            # Counted twice, it would narrow the range without saying anything new.
            left_out.append((number, Text("It has the same moves as game {number}.", number=twin.number)))
        else:
            games.append(Chosen(number, pair, result, play))
    if not games and player and not left_out:
        raise UserError(
            "No game in that file names {name}. Leave `player` out to see everybody's.", name=player.name
        )
    if not games:
        number, why = left_out[0]
        first = Text("I can analyse none of these games. Game {number}: {why}", number=number, why=why)
        raise UserError(why if len(reads) == 1 else first)
    notes = [Text("Game {number} is left out: {why}", number=number, why=why) for number, why in left_out]
    if others:
        notes.append(
            Plural(
                "{n} game of other players is left out.", "{n} games of other players are left out.", others
            )
        )
    return Selection(games, notes)


def _unfit(game: SiteGame) -> Text | None:
    if game.ending is Ending.RUNNING:
        return Text("That game is still being played, so I won't analyse it. Ask again when it has ended.")
    if game.ending is Ending.NEVER_PLAYED:
        return Text("That game was aborted or never started, so there is nothing to analyse.")
    if game.variant != "standard":
        return Text("This game is {variant}, and I can judge only standard chess.", variant=game.variant)
    return None


def _site_seats(game: SiteGame, read: Read, linked: list[Account]) -> tuple[Seat, Seat]:
    """Only a linked account tells who played. A stranger there may have a member's name."""
    accounts = players_by_name(linked, game.site)
    white, black = (
        Seat(name or written, one.player if (one := accounts.get((name or "").casefold())) else None)
        for name, written in zip((game.white, game.black), read.names, strict=True)
    )
    return white, black


async def _file_seats(actor: Actor, names: set[str]) -> dict[str, Seat]:
    """A name in a file is a player's name or alias, or else that of a linked account."""
    seats = {}
    async with actor.read() as store:
        accounts = {one.name.casefold(): one.player for one in await store.accounts.linked()}
        for name in names:
            found = await store.players.named(name) if name else None
            player = found.id if found and not found.forgotten else accounts.get(name.casefold())
            seats[name] = Seat(excerpt(name, NAME_LENGTH), player)
    return seats
