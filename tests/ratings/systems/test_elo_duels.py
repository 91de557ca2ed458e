from datetime import date, timedelta

from hypothesis import given
from hypothesis import strategies as st

from bot.model import position
from bot.model.game import Adjustment, Game
from bot.model.result import DRAW, LOSS, WIN, from_scores
from bot.model.rules import DatedRules, Period, Rules
from bot.ratings.history import History
from bot.ratings.replay import final_states, rate_step, replay
from bot.ratings.systems.elo import Elo
from bot.ratings.timeline import Record, timeline

FIRST = date(2026, 1, 1)
RULES = st.builds(
    Rules,
    period=st.sampled_from([Period.GAME, Period.GAME, Period.DAY]),
    k=st.sampled_from([None, 32.0, 900.0]),
    newcomer_k=st.sampled_from([None, 60.0]),
    floor=st.sampled_from([None, 1480.0]),
    advantage=st.sampled_from([None, 35.5]),
    cap_400=st.booleans(),
    split_matches=st.booleans(),
)
PLAYS = st.tuples(
    st.permutations(range(4)),
    st.sampled_from([1, 1, 1, 2]),
    st.sampled_from([WIN, DRAW, LOSS, from_scores([2.5, 1.5])]),
    st.booleans(),
)


@given(RULES, st.lists(PLAYS, max_size=60), st.sampled_from([None, 15.0]))
def test_fast_lane_equals_the_general_rule_to_the_last_bit(rules, plays, own_k):
    games = [
        Game(n, 1, position.of_game(FIRST + timedelta(n // 2), 0, n), sides, result, first_moves=white)
        for n, (order, size, result, white) in enumerate(plays, 1)
        for sides in [(tuple(order[:size]), tuple(order[size : 2 * size]))]
    ]
    starts = [Adjustment(1, 1, 0, 0, 2395.0, games=28), Adjustment(2, 1, 1, 0, 1400.0, k=own_k)]
    record = Record((DatedRules(0, rules),), games, date(2027, 1, 1), starts)
    steps, states = timeline(record).closed, {}
    expected = [entry for step in steps for entry in rate_step(Elo(rules), step, states)]
    replay(steps, {}, history=(history := History()))
    assert list(history) == sorted(expected) and final_states(record) == states
