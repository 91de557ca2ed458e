"""A member who has the name of an unlinked player, by docs/members/names.md."""

from tests.life.fixtures import numbers_of
from tests.life.games import Link
from tests.life.stored import players_of

CONFIRMING = ("confirm", "confirm_some", "confirm_list")


def made(step):
    """The earlier players whom users are taken for in this step because of their names."""
    rows = {user: step.after.recognitions.get(user) for _, user in step.touched("recognitions")}
    return {
        user: row["player"]
        for user, row in rows.items()
        if step.who
        and row
        and row["player"] in step.before.guests()
        and step.after.player_of(user) == row["player"]
    }


def parted(club, step):
    """The links that this step takes back."""
    title = step.card.title if step.applied else ""
    on_trial = title.startswith("Forget") and "No organiser has agreed yet" in step.card.text
    if not (step.name == "not_me" or title.startswith("Take the member") or on_trial):
        return {}
    return {
        user: link
        for user, link in club.games.links.items()
        if step.before.player_of(user) == link.player != step.after.player_of(user)
    }


def moves(club, step):
    """Whether the member who acts leaves a player or joins one."""
    return step.who.id in parted(club, step) or (step.name == "thats_me" and step.who.id in made(step))


def follow(club, step):
    """Keeps the test's list in step."""
    games = club.games
    for user, link in parted(club, step).items():
        for number, entry in games.entries.items():
            if link.player not in players_of(entry.game.ranking) or number in link.earlier:
                continue
            now = step.after.played[number]
            fixture = any(number in numbers_of(row) for row in step.before.fixtures.values())
            # A fixture's game goes with the entry in the season, which the test's list doesn't hold.
            if link.player not in players_of(now.ranking) if fixture else user in entry.users:
                assert step.added("players"), f"Game #{number} is the member's, who has no new player."
                games.move(number, link.player, step.added("players")[0])
            elif (entry.status, now.status) == ("counted", "pending"):
                entry.status = "pending"
        del games.links[user]
    for user, player in made(step).items():
        own = step.before.player_of(user)
        brought = {n for n, entry in games.entries.items() if own in players_of(entry.game.ranking)}
        for number in brought:
            games.move(number, own, player)
            games.entries[number].users.add(user)
        games.links[user] = Link(player, games.entries.keys() - brought)


def note_own_games(club, step):
    """A game is a member's own once they have confirmed it, by a button or by telling of it too."""
    if step.who and (step.name in CONFIRMING or step.telling):
        for number in club.games.entries.keys() & set(step.changed("games")):
            if step.after.played[number].status == "counted":
                club.games.entries[number].users.add(step.who.id)


def a_link_by_name_is_asked_about(club, step):
    offered = (
        {control.id for one in club.messages() for control in club.read(one).controls} if made(step) else ()
    )
    for user, player in made(step).items():
        member = next(one for one in club.people if one.id == user)
        names = {form for name in club.names[player] for form in (name, name.partition(" (")[0])}
        assert names & {member.name, club.nickname(member)}, f"{member.name} was taken for {names}."
        row = step.before.players[player]
        assert not (row["suspended"] or row["retired"]), f"{member.name} was taken for a player who is out."
        if step.name != "thats_me":
            assert step.before.player_of(user) is None, f"{member.name} had a player already."
            assert f"elo:not_me:{user}" in offered, f"{member.name} wasn't asked “Is that you?”."
        club.tally["a link by name", "done"] += 1


def an_answer_is_followed(club, step):
    if step.name not in ("thats_me", "not_me", "same_person", "not_same_person") or step.refused:
        return
    user, *player = step.control.numbers
    if step.name in ("same_person", "not_same_person"):
        assert step.who not in club.members, "A member decided on a link."
        return
    assert step.who.id == user, "Somebody else answered “Is that you?”."
    now = step.after.player_of(user)
    if step.name == "thats_me":
        assert [now] == player or "organiser" in step.reply.text, "The member said yes, and isn't linked."
    else:
        linked = user in club.games.links and club.games.links[user].player == now
        assert not linked or "published list" in step.reply.text, "The member said no, and stays linked."
