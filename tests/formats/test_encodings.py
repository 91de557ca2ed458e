"""Names must arrive as they were typed, however the file was saved."""

import random

import pytest

from bot.formats.reading import read
from bot.formats.values import ReadOptions
from bot.model.result import DRAW

NAMES = {
    "German": (
        "Jörg Jürgen Günther Björn Käthe Sören Anna Hans Peter Uwe Lena Paul",
        "Geißler Müller Schäfer Weiß Köhler Groß Krüger Schmidt Becker Wagner Hoffmann Strauß",
    ),
    "French": (
        "Hélène François Benoît Zoé Noël Anaïs Jérôme Agnès Éric Pierre Marie Luc",
        "Lefèvre Lemaître Bézier Côté Lebœuf Mallarmé Ménard Martin Dubois Moreau Petit Rivière",
    ),
    "Polish": (
        "Łukasz Paweł Małgorzata Michał Elżbieta Józef Stanisław Błażej Anna Piotr Ewa Jan",
        "Wójcik Dąbrowski Woźniak Szymański Jabłoński Zając Król Wiśniewski Nowak Kowalski Mazur Bąk",
    ),
    "Turkish": (
        "Ayşe Gökhan İbrahim Çağla Oğuz Şükrü Barış Hüseyin Mehmet Ali Zeynep Elif",
        "Yılmaz Şahin Çelik Öztürk Doğan Kılıç Aydın Güneş Kaya Demir Arslan Yıldız",
    ),
}
ROSTERS = 300


def rosters(*languages, between=" "):
    """Each roster's names and its text."""
    chance = random.Random(" ".join(languages))
    every = [
        f"{first}{between}{last}"
        for language in languages
        for first in NAMES[language][0].split()
        for last in NAMES[language][1].split()
    ]
    for _ in range(ROSTERS):
        names, gap = chance.sample(every, chance.randint(1, 25)), chance.choice(",;\t")
        lines = [f"player{gap}rating", *(f"{name}{gap}{chance.randint(900, 2400)}" for name in names)]
        yield names, chance.choice(["\n", "\r\n"]).join(lines)


def names_and_notes(data):
    reading = read(data, ReadOptions())
    return [player.name for player in reading.players], " ".join(map(str, reading.notes))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("languages", [*([one] for one in NAMES), list(NAMES)], ids="+".join)
@pytest.mark.parametrize("between", [" ", ""], ids=["full names", "nicknames"])
def test_unicode_roster_reads_back_unchanged(languages, encoding, between):
    for names, text in rosters(*languages, between=between):
        assert names_and_notes(text.encode(encoding)) == (names, "")


@pytest.mark.parametrize("languages", [["German"], ["French"], ["German", "French"]], ids="+".join)
@pytest.mark.parametrize("between", [" ", ""], ids=["full names", "nicknames"])
def test_western_windows_roster_reads_back_unchanged(languages, between):
    for names, text in rosters(*languages, between=between):
        assert names_and_notes(text.encode("cp1252"))[0] == names


@pytest.mark.parametrize(("language", "encoding"), [("Polish", "cp1250"), ("Turkish", "cp1254")])
def test_roster_in_another_code_page_is_right_or_quotes_what_is_wrong(language, encoding):
    for names, text in rosters(language):
        found, notes = names_and_notes(text.encode(encoding))
        misread = {word for name in found for word in name.split()} - set(text.split())
        assert found == names or ("isn't saved as UTF-8" in notes and any(word in notes for word in misread))


def test_german_windows_file_with_draws_needs_no_note():
    reading = read("2026-03-12;Müller;Jörg;½-½\n".encode("cp1252"), ReadOptions())
    assert [(game.sides, game.result.places) for game in reading.games] == [
        ((("Müller",), ("Jörg",)), DRAW.places)
    ]
    assert not reading.notes


def test_another_code_page_is_never_taken_in_silence():
    assert "isn't saved as UTF-8" in names_and_notes("player,rating\nИванов,1500\n".encode("cp1251"))[1]


def test_accent_far_down_a_file_is_read():
    lines = "".join(f"Player {number},1500\n" for number in range(15_000))
    for encoding in ("utf-8", "cp1252"):
        assert names_and_notes(f"player,rating\n{lines}Jörg,1500".encode(encoding))[0][-1] == "Jörg"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("first", ["BMW", "MZ Riders", "ID3", "RIFF", "OggS", "BZh"])
def test_name_like_the_start_of_a_binary_file_is_read(first, encoding):
    reading = read(f"{first},Jörg,1-0\n".encode(encoding), ReadOptions())
    assert reading.games[0].sides == ((first,), ("Jörg",))
