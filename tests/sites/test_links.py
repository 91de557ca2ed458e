import pytest

from bot.formats.pgn import read_pgn
from bot.formats.values import ReadOptions
from bot.model.errors import UserError
from bot.model.site import Site
from bot.sites import GameLink, TournamentLink, address_of, game_link, tournament_link, username

ADDRESSES = {
    "https://lichess.org/AbCd1234": "lichess:AbCd1234",
    "lichess.org/AbCd1234/black#12": "lichess:AbCd1234",
    "http://lichess.org/AbCd1234wXyZ": "lichess:AbCd1234",
    "https://lichess.org/AbCd1234/?theme=blue": "lichess:AbCd1234",
    "https://www.chess.com/game/live/123": "chesscom:live/123",
    "https://www.chess.com/game/123?move=4": "chesscom:live/123",
    "chess.com/live/game/123": "chesscom:live/123",
    "https://www.chess.com/game/daily/123": "chesscom:daily/123",
    "https://www.chess.com/daily/game/123": "chesscom:daily/123",
    "https://www.chess.com/analysis/game/live/123/review?from=/daily/": "chesscom:live/123",
    "https://www.chess.com/analysis/game/daily/123?tab=review": "chesscom:daily/123",
    " <https://lichess.org/AbCd1234> ": "lichess:AbCd1234",
    "Https://www.Lichess.org/AbCd1234": "lichess:AbCd1234",
    "https://lichess.org/embed/game/AbCd1234": "lichess:AbCd1234",
    "https://www.chess.com/de/game/live/123": "chesscom:live/123",
    "https://www.chess.com/live#g=123": "chesscom:live/123",
    "https://www.chess.com/livechess/game?id=123": "chesscom:live/123",
    "https://www.chess.com/echess/game?id=123": "chesscom:daily/123",
}


def key_in_pgn(address):
    text = f'[Site "{address}"]\n[White "Anna"]\n[Black "Ben"]\n[Result "1-0"]\n\n1-0\n'
    return read_pgn(text, ReadOptions()).games[0].site


@pytest.mark.parametrize(("text", "key"), ADDRESSES.items())
def test_an_address_gives_the_key_that_a_pgn_gives(text, key):
    assert game_link(text) == GameLink(Site(key.partition(":")[0]), key)
    assert key_in_pgn(text.strip(" <>")) == key_in_pgn(address_of(key)) == key


def test_a_pgn_may_have_words_after_the_address():
    assert key_in_pgn("https://lichess.org/AbCd1234#12 (round 2)") == "lichess:AbCd1234"


def test_every_game_of_a_real_export_has_the_same_key(samples):
    text = (samples / "lichess_export.pgn").read_text()
    linked = {game_link(line.split('"')[1]).key for line in text.splitlines() if line.startswith("[Site ")}
    read = {game.site for game in read_pgn(text, ReadOptions()).games}
    assert read and read <= linked


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Anna beat Ben",
        "AbCd1234",
        "see https://lichess.org/AbCd1234",
        "https://lichess.org/AbCd1234 1-0",
        "https://lichess.org/AbCd1234#12 1-0",
        "https://lichess.org.example/AbCd1234",
        "https://lichess.org@other.example/AbCd1234",
        "https://other.example/lichess.org/AbCd1234",
        "https://notchess.com/game/live/123",
    ],
)
def test_other_text_is_no_link(text):
    assert game_link(text) is None
    assert tournament_link(text) is None


@pytest.mark.parametrize(
    "text",
    [
        "lichess.org",
        "https://lichess.org/training",
        "https://lichess.org/@/anna",
        "https://lichess.org/study/AbCd1234",
        "https://lichess.org/tournament/AbCd1234",
        "https://lichess.org/AbCd123",
        "https://www.chess.com/member/anna",
        "https://www.chess.com/game/live/12x",
        "https://www.chess.com/game/computer/123",
    ],
)
def test_a_page_that_is_no_game_is_an_error(text):
    with pytest.raises(UserError, match=r"isn't the address of a game|against the computer"):
        game_link(text)


def test_tournament_addresses():
    assert tournament_link("<https://lichess.org/tournament/AbCd1234>") == TournamentLink("AbCd1234")
    assert tournament_link("lichess.org/swiss/AbCd1234/?page=2") == TournamentLink("AbCd1234", swiss=True)
    assert tournament_link("lichess.org/tournament/calendar") is None
    assert tournament_link("lichess.org/AbCd1234") is None


def test_a_link_cannot_hold_a_path():
    with pytest.raises(ValueError, match="key"):
        GameLink(Site.LICHESS, "lichess:../../me")
    with pytest.raises(ValueError, match="id"):
        TournamentLink("../../me")


def test_usernames():
    for text in ("Anna_B-1", " @Anna_B-1 ", "https://lichess.org/@/Anna_B-1/all", "<lichess.org/@/Anna_B-1>"):
        assert username(Site.LICHESS, text) == "Anna_B-1"
    assert username(Site.CHESSCOM, "https://www.chess.com/de/member/Anna?ref=1") == "Anna"
    for text in ("Anna B", "a" * 31, "https://www.chess.com/member/anna", "lichess.org/@/..", "<@123>"):
        with pytest.raises(UserError, match="isn't a Lichess username"):
            username(Site.LICHESS, text)
