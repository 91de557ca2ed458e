from tests.world import DAY, buttons, private, table, text


async def test_columns_are_headed_aligned_and_explained(club):
    await club.organise("player add", name="Maximiliane von Hohenzollern", rating=980.0)
    await club.play(club.anna, club.ben)
    shown = await club.run(club.anna, "leaderboard")
    assert text(shown).splitlines() == [
        "Ladder",
        "`# Rating +/−`",
        "`1  1520? +20` Anna",
        "`2  1480? −20` Ben",
        "`3   980?  ±0` Maximiliane von Hohe…",
        "3 players · ? = provisional: too few games to be sure · +/− = change in 7 days",
    ]
    records = await club.press(club.ben, shown, "Wins and losses")
    assert private(records) and "# W D L\n1 1 0 0 Anna\n2 0 0 1 Ben" in table(records)
    assert table(await club.press(club.ben, records, "Show ratings")) == table(shown)


async def test_long_names_keep_their_ends_where_only_those_differ(club):
    for end in ("senior", "junior"):
        await club.organise("player add", name=f"Maximiliane von Hohenzollern {end}", rating=1600.0)
    rows = (await club.board()).splitlines()[2:4]
    assert all(row.startswith("1 1600? Maximil") and "…" in row for row in rows)
    assert [row[-6:] for row in rows] == ["senior", "junior"]


async def test_board_of_old_games_is_not_empty(club):
    await club.load("2023-11-15,Xia,Yan,1-0\n")
    for board in (
        await club.board(),
        await club.board(as_of="2025-01-01"),
        await club.board(league="Universal"),
    ):
        assert "Nobody has played in the last 365 days, so everybody is shown." in board
    assert "1 1520? Xia\n2 1480? Yan" in await club.board()


async def test_board_says_who_is_hidden_and_shows_them(club, world):
    await club.play(club.cem, club.dora)
    await world.restart(away=366 * DAY)
    await club.play(club.anna, club.ben, "draw")
    await club.organise("player retire", player="Ben")
    await club.press(club.dora, await club.run(club.dora, "me forget"), "Forget for good")
    shown = await club.run(club.anna, "leaderboard")
    assert "1 1500? Anna\n\nHidden: 1 player with no game in 365 days\nHidden: 1 retired player" in table(
        shown
    )
    everybody = await club.press(club.anna, shown, "Show everybody")
    assert "– 1520? Cem °\n1 1500? Anna\n– 1500? Ben ×\n\n" in table(everybody)
    assert "° = inactive · × = retired" in text(everybody)
    assert table(await club.press(club.anna, everybody, "Only active players")) == table(shown)
    assert "__Cem__ ◀ °" in text(await club.press(club.cem, shown, "Find me"))


async def test_board_of_retired_players_is_not_empty(club):
    await club.play(club.anna, club.ben)
    for name in ("Anna", "Ben"):
        await club.organise("player retire", player=name)
    shown = await club.run(club.cem, "leaderboard")
    assert "Anna ×" in text(shown) and "Everybody has retired." in text(shown)
    assert buttons(shown) == ["Find me", "Wins and losses", "List as PDF"]


async def test_digest_labels_its_figures(club, world):
    await club.organise("league create", name="Blitz")
    await club.organise("league settings", digest=True)
    await club.play(club.anna, club.ben)
    await world.wait(7 * DAY)
    (digest,) = club.posts("Last week in Blitz")
    assert text(digest) == (
        "Last week in Blitz\n1 rated game was played.\n\nHighest ratings\n`1` Anna 1520\n`2` Ben 1480\n\n"
        "Biggest gains\nAnna 1500 → 1520 (+20)\n\nMost games\nAnna · 1 game\nBen · 1 game\n"
        "9 Mar 2026 – 15 Mar 2026"
    )
