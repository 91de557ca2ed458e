import asyncio
import re

import pytest

from bot.model.site import Site
from tests.cli.running import elobot, refusal
from tests.fake_sites import FakeSites
from tests.season import Season
from tests.world import DAY, HOUR, buttons, private, text

LICHESS, CHESSCOM = Site.LICHESS, Site.CHESSCOM
POLL = 301


@pytest.fixture
async def fake():
    async with FakeSites() as server:
        for site in Site:
            for name in ("AnnaBanana", "benny", "stranger"):
                server.add_account(site, name, ratings={"blitz": 1850})
        yield server


@pytest.fixture
def config_file(config_file, fake):
    config_file.write_text(fake.config)
    return config_file


@pytest.fixture
async def linked(club):
    for member, name in ((club.anna, "annabanana"), (club.ben, "Benny")):
        await club.organise("player add", member=member)
        for site in Site:
            await club.organise("player account", player=member.name, site=site.value, username=name)


@pytest.fixture
def play(fake, world):
    def add(site=LICHESS, white="AnnaBanana", black="benny", winner="white", ago=0, **more):
        return fake.add_game(
            site, white, black, winner=winner, at=int(world.env.now().timestamp()) - ago, **more
        )

    return add


@pytest.mark.parametrize("site", Site)
async def test_link_is_proved_by_a_code(club, fake, site):
    await club.organise("league sites", start_ratings=f"{site}:blitz")
    shown = await club.run(club.anna, "me link", site=site.value, username="annabanana")
    rival = await club.run(club.cem, "me link", site=site.value, username="AnnaBanana")
    assert "don't see" in text(await club.press(club.anna, shown, "Check"))
    fake.add_account(
        site, "AnnaBanana", about="hello " + re.search(r"elo-\w+", text(shown))[0], ratings={"blitz": 1850}
    )
    assert "don't see" in text(await club.press(club.cem, rival, "Check"))
    assert "is linked" in text(await club.press(club.anna, shown, "Check"))
    assert "linked to Anna already" in text(
        await club.run(club.ben, "me link", site=site.value, username="annabanana")
    )
    assert "blitz 1850" in text(await club.run(club.anna, "profile")) and club.ratings() == {"Anna": 1850}


async def test_unknown_and_closed_accounts_are_refused(club, fake):
    fake.add_account(LICHESS, "gone", closed=True)
    for name in ("nobody", "gone", "../admin"):
        assert private(await club.run(club.anna, "me link", site="lichess", username=name))
    assert club.sql("SELECT * FROM accounts") == [] and not any("admin" in path for path in fake.requests)


@pytest.mark.parametrize("site", Site)
async def test_game_by_link_counts_at_once_and_only_once(club, linked, play, site):
    address = play(site, "benny", "AnnaBanana", "black", ago=DAY)
    shown = await club.report(club.anna, club.ben, address)
    assert "Anna beat Ben" in text(shown) and "9 Mar 2026" in text(shown)
    assert buttons(shown) == ["Report a rematch", "Dispute", "Details"]
    assert "recorded already" in text(await club.run(club.ben, "record", games=address))
    with_black = "SELECT name FROM games, players WHERE first_moves AND id = json_extract(sides, '$[1][0]')"
    assert club.sql(with_black) == [("Anna",)]
    await club.correct("game void", game=1)
    assert "stays void" in text(await club.run(club.anna, "record", games=address))


async def test_without_links_the_reporter_says_who_they_were_and_the_opponent_confirms(club, play):
    address = play()
    assert "isn't linked" in text(await club.run(club.anna, "record", games=address))
    shown = await club.press(club.cem, await club.report(club.cem, club.dora, address), "I was benny")
    assert "Dora beat Cem" in text(shown)
    shown = await club.report(club.anna, club.ben, play(variant="atomic"))
    assert "Waiting for Ben" in text(await club.press(club.anna, shown, "I was AnnaBanana"))


async def test_other_peoples_game_or_another_variant_does_not_count_by_itself(club, linked, play):
    assert "not you two" in text(await club.report(club.cem, club.dora, play()))
    assert "Waiting for Ben" in text(await club.report(club.anna, club.ben, play(variant="atomic")))


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        ({"status": "aborted", "winner": None}, "aborted"),
        ({"status": "noStart"}, "never started"),
        ({"status": "started", "winner": None}, "still being played"),
        ({"black": None}, "computer"),
    ],
)
async def test_games_that_never_count(club, world, linked, play, game, cause):
    await club.organise("league sites", automatic="all")
    assert cause in text(await club.report(club.anna, club.ben, play(**game)))
    await world.wait(POLL)
    assert club.statuses() == []


async def test_game_ended_for_cheating_goes_to_the_organisers(club, world, linked, play):
    await club.organise("league sites", automatic="all")
    play(status="cheat")
    await world.wait(POLL)
    assert club.statuses() == ["pending"] and club.posts("needs an organiser")
    assert "needs an organiser" in text(await club.press(club.ben, club.posts("for cheating")[0], "Confirm"))


@pytest.mark.parametrize("how", ["429", "html", "cut", "500", "404"])
async def test_failing_site_gets_a_private_reply_and_stores_nothing(club, fake, linked, play, how):
    address = play()
    fake.fail(LICHESS, how)
    shown = await club.report(club.anna, club.ben, address)
    assert private(shown) and "Lichess" in text(shown) and club.statuses() == []


@pytest.mark.parametrize(
    ("winner", "label", "statuses"),
    [
        ("white", "The same game", ["counted"]),
        ("black", "The same game", ["pending"]),
        ("white", "Another game", ["pending", "counted"]),
    ],
)
@pytest.mark.parametrize("automatic", [False, True])
async def test_game_reported_by_hand_is_asked_about(
    club, world, linked, play, winner, label, statuses, automatic
):
    await club.organise("league sites", automatic="all" if automatic else "off")
    by_hand = await club.report(club.anna, club.ben)
    address = play(winner=winner)
    if automatic:
        await world.wait(3 * POLL)
        (question,) = club.posts("Is the site's game the same one?")
        assert "Only its players" in text(await club.press(club.cem, question, label))
    else:
        question = await club.report(club.ben, club.anna, address)
    await club.press(club.ben, question, label)
    await world.wait(POLL)
    assert club.statuses() == statuses and ("The site says: Ben beat Anna" in text(by_hand)) == (
        winner == "black"
    )


@pytest.mark.parametrize("site", Site)
async def test_automatic_results_are_off_until_turned_on_and_follow_the_filter(
    club, world, fake, linked, play, site
):
    play(site)
    await world.wait(HOUR)
    assert not any("games" in path for path in fake.requests)
    await club.organise("league sites", automatic="all", speed="blitz, rapid", rated="rated")
    for more in ({}, {"speed": "bullet"}, {"rated": False}, {"black": "stranger"}, {"winner": None}):
        play(site, **more)
    await world.wait(3 * POLL)
    assert club.statuses() == ["counted"] * 2 and len(club.posts("Game #")) == 2
    assert "already counts" in text(await club.report(club.anna, club.ben))


@pytest.mark.parametrize("how", ["429", "html", "cut"])
async def test_outage_and_downtime_lose_nothing(club, world, fake, linked, play, how):
    await club.organise("league sites", automatic="all")
    play()
    fake.fail(LICHESS, how, times=2)
    await world.wait(POLL)
    assert club.statuses() == []
    await world.restart(away=5 * DAY)
    await world.wait(2 * POLL)
    assert club.statuses() == ["counted"]


async def test_long_game_is_found_when_it_ends(club, world, fake, linked, play):
    await club.organise("league sites", automatic="all")
    address = play(status="started", winner=None, speed="correspondence")
    await world.wait(POLL)
    await world.restart(away=3 * DAY)
    fake.finish(address, "black", int(world.env.now().timestamp()))
    await world.wait(POLL)
    assert club.ratings() == {"Anna": 1480, "Ben": 1520}


async def test_games_fill_a_series_until_it_is_decided(club, world, linked, play):
    await club.organise("league sites", automatic="fixtures")
    season = await Season.start(club, [club.anna, club.ben], best_of=3)
    for ago in (-10, -20, -30):
        play(ago=ago)
    await world.wait(2 * POLL)
    assert club.statuses() == ["counted"] * 2 and await season.table() == [("Anna", "1"), ("Ben", "0")]


async def test_game_fills_an_open_fixture(club, world, linked, play):
    await club.organise("league sites", automatic="fixtures")
    play()
    await world.wait(60)
    season = await Season.start(club, [club.anna, club.ben])
    play(white="benny", black="AnnaBanana", ago=-10)
    play(ago=-20)
    await world.wait(2 * POLL)
    assert club.statuses() == ["counted"] and await season.table() == [("Ben", "1"), ("Anna", "0")]


@pytest.mark.parametrize("site", Site)
async def test_game_fills_a_board_only_once_both_have_a_seat(club, world, linked, play, site):
    await club.organise("league sites", automatic="fixtures")
    await club.organise("season create", name="League", boards=2)
    await club.organise("season enter", team="Rooks", players="Xia, Yan, Anna", new=True)
    await club.organise("season enter", team="Pawns", players="Ben, Zoe", new=True)
    await club.correct("season start")
    play(site, winner="black", ago=-10)
    await world.wait(60)
    await club.correct("season withdraw", player="Xia")
    play(site, ago=-10)
    await world.wait(2 * POLL)
    assert club.ratings() == {"Anna": 1520, "Ben": 1480}
    assert club.sql("SELECT board FROM fixtures WHERE match AND game") == [(1,)]


async def test_game_that_arrives_late_replaces_the_forfeit_of_the_deadline(club, world, linked, play):
    await world.wait(11 * HOUR + 45 * 60)
    await club.organise("league sites", automatic="fixtures")
    season = await Season.open(club, [club.anna, club.ben], settle=True, no_shows=1)
    await club.correct("season start", days=0)
    await world.wait(15 * 60)
    assert await season.table() == [("Anna", "0"), ("Ben", "0")] and club.statuses() == []
    play(CHESSCOM, ago=14 * 60)
    await world.wait(POLL)
    assert await season.table() == [("Anna", "1"), ("Ben", "0")]
    assert "I'm back" not in buttons(await club.run(club.ben, "fixtures"))


@pytest.mark.parametrize("site", Site)
async def test_import_by_username_twice_adds_nothing(club, linked, play, site):
    await club.run(club.anna, "record", games=play(site))
    play(site, ago=60)
    play(site, white="stranger", ago=3 * DAY)
    play(site, ago=40 * DAY)
    play(site, speed="bullet", ago=120)
    options = {"site": f"{site}:annabanana,benny,stranger", "since": "2026-03-01", "speed": "blitz"}
    preview = await club.organise("data import", **options)
    assert "2 new rated games" in text(preview) and "1 new player: stranger" in text(preview)
    await club.press(club.olga, preview, "Apply")
    assert "nothing new" in text(await club.organise("data import", **options))


@pytest.mark.parametrize("swiss", [False, True])
async def test_tournament_by_address(club, fake, play, swiss):
    address = fake.add_tournament("Club Night", swiss=swiss)
    play(tournament=address)
    cheat = play(tournament=address, status="cheat")
    preview = await club.organise("data import", site=address)
    assert "1 new rated game" in text(preview) and cheat[-8:] in text(preview)
    await club.press(club.olga, preview, "Apply")
    assert club.sql("SELECT name FROM events") == [("Club Night",)]


async def test_command_line_imports_from_a_site(config_file, fake):
    fake.add_game(LICHESS, "AnnaBanana", "benny", winner="white", at=1_700_000_000)
    arguments = ["import", "lichess:annabanana,benny", "--club", 7, "--config", config_file]
    assert "1 game imported" in (await asyncio.to_thread(elobot, *arguments)).stdout
    assert "imported before" in (await asyncio.to_thread(elobot, *arguments)).stderr
    fake.fail(LICHESS, "429")
    assert "Lichess" in refusal(await asyncio.to_thread(elobot, *arguments))


async def test_forgetting_removes_the_accounts_and_their_games_ids(club, world, linked, play):
    address = play()
    await club.report(club.anna, club.ben, address)
    await club.press(club.anna, await club.run(club.anna, "me forget"), "Forget for good")
    stored = world.stored_bytes().lower()
    assert b"annabanana" not in stored and address[-8:].lower().encode() not in stored and b"benny" in stored


async def test_voided_game_is_not_found_again(club, world, linked, play):
    await club.organise("league sites", automatic="all")
    play()
    await world.wait(POLL)
    await club.correct("game void", game=1)
    await world.wait(2 * POLL)
    assert "nothing new" in text(await club.organise("data import", site="lichess:annabanana,benny"))
    assert club.statuses() == ["void"]


async def test_forgotten_players_game_does_not_come_back(club, linked, play):
    address = play(ago=HOUR)
    await club.report(club.anna, club.ben, address)
    await club.press(club.anna, await club.run(club.anna, "me forget"), "Forget for good")
    assert "recorded already" in text(await club.report(club.ben, club.anna, address))
    play(white="stranger")
    preview = await club.organise("data import", site="lichess:annabanana,benny,stranger")
    assert "1 new rated game" in text(preview) and "AnnaBanana" not in text(preview)


async def test_one_answer_frees_the_evenings_other_games(club, world, linked, play):
    await club.organise("league sites", automatic="all")
    await club.report(club.anna, club.ben)
    play()
    play(winner="black", ago=-60)
    await world.wait(POLL)
    assert len(club.posts("The site says: Ben beat Anna")) == 1
    await club.press(club.ben, club.posts("The site says: Anna beat Ben")[0], "The same game")
    await world.wait(POLL)
    assert club.statuses() == ["counted", "counted"]


async def test_withdrawn_report_does_not_swallow_the_sites_game(club, world, linked, play):
    await club.organise("league sites", automatic="all")
    by_hand = await club.report(club.anna, club.ben)
    play()
    await world.wait(POLL)
    await world.restart(away=2 * HOUR)
    await world.wait(POLL)
    await club.press(club.anna, by_hand, "Withdraw")
    assert buttons(*club.posts("It isn't game #1")) == ["Record it now"]
    await world.wait(POLL)
    assert club.statuses() == ["withdrawn", "counted"] and buttons(*club.posts("is settled")) == []


async def test_outage_that_answers_not_found_loses_nothing(club, world, fake, linked, play):
    await club.organise("league sites", automatic="all")
    play()
    fake.fail(LICHESS, "404", times=2)
    await world.restart(away=DAY)
    await world.wait(2 * POLL)
    assert club.statuses() == ["counted"]


async def test_changing_the_filter_keeps_a_running_game(club, world, fake, linked, play):
    await club.organise("league sites", automatic="all")
    address = play(status="started", winner=None, speed="correspondence")
    await world.restart(away=3 * DAY)
    await club.organise("league sites", rated="rated")
    fake.finish(address, "black", int(world.env.now().timestamp()) + 60)
    await world.wait(POLL)
    assert club.statuses() == ["counted"]


async def test_accounts_that_always_fail_hold_up_no_other(club, world, fake, linked, play):
    for member in (club.olga, club.cem, club.dora):
        fake.games[play(white=member.name, black="stranger")].fields = {"speed": "unheard of"}
        await club.organise("player add", member=member)
        await club.organise("player account", player=member.name, site="lichess", username=member.name)
    await club.organise("league sites", automatic="all")
    await world.wait(POLL)
    play()
    await world.wait(8 * POLL)
    assert club.statuses() == ["counted"]


@pytest.mark.parametrize(("speed", "days"), [("blitz", 0), ("correspondence", 20)])
async def test_import_since_finds_a_game_that_began_before(club, world, linked, play, speed, days):
    midnight = int(world.env.now().replace(hour=0, minute=0, second=0).timestamp())
    play(speed=speed, started=midnight - days * DAY - 60)
    preview = await club.organise("data import", site="lichess:annabanana,benny", since="today", speed=speed)
    assert "1 new rated game" in text(preview)


async def test_account_named_like_a_linked_player_is_someone_else(club, linked, play):
    play(white="anna")
    await club.correct("data import", site="lichess:anna,benny")
    assert club.ratings() == {"anna (Lichess)": 1520, "Ben": 1480}


async def test_removing_a_link_that_is_not_there_says_so(club):
    await club.organise("player add", member=club.cem)
    shown = await club.organise("player account", player="Cem", site="lichess", remove=True)
    assert "nothing was removed" in text(shown)


async def test_cheating_is_named_in_a_question_and_in_an_empty_import(club, world, linked, play):
    await club.organise("league sites", automatic="all")
    await club.report(club.anna, club.ben)
    address = play(status="cheat")
    await world.wait(POLL)
    assert "for cheating" in text(club.posts("the same one?")[0])
    shown = text(await club.organise("data import", site="lichess:annabanana,benny"))
    assert "for cheating" in shown and address in shown


async def test_site_ratings_are_not_given_after_a_change_of_scale(club):
    await club.organise("league sites", start_ratings="lichess:blitz")
    await club.correct("league settings", system="openskill")
    await club.organise("player add", member=club.anna)
    await club.organise("player account", player="Anna", site="lichess", username="benny")
    assert club.sql("SELECT * FROM adjustments") == []
    assert "all games between" in text(await club.organise("league sites", automatic="all"))


@pytest.mark.parametrize("game", [{"ago": 14 * HOUR}, {"winner": "black"}])
async def test_import_asks_about_a_report_of_the_next_day_or_another_result(club, linked, play, game):
    await club.play(club.anna, club.ben)
    play(**game)
    preview = await club.organise("data import", site="lichess:annabanana,benny")
    assert (
        "1 row left out" in text(preview)
        and "#1" in text(preview)
        and "Add it as a rematch" in buttons(preview)
    )


async def test_withdrawn_link_can_be_imported(club, linked, play):
    await club.press(club.anna, await club.report(club.anna, club.ben, play(variant="atomic")), "Withdraw")
    await club.correct("data import", site="lichess:annabanana,benny", variant="atomic")
    assert club.statuses() == ["withdrawn", "counted"]


async def test_merge_keeps_a_proved_account_over_one_that_is_not(club):
    await club.organise("player add", member=club.cem)
    await club.organise("player account", player="Cem", site="lichess", username="benny")
    await club.run(club.anna, "me link", site="lichess", username="stranger")
    await club.correct("player merge", player="Cem", into="Anna")
    assert club.sql("SELECT name, code FROM accounts") == [("benny", None)]


async def test_weight_is_not_dropped_silently_from_an_address(club, linked, play):
    assert "only its address" in text(await club.organise("record", games=play(), weight=2.0))
    assert "`colour` isn't needed" in text(await club.report(club.anna, club.ben, play(), colour="black"))


async def test_merge_says_which_account_it_drops(club, linked):
    preview = await club.organise("player merge", player="Ben", into="Anna")
    assert "benny on Lichess is dropped" in text(preview)


async def test_member_with_a_players_name_keeps_only_the_account_that_they_added(club):
    await club.organise("player add", name="Anna")
    await club.organise("player account", player="Anna", site="lichess", username="stranger")
    await club.run(club.anna, "me link", site="chesscom", username="annabanana")
    assert "an organiser has to" in text(await club.run(club.anna, "me link", site="lichess", remove=True))
    await club.press(club.anna, *club.posts("Is that you?"), "No, I'm someone else")
    owners = club.sql("SELECT site, p.name FROM accounts a JOIN players p ON p.id = a.player")
    assert dict(owners) == {"lichess": "Anna", "chesscom": "Anna (2)"}
