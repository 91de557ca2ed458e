"""Everything that a button, a menu or a form can stand for. The commands have their handlers."""

from bot.chat.cards.action import Entry, Press
from bot.club.views.calculator import Packed

# Games


class Confirm(Press, name="confirm"):
    game: int


class Withdraw(Press, name="withdraw"):
    game: int


class OpenDisputeForm(Press, name="dispute"):
    game: int


class SendDispute(Entry, name="dispute_form"):
    game: int


class RetractDispute(Press, name="retract_dispute"):
    game: int


class Uphold(Press, name="uphold"):
    game: int


class OpenAmendForm(Press, name="amend"):
    game: int


class SendAmendment(Entry, name="amend_form"):
    game: int


class ProposeVoid(Press, name="void"):
    game: int


class ShowDetails(Press, name="details"):
    game: int


class OpenRematchForm(Press, name="again"):
    game: int


class SendRematch(Entry, name="again_form"):
    game: int


class SendOwnGame(Entry, name="report_form"):
    pass


class OpenGame(Entry, name="open_game"):
    pass


class TurnPending(Press, name="pending"):
    page: int


class ConfirmChosen(Entry, name="confirm_some"):
    pass


class ConfirmList(Press, name="confirm_list"):
    first: int
    last: int


class ConfirmReferred(Press, name="confirm_referred"):
    draft: int


class TurnLog(Press, name="log"):
    game: int | None
    page: int


# Questions and previews


class Answer(Press, name="answer"):
    draft: int
    index: int


class Choose(Press, name="choose"):
    draft: int
    index: int


class Apply(Press, name="apply"):
    draft: int


class TakeOffer(Press, name="offer"):
    draft: int
    index: int


class Cancel(Press, name="cancel"):
    draft: int


class ShowPreview(Press, name="preview"):
    draft: int


class ShowComparison(Press, name="comparison"):
    draft: int


class ShowLateAnswer(Press, name="late_answer"):
    draft: int


# Lists and files


class SendList(Entry, name="night_form"):
    league: int | None
    day: int


class OpenListEditor(Press, name="night_edit"):
    draft: int


class SendEditedList(Entry, name="night_edit_form"):
    draft: int


class ChooseRematches(Entry, name="rematches"):
    draft: int


class OpenImportDateForm(Press, name="import_date"):
    draft: int


class SendImportDate(Entry, name="import_date_form"):
    draft: int


class ChooseImportColumn(Entry, name="import_column"):
    draft: int


class SendColumnRole(Entry, name="import_column_form"):
    draft: int
    column: int


class AssignColumns(Entry, name="import_part"):
    draft: int
    part: int


class ShowEveryRole(Press, name="import_roles"):
    draft: int
    shown: bool


class OpenOwnerForm(Press, name="import_owner"):
    draft: int


class SendOwner(Entry, name="import_owner_form"):
    draft: int


class CorrectWhoIsWho(Entry, name="import_match"):
    draft: int


# Looking things up


class TurnBoard(Press, name="board"):
    league: int
    page: int
    at: int | None


class ViewBoard(Press, name="board_view"):
    league: int
    page: int | None
    """None stands for the page that lists whoever presses."""
    at: int | None
    everybody: bool
    records: bool


class PrintList(Press, name="print_list"):
    league: int
    at: int | None
    group: int | None = None


class PostAwards(Press, name="post_awards"):
    """One of the three says what the awards are for."""

    league: int
    year: int | None
    season: int | None
    reset: int | None


class ViewFiltered(Press, name="filtered_board"):
    """`ViewBoard` with the fields of a `Filter`."""

    league: int
    page: int | None
    at: int | None
    everybody: bool
    records: bool
    group: int | None
    level: int | None
    span: int | None
    order: int


class ChooseFilter(Entry, name="board_filter"):
    """It holds the filter that the choice changes."""

    league: int
    at: int | None
    group: int | None
    level: int | None
    span: int | None
    order: int
    menu: int
    """This keeps the ids of one card's menus apart."""


class ShowGroups(Press, name="groups"):
    pass


class OpenGroup(Entry, name="open_group"):
    menu: int
    """This keeps the ids of one card's menus apart."""


class EditGroup(Press, name="edit_group"):
    group: int | None
    """None stands for a new group."""


class GroupForm(Entry, name="edit_group_form"):
    group: int | None


class PlacePlayers(Press, name="group_players"):
    group: int
    inside: bool


class PlacePlayersForm(Entry, name="group_players_form"):
    group: int
    inside: bool


class DeleteGroup(Press, name="delete_group"):
    group: int


class ViewFinal(Press, name="final_board"):
    league: int
    reset: int
    page: int | None
    """None stands for the page that lists whoever presses."""
    records: bool


class ChooseRanking(Entry, name="past_ranking"):
    league: int


class FindMe(Press, name="find_me"):
    league: int
    at: int | None


class TurnHistory(Press, name="history"):
    player: int
    league: int | None
    page: int


class ChooseProfileLeague(Entry, name="profile"):
    player: int


class ChooseSum(Entry, name="sum"):
    """The menu of a game's players, where their sums don't all fit on one card."""

    game: int


class ChooseHelpTopic(Entry, name="help_topic"):
    """The menu under every page of the help."""


# Challenges, queues and teams


class AcceptChallenge(Press, name="accept"):
    meetup: int


class DeclineChallenge(Press, name="decline"):
    meetup: int


class CallOff(Press, name="call_off"):
    meetup: int


class JoinQueue(Press, name="queue_join"):
    meetup: int


class LeaveQueue(Press, name="queue_leave"):
    meetup: int


class PlayNow(Press, name="queue_now"):
    meetup: int


class ConfirmReady(Press, name="queue_ready"):
    meetup: int


class ReportMeetup(Press, name="meetup_result"):
    meetup: int
    result: int
    first: int = 0
    second: int = 0
    """The games that each side won, if the button stands for a whole series."""


# Leagues, players and the sites


class SendNewLeague(Entry, name="create_league"):
    pass


class KeepDoublesApart(Press, name="split_league"):
    league: int


class OpenSettingForm(Entry, name="league_setting"):
    league: int


class SendSetting(Entry, name="league_setting_form"):
    league: int


class SendSetup(Entry, name="setup"):
    pass


class ApproveClaim(Press, name="approve_claim"):
    user: int
    player: int


class RefuseClaim(Press, name="refuse_claim"):
    user: int
    player: int


class SayThatsMe(Press, name="thats_me"):
    user: int
    player: int


class SayNotMe(Press, name="not_me"):
    user: int


class VouchForLink(Press, name="same_person"):
    user: int


class ProposeParting(Press, name="not_same_person"):
    user: int


class TakeClaimBack(Press, name="take_claim_back"):
    player: int
    instead: int | None = None


class ShortenOwnName(Press, name="shorten_own"):
    short: bool


class ShortenName(Press, name="shorten"):
    player: int
    short: bool


class ReplaceAddress(Press, name="replace_address"):
    pass


class CloseWebsite(Press, name="close_website"):
    pass


class SetReminders(Press, name="reminders"):
    how: int
    """The place among the choices of `/me notify`, whose order therefore stays."""


class CheckAccount(Press, name="prove"):
    lichess: bool


class SettleDoubt(Press, name="doubt"):
    doubt: int
    same: bool


# A member in a season


class JoinSeason(Press, name="join"):
    season: int


class JoinPool(Press, name="join_pool"):
    season: int


class OpenSquadForm(Press, name="join_squad"):
    season: int


class ChooseTeamCount(Entry, name="team_count"):
    draft: int


class OpenTeamNameForm(Press, name="team_name"):
    season: int
    team: int


class SendTeamName(Entry, name="team_name_form"):
    season: int
    team: int


class TakeSeat(Press, name="take_seat"):
    season: int
    fixture: int
    team: int


class GiveSeatBack(Press, name="give_seat_back"):
    season: int
    fixture: int
    team: int


class ShowAbsences(Press, name="absences"):
    season: int


class ChooseAbsences(Entry, name="choose_absences"):
    season: int
    first: int


class SendTeam(Entry, name="join_form"):
    season: int


class LeaveSeason(Press, name="leave"):
    season: int


class ShowFixtures(Press, name="fixtures"):
    pass


class ChooseFixture(Entry, name="fixture"):
    pass


class OpenResultForm(Press, name="fixture_report"):
    fixture: int


class SendFixtureResult(Entry, name="fixture_form"):
    fixture: int


class OpenTimeForm(Press, name="propose"):
    fixture: int


class SendTime(Entry, name="propose_form"):
    fixture: int


class AcceptTime(Press, name="accept_time"):
    fixture: int
    moment: int


class DropProposedTime(Press, name="drop_time"):
    fixture: int
    moment: int


class AskToPostpone(Press, name="ask_postpone"):
    fixture: int
    deadline: int | None = None


class AskForForfeit(Press, name="ask_forfeit"):
    fixture: int


class ShowLineUp(Press, name="line_up"):
    match: int
    team: int


class ChooseLineUp(Entry, name="other_line_up"):
    pass


class ShowTeams(Press, name="line_ups"):
    season: int
    page: int


class ShowSeat(Press, name="seat"):
    board: int
    team: int


class ChooseSeat(Entry, name="choose_seat"):
    board: int
    team: int


class OpenMatchForm(Press, name="match_results"):
    match: int
    team: int


class AskForBye(Press, name="ask_bye"):
    season: int


class TakeRequestBack(Press, name="take_request_back"):
    request: int


class ShowTieBreaks(Press, name="tie_breaks"):
    season: int


class TurnTable(Press, name="table"):
    season: int
    division: int | None
    page: int


class TurnTableDetails(Press, name="table_details"):
    season: int
    division: int
    page: int


class TurnBoardRanking(Press, name="board_ranking"):
    season: int
    division: int
    page: int


class ChooseDivision(Entry, name="division"):
    season: int


class ShowPicture(Press, name="crosstable"):
    season: int
    division: int


class TurnBracket(Press, name="bracket_page"):
    season: int
    division: int
    page: int


# Running a season


class ProposeRound(Press, name="pair_round"):
    season: int
    round: int


class OpenSwapForm(Press, name="swap"):
    draft: int


class SendSwap(Entry, name="swap_form"):
    draft: int


class ShowOverdue(Press, name="overdue"):
    season: int


class ChooseFixtureToReopen(Entry, name="reopen_fixture"):
    pass


class OpenRequest(Entry, name="open_request"):
    pass


class DecideRequest(Press, name="decide"):
    request: int
    grant: bool


class MendPlayoffs(Press, name="mend_playoffs"):
    season: int
    replay: bool


class MakeCup(Press, name="make_cup"):
    season: int


class OpenCheckIn(Press, name="open_check_in"):
    season: int


class CheckIn(Press, name="check_in"):
    season: int


class ChooseToCheckIn(Entry, name="check_in_other"):
    season: int


class ChooseNoShow(Entry, name="no_show"):
    pass


class MendBracket(Press, name="bracket"):
    fixture: int
    replay: bool


class ProposeClosing(Press, name="close_season"):
    season: int


class ProposeReopening(Press, name="reopen_season"):
    season: int


class ProposeNextSeason(Press, name="next_season"):
    season: int


# The calculator


class OpenGameForm(Press, name="calc-a"):
    calculation: Packed


class AddGame(Entry, name="calc-f"):
    calculation: Packed


class RemoveGame(Entry, name="calc-r"):
    """A menu has 25 options, so a long list has two, and `first` tells them apart."""

    first: int
    calculation: Packed


class PrintGame(Press, name="calc-g"):
    calculation: Packed


class PrintEvent(Press, name="calc-e"):
    """Fifty games don't fit into an id, and the calculator stores nothing. So its card's footer has them."""

    calculation: Packed


class PrintCurve(Press, name="calc-c"):
    marked: bool
    paired: bool
    calculation: Packed


class AnswerRequest(Press, name="answer_request"):
    request: int
    agree: bool


class SayBack(Press, name="say_back"):
    season: int


class ChooseFixtureToSettle(Entry, name="settle_fixture"):
    pass


class ProposeForfeit(Press, name="give_forfeit"):
    fixture: int
    loser: int | None


class ProposeMoreTime(Press, name="more_time"):
    fixture: int


class ChooseZone(Press, name="choose_zone"):
    fixture: int
    day: int
    """As an ordinal."""
    minute: int
    zone: int
    """The checksum of its name."""


class SendSeason(Entry, name="create_season"):
    pass


class FetchFixtures(Press, name="fetch_fixtures"):
    season: int


class ShowBoosting(Press, name="boosting"):
    alert: int


class VoidBoosted(Press, name="void_boosted"):
    alert: int


class CallFine(Press, name="boosting_fine"):
    alert: int
    fine: bool


class OfferSuspension(Press, name="suspend_boosters"):
    alert: int


class SuspendChosen(Entry, name="suspend_chosen"):
    alert: int


class ShowTargets(Press, name="targets"):
    season: int


class ShowLadderRules(Press, name="ladder_rules"):
    season: int


class ChooseTarget(Entry, name="target"):
    season: int


class OpenChallengeForm(Press, name="enter_challenge"):
    season: int


class SendChallenge(Entry, name="enter_challenge_form"):
    season: int


class AcceptLadderChallenge(Press, name="accept_challenge"):
    fixture: int


class GiveUpChallenge(Press, name="give_up_challenge"):
    fixture: int
    as_challenger: bool


class ChooseAnalysedGame(Entry, name="analysed_game"):
    draft: int


class TakeEstimate(Press, name="take_estimate"):
    draft: int
    index: int


class ChooseEstimate(Entry, name="choose_estimate"):
    draft: int


class NameEstimated(Entry, name="take_estimate_form"):
    draft: int
    index: int
