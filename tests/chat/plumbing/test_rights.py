"""Every command, menu entry and action, used by those who may not. A new one must go on a list here."""

import logging
import sqlite3
from contextlib import closing

import pytest

from bot.chat.plumbing import rate_limits, routing
from bot.club.core.previews import Proposal
from bot.model.site import Site
from tests.chat.walk import Walker, commands
from tests.fake_sites import FakeSites
from tests.world import Server, buttons, controls, message_of, private, text


def names(listed):
    return {name.strip() for name in listed.split(",")}


FOR_ANYONE = names("""
    check_in, /strength,
    /report, /record, Record games, night_form, /leaderboard, board, board_view, find_me,
    final_board, past_ranking, print_list, filtered_board, board_filter,
    Report a game, report_form, /history, history, open_game, details,
    /profile, Rating profile, profile, /versus, /explain, /help, help_topic,
    /calc game, /calc event, /calc curve, calc-g, calc-e, calc-c, calc-a, calc-f, calc-r, sum,
    /challenge, /queue, /teams, queue_join, queue_leave, queue_now,
    join_pool, join_squad, take_seat, absences, choose_absences,
    targets, target, ladder_rules,
    /fixtures, fixtures, fixture, /standings, table, table_details, division, crosstable, join, join_form, leave, ask_bye,
    board_ranking, bracket_page, tie_breaks, /me claim, take_claim_back, reminders, /me link, prove,
    shorten_own, /me notify, /me export, /me forget
""")
FOR_THOSE_INVOLVED = names("""
    confirm, withdraw, dispute, dispute_form, retract_dispute, doubt, accept, decline, call_off, meetup_result,
    team_count, team_name, team_name_form, give_seat_back,
    queue_ready, again, again_form, thats_me, not_me,
    line_up, other_line_up, seat, choose_seat, match_results,
    fixture_report, fixture_form, propose, propose_form, accept_time, drop_time, ask_postpone, ask_forfeit,
    answer_request, say_back, choose_zone,
    accept_challenge, give_up_challenge,
    take_request_back, answer, apply, offer, rematches, cancel, preview, night_edit, night_edit_form, swap, swap_form,
    import_date, import_date_form, import_column, import_column_form, import_match, late_answer, choose,
    import_part, import_roles, import_owner, import_owner_form, analysed_game
""")
"""The players of a game, or whoever a preview or a question was made for."""
FOR_ORGANISERS = names("""
    mend_playoffs, make_cup, open_check_in, check_in_other, no_show,
    /league create, create_league, /league setup, setup, /league list, /league archive, /league reset,
    /league settings, league_setting, league_setting_form, split_league,
    /league awards, post_awards,
    /league event, /league compare, comparison, /league health, /league board, /league roles, /league sites,
    /game pending, pending, confirm_some, confirm_list, confirm_referred, /game amend, amend, amend_form,
    /game void, void, /game restore, uphold, /game log, log,
    /player add, /player rename, /player rating, /player suspend, /player retire, /player alias, /player link,
    /player merge, /player born, /player forget, /player account, approve_claim, refuse_claim,
    boosting, void_boosted, boosting_fine, suspend_boosters, suspend_chosen,
    same_person, not_same_person,
    groups, open_group, edit_group, edit_group_form, group_players, group_players_form, delete_group,
    /league website, shorten, replace_address, close_website,
    /season create, /season enter, /season start, /season round, /season forfeit, /season withdraw,
    /season overdue, /season board, /season export, /season close,
    pair_round, overdue, reopen_fixture, open_request, decide, bracket, close_season, reopen_season, next_season,
    line_ups, create_season, fetch_fixtures, settle_fixture, give_forfeit, more_time,
    enter_challenge, enter_challenge_form, take_estimate, choose_estimate, take_estimate_form,
    /data import, /data export, /data undo
""")
EVERYTHING = [*commands(), *routing.ACTIONS]
SECRET = "Secret"


@pytest.fixture
async def fake():
    async with FakeSites() as server:
        for name in ("anna", "benny", "stranger"):
            server.add_account(Site.LICHESS, name)
        yield server


@pytest.fixture
def config_file(config_file, fake):
    config_file.write_text(fake.config)
    return config_file


@pytest.fixture
async def home(club, world, fake):
    """A club in which number 1 of everything exists and is open. Its players' names are marked."""
    await club.organise("league create", name="Blitz")
    await club.organise("league settings", k=30.0)
    await club.report(club.anna, club.ben)
    await club.load(f"2026-03-02,Xia {SECRET},Yan {SECRET},1-0\n2026-03-03,Yan {SECRET},Xia {SECRET},1-0\n")
    for name in ("Xia", "Yan"):
        await club.organise("player alias", player=f"{name} {SECRET}", name=name)
    for name, account in (("Anna", "anna"), ("Ben", "benny")):
        await club.organise("player account", player=name, site="lichess", username=account)
        await club.organise("player rename", player=name, name=f"{name} {SECRET}")
    await club.organise("league sites", automatic="all")
    fake.add_game(Site.LICHESS, "anna", "benny", winner="white", at=int(world.env.now().timestamp()))
    await world.wait(301)
    await club.dispute(club.cem, await club.report(club.anna, club.cem))
    await club.run(club.dora, "me claim", name="Xia")
    await club.run(club.anna, "challenge", opponent=club.ben)
    await club.run(club.anna, "teams", players="Anna, Ben")
    await club.run(club.cem, "queue", size=4)
    await club.run(club.cem, "queue", size=2)
    await world.wait(60)
    assert "Ready check" in text(await club.run(club.olga, "queue", size=2))
    await club.organise("season create", name="Spring")
    await club.organise("season enter", players="Anna, Ben, Xia, Yan")
    await club.correct("season start")
    await club.press(club.anna, await club.run(club.anna, "fixtures"), "Ask to postpone")
    for table in ("drafts", "doubts", "meetups", "seasons", "fixtures", "requests", "imports"):
        assert club.sql(f"SELECT 1 FROM {table} WHERE id = 1"), table
    assert club.sql("SELECT player FROM name_claims") == [(3,)] and club.statuses()[0] == "pending"
    return club


@pytest.fixture
async def abroad(world):
    server = Server(world, "Rivals")
    await world.env.settle()
    return server


def rows_of(server):
    with closing(
        sqlite3.connect(server.file if server.file.exists() else server.world.config.database)
    ) as connection:
        tables = connection.execute(
            "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c"
            " WHERE t.type = 'table' AND (c.name = 'club' OR (t.name = 'clubs' AND c.name = 'id'))"
        ).fetchall()
        return {
            table: connection.execute(f"SELECT * FROM {table} WHERE {key} = ?", [server.guild.id]).fetchall()
            for table, key in tables
        }


def without_redraws(rows):
    """Even a refused press may repair the card that it was made on."""
    return rows | {
        "cards": None,
        "jobs": [job for job in rows["jobs"] if "cards" not in job],
        "counters": [counter for counter in rows["counters"] if "revision" not in counter],
    }


async def walker(server, member, home):
    return Walker(server, member, message_of(await server.organise("leaderboard")), home)


async def calculator_ids(home):
    """The calculator's buttons hold a whole question, here about the club's players."""
    shown = [
        await home.organise("calc game", rating="Xia", opponent="Yan"),
        await home.organise("calc event", rating="Xia", games="1400 win, Yan draw"),
        await home.organise("calc curve", rating="Xia", opponent="Yan"),
    ]
    ids = [control["custom_id"] for one in shown for control in controls(one)]
    ids += [one.replace("calc-a", "calc-f") for one in ids]
    return {one.split(":")[1]: one for one in ids}


def test_everything_is_on_exactly_one_list():
    assert sorted(EVERYTHING) == sorted([*FOR_ANYONE, *FOR_THOSE_INVOLVED, *FOR_ORGANISERS])


def test_a_preview_is_for_organisers_unless_it_is_named_here():
    """Its buttons ask again, so it is of no use to someone who has since lost the role."""
    own_rule = {
        name
        for name, kind in Proposal.kinds.items()
        if issubclass(kind, Proposal) and kind.check is not Proposal.check
    }
    assert own_rule == {"ClubNight", "Forget", "GiveUpChallenge", "LeavePool", "Withdraw"}


@pytest.mark.parametrize("organises_elsewhere", [False, True])
async def test_an_uninvolved_member_is_refused_for_lack_of_right(home, abroad, caplog, organises_elsewhere):
    user = home.env.create_user("Mallory")
    if organises_elsewhere:
        there = abroad.guild.add_member(user, roles=[abroad.staff])
        assert "New league" in text(await abroad.run(there, "league create", name="Blitz"))
    walk = await walker(home, home.guild.add_member(user), home)
    caplog.set_level(logging.INFO, routing.log.name)
    before, wrong = rows_of(home), []
    for name in sorted(set(EVERYTHING) - FOR_ANYONE):
        for use in walk.uses(name):
            caplog.clear()
            shown = await use()
            refused = any(f"{name}: not allowed" in line for line in caplog.messages) and private(shown)
            if not refused or (name in FOR_ORGANISERS and "Only organisers can" not in text(shown)):
                wrong.append((name, use.keywords, message_of(shown) and text(shown)))
    assert wrong == []
    assert without_redraws(rows_of(home)) == without_redraws(before)


async def test_what_anyone_may_use_asks_for_no_right_and_posts_only_within_a_limit(home, caplog):
    walk = await walker(home, home.member("Mia"), home)
    walk.ids = await calculator_ids(home)
    caplog.set_level(logging.INFO, routing.log.name)
    posted = set()
    for name in sorted(FOR_ANYONE):
        for use in walk.uses(name, every_option=False):
            shown = await use()
            if name not in routing.ACTIONS and message_of(shown) and not private(shown):
                posted.add(name)
    assert [line for line in caplog.messages if "not allowed" in line] == []
    calls = {name for name, limit in rate_limits.RATE_LIMITS.items() if limit is rate_limits.CALLS}
    assert {"/leaderboard", "/queue"} <= posted <= {"/report", "/record", *rate_limits.LOOKS, *calls}


async def everything_in(shown):
    message = message_of(shown)
    if message is None:
        return str(shown.modal)
    files = [(await one.read()).decode("latin-1") for one in message.attachments]
    return " ".join([text(shown), str(controls(shown)), *files])


async def test_nothing_done_in_another_server_changes_or_reveals_this_club(home, abroad):
    await abroad.organise("league create", name="Rapid")
    walk = await walker(abroad, abroad.olga, home)
    walk.ids = await calculator_ids(home)
    before, posts = rows_of(home), [text(message) for message in home.channel.history()]
    seen = []
    # Actions go first, while none of this club's numbers exists there.
    for name in sorted(EVERYTHING, key=lambda name: (name not in routing.ACTIONS, name)):
        for use in walk.uses(name, every_option=name not in FOR_ANYONE):
            seen.append((name, await everything_in(shown := await use())))
            if message_of(shown) and "Apply" in buttons(shown):
                seen.append((name, await everything_in(await abroad.press(abroad.olga, shown, "Apply"))))
    seen.append(("suggestions", str(await walk.suggestions())))
    assert [(name, words) for name, words in seen if SECRET in words or "reached the limit" in words] == []
    assert rows_of(home) == before
    assert [text(message) for message in home.channel.history()] == posts
    assert SECRET in await everything_in(await home.organise("data export", format="json"))


async def test_suggestions_show_a_member_only_what_members_can_look_up(home, abroad):
    await home.correct("player born", player="Xia", year=1987)
    before = rows_of(home)
    here = await (await walker(home, home.member("Mia"), home)).suggestions()
    assert f"Xia {SECRET}" in here["/profile", "player"] and "1987" not in str(here)
    assert (
        here["/data undo", "number"]
        == []
        != await home.olga.autocomplete(home.channel, "data undo", "number", "")
    )
    there = str(await (await walker(abroad, abroad.olga, home)).suggestions())
    assert not any(word in there for word in (SECRET, "Blitz", "Spring", "#1"))
    assert rows_of(home) == before
