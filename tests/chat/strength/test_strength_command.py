"""/strength with the real engine: where its games come from, what it says, and what it refuses."""

import re

from bot.club.strength.findings import Findings, Judged, Seat, span
from bot.model.site import Site
from bot.strength.ranges import estimate
from bot.strength.values import Analysis, Side
from tests.chat.strength.games import KING_HUNT, LEGAL, OPERA, RETI, file, pgn
from tests.strength.samples import needs_stockfish
from tests.world import DAY, buttons, controls, download, private, text


def ranges(shown):
    found = re.findall(r"(?m)^(.+) played like (\d+)–(\d+)$", text(shown))
    return {name: (int(low), int(high)) for name, low, high in found}


async def link(club, fake, member, site, name):
    fake.add_account(site, name)
    await club.organise("player add", member=member)
    await club.organise("player account", player=member.name, site=site.value, username=name)


@needs_stockfish
async def test_a_game_at_an_address_gets_ranges_turning_points_and_a_chart(club, fake):
    address = fake.add_game(Site.LICHESS, "lasker", "sir_thomas", moves=KING_HUNT)
    card = await club.run(club.anna, "strength", game=address)
    said = text(card)
    assert private(card) and list(ranges(card)) == ["lasker", r"sir\_thomas"]
    white, black = map(int, re.findall(r"accuracy (\d+)%", said))
    assert 100 >= white > black and re.search(r"10…Qe7 .*thomas.*→ 0%", said)
    assert all(
        words in said
        for words in (
            "rough estimate",
            "opponent's play counts too",
            "uneven game misleads",
            "never changes a rating",
            "no proof of cheating",
        )
    )
    assert (await download(card)).startswith(b"\x89PNG")
    assert fake.seen[-1].query["clocks"] == "true" and not controls(card) and club.ratings() == {}


@needs_stockfish
async def test_own_last_games_come_from_both_sites(club, world, fake):
    assert "/me link" in text(await club.run(club.anna, "strength"))
    for site in Site:
        await link(club, fake, club.anna, site, "annabanana")
    fake.add_game(Site.CHESSCOM, "annabanana", "duke", moves=OPERA, at=1_770_000_000)
    fake.add_game(Site.LICHESS, "annabanana", "savielly", moves=RETI, at=1_770_001_000)
    for unfit in ({"moves": LEGAL}, {"variant": "atomic"}, {"status": "started"}):
        fake.add_game(Site.LICHESS, "annabanana", "other", **{"moves": OPERA} | unfit)
    card = await club.run(club.anna, "strength")
    assert list(ranges(card)) == ["Anna"] and "From 2 games" in text(card)
    newest = await club.choose(club.anna, card, "Look at", "1")
    assert "annabanana – savielly 1–0" in text(newest) and await download(newest)
    await world.wait(DAY)
    assert "expired" in text(await club.choose(club.anna, card, "Look at", "2"))


@needs_stockfish
async def test_a_chesscom_game_is_found_through_a_linked_player(club, fake):
    await link(club, fake, club.ben, Site.CHESSCOM, "benny")
    address = fake.add_game(Site.CHESSCOM, "richard", "benny", moves=RETI)
    assert "name a linked `player`" in text(await club.run(club.anna, "strength", game=address))
    assert list(ranges(await club.run(club.anna, "strength", game=address, player="Ben"))) == [
        "richard",
        "benny",
    ]


@needs_stockfish
async def test_what_a_site_cannot_give_is_explained(club, fake):
    async def answer(**options):
        return text(await club.run(club.anna, "strength", **options))

    for unfit, words in (
        ({"status": "started"}, "still being played"),
        ({"status": "aborted"}, "aborted"),
        ({"variant": "chess960"}, "only standard chess"),
    ):
        assert words in await answer(game=fake.add_game(Site.LICHESS, "a1", "b1", moves=OPERA, **unfit))
    assert "isn't the address of a game" in await answer(game="1. e4 e5")
    await club.organise("player add", name="Xia")
    assert "Xia has no linked account" in await answer(player="Xia")
    await link(club, fake, club.anna, Site.LICHESS, "annabanana")
    assert "no recent game of Anna" in await answer()
    fake.fail(Site.LICHESS, "429")
    assert "slow down" in await answer()
    asked = len(fake.requests)
    assert "slow down" in await answer(game="https://lichess.org/Gm000001") and len(fake.requests) == asked


@needs_stockfish
async def test_a_file_says_which_games_are_left_out_and_why(club):
    games = [
        pgn(),
        pgn(RETI.replace("Qd3", "Qd5")),
        pgn(OPERA, Variant="Crazyhouse"),
        pgn(LEGAL),
        pgn(OPERA, result="*"),
        pgn(white="Cem"),
    ]
    card = await club.run(club.anna, "strength", file=file(*games))
    assert list(ranges(card)) == ["Anna", "Ben"]
    reasons = dict(re.findall(r"Game (\d) is left out: (.*)", text(card)))
    expected = [
        "“5.Qd5” isn't a legal move",
        "Crazyhouse",
        "at least 10 moves",
        "may still be running",
        "as game 1",
    ]
    assert list(reasons) == list("23456")
    assert all(words in reason for words, reason in zip(expected, reasons.values(), strict=True))
    assert buttons(card) == []


@needs_stockfish
async def test_files_past_the_limits_are_refused(club):
    for data, words in (
        (file(*[pgn()] * 11), "more than 10 games"),
        (("big.pgn", b" " * 500_001), "larger than 500 kB"),
        (("photo.pgn", b"\x89PNG\x00\xff"), "no chess game"),
    ):
        assert words in text(await club.run(club.anna, "strength", file=data))


@needs_stockfish
async def test_an_organiser_takes_the_estimate_as_a_start_rating_once(club):
    for league in ("Blitz", "Rapid"):
        await club.organise("league create", name=league)
        await club.load("2026-03-02,Ben,Xia,1-0\n", league=league)
    await club.organise("player add", name="Anna")
    card = await club.organise("strength", file=file(pgn()))
    assert buttons(card) == ["Start rating for Anna"]
    first, second = [await club.press(club.olga, card, "Start rating for Anna") for _ in range(2)]
    assert "uneven game misleads" in text(first)
    assert (
        "Lichess scale" in text(first) and "from 1480 to 1520" in text(first) and "Anna" not in club.ratings()
    )
    rating = int(re.search(r"Start Anna at (\d+) in Blitz", text(first))[1])
    low, high = ranges(card)["Anna"]
    assert abs(rating - (low + high) / 2) <= 30

    await club.press(club.olga, first, "Apply")
    assert club.ratings()["Anna"] == rating and club.posts(f"Anna starts at {rating} in Blitz")
    assert "isn't a newcomer" in text(await club.press(club.olga, second, "Apply"))

    other = await club.press(club.olga, card, "Start rating for Anna")
    assert "in Rapid?" in text(other)
    await club.load("2026-03-03,Anna,Xia,1-0\n", league="Rapid")
    assert "isn't a newcomer" in text(await club.press(club.olga, other, "Apply"))
    assert "isn't a newcomer" in text(await club.press(club.olga, card, "Start rating for Anna"))
    assert len(club.sql("SELECT * FROM adjustments")) == 1


@needs_stockfish
async def test_an_unknown_name_is_asked_for_and_forgetting_deletes_the_analysis(club):
    await club.organise("league create", name="Blitz")
    for name in ("Anna", "Xia"):
        await club.organise("player add", name=name)
    games = file(pgn(black="Tartakower"), pgn(OPERA, black="?"))
    card = await club.organise("strength", file=games)
    assert list(ranges(card)) == ["Anna", "Tartakower", "Black in game 2"]
    form = await club.choose(club.olga, card, "Take as", "1")
    assert "Start Xia at" in text(await club.olga.submit_modal(form, {"player": "Xia"}))
    await club.correct("player forget", player="Anna")
    assert "expired" in text(await club.choose(club.olga, card, "Look at", "1"))


def test_the_range_narrows_with_each_game_of_one_player_under_any_of_their_names():
    side = Side(estimate(1800, noise=300**2, bias=100), accuracy=80)
    analysis = Analysis((side, side), (0.5,), (), False)
    games = [
        Judged(number, (Seat(name, 7), Seat("", None)), "1-0", analysis)
        for number, name in enumerate(["Anna", "annabanana"] * 5, 1)
    ]
    widths = []
    for count in (1, 3, 10):
        anna, *nameless = Findings(tuple(games[:count])).performers
        assert anna.estimate.games == count and [one.estimate.games for one in nameless] == [1] * count
        widths.append(span(anna.estimate)["high"] - span(anna.estimate)["low"])
    assert widths[0] > widths[1] > widths[2]


@needs_stockfish
async def test_one_players_game_of_a_file_starts_them_in_a_fide_or_dwz_league(club):
    for system in ("fide", "dwz"):
        await club.organise("league create", name=f"Club {system}", system=system)
    await club.organise("player add", name="Edward")
    games = file(pgn(OPERA, "Xia", "Yan"), pgn(RETI, "Edward", "Yan"))
    card = await club.organise("strength", file=games, player="Edward")
    assert "1 game of other players is left out" in text(card)
    preview = await club.press(club.olga, card, "Start rating for Edward")
    assert "FIDE rating is often a few hundred points lower" in text(preview)
    preview = await club.press(club.olga, preview, "In Club dwz instead")
    assert "DWZ rating is often a few hundred points lower" in text(preview)
    assert "Edward starts at" in text(await club.press(club.olga, preview, "Apply"))


async def test_without_stockfish_the_command_says_how_to_get_it(club, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("bot.strength.engine.DEBIANS_FOLDER", str(tmp_path))
    assert "apt install stockfish" in text(await club.run(club.anna, "strength", file=file(pgn())))
