import discord
import pytest

from tests.world import DAY, table, text


def live(club):
    return club.posts("Live ·") or club.posts("Live")


def edits(club, message):
    return sum(
        request.method == "PATCH" and request.path.endswith(str(message.id))
        for request in club.env.http_requests
    )


async def test_board_follows_with_its_edits_gathered(club, world):
    await club.organise("league board")
    (board,) = live(club)
    assert "Nobody is listed yet" in text(board)
    for opponent in (club.ben, club.cem, club.dora):
        await club.play(club.anna, opponent)
    await world.restart()
    await world.wait(30)
    assert edits(club, board) == 1 and "1 1557? +57 Anna" in table(live(club)[0])
    await club.organise("player rename", player="Anna", name="Annika")
    await world.wait(30)
    assert "Annika" in text(live(club)[0])


async def test_board_heals_moves_and_goes(club, world):
    await club.organise("league board")
    club.env.backend.delete_message(club.channel.id, live(club)[0].id)
    await world.wait(DAY)
    assert len(live(club)) == 1
    other = club.guild.create_text_channel("ranking")
    await club.olga.slash(other, "league board")
    assert not live(club) and len(club.posts("Live", other)) == 1
    await club.organise("league board", remove=True)
    assert other.history() == []


def holders(club, role):
    members = club.env.backend.get_guild(club.guild.id).members
    return {
        member.name for member in (club.anna, club.ben, club.cem) if role.id in members[member.id].role_ids
    }


@pytest.fixture
async def owner(club):
    await club.organise("league create", name="Blitz")
    return club.guild.add_member(club.owner)


async def test_roles_follow_games_corrections_and_imports(club, world, owner):
    gold, silver, champion = (club.guild.create_role(name) for name in ("Gold", "Silver", "Champion"))
    await club.run(owner, "league roles", role=gold, rating=1530.0)
    await club.run(owner, "league roles", role=silver, rating=1510.0)
    await club.run(owner, "league roles", role=champion, rank=1)

    async def state():
        await world.wait(30)
        return [holders(club, role) for role in (gold, silver, champion)]

    await club.play(club.anna, club.ben)
    assert await state() == [set(), {"Anna"}, {"Anna"}]
    await club.load("2026-01-05,Anna,Xia,1-0\n")
    assert await state() == [{"Anna"}, set(), {"Anna"}]
    await club.correct("data undo")
    await club.correct("game amend", game=1, result="Ben beat Anna")
    assert await state() == [set(), {"Ben"}, {"Ben"}]
    await club.run(owner, "league roles", role=champion, remove=True)
    club.guild.remove_member(club.anna)
    club.anna = club.member("Anna")
    assert await state() == [set(), {"Ben"}, set()]


async def test_role_comes_with_the_new_list_and_spares_one_given_by_hand(club, world, owner):
    await club.correct("league settings", period="day")
    role = club.guild.create_role("Strong")
    club.cem = club.member("Cem", roles=[role])
    await club.run(owner, "league roles", role=role, rating=1510.0)
    await club.play(club.anna, club.cem)
    await world.wait(60)
    assert holders(club, role) == {"Cem"}
    await world.wait(DAY)
    assert holders(club, role) == {"Anna", "Cem"}
    await club.correct("game amend", game=1, result="Cem beat Anna")
    await world.wait(60)
    await club.correct("game void", game=1)
    await world.wait(60)
    assert holders(club, role) == {"Cem"}


async def test_member_who_comes_back_gets_the_role_again(club, world, owner):
    role = club.guild.create_role("Champion")
    await club.play(club.anna, club.ben)
    await club.run(owner, "league roles", role=role, rank=1)
    club.guild.remove_member(club.anna)
    club.anna = club.guild.add_member(club.anna.user)
    await world.wait(DAY)
    assert holders(club, role) == {"Anna"}


async def test_dangerous_roles_are_refused(club, owner):
    moderators = club.guild.create_role("Mods", permissions=discord.Permissions(ban_members=True))
    janitors, plain = club.guild.create_role("Janitors"), club.guild.create_role("Plain")
    club.guild.create_text_channel(
        "lobby", overwrites={janitors: discord.PermissionOverwrite(manage_messages=True)}
    )
    for role in (moderators, janitors):
        assert "moderation" in text(await club.run(owner, "league roles", role=role, rank=1))
    assert "couldn't give that role yourself" in text(await club.organise("league roles", role=plain, rank=1))
    await club.organise("league setup", organiser_role=plain)
    assert "organiser role" in text(await club.run(owner, "league roles", role=plain, rank=1))


async def test_missing_permission_is_told_once_and_caught_up(club, world, owner):
    role = club.guild.create_role("Champion")
    await club.run(owner, "league roles", role=role, rank=1)
    club.env.inject_error("PUT", "/guilds/*/roles/*", status=403, code=50013, times=2)
    for _ in range(2):
        await club.play(club.anna, club.ben)
        await world.wait(30)
    assert len(club.posts("I can't keep")) == 1 and holders(club, role) == set()
    await world.wait(DAY)
    assert holders(club, role) == {"Anna"}


async def test_digest_comes_on_monday_after_a_week_with_games(club, world):
    await club.play(club.anna, club.ben)
    await club.organise("league settings", digest=True)
    await world.wait(15 * DAY)
    (digest,) = club.posts("Last week in")
    assert "Anna 1500 → 1520 (+20)" in text(digest) and f"{digest.created_at:%a %H}" == "Mon 09"


async def test_decay_is_part_of_the_replay(club, world):
    await club.play(club.anna, club.ben)
    await club.correct("league settings", decay=8.0, decay_days=30)
    await world.restart(away=60 * DAY)  # The first of May is the first with more than 30 idle days.
    assert club.ratings() == {"Anna": 1512, "Ben": 1480}
    await world.restart(away=90 * DAY)
    assert club.ratings() == {"Anna": 1500, "Ben": 1480}
    assert "Decay since the last game: −20" in text(await club.run(club.anna, "profile"))
    await club.correct("game amend", game=1, date="2026-06-20")
    assert club.ratings() == {"Anna": 1512, "Ben": 1480}
