"""What must hold after every step. A new check is one function in one of these modules, listed here."""

from tests.life.checks import cards, counting, health, links, others, previews, ratings, seasons

CHECKS = [
    health.nothing_went_wrong,
    health.a_refusal_changes_nothing,
    health.a_card_from_before_a_restore_touches_nothing_new,
    cards.a_stale_button_repairs_its_card,
    previews.an_applied_preview_did_what_it_showed,
    others.a_member_changes_nothing_of_other_people,
    others.a_member_changes_no_published_list,
    others.a_suspension_holds,
    links.a_link_by_name_is_asked_about,
    counting.each_game_counts_once,
    links.an_answer_is_followed,
    counting.a_game_is_refused_only_for_a_reason,
    counting.a_list_confirms_the_waiting_games_in_it,
    ratings.the_cap_follows_the_record,
    ratings.plain_elo_equals_the_reference,
    seasons.nobody_has_two_boards_in_a_round,
    seasons.a_played_board_keeps_its_players,
    seasons.an_open_board_has_players_who_may_play,
    seasons.nobody_is_paired_while_away,
    seasons.a_match_card_shows_the_sum_of_its_boards,
    seasons.a_self_settling_round_moves_on_or_calls_the_organisers,
]


async def check(club, step):
    for one in CHECKS:
        one(club, step)
    await cards.every_card_equals_a_fresh_drawing(club, step)
    if step.who is None or step.touched(*health.RECORD):
        assert await club.world.wrong_ratings() == [], "The stored ratings differ from a replay."
