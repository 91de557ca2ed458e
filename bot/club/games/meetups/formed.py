"""A game whose sides are formed: splitting players into teams, reporting it and calling it off."""

from dataclasses import replace
from math import ceil

from bot.club.core import heavy, league_lists, lookup, member_names, recognition, typed_names
from bot.club.core.actor import Actor
from bot.club.core.participants import NameBook
from bot.club.games import submitting
from bot.club.games.meetups.steps import end, enrol, fair_sides, keep, new, require_open, with_sides
from bot.club.games.meetups.views import READY_SECONDS, MeetupView, is_unfinished, view
from bot.club.games.reported_games import Question, ReportedGame
from bot.club.games.submitting import Filed
from bot.model.errors import NotAllowed, UserError
from bot.model.result import DRAW, LOSS, WIN, from_scores
from bot.ratings.registry import require_teams
from bot.store.tables.meetups import Stage

MOST_PLAYERS = 16
RESULTS = (WIN, DRAW, LOSS)


@member_names.searching
async def teams(actor: Actor, text: str, league: str | None) -> MeetupView:
    async with actor.write() as store:
        chosen = await lookup.open_league(actor, store, league)
        book = NameBook(actor, await store.players.keys())
        participants = await typed_names.in_option(actor, store, text, book.listed(text))
        if not 2 <= len(participants) <= MOST_PLAYERS:
            raise UserError("Name from 2 to {limit} players, with commas between them.", limit=MOST_PLAYERS)
        players = await enrol(actor, store, *participants)
        chosen = (await league_lists.of(store, chosen)).for_team_size(ceil(len(players) / 2))
        if len(players) > 2:
            require_teams(chosen.rules)
        meetup = await new(actor, store, chosen, Stage.READY, READY_SECONDS)
        return await keep(
            actor,
            store,
            await with_sides(actor, store, meetup, await fair_sides(actor, store, chosen, players)),
        )


@heavy.when_large
async def report(
    actor: Actor, number: int, index: int, games: tuple[int, int]
) -> tuple[MeetupView, Filed | Question]:
    """`games` is the score of a whole series, or (0, 0) for one game."""
    async with actor.write() as store:
        meetup, me = (
            await require_open(actor, store, number, Stage.READY),
            await store.players.of_user(actor.user),
        )
        if not actor.organiser and (me is None or me.id not in meetup.players):
            raise NotAllowed("Only its players or an organiser can report this game.")
        league = await lookup.league_by_id(store, meetup.league)
        reported = ReportedGame(
            league.id,
            await recognition.as_members(store, meetup.sides),
            from_scores(games) if any(games) else RESULTS[index],
            whole=any(games),
            newer_than=meetup.formed_after,
            days_back=READY_SECONDS // (24 * 3600),
        )
        outcome = await submitting.submit(actor, store, reported, league)
        if not isinstance(outcome, Question):
            await store.meetups.save(meetup := replace(meetup, game=outcome[0]))
        done = await view(actor, store, meetup)
    return done, await submitting.load_outcome(actor, outcome)


async def call_off(actor: Actor, number: int, stage: Stage) -> MeetupView:
    async with actor.write() as store:
        meetup, me = await store.meetups.get(number), await store.players.of_user(actor.user)
        # A series can be broken off after some of its games.
        if not (
            meetup and meetup.stage is stage is Stage.READY and await is_unfinished(actor, store, meetup)
        ):
            meetup = await require_open(actor, store, number, stage)
        if not actor.organiser and (me is None or me.id not in (*meetup.players, meetup.invited)):
            raise NotAllowed("Only its players or an organiser can call this off.")
        return await end(actor, store, meetup)
