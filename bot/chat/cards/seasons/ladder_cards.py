"""A ladder's cards: its places, a challenge, a member's choice of opponents, and the warning to the idle."""

from dataclasses import replace

from bot.chat import actions
from bot.chat.cards.drawing import draws
from bot.chat.cards.layout import Button, Card, Menu, Option, Show, Tone, page_of, pager, primary
from bot.chat.cards.seasons.season_cards import MY_FIXTURES
from bot.chat.cards.seasons.season_tables import PAGE, late_change
from bot.chat.cards.seasons.time_cards import reported_words, time_lines
from bot.club.core.actor import Actor
from bot.club.games.fixture_matching import Match
from bot.club.seasons import entry, fixtures, tables
from bot.club.seasons.ladder import challenges, steps
from bot.club.views.boards import paged
from bot.club.views.season_state import Progress, SeasonState
from bot.club.words.one_line import OneLine
from bot.locales import Joined, Layout, Markup, Moment, Strong, Text
from bot.model.seasons.season import Fixture, Phase
from bot.model.stored.season_subjects import ChallengeCard, IdleWarning, LadderCard
from bot.seasons.ladder import Ladder, Move, winner
from bot.web import addresses

LATEST_MOVES = 4
MOST_CHALLENGES = 10


def _challenge_button(state: SeasonState) -> Button:
    return primary(Text("Challenge someone"), actions.ShowTargets(state.season.id))


def _challenge_words(state: SeasonState, fixture: Fixture) -> Text:
    defender = state.name(fixture.opponent_of(fixture.first))
    return Text("{name} challenges {other}", name=state.name(fixture.first), other=defender)


def _move_words(state: SeasonState, move: Move) -> Text:
    facts = {"name": state.name(move.entrant), "before": move.before, "after": move.after}
    if move.beaten is None:
        return Text("▼ {name} was idle: place {before} → {after}", **facts)
    return Text("▲ {name} beat {other}: place {before} → {after}", other=state.name(move.beaten), **facts)


def _news(state: SeasonState, ladder: Ladder) -> list[object]:
    """The open challenges and the latest moves."""
    lines: list[object] = []
    if waiting := state.unsettled():
        lines += ["", Strong(Text("Open challenges"))]
        lines += [
            Joined(" · ", _challenge_words(state, one), Text("due {when}", when=Moment(one.deadline, "R")))
            for one in waiting[:MOST_CHALLENGES]
        ]
        if more := len(waiting[MOST_CHALLENGES:]):
            lines.append(Text("and {count} more", count=more))
    if moves := ladder.moves[::-1][:LATEST_MOVES]:
        lines += ["", Strong(Text("Latest moves")), *(_move_words(state, move) for move in moves)]
    return lines


def ladder_card(state: SeasonState, page: int = 0, show: Show = Show.PRIVATE) -> Card:
    """The places of those who are on the ladder. A closed one shows its final places alone."""
    season, running = state.season, state.season.phase is Phase.RUNNING
    ladder, names = steps.ladder_of(state), state.names
    order = ladder.order if running else [row.entrant for row in tables.table_of(state, 1).staying]
    page, pages = paged(len(order), page, PAGE)
    rows = [
        Joined(
            " ",
            Markup(f"`{place:>{len(str(len(order)))}}`"),
            Strong(names[one]),
            Text("(idle)") if running and one in ladder.sinking else None,
        )
        for place, one in list(enumerate(order, 1))[page * PAGE : (page + 1) * PAGE]
    ]
    buttons = [
        _challenge_button(state),
        Button(Text("Join"), actions.JoinSeason(season.id)),
        Button(Text("Rules"), actions.ShowLadderRules(season.id)),
    ]
    idle = Text("idle: about to sink a place") if running and ladder.sinking else None
    return Card(
        Layout("{name}", name=season.name),
        [
            *(OneLine(row, names.values()) for row in rows),
            None if rows else Text("Everybody has left this ladder."),
            *(_news(state, ladder) if running else late_change(state)),
        ],
        Joined(
            " · ", page_of(page, pages), Text("Challenge ladder") if running else Text("Final table"), idle
        ),
        [
            *(buttons if running else []),
            *pager(page, pages, lambda page: actions.TurnTable(season.id, 1, page)),
        ],
        show=show,
        subject=LadderCard(season.id) if page == 0 else None,
        page=addresses.SEASON(season.id),
    )


def live_ladder_card(state: SeasonState) -> Card:
    """A job of its own keeps it current, so it has no subject, and only buttons that show something."""
    card = ladder_card(state)
    shows = [one for one in card.buttons if not isinstance(one.action, actions.JoinSeason)]
    return replace(card, subject=None, buttons=shows)


@draws(LadderCard)
async def _ladder(actor: Actor, subject: LadderCard) -> Card:
    return ladder_card(await entry.show(actor, subject.season))


def own_lines(state: SeasonState, ladder: Ladder, me: int) -> list[Text]:
    """An entrant's place, and why they can't challenge those within their reach."""
    lines = [Text("You are in place {place} of {season}.", place=ladder.place(me), season=state.season.name)]
    if me in ladder.sinking:
        lines.append(
            Text("Play a challenge by {when}, or you sink a place.", when=Moment(ladder.sinking[me]))
        )
    if ladder.is_busy(me):
        return [*lines, Text("Your open challenge comes first.")]
    if ladder.place(me) == 1:
        return [*lines, Text("Nobody is above you, so you wait for a challenge.")]
    reasons = (challenges.refusal(state, ladder, me, one) for one in ladder.within_reach(me))
    return [*lines, *{str(why): why for why in reasons if why}.values()]


def with_own_ladder(card: Card, actor: Actor, state: SeasonState) -> Card:
    """Add to a private card where the actor stands on a ladder, and the menu of those whom they can challenge."""
    ladder, me = steps.ladder_of(state, actor.time), state.entrant_of(actor.user)
    if state.season.phase is not Phase.RUNNING or me is None or me not in ladder.order:
        return card
    choices = [
        Option(state.name(one), str(one), Text("Place {place}", place=ladder.place(one)))
        for one in challenges.targets(state, ladder, me)
    ]
    prompt = Text("Challenge someone in {season}", season=state.season.name)
    menus = [Menu(prompt, actions.ChooseTarget(state.season.id), choices)] if choices else []
    lines = [*card.lines, "" if card.lines else None, *own_lines(state, ladder, me)]
    # A message has five rows, and the buttons need some.
    return replace(card, lines=lines, menus=[*card.menus, *menus][:3])


def targets_card(actor: Actor, state: SeasonState) -> Card:
    season, me = state.season, state.entrant_of(actor.user)
    if me is None or state.entrants[me].withdrawn:
        lines = [Text("You aren't on this ladder. Join it to start at the bottom.")]
        buttons = [primary(Text("Join"), actions.JoinSeason(season.id))]
    else:
        lines, buttons = [], [MY_FIXTURES] if state.unsettled(me) else []
    if actor.organiser:
        buttons.append(Button(Text("Enter a challenge for others"), actions.OpenChallengeForm(season.id)))
    card = Card(Layout("{name}", name=season.name), lines, buttons=buttons, show=Show.ASIDE)
    return with_own_ladder(card, actor, state)


def with_answers(buttons: list[Button], fixture: Fixture, entrant: int | None = None) -> list[Button]:
    """A fixture's buttons between those that accept a challenge and give it up, for one side or for both."""
    accept = primary(Text("Accept"), actions.AcceptLadderChallenge(fixture.id))
    decline = Button(Text("Decline and forfeit"), actions.GiveUpChallenge(fixture.id, as_challenger=False))
    take_back = Button(
        Text("Take the challenge back"), actions.GiveUpChallenge(fixture.id, as_challenger=True)
    )
    defends, attacks = entrant != fixture.first, entrant != fixture.second
    return [
        *([accept] if defends and fixture.second not in fixture.conduct.tried else []),
        *buttons,
        *([decline] if defends else []),
        *([take_back] if attacks else []),
    ]


def if_unplayed(state: SeasonState, fixture: Fixture) -> Text:
    defender = fixture.opponent_of(fixture.first)
    reachable = any(one.user for one in state.members([defender]))
    if not state.season.rules.settle or not reachable or fixture.games or fixture.conduct.held:
        return Text("If it isn't played in time, an organiser decides.")
    if fixture.conduct.tried == (fixture.first,):
        return Text("Unless {name} accepts or plays by then, they forfeit.", name=state.name(defender))
    return Text("If your opponent doesn't show up, claim a forfeit from `/fixtures`.")


def _outcome(state: SeasonState, fixture: Fixture) -> Text:
    won = winner(state.tie(fixture))
    if won is None:
        return Text("The places stay as they are.")
    if won == fixture.first:
        return Text("{name} has won the challenge.", name=state.name(won))
    return Text("{name} has defended their place.", name=state.name(won))


def challenge_card(match: Match, now: int) -> Card:
    state, fixture = match
    subject = ChallengeCard(fixture.season, fixture.round, fixture.id)
    card = Card(_challenge_words(state, fixture), (), match.label, tone=Tone.MUTED, subject=subject)
    table = Button(Text("Show the ladder"), actions.TurnTable(fixture.season, 1, 0))
    if state.progress(fixture) is Progress.SETTLED:
        lines = [state.words.tie(state.tie(fixture)), _outcome(state, fixture)]
        return replace(card, lines=lines, buttons=[table])
    if state.progress(fixture) is Progress.REPORTED:
        return replace(card, lines=[reported_words(state, fixture)], buttons=[MY_FIXTURES], tone=Tone.WAITING)
    accepted = fixture.second is not None and fixture.second in fixture.conduct.tried
    report = Button(Text("Report"), actions.OpenResultForm(fixture.id))
    propose = Button(Text("Propose a time"), actions.OpenTimeForm(fixture.id))
    return replace(
        card,
        lines=[
            Text("{name} has accepted.", name=state.name(fixture.second or 0)) if accepted else None,
            state.words.series(fixture),
            Text("Deadline: {when}", when=Moment(fixture.deadline)),
            if_unplayed(state, fixture),
            *time_lines(match, now),
            state.seats.legend if state.seats else None,
        ],
        buttons=with_answers([*([propose] if fixture.deadline > now else []), report], fixture),
        tone=Tone.GOOD if accepted else Tone.WAITING,
        holds_until=min(
            (one for one in (fixture.time, fixture.agreed, fixture.deadline) if one and one > now),
            default=None,
        ),
    )


@draws(ChallengeCard)
async def _challenge(actor: Actor, subject: ChallengeCard) -> Card:
    return challenge_card(await fixtures.show(actor, subject.fixture), actor.time)


@draws(IdleWarning)
async def _idle(actor: Actor, subject: IdleWarning) -> Card:
    """Those who were warned together, and then what became of them."""
    state = await entry.show(actor, subject.season)
    ladder, title = steps.ladder_of(state), Text("Idle in {season}", season=state.season.name)
    warned = [one for one in subject.entrants if ladder.sinking.get(one) == subject.until]
    if warned and state.season.phase is Phase.RUNNING:
        call = Text("Play a challenge by {when}, or you sink a place.", when=Moment(subject.until))
        names = [Layout("{name}", name=state.name(one)) for one in warned]
        return Card(title, [call, *names], buttons=[_challenge_button(state)], tone=Tone.WAITING)
    sunk = [
        _move_words(state, move)
        for move in ladder.moves
        if move.time == subject.until and move.beaten is None and move.entrant in subject.entrants
    ]
    return Card(title, sunk or [Text("This warning has ended, and nobody sank.")], tone=Tone.MUTED)
