"""What a visitor of the website must not learn."""

from tests.web.visiting import crawl, get, page, words


def readable(files):
    return {path: body.decode() for path, body in files.items() if not path.endswith(".pdf")}


async def test_no_file_holds_a_secret(club):
    zoe = club.member("Zoe Quastenflosser")
    await club.play(zoe, club.anna, note="NOTE-TEXT")
    await club.dispute(club.ben, await club.play(club.anna, club.ben), "DISPUTE-TEXT")
    await club.play(club.member("Voided"), club.anna)
    await club.correct("game void", game=3, reason="REASON-TEXT")
    await club.play(club.member("Forgotten"), club.anna)
    await club.play(club.member("Merged"), club.anna)
    await club.report(club.member("Waiting"), club.anna)
    await club.correct("player born", player="Anna", year=1987)
    await club.correct("player forget", player="Forgotten")
    ids = dict(club.sql("SELECT name, id FROM players"))
    users = [str(user) for (user,) in club.sql("SELECT user FROM players WHERE user")]
    club.sql("UPDATE players SET user = NULL WHERE name = 'Merged'")
    await club.correct("player merge", player="Merged", into="Ben")
    club.sql("UPDATE players SET short_name = 1 WHERE name LIKE 'Zoe%'")

    files = readable(await crawl(club))
    secrets = ["Quastenflosser", "-TEXT", "Voided", "Forgotten", "Merged", "Waiting", "1987", "isputed"]
    for path, content in files.items():
        assert [one for one in (*secrets, *users, str(club.guild.id)) if one in path + content] == [], path
    assert "Zoe Q. beat Anna" in files["index.html"] and "Zoe Q." in files["names.js"]
    assert "4 games" in files[f"player-{ids['Anna']}-games-1.html"]
    shown = {"Zoe Quastenflosser", "Anna", "Ben"}
    for name, number in ids.items():
        assert (await get(club, f"player-{number}.html")).status == (200 if name in shown else 404), name


async def test_reports_that_do_not_count_change_no_file(club):
    await club.play(club.anna, club.ben)
    before = readable(await crawl(club))
    await club.report(club.anna, club.cem)
    await club.dispute(club.dora, await club.report(club.ben, club.dora))
    await club.press(club.cem, await club.report(club.cem, club.ben), "Withdraw")
    assert club.statuses() == ["counted", "pending", "pending", "withdrawn"]
    assert readable(await crawl(club)) == before


async def test_no_k_is_shown_once_it_could_tell_an_age(club):
    await club.organise("league create", name="FIDE", preset="fide")
    for name in ("Kim", "Lou"):
        await club.organise("player add", name=name, rating=1800.0)
    await club.load("date,white,black,result\n2024-01-05,Kim,Lou,1-0\n2024-01-06,Lou,Kim,0-1\n")
    assert "× (1 − 0.5)" in words(await page(club, "games-1.html"))
    await club.correct("player born", player="Kim", year=2012)
    lines = [words(line) for line in (await page(club, "games-1.html")).xpath("//article[1]//li")]
    assert [line.partition(":")[0] for line in lines] == ["Gap", "Expected score"] * 2
