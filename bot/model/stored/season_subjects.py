"""What a season's public cards can be about.

A subject with a field `round` is drawn from no fixture of another round. The schema's triggers go by that,
so that a result doesn't have the cards of every earlier round drawn again.
"""

from bot.model.stored.subjects import Subject, Topic


class SeasonSubject(Subject):
    season: int
    topic = Topic.SEASON


class SignUp(SeasonSubject, name="sign_up"):
    pass


class Pairings(SeasonSubject, name="pairings"):
    round: int
    fixtures: tuple[int, ...]


class NewLineUp(SeasonSubject, name="new_line_up"):
    round: int
    match: int


class DeadlineReminder(SeasonSubject, name="deadline_reminder"):
    deadline: int
    fixtures: tuple[int, ...]


class OverdueList(SeasonSubject, name="overdue"):
    deadline: int


class NextStep(SeasonSubject, name="next_step"):
    completed: int
    """The round that was complete when the organisers were told."""


class GameTime(SeasonSubject, name="game_time"):
    round: int
    fixture: int
    reminds_of: int | None = None
    """The agreed time, if the card is the reminder of it."""


class RequestCard(SeasonSubject, name="request"):
    request: int


class BracketQuestion(SeasonSubject, name="bracket_question"):
    fixture: int


class PlayoffQuestion(SeasonSubject, name="playoff_question"):
    pass


class CheckInCard(SeasonSubject, name="check_in"):
    pass


class Podium(SeasonSubject, name="podium"):
    pass


class TeamCard(SeasonSubject, name="team"):
    team: int


class PoolCard(SeasonSubject, name="pool"):
    pass


class EmptySeat(SeasonSubject, name="empty_seat"):
    fixture: int
    team: int
    single = True


class WaitingList(SeasonSubject, name="waiting_list"):
    single = True


class LastCall(SeasonSubject, name="last_call"):
    fixtures: tuple[int, ...]


class Forfeits(SeasonSubject, name="forfeits"):
    fixtures: tuple[int, ...]


class LadderCard(SeasonSubject, name="ladder"):
    pass


class ChallengeCard(SeasonSubject, name="ladder_challenge"):
    round: int
    fixture: int


class IdleWarning(SeasonSubject, name="idle_warning"):
    until: int
    entrants: tuple[int, ...]
