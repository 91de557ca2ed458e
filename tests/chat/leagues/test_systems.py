import random

import pytest

from bot.club.games import explain
from bot.model.league import PRESETS
from bot.ratings.registry import SYSTEMS
from tests.world import DAY, buttons, download, message_of, private, text


async def test_elo_is_explained_in_the_order_of_the_sum(club):
    await club.organise("player add", member=club.anna, rating=1600.0)
    await club.organise("player add", member=club.ben, rating=1800.0)
    await club.play(club.anna, club.ben)
    shown = await club.run(club.anna, "explain")
    assert private(shown)
    for line in (
        "Anna 1600 → 1630 (+30)",
        "K 40: fewer than 30",
        "Gap: 1600 − 1800 = −200",
        "0.2403",
        "40 × (1 − 0.2403) = +30.39",
    ):
        assert line.replace("-", "−") in text(shown).replace("-", "−")
    await club.correct("game void", game=1)
    assert "changes no rating" in text(await club.run(club.anna, "explain", game=1))


@pytest.mark.parametrize(
    ("system", "period"),
    [(n, p) for n, kind in SYSTEMS.items() for p in sorted({kind.periods[0], kind.periods[-1]})],
)
async def test_every_system_runs_a_league_and_its_terms_add_up_to_the_stored_change(
    club, world, system, period
):
    await club.organise("league create", name="League", system=system, period=period.value)
    await club.organise("league event", action="open", name="Cup")
    pairs = [
        (club.anna, club.ben, "3-1"),
        (club.ben, club.cem, "draw"),
        (club.cem, club.anna, "lost"),
        (club.anna, club.ben, "won"),
    ]
    for pair in pairs:
        await club.play(*pair)
    await club.correct("game amend", game=2, result="Cem beat Ben")
    await club.correct("league event", action="close")
    await world.restart(away=40 * DAY)
    assert (
        max(club.ratings(), key=club.ratings().get) == "Anna"
        and "Anna" in (await club.board()).splitlines()[2]
    )
    actor = await world.actor(club.guild.id)
    for number in range(1, 5):
        assert "Ben" in text(await club.run(club.dora, "explain", game=number)) or number == 3
        for entry, terms, _ in (await explain.explain(actor, number, None)).sums:
            query = "SELECT rating - before FROM history WHERE player = ? AND position = ?"
            ((stored,),) = club.sql(query, entry.player, entry.position)
            assert sum(term.change for term in terms) == pytest.approx(stored, abs=1e-9)


@pytest.mark.parametrize("preset", PRESETS)
async def test_every_preset_takes_a_game(club, preset):
    await club.organise("league create", name="League", preset=preset)
    assert "Anna beat Ben" in text(await club.play(club.anna, club.ben)) and club.statuses() == ["counted"]


async def test_what_a_system_cannot_do_is_said_when_the_league_is_made(club):
    assert "one against one" in text(
        await club.organise("league create", name="Pairs", preset="team-game", system="dwz")
    )
    assert "can't be rated that way" in text(
        await club.organise("league create", name="X", preset="dwz", period="month")
    )
    assert club.sql("SELECT * FROM leagues") == []
    assert "no teams" in text(await club.organise("league create", name="DWZ", preset="dwz"))


async def test_rating_grows_uncertain_while_nobody_plays(club, world):
    await club.organise("league create", name="Blitz", system="glicko")
    await club.load("".join(f"2026-03-0{1 + n % 9},Xia,Yuri,1/2-1/2\n" for n in range(40)))
    await club.organise("league settings", inactive_days=0)
    assert "1500 Xia" in await club.board()
    await world.restart(away=3000 * DAY)
    assert "1500? Xia" in await club.board()


async def test_birth_year_changes_k_and_only_organisers_see_it(club, world):
    await club.organise("league create", name="FIDE", preset="fide")
    await club.load("player,rating,games\nXia,1800,100\nYuri,1800,100\n")
    await club.load("2026-01-05,Xia,Yuri,1-0\n")
    assert club.ratings() == {"Xia": 1810, "Yuri": 1790}
    assert private(await club.correct("player born", player="Xia", year=2011))
    assert club.ratings() == {"Xia": 1820, "Yuri": 1790}
    seen = text(await club.run(club.anna, "explain", game=1)) + text(await club.organise("game log"))
    assert "2011" not in seen and "18 " not in seen
    assert "2011" in text(await club.organise("player born", player="Xia"))


async def test_newcomer_is_unrated_under_the_official_rule(club, world):
    await club.organise("league create", name="FIDE", preset="fide", period="game")
    await club.correct("league settings", first_rating=True)
    await club.organise("player add", member=club.ben, rating=1800.0)
    assert "Anna has no rating yet" in text(await club.play(club.anna, club.ben, "draw"))
    for _ in range(4):
        shown = await club.play(club.anna, club.ben, "draw")
    assert "Anna new at 1800" in text(shown)


async def test_football_uses_weight_margin_and_ground(club):
    await club.organise("league create", name="Cup", preset="football")
    await club.organise(
        "record", games=f"{club.anna.mention} - {club.ben.mention} 2:0", neutral=True, weight=60.0
    )
    assert club.ratings()["Anna"] == 1500 + 60 * 1.5 * 0.5
    await club.correct("game amend", game=1, neutral=False, weight=20.0)
    assert club.ratings()["Anna"] == pytest.approx(1500 + 20 * 1.5 * (1 - 0.64), abs=0.01)


async def test_universal_board_joins_the_chosen_leagues(club):
    for league, rows in (("Rapid", "Xia,Yuri"), ("Blitz", "Yuri,Zoe"), ("Darts", "Zoe,Xia")):
        await club.load(f"2026-03-01,{rows},1-0\n" * 5, league=league)
    assert "No league is part" in await club.board(league="universal")
    for league in ("Rapid", "Blitz"):
        await club.organise("league settings", league=league, universal_weight=1.0)
    lines = (await club.board(league="Universal")).splitlines()
    assert "Rapid, Blitz" in lines[1] and [line.split()[2] for line in lines[3:6]] == ["Xia", "Yuri", "Zoe"]
    assert "no league" in text(await club.report(club.anna, club.ben, league="Universal"))


def home_wins(count):
    """Equal players, and the home side wins four times in five."""
    dice = random.Random(1)
    rows = [(dice.sample("ABCDEFGH", 2), dice.random() < 0.8) for _ in range(count)]
    return "date,home,away,result\n" + "".join(
        f"2025-{1 + 12 * n // count:02}-01,Team {a},Team {b},{'1-0' if won else '0-1'}\n"
        for n, ((a, b), won) in enumerate(rows)
    )


async def test_compare_recommends_a_real_lead_and_previews_the_switch(club):
    await club.load(home_wins(600))
    shown = await club.organise("league compare")
    assert "Switch to Tuned" in text(shown) and "much better" in text(shown)
    table = await club.press(club.olga, shown, "Show the table")
    assert "Elo (in use)" in text(table) and "0.6931" in text(table)
    assert (await download(table)).startswith(b"\x89PNG") and message_of(table).attachments[0].description
    before = club.ratings()
    await club.press(club.olga, await club.press(club.olga, shown, "Preview the switch"), "Apply")
    assert club.ratings() != before
    assert "Elo (in use)" in text(await club.press(club.olga, shown, "Show the table"))
    assert "Preview the switch" not in buttons(await club.organise("league compare"))


async def test_a_league_gets_the_figures_of_the_tuned_row_that_it_switches_to(club):
    """The home side is three goals better, and the scores tell more than the outcomes do."""
    dice, lines = random.Random(2), ["date,home,away,home_score,away_score"]
    for n in range(400):
        home, away = dice.sample(range(100), 2)
        lead = round((home - away) / 8 + 3 + dice.gauss(0, 4))
        lines.append(f"2025-{1 + n // 40:02}-01,Team {home},Team {away},{max(lead, 0)},{max(-lead, 0)}")
    await club.load("\n".join(lines))
    shown = await club.organise("league compare")
    label = text(shown).partition("Switch to ")[2].partition(":")[0]
    assert label.startswith("Tuned ")
    table = text(await club.press(club.olga, shown, "Show the table"))
    row = next(line for line in table.splitlines() if line.endswith(label))
    await club.press(club.olga, await club.press(club.olga, shown, "Preview the switch"), "Apply")
    again = await club.press(club.olga, await club.organise("league compare"), "Show the table")
    assert f"{row} (in use)" in text(again)


async def test_compare_needs_games(club):
    await club.play(club.anna, club.ben)
    shown = await club.organise("league compare")
    assert private(shown) and not message_of(shown).embeds and "games" in text(shown)


async def test_health_names_drift_leavers_and_groups(club):
    await club.load("2024-01-05,Gone,Xia,1-0\n2026-01-05,Xia,Yuri,1/2-1/2\n2026-02-05,Zoe,Wim,1-0\n")
    shown = await club.organise("league health")
    for words in (
        "1495 (−5 since 31 Jan 2024)",
        "1 inactive player took 20 points",
        "4 of 4 active players (100%)",
        "2 groups",
    ):
        assert words in text(shown)
    assert (await download(shown)).startswith(b"\x89PNG")
