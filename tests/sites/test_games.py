import random

import pytest

from bot.model.errors import UserError
from bot.model.result import DRAW, LOSS, WIN
from bot.model.site import VARIANTS, Ending, Site, SiteGame, Speed
from bot.sites import NotThere, SiteError, address_of, game_link, tournament_link

LICHESS, CHESSCOM = Site.LICHESS, Site.CHESSCOM
NOON = 1773576000  # 2026-03-15 12:00 UTC
DAY = 86400


def addresses(games):
    return [address_of(game.key) for game in games]


async def test_account_has_the_sites_spelling_profile_and_ratings(fake, sites, site):
    fake.add_account(site, "AnnaB", "code 1234", {"blitz": 1850, "correspondence": 1600})
    account = await sites.account(site, "@ANNAB")
    assert (account.name, account.about) == ("AnnaB", "code 1234")
    assert account.id == ("annab" if site is LICHESS else "1000")
    assert account.ratings == {Speed.BLITZ: 1850, Speed.CORRESPONDENCE: 1600}


async def test_provisional_ratings_are_left_out(fake, sites):
    fake.add_account(LICHESS, "anna", ratings={"blitz": 1850, "rapid": "1500?"})
    assert (await sites.account(LICHESS, "anna")).ratings == {Speed.BLITZ: 1850}


async def test_closed_and_unknown_accounts_are_not_there(fake, sites, site):
    fake.add_account(site, "anna", closed=True)
    with pytest.raises(NotThere, match="“anna” is closed"):
        await sites.account(site, "anna")
    for call in (sites.account(site, "nobody"), sites.games_of(site, "nobody", 0)):
        with pytest.raises(NotThere, match="no open account called “nobody”"):
            await call


async def test_profile_tells_a_closed_account_from_an_error_page(fake, sites):
    fake.add_account(LICHESS, "anna", closed=True)
    fake.fail(LICHESS, "html404")
    with pytest.raises(NotThere, match="closed"):
        await sites.games_of(LICHESS, "anna", 0)


@pytest.mark.parametrize(("winner", "result"), [("white", WIN), ("black", LOSS), (None, DRAW)])
@pytest.mark.parametrize("speed", [Speed.RAPID, Speed.CORRESPONDENCE])
async def test_game_by_its_address(fake, sites, site, winner, result, speed):
    link = game_link(
        fake.add_game(site, "Anna", "Ben", winner, NOON, None, speed, "kingofthehill", False, NOON - 700)
    )
    assert await sites.game(link, ["ben"]) == SiteGame(
        site,
        link.key,
        "Anna",
        "Ben",
        Ending.FINISHED,
        result,
        NOON - 700,
        NOON,
        speed,
        "kingofthehill",
        False,
    )


@pytest.mark.parametrize(
    ("status", "ending", "result"),
    [
        *(
            (status, Ending.FINISHED, WIN)
            for status in ("mate", "resign", "timeout", "outoftime", "variantEnd")
        ),
        *((status, Ending.NEVER_PLAYED, None) for status in ("aborted", "noStart", "unknownFinish", "novel")),
        ("created", Ending.RUNNING, None),
        ("started", Ending.RUNNING, None),
        ("cheat", Ending.CHEAT, WIN),
    ],
)
async def test_only_a_played_game_has_a_result(fake, sites, status, ending, result):
    game = await sites.game(game_link(fake.add_game(LICHESS, "anna", "ben", "white", NOON, status)))
    assert (game.ending, game.result) == (ending, result)


async def test_lichess_speeds_and_variants_get_our_names(fake, sites):
    for variant in VARIANTS:
        fake.add_game(LICHESS, "anna", "ben", at=NOON, speed="ultraBullet", variant=variant)
    games = await sites.games_of(LICHESS, "anna", 0)
    assert [(game.speed, game.variant) for game in games] == [(Speed.BULLET, variant) for variant in VARIANTS]


@pytest.mark.parametrize(
    ("white", "black", "result"),
    [
        ("win", "abandoned", WIN),
        ("timeout", "win", LOSS),
        ("timevsinsufficient", "timevsinsufficient", DRAW),
        ("50move", "50move", DRAW),
        ("abandoned", "abandoned", None),
        ("win", "win", None),
    ],
)
async def test_chesscom_result_codes(fake, sites, white, black, result):
    fake.games[fake.add_game(CHESSCOM, "anna", "ben", at=NOON)].fields = {
        "white": {"username": "anna", "result": white},
        "black": {"username": "ben", "result": black},
    }
    (game,) = await sites.games_of(CHESSCOM, "anna", 0)
    assert (game.result, game.ending) == (result, Ending.FINISHED if result else Ending.NEVER_PLAYED)


async def test_chesscom_game_from_a_set_position_is_not_standard(fake, sites):
    fields = {"initial_setup": "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1", "pgn": ""}
    fake.games[fake.add_game(CHESSCOM, "anna", "ben", at=NOON)].fields = fields
    (game,) = await sites.games_of(CHESSCOM, "anna", 0)
    assert (game.variant, game.started) == ("fromposition", NOON)


async def test_the_computer_has_no_name(fake, sites, site):
    game = await sites.game(game_link(fake.add_game(site, None, "anna", at=NOON)), ["anna"])
    assert (game.white, game.black) == (None, "anna")


async def test_names_typed_into_an_uploaded_game_are_no_accounts(fake, sites):
    address = fake.add_game(LICHESS, "anna", "ben", at=NOON)
    fake.games[address].fields = {"players": {"white": {"name": "anna"}, "black": {"name": "ben"}}}
    game = await sites.game(game_link(address))
    assert (game.white, game.black) == (None, None)


async def test_unknown_game_and_tournament_are_not_there(sites):
    with pytest.raises(NotThere, match="no game"):
        await sites.game(game_link("lichess.org/AbCd1234"))
    with pytest.raises(NotThere, match="no tournament"):
        await sites.tournament(tournament_link("lichess.org/swiss/AbCd1234"))


async def test_chesscom_game_is_sought_in_three_archives_of_the_names(fake, sites):
    links = [game_link(fake.add_game(CHESSCOM, "anna", "ben", at=NOON - n * 30 * DAY)) for n in range(4)]
    with pytest.raises(UserError, match="must link"):
        await sites.game(links[0])
    assert fake.requests == []
    assert (await sites.game(links[2], ["renamed", "ben"])).key == links[2].key
    with pytest.raises(NotThere, match="recent"):
        await sites.game(links[3], ["anna", "ben"])


async def test_no_games_is_an_empty_list(fake, sites, site):
    fake.add_account(site, "anna")
    fake.add_account(site, "ben")
    assert await sites.games_of(site, "anna", 0) == []
    assert await sites.games_among(site, ["anna", "ben"]) == []


async def test_window_takes_its_start_and_leaves_its_end(fake, sites, site):
    times = (NOON + 40 * DAY, NOON + 40 * DAY - 1, NOON, NOON - 1)
    _, late, early, _ = (fake.add_game(site, "anna", "ben", at=at, started=at) for at in times)
    assert addresses(await sites.games_of(site, "anna", NOON, NOON + 40 * DAY)) == [early, late]
    assert await sites.games_of(site, "anna", 0, 1) == []


async def test_lichess_goes_by_creation_and_shows_running_games(fake, sites):
    fake.add_game(LICHESS, "anna", "ben", at=NOON + 50, started=NOON - 1)
    address = fake.add_game(LICHESS, "anna", "ben", at=NOON + 9, started=NOON, status="started")
    assert [game.ending for game in await sites.games_of(LICHESS, "anna", NOON)] == [Ending.RUNNING]
    fake.finish(address, "black", NOON + 600)
    assert [(g.result, g.ended) for g in await sites.games_of(LICHESS, "anna", NOON)] == [(LOSS, NOON + 600)]


@pytest.mark.parametrize("together", [1, 7, 450])
async def test_pages_lose_no_game_even_if_many_start_together(fake, sites, together):
    added = [fake.add_game(LICHESS, "anna", "ben", at=NOON + n // together) for n in range(500)]
    assert addresses(await sites.games_of(LICHESS, "anna", 0)) == added
    assert len(fake.requests) > 2


async def test_unchanged_archive_is_not_sent_again(fake, sites):
    fake.add_game(CHESSCOM, "anna", "ben", at=NOON - 90 * DAY)
    first = fake.add_game(CHESSCOM, "anna", "ben", at=NOON)
    for _ in range(2):
        assert addresses(await sites.games_of(CHESSCOM, "anna", NOON)) == [first]
    second = fake.add_game(CHESSCOM, "anna", "ben", at=NOON + 1)
    assert addresses(await sites.games_of(CHESSCOM, "anna", NOON)) == [first, second]
    assert fake.statuses == [200, 200, 304, 304, 304, 200]


@pytest.mark.parametrize("limit", ["CACHED_ANSWERS", "CACHED_ITEMS"])
async def test_cache_drops_what_was_used_longest_ago(fake, sites, monkeypatch, limit):
    monkeypatch.setattr(f"bot.sites.chesscom.{limit}", 2)
    for name in ("anna", "ben", "cleo"):
        fake.add_game(CHESSCOM, name, "dora", at=NOON)
    for name in ("anna", "ben", "anna", "cleo", "anna", "ben"):
        assert len(await sites.games_of(CHESSCOM, name, 0)) == 1
    assert fake.statuses[1::2] == [200, 200, 304, 200, 304, 200]


@pytest.mark.parametrize("seed", range(6))
async def test_games_among_equal_a_plain_filter_of_all_games(fake, sites, site, seed):
    dice = random.Random(seed)
    members = [f"Member{n}" for n in range(2 + seed)]
    everyone = [*members, "stranger", "outsider", None]
    for name in members:
        fake.add_account(site, name)
    since, until = (NOON + 10 * DAY, NOON + 80 * DAY) if seed % 2 else (0, None)
    expected, heard = [], []
    for hour in sorted(dice.sample(range(2400), dice.choice([40, 600]))):
        white, black = dice.sample(everyone, 2)
        at = NOON + hour * 3600
        address = fake.add_game(site, white, black, at=at, started=at)
        if white in members and black in members and since <= at < (until or 2**40):
            expected.append(address)

    async def progress(done, total):
        heard.append((done, total))

    assert addresses(await sites.games_among(site, [*members, "MEMBER0"], since, until, progress)) == expected
    assert heard == sorted(set(heard)) and heard[-1][0] == heard[-1][1]


@pytest.mark.parametrize(("since", "most"), [(0, 1), (NOON - DAY, 25)])
async def test_busy_players_are_fetched_by_pairs(fake, sites, since, most):
    for n in range(900):
        fake.add_game(LICHESS, ("anna", "ben", "cleo")[n % 3], "stranger", at=NOON + n)
    address = fake.add_game(LICHESS, "anna", "cleo", at=NOON + 1000)
    assert addresses(await sites.games_among(LICHESS, ["anna", "ben", "cleo"], since)) == [address]
    assert fake.streamed <= most


async def test_fifty_quiet_players_are_fetched_by_histories(fake, sites):
    names = [f"member{n}" for n in range(50)]
    for n, name in enumerate(names):
        fake.add_game(LICHESS, name, names[n - 1], at=NOON + n)
    assert len(await sites.games_among(LICHESS, names)) == 50
    assert len(fake.requests) < 100


async def test_a_misspelled_name_is_never_passed_over(fake, sites, site):
    fake.add_game(site, "anna", "ben", at=NOON)
    with pytest.raises(NotThere, match="“celo”"):
        await sites.games_among(site, ["anna", "ben", "celo"])


@pytest.mark.parametrize("names", [["anna", "Anna"], [f"member{n}" for n in range(51)]])
async def test_too_few_or_many_names_are_refused_unasked(fake, sites, site, names):
    with pytest.raises(UserError, match="2 to 50"):
        await sites.games_among(site, names)
    assert fake.requests == []


async def test_too_many_games_are_refused(fake, sites, site, monkeypatch):
    monkeypatch.setattr("bot.sites.errors.MAX_GAMES", 2)
    for n in range(3):
        fake.add_game(site, "anna", "ben", at=NOON + n)
    with pytest.raises(SiteError, match="more than 2 games"):
        await sites.games_among(site, ["anna", "ben"])


@pytest.mark.parametrize("swiss", [False, True])
async def test_tournament_has_its_name_and_games_oldest_first(fake, sites, swiss):
    address = fake.add_tournament("Spring Open", swiss)
    added = [fake.add_game(LICHESS, "anna", "ben", at=NOON + n, tournament=address) for n in range(3)]
    fake.add_game(LICHESS, "anna", "ben", at=NOON)
    name, games = await sites.tournament(tournament_link(address))
    assert (name, addresses(games)) == ("Spring Open", added)
