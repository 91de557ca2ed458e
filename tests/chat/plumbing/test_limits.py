"""simcord refuses a message that is over Discord's limits, and these tests also refuse one that was cut short."""

import pytest

from tests.world import message_of, text

LOOKS = [
    ("leaderboard", {}),
    ("history", {}),
    ("profile", {}),
    ("explain", {}),
    ("help", {}),
    ("challenge", {}),
    ("queue", {"size": 16}),
    ("calc curve", {}),
    ("league list", {}),
    ("league settings", {}),
    ("league health", {}),
    ("league roles", {}),
    ("game pending", {}),
    ("game log", {}),
    ("me export", {}),
]


def long_name(number):
    """64 characters, most of which need escaping."""
    return f"{number:05}" + "_*" * 29 + "w"


def whole(shown):
    assert message_of(shown).embeds, text(shown)
    assert len(message_of(shown).embeds[0].description) < 4090


@pytest.mark.parametrize("language", ["en", "de"])
async def test_cards_fit_with_the_longest_names_among_10000_players(club, locale, language):
    await club.organise("league create", name=long_name(0))
    await club.load(
        "".join(f"2026-03-05,{long_name(n)},{long_name(n + 1)},1-0\n" for n in range(1, 10_000, 2))
    )
    await club.load(f"2026-03-06,{long_name(1)},{long_name(2)},1-0\n" * 12)
    await club.correct("player link", player=long_name(1), member=club.olga)
    await club.organise("league setup", language=language)
    locale({"en": "en-GB", "de": "de"}[language])
    for number in range(16):
        await club.run(club.anna, "record", games=f"{long_name(20 + number)} - {long_name(40)} 3-1")
    for command, options in [
        *LOOKS,
        ("versus", {"a": long_name(2)}),
        ("teams", {"players": ", ".join(long_name(n) for n in range(1, 8))}),
        ("record", {"games": " ".join(f"{n}. {long_name(n + 1)}" for n in range(1, 8))}),
        ("game void", {"game": 5}),
        ("player merge", {"player": long_name(3), "into": long_name(4)}),
        ("calc game", {"rating": long_name(1), "opponent": long_name(2)}),
    ]:
        whole(await club.organise(command, **options))


@pytest.mark.parametrize(("command", "options"), LOOKS)
async def test_empty_league_says_what_to_do(club, command, options):
    await club.organise("league create", name="Blitz")
    shown = text(await club.organise(command, **options))
    assert shown and "went wrong" not in shown and "None" not in shown.replace("None yet", "")
