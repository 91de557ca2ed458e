"""Each game that was really played counts once. This module keeps the test's list in step."""

import re

from tests.life.checks import links
from tests.life.checks.previews import MANY, copies, merged
from tests.life.games import LIVE, Entry, Version
from tests.life.stored import players_of, sides_of
from tests.life.wording import NOT_THAT_GAME

REASONS = (
    "suspended|has retired|is archived|answered already|earlier backup|Only its players"
    "|is disputed|has ruled|player no longer exists|which is the limit|`/record` tells you why"
)
"""The words by which a rightful refusal of a game is known."""


def each_game_counts_once(club, step):
    games, stored = club.games, step.after
    _follow_leagues(games, step)
    links.follow(club, step)
    _follow_edit(games, step)
    for real in games.reals.values() if step.added("players") or step.changed("players") else ():
        games.rename(real, stored.meaning)
    if step.applied:
        _follow_correction(games, step)
    for number in step.added("games") if step.name != "restore" else ():
        _enter(club, step, number)
    for number, entry in games.entries.items():
        if (game := stored.played.get(number)) and _may_become(club, step, entry, game.status):
            entry.status = game.status
            if step.name in ("confirm", "confirm_some", "confirm_list", "confirm_referred"):
                games.reals[entry.real].versions[step.who.id] = game.ranking
    links.note_own_games(club, step)
    expected = {number: entry.game for number, entry in games.entries.items()}
    for number in expected.keys() | stored.played.keys():
        wanted, found = expected.get(number), stored.played.get(number)
        assert found == wanted, f"Game #{number} is {found}, but by the test's list it is {wanted}."
        assert found.league == games.filed(found.league, found.ranking), (
            f"Game #{number} is in the wrong list."
        )
    live = [entry.real for entry in games.entries.values() if entry.status in LIVE]
    assert len(live) == len(set(live)), "One game is in the record twice."


def _follow_leagues(games, step):
    """Two leagues that are founded at once are singles and doubles, and so is one that is split."""
    new = step.added("leagues") if step.who else []
    if len(new) == 2:
        games.pairs.append(tuple(new))
    elif step.applied and (split := re.match("Keep the doubles of (.+) apart", step.card.title)):
        games.pairs.append((step.before.league_named(split[1]), *new))
        for real in games.reals.values():
            real.league = games.filed(real.league, real.ranking)
        for entry in games.entries.values():
            entry.league = games.filed(entry.league, entry.game.ranking)


def _follow_edit(games, step):
    """A new wording takes back the waiting report of its own message, and no other."""
    mention = step.telling and games.mentions.get(step.telling.mention)
    if not mention:
        return
    mention.listed |= step.applied
    entry = games.entries.get(mention.number)
    if entry and entry.status == "pending" and step.after.played[mention.number].status == "withdrawn":
        assert step.before.reports[mention.number]["dispute"] is None, "An edit took a disputed report back."
        entry.status = "withdrawn"


def _enter(club, step, number):
    """A new number must be a game that was told in this step, and that the bot didn't have."""
    game, games = step.after.played[number], club.games
    telling = step.telling
    assert telling and games.filed(telling.league, game.ranking) == game.league, (
        f"Nobody told the bot of game #{number} in league {game.league}."
    )
    note = step.after.reports[number]["note"] if number in step.after.reports else None
    lines = [
        line
        for line in telling.lines
        if line.version(step.before, step.after).ranking == game.ranking
        and game.day in (line.day, line.day if line.dated or telling.mention else club.today)
    ]
    assert lines, f"Nobody told the bot of game #{number}: {game}"
    assert note in [line.note for line in lines], f"Game #{number} has the note {note!r}."
    line = next((line for line in lines if not step.telling.known_as(club, line)), None)
    assert line, f"Game #{number} is game #{step.telling.known_as(club, lines[0])[0]} a second time."
    assert game.status in LIVE, f"The new game #{number} is {game.status}."
    version, batch = Version(game.ranking, game.day, line.dated), next(iter(step.added("imports")), None)
    named = {int(word[2:-1]) for word in players_of(line.words) if word.startswith("<@")}
    users = {step.who.id, *named, *telling.chosen}
    games.entries[number] = Entry(
        line.real, game.league, [version], game.status, step.who.id, batch, note, users
    )
    if telling.mention and not telling.listed:
        games.mentions[telling.mention].number = number
    games.reals[line.real].versions[step.who.id] = game.ranking
    if series := step.after.games[number]["series"]:
        club.tally["a series", "single games" if series > 0 else "whole"] += 1


def _may_become(club, step, entry, status):
    """The changes of status that need no preview."""
    if entry.status == status:
        return False
    if (entry.status, status) == ("pending", "counted"):
        player = step.who and step.after.player_of(step.who.id)
        agrees = player in players_of(entry.game.ranking) and step.who.id != entry.reporter
        return agrees or step.who not in club.members
    if (entry.status, status) == ("counted", "pending"):
        return any(map(step.pressed, NOT_THAT_GAME)) or (step.applied and "import back" in step.card.title)
    return status == "withdrawn" and step.name == "withdraw" and step.who.id == entry.reporter


def _follow_correction(games, step):
    """The check of previews has compared the card with the database, so either may be read here."""
    title = step.card.title
    if match := re.match(r"(Void|Restore|Amend) game #(\d+)", title):
        entry, game = games.entries[int(match[2])], step.after.played[int(match[2])]
        entry.status, entry.voided = "void" if match[1] == "Void" else "counted", None
        if match[1] == "Amend":
            last = entry.versions[-1]
            entry.versions.append(Version(game.ranking, game.day, last.dated or game.day != last.day))
            entry.league = games.reals[entry.real].league = game.league
    elif match := re.match(MANY, title):
        numbers = [n for n, game in step.after.played.items() if game != step.before.played[n]]
        for number in numbers:
            entry = games.entries[number]
            if match[1] == "Void":
                assert entry.status in LIVE, f"Game #{number} was {entry.status}, and is voided."
                entry.status, entry.voided = "void", (step.at, step.card.id, entry.status)
            else:
                assert entry.voided, f"Game #{number} is back, though it wasn't voided with others."
                entry.status = entry.voided[-1]
        if match[1] == "Restore":
            assert len({games.entries[n].voided[:2] for n in numbers}) == 1, (
                "Several voidings were taken back."
            )
            for number in numbers:
                games.entries[number].voided = None
    elif title.startswith("Take this import back"):
        batch = int(re.search(r"Import (\d+) of", step.card.text)[1])
        games.entries = {number: entry for number, entry in games.entries.items() if entry.batch != batch}
    elif title.startswith("Merge "):
        source, target = merged(step)
        played = {n: players_of(entry.game.ranking) for n, entry in games.entries.items()}
        moved = [n for n, players in played.items() if source in players and target not in players]
        both = [n for n, players in played.items() if {source, target} <= players] + copies(step)
        moved = [n for n in moved if n not in both]
        clashes = {n: games.entries[n].status for n in both if games.entries[n].status in LIVE}
        games.merges[source] = moved, clashes
        for number in moved:
            games.move(number, source, target)
        for number in clashes:
            games.entries[number].status = "void"
    elif re.match("Take .* apart again", title):
        source, target = merged(step)
        moved, clashes = games.merges.pop(source)
        for number in games.entries.keys() & moved:
            games.move(number, target, source)
        for number in games.entries.keys() & clashes.keys():
            games.entries[number].status = clashes[number]


def a_game_is_refused_only_for_a_reason(club, step):
    """Otherwise a bot that took no game at all would pass."""
    if step.telling and step.telling.lines and not step.telling.spoiled and step.refused:
        assert re.search(REASONS, step.reply.text), "The bot refused a game that was played."
        if "tells you why" in step.reply.text:
            suspended = club.games.suspended or any(row["suspended"] for row in step.after.players.values())
            assert suspended, "The bot keeps its reason for a refusal secret, and nobody is suspended."


def a_list_confirms_the_waiting_games_in_it(club, step):
    """An organiser's word makes other people's game count, also if it was reported before."""
    telling, entries = step.telling, club.games.entries
    if not (step.applied and telling and step.who not in club.members):
        return
    for line in telling.lines:
        told = line.version(step.before, step.after).ranking
        alike = [n for n, entry in entries.items() if sides_of(entry.game.ranking) == sides_of(told)]
        # Among several games of the same players, the bot can't know which one the line means.
        if len(alike) == 1 and step.after.player_of(step.who.id) not in players_of(told):
            game, report = entries[alike[0]].game, step.after.reports.get(alike[0])
            waits = game.status == "pending" and game.ranking == told and report["dispute"] is None
            assert not (waits and entries[alike[0]].real == line.real), f"Game #{alike[0]} still waits."
