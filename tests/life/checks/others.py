"""What a member who is no organiser can't do to other people."""

import json
import re

from tests.life.checks import links
from tests.life.stored import players_of


def _selves(step):
    """The member's player, and those that were merged into it."""
    selves = [player] if (player := step.before.player_of(step.who.id)) else []
    for player in selves:
        selves += [number for number, row in step.before.players.items() if row["merged_into"] == player]
    return set(selves)


def _differences(step, table, key):
    old, new = getattr(step.before, table)[key], getattr(step.after, table).get(key)
    return {"everything"} if new is None else {name for name in dict(old) if old[name] != new[name]}


def a_member_changes_nothing_of_other_people(club, step):
    if step.who not in club.members:
        return
    selves, before = _selves(step), step.before
    merged = selves - {before.player_of(step.who.id)}
    users = {step.who.id}.union(*(club.users[player] for player in merged))
    for table in ("games", "reports"):
        for number in step.changed(table):
            report, differences = before.reports.get(number), _differences(step, table, number)
            own = selves & players_of(before.played[number].ranking)
            own = own or (report and users & {report["reporter"], report["disputer"]})
            allowed = {"status"} if own else set()
            # The test's list knows which games go with a member who leaves or joins a player.
            allowed |= {"sides"} if own and links.moves(club, step) else set()
            # The daily cap follows from the record, and has a check of its own.
            allowed |= {"capped"}
            # The bot notes on a report who else has told of the game.
            if table == "reports":
                allowed = differences if own else {"echoed_by", "undo_until"}
            assert differences <= allowed, f"A member changed {differences} of game #{number}."
    nicknames = {member.id: club.nickname(member) for member in club.people}
    followed = set()
    for player in set(step.changed("players")) - selves:
        row, differences = step.after.players.get(player), _differences(step, "players", player)
        if player in links.made(step).values() and differences <= {"user", "follows_discord", "notify"}:
            continue
        follows = differences == {"name"} and row["name"] == nicknames.get(row["user"])
        assert follows, f"A member changed {differences} of {before.name(player)}."
        followed.add(player)
    for key in step.changed("names"):
        assert before.names[key]["player"] in selves | followed, f"A member took the name “{key}” away."
    for table in ("leagues", "events", "seasons", "entrants"):
        for key in step.changed(table):
            own = table == "entrants" and selves & set(json.loads(before.entrants[key]["players"]))
            renamed = _differences(step, table, key) & {"name", "everything"}
            assert own or not renamed, f"A member changed “{getattr(before, table)[key]['name']}” in {table}."
    assert not step.changed("adjustments"), "A member changed a rating that an organiser had set."
    for draft in step.changed("drafts"):
        row = before.drafts[draft]
        if row["owner"] not in users and row["expires"] > step.at.timestamp():
            forgets = step.applied and step.card.title.startswith("Forget")
            assert forgets and _is_about(club, step, row, selves), (
                f"A member took away the preview {row['body']}."
            )


def _is_about(club, step, draft, selves):
    """Whether a preview holds this member's id or one of their names, which forgetting must erase."""
    names = [name for player in selves for name in club.names[player]]
    texts = [(draft["file"] or b"").decode(errors="replace"), *re.findall(r'"([^"]*)"', draft["body"])]
    numbers = set(map(int, re.findall(r"\d+", draft["body"])))
    named = any(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text) for name in names for text in texts)
    return named or numbers & {step.who.id, *selves} or texts[0].startswith("PK")


def a_member_changes_no_published_list(club, step):
    # Whoever is forgotten on trial takes their games along, as no organiser could part them afterwards.
    if step.who in club.members and not (step.applied and links.moves(club, step)):
        for league, _ in (key for _, key in step.touched("standings")):
            periods = {rules["period"] for rules in step.after.rules(league)}
            assert periods & {"game", "event"}, f"A member changed the published list of league {league}."


def a_suspension_holds(club, step):
    suspended = club.games.suspended
    for user in links.parted(club, step).keys() & suspended.keys():
        suspended[user] = step.after.player_of(user) or step.added("players")[0]
    if step.who in club.organisers and not (step.applied and step.card.title.startswith("Forget")):
        for _, player in step.touched("players"):
            row = step.after.players.get(player)
            for user in [user for user, one in suspended.items() if one == player]:
                del suspended[user]
            if row and row["suspended"] and row["user"]:
                suspended[row["user"]] = player
    for number in step.added("games") if step.who else ():
        users = {step.after.players[one]["user"] for one in players_of(step.after.played[number].ranking)}
        # A file is the organiser's own word on what was played.
        if not step.applied or not step.card.title.startswith("Import"):
            assert not users & suspended.keys(), f"A suspended member plays in the new game #{number}."
        assert step.who not in club.members or step.who.id not in suspended, "A suspended member reported."
