"""Finds the league, player or game that someone named, and suggests names while they type."""

import re

from bot.club.core import ledger
from bot.club.core.actor import Actor
from bot.club.words.wording import describe_game
from bot.locales import Text, speaking
from bot.model.errors import UserError, excerpt
from bot.model.game import Game
from bot.model.league import League
from bot.model.log import Action
from bot.model.player import Player, name_key
from bot.model.rules import DatedRules, Rules
from bot.results import Dialect
from bot.store import Store

MENTION = re.compile(r"<@!?(\d{1,19})>")
SUGGESTIONS = 25


def dialect(league: League) -> Dialect:
    return Dialect(league.policy.scoring, league.policy.high_wins)


async def league_or_none(actor: Actor, store: Store, name: str | None) -> League | None:
    """The league by its name, else the channel's, else the only one. None in a club without any."""
    leagues = await store.leagues.all()
    names = [league.name for league in leagues if not league.archived]
    if name:
        if found := next((league for league in leagues if name_key(league.name) == name_key(name)), None):
            return found
        if not names:
            raise UserError(
                "There is no league “{name}”. Leave the league out, or ask an organiser to create it.",
                name=excerpt(name),
            )
        raise UserError(
            "There is no league “{name}”. Choose one of: {names}.", name=excerpt(name), names=names
        )
    active = [league for league in leagues if not league.archived] or leagues
    if len(active) < 2:
        return next(iter(active), None)
    default = (await store.leagues.channels()).get(actor.channel or 0)
    if found := next((league for league in active if league.id == default), None):
        return found
    raise UserError(
        "This club has several leagues. Add the option `league` with one of: {names}.",
        names=[league.name for league in active],
    )


async def league(actor: Actor, store: Store, name: str | None) -> League:
    found = await league_or_none(actor, store, name)
    if found is None:
        raise UserError("This club has no league yet. The first `/report` starts one.")
    return found


async def league_by_id(store: Store, number: int) -> League:
    found = await store.leagues.get(number)
    if found is None:
        raise UserError("That league no longer exists. `/league list` shows the others.")
    return found


async def first_league(actor: Actor, store: Store) -> League:
    """The plain Elo league that lets a club begin with no set-up."""
    with speaking(actor.club.language):
        name = str(Text("Ladder"))
    return League(
        await store.last_id("leagues") + 1,
        name,
        (DatedRules(0, Rules()),),
        actor.today,
        channel=actor.channel,
    )


async def found_league(actor: Actor, store: Store, new: League) -> None:
    await store.next_id("leagues")
    await ledger.save_league(actor, store, new)
    await actor.log(store, Action.CREATE_LEAGUE, league=new.id)


async def open_league(actor: Actor, store: Store, name: str | None) -> League:
    """The league to play in, which is founded if the club has none."""
    league = await league_or_none(actor, store, name)
    if league is None:
        await found_league(actor, store, league := await first_league(actor, store))
    require_open(league)
    return league


def require_open(league: League) -> None:
    if league.archived:
        raise UserError(
            "{league} is archived and takes no games. An organiser can bring it back with `/league archive`.",
            league=league.name,
        )


async def player(actor: Actor, store: Store, text: str | None, former: bool = False) -> Player:
    """The player with this name or mention, or else the actor. Only with `former` may it be a placeholder."""
    if text is None:
        if found := await store.players.of_user(actor.user):
            return found
        raise UserError("You have no games here yet. Report one with `/report`.")
    mention = MENTION.fullmatch(text.strip())
    user = int(mention[1]) if mention else 0
    found = await (store.players.of_user(user) if 0 < user < 1 << 63 else store.players.named(text))
    if found is not None:
        if found.forgotten and not former:
            raise UserError(
                "{name} was forgotten, so nothing can be tied to that placeholder. Choose another player.",
                name=found.name,
            )
        return found
    if user in actor.mentioned:
        raise UserError(
            "{name} isn't a player yet. Their first game or `/player add` makes them one.",
            name=actor.mentioned[user].name,
        )
    raise UserError("No player is called “{name}”. Pick a name from the suggestions.", name=excerpt(text))


async def player_by_id(store: Store, number: int) -> Player:
    found = await store.players.get(number)
    if found is None or found.merged_into is not None:
        raise UserError("That player no longer exists. Run the command again.")
    return found


async def game(store: Store, number: int) -> Game:
    found = await store.games.get(number)
    if found is None:
        raise UserError("This club has no game #{number}. `/history` shows the numbers.", number=number)
    return found


async def suggest_leagues(actor: Actor, text: str) -> list[str]:
    async with actor.read() as store:
        leagues = sorted(await store.leagues.all(), key=lambda league: league.archived)
    return [league.name for league in leagues if name_key(text) in name_key(league.name)][:SUGGESTIONS]


async def suggest_players(actor: Actor, text: str) -> list[str]:
    async with actor.read() as store:
        return await store.players.search(text, SUGGESTIONS)


async def suggest_games(actor: Actor, text: str) -> list[tuple[int, Text]]:
    async with actor.read() as store:
        games = await store.games.newest(text.strip().lstrip("#"), SUGGESTIONS)
        names = await store.players.names({player for game in games for player in game.players})
    return [(game.number, describe_game(game, names)) for game in games]
