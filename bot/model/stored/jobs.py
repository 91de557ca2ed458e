"""Every kind of work that a job can hold. `bot/chat/jobs/` and the commands say how each is done."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from bot.model.seasons.season import Wish
from bot.model.stored.job import Body, Detail, Subject, Work


class Redraw(IntEnum):
    """Why a game's card is owed. Only the first release scheduled any but `IN_CASE`."""

    CHANGED = 0
    IN_CASE = 1
    """The reply shows the card, unless it fails."""
    UNDO_ENDS = 2


class Alerted(NamedTuple):
    time: int
    seen: bool
    """It was shown in the server. A direct message alone may never be read."""


@dataclass(frozen=True, slots=True)
class Verdict:
    request: tuple[int, Wish, int, int | None]
    """The entrant, wish, round and fixture of a request that is no longer stored."""
    grant: bool


class RedrawCards(Work, name="cards"):
    """Draws the cards that are due. The schema's triggers schedule it, so no use case has to."""


class RedrawGame(Work, name="game_card"):
    """Posts a game's card if the reply failed to."""

    game: Subject[int]
    why: Detail[Redraw]
    harmless_early = True


class RemindOfReport(Work, name="remind"):
    """Reminds the other side of a report that waits for them."""

    game: Subject[int]


class EndSilence(Work, name="unanswered"):
    """Counts an unanswered report or refers it to the organisers, as the league's rule says."""

    game: Subject[int]


class AlertAboutGame(Work, name="alert"):
    """Tells the organisers of a disputed or referred game."""

    game: Subject[int]
    harmless_early = True


class AlertAboutList(Work, name="list_alert"):
    """Asks the organisers to approve a member's list of games."""

    first_game: Subject[int]
    last_game: Detail[int]
    channel: Body[int | None]
    harmless_early = True


class AlertAboutClaim(Work, name="claim_alert"):
    """Asks the organisers whether a member is the player they say they are."""

    user: Subject[int]
    harmless_early = True


class TellClaimant(Work, name="claim_outcome"):
    """Tells a member what became of their claim."""

    user: Subject[int]
    harmless_early = True


class AskWhoTheyAre(Work, name="who_question"):
    """Asks a member whether they are the player whose name they have."""

    user: Subject[int]
    harmless_early = True


class AlertAboutLink(Work, name="link_alert"):
    """Tells the organisers that a member plays as a player whose name they have."""

    user: Subject[int]
    harmless_early = True


class DropClaim(Work, name="drop_claim"):
    """Deletes a claim that was settled a day ago."""

    user: Subject[int]
    erasing = True


class TidyMeetup(Work, name="meetup"):
    """Moves a queue or a ready check on, or ends a challenge or a pair of teams whose time is up."""

    meetup: Subject[int]


class PostMeetup(Work, name="meetup_card"):
    """Posts a queue, or a ready check or game that came of one and pings its players, unless a reply has."""

    meetup: Subject[int]
    harmless_early = True


class ClosePeriods(Work, name="period_end"):
    """Rates the periods that have ended."""

    league: Subject[int]
    harmless_early = True


class PostList(Work, name="new_list"):
    """Posts the list of a period or an event."""

    league: Subject[int]
    position: Detail[int]
    event: Body[str | None] = None


class PostListCorrection(Work, name="list_corrected"):
    """Says whose rating on a published list has changed: each player, before and after."""

    league: Subject[int]
    notice: Detail[int]
    moves: Body[tuple[tuple[int, float | None, float | None], ...]]


class EndRanking(Work, name="end_ranking"):
    """Ends each ranking whose last day is over."""

    league: Subject[int]
    harmless_early = True


class PostFinalBoard(Work, name="final_board"):
    """Announces that a ranking has ended."""

    league: Subject[int]
    reset: Detail[int]
    channel: Body[int | None] = None


class RedrawLiveBoard(Work, name="live_board"):
    """Brings a league's live leaderboard up to date."""

    league: Subject[int]
    harmless_early = True


class PostDigest(Work, name="digest"):
    """Posts the summary of last week."""

    league: Subject[int]


class SyncRoles(Work, name="roles"):
    """Gives and takes rating roles. With `everybody`, it also checks those who should have theirs already."""

    everybody: Detail[bool] = False
    harmless_early = True


class TakeRole(Work, name="take_role"):
    """Takes a rating role from a member who is being forgotten."""

    role: Subject[int]
    user: Detail[int]
    harmless_early = True


class StartDay(Work, name="new_day"):
    """Updates live messages and roles once a day, since players turn inactive without a game."""

    harmless_early = True


class DeleteMessage(Work, name="delete_message"):
    """Deletes a message of ours that another has replaced."""

    channel: Subject[int]
    message: Detail[int]
    harmless_early = True


class AlertAboutChannel(Work, name="channel_alert"):
    """Tells the organisers that the bot can't post in a channel. Channel 0 means that it has none."""

    channel: Subject[int]
    alerted: Body[Alerted | None] = None


class RedrawSignUp(Work, name="sign_up"):
    """Posts a season's sign-up card, or brings it up to date."""

    season: Subject[int]
    harmless_early = True


class AdvanceSeason(Work, name="season"):
    """Publishes a round that is due, or tells the organisers what the season waits for."""

    season: Subject[int]
    harmless_early = True


class PostLineUp(Work, name="line_up"):
    """Posts a match whose line-up has changed, and pings the old and new players of the changed boards."""

    match: Subject[int]
    first_board: Detail[int]
    players: Body[tuple[int, ...]]
    harmless_early = True


class PostTeam(Work, name="team"):
    """Tells the players of a drafted team their boards."""

    season: Subject[int]
    team: Detail[int]
    harmless_early = True


class PostPool(Work, name="pool"):
    """Tells those whom the draft left over that they are substitutes."""

    season: Subject[int]
    harmless_early = True


class AskThePool(Work, name="ask_pool"):
    """Posts an empty seat, and pings the substitutes who can take it."""

    fixture: Subject[int]
    team: Detail[int]
    harmless_early = True


class ReviewVacancies(Work, name="vacancies"):
    """Opens a season's empty seats to any rating, or forfeits them, when that is due."""

    season: Subject[int]
    harmless_early = True


class PostPairings(Work, name="pairings"):
    """Posts some fixtures of a round, and pings their players."""

    season: Subject[int]
    first_fixture: Detail[int]
    fixtures: Body[tuple[int, ...]]
    harmless_early = True


class RemindOfDeadline(Work, name="deadline_near"):
    """Reminds those whose fixture with this deadline is still open."""

    season: Subject[int]
    deadline: Detail[int]


class ListOverdue(Work, name="deadline_passed"):
    """Gives the organisers the fixtures that have missed this deadline."""

    season: Subject[int]
    deadline: Detail[int]


class SettleOverdue(Work, name="settle"):
    """Has a season look at its open games again, when the time to answer about one has run out."""

    season: Subject[int]


class PostLastCall(Work, name="last_call"):
    """Tells the players of some overdue fixtures that they have a day left to report or claim."""

    season: Subject[int]
    first_fixture: Detail[int]
    fixtures: Body[tuple[int, ...]]


class PostForfeits(Work, name="forfeits"):
    """Tells the players of some fixtures that those were forfeited, and warns the no-shows."""

    season: Subject[int]
    first_fixture: Detail[int]
    fixtures: Body[tuple[int, ...]]


class RemindOfGameTime(Work, name="game_time"):
    """Reminds both sides shortly before the time that they agreed."""

    fixture: Subject[int]


class AskAboutBracket(Work, name="bracket"):
    """Asks the organisers about a tie that was played before an earlier result was corrected."""

    fixture: Subject[int]


class AlertAboutRequest(Work, name="request"):
    """Asks the organisers to decide a player's request."""

    request: Subject[int]
    harmless_early = True


class PostVerdict(Work, name="verdict"):
    """Tells the players what became of a request."""

    season: Subject[int]
    request: Detail[int]
    verdict: Body[Verdict | None] = None
    """Only an earlier release gave this, since it deleted a request that was decided."""


class RedrawLiveTable(Work, name="live_table"):
    """Brings a season's live table up to date."""

    season: Subject[int]
    harmless_early = True


class AskAboutPlayoffs(Work, name="playoffs"):
    """Asks the organisers about a corrected result that changes who has qualified."""

    season: Subject[int]


class PostLadder(Work, name="ladder"):
    """Posts a ladder that has just been opened."""

    season: Subject[int]
    harmless_early = True


class WatchLadder(Work, name="watch_ladder"):
    """Has a ladder look at the clock, when somebody is due to be warned or to sink."""

    season: Subject[int]


class PostCheckIn(Work, name="check_in"):
    """Asks the entrants of a cup to check in."""

    season: Subject[int]


class WarnIdle(Work, name="warn_idle"):
    """Pings a ladder's idle entrants. `warned` holds the time at which they sink, and their ids."""

    season: Subject[int]
    first_entrant: Detail[int]
    warned: Body[tuple[int, tuple[int, ...]]]


class PostPodium(Work, name="podium"):
    """Posts the podium of a season that was closed."""

    season: Subject[int]


class PollSites(Work, name="poll"):
    """Asks the sites for new games. With `only_running`, it looks for the running games of new accounts."""

    only_running: Subject[bool] = False
    slow = True
    harmless_early = True


class RefreshSiteRatings(Work, name="site_ratings"):
    """Reads a player's ratings on the sites again."""

    player: Subject[int]
    slow = True
    harmless_early = True


class AskAboutDoubt(Work, name="doubt"):
    """Asks the players whether a site's game is one that they reported by hand."""

    doubt: Subject[int]
    channel: Body[int | None]


class AlertAboutLeaver(Work, name="player_left"):
    """Tells the organisers that a player had themselves forgotten."""

    placeholder: Subject[int]
    channel: Body[int | None]


class Scrub(Work, name="scrub"):
    """Rewrites the database file, so that nothing erased is left in it. Each placeholder gets a second one."""

    placeholder: Subject[int] = 0
    erasing = True
    harmless_early = True


class DropTrace(Work, name="drop_trace"):
    """Deletes the hash of a forgotten member's id, once nothing needs it."""

    placeholder: Subject[int]
    erasing = True


class ExpireDrafts(Work, name="expire_drafts"):
    """Deletes the drafts that have expired by this hour since 1970."""

    hour: Subject[int]
    erasing = True


class TellUnanswered(Work, name="question_unanswered"):
    """Tells a message's author that nothing was recorded, because the question under it got no answer."""

    message: Subject[int]


class ExpireMentions(Work, name="expire_mentions"):
    """Deletes what is kept of the messages that are too old to be edited by this day since 1970."""

    day: Subject[int]
    erasing = True


class ExpireScreenshots(Work, name="expire_screenshots"):
    """Deletes the screenshots that are too old by this day since 1970."""

    day: Subject[int]
    erasing = True


class AlertAboutBoosting(Work, name="boosting_alert"):
    alert: Subject[int]
