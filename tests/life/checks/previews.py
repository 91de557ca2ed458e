"""An applied preview did what its card showed. Everything expected is read from the card's text."""

import json
import re

from tests.life.wording import day_in_words, shows

NUMBER = r"−?\d+(?:\.\d+)?"
MANY = r"(Void|Restore) (\d+) games?\?"
MOVES = [
    rf"(?P<name>.+) (?P<before>{NUMBER}) → (?P<after>{NUMBER}) \([+−±][\d.]+\)",
    rf"(?P<name>.+) (?P<before>{NUMBER}) → no rating",
    rf"(?P<name>.+) new at (?P<after>{NUMBER})",
    r"(?P<name>.+) has no rating yet",
]


def an_applied_preview_did_what_it_showed(club, step):
    if not step.applied:
        return
    club.tally[f"applied: {step.card.title.split()[0]}", "done"] += 1
    promised = next((read for title, read in GAMES.items() if re.match(title, step.card.title)), None)
    numbers = promised(step) if promised else []
    old, new = step.before.played, step.after.played
    changed = {number for number in old | new if old.get(number) != new.get(number)}
    assert changed <= set(numbers), f"The preview didn't mention games {changed - set(numbers)}."
    if re.search(r"^(Top ten|Leaderboard)$", step.card.text, re.M):
        _top_ten(step)
    else:
        for league in step.after.leagues:
            _moves(step, league, club.names)


def _equal(shown, rating):
    """A rating of 0 means unrated in some systems."""
    if shown is None or rating is None:
        return shown is None and not rating
    decimals = len(shown.partition(".")[2])
    return abs(float(shown.replace("−", "-")) - rating) <= 0.5001 / 10**decimals


def _is_called(shown, *names):
    """A row shortens a name that doesn't fit its line."""
    start, cut, end = shown.partition("…")
    return any(name.startswith(start) and name.endswith(end) if cut else name == shown for name in names)


def _moves(step, league, names):
    """A waiting preview keeps the names that its players had when it was made."""
    old, new = step.before.ratings(league), step.after.ratings(league)
    heading = f"\nRatings in {step.after.leagues[league]['name']}\n"
    block = step.card.text.partition(heading)[2].partition("\n\n")[0]
    players = [*step.before.players.items(), *step.after.players.items()]
    named = set()
    for line in block.splitlines():
        if match := next(filter(None, (re.fullmatch(move, line) for move in MOVES)), None):
            said = match.groupdict()
            meant = {
                player for player, row in players if _is_called(said["name"], row["name"], *names[player])
            }
            stored = [(old.get(player), new.get(player)) for player in meant]
            fits = any(_equal(said.get("before"), a) and _equal(said.get("after"), b) for a, b in stored)
            assert fits, f"The preview said “{line}”, but the rating went {stored}."
            named |= meant
    if "more player" not in block:
        slight = 1 if "too little to show" in block else 1e-9
        moved = {
            p: (old.get(p), new.get(p)) for p in old | new if abs(old.get(p, 0) - new.get(p, 0)) > slight
        }
        unnamed = {player: move for player, move in moved.items() if player not in named}
        assert not unnamed, f"The preview didn't show that these ratings in league {league} move: {unnamed}"


def _top_ten(step):
    league = step.after.league_named(re.search(r" into (.+)\?", step.card.title)[1])
    # Elsewhere the list includes what is still pending.
    if {rules["period"] for rules in step.after.rules(league)} == {"game"}:
        ratings = step.after.ratings(league)
        rows = re.findall(rf"^`[ \d]+` ({NUMBER}|–) (.+)$", step.card.text, re.M)
        # It leaves out the retired, the suspended, the unranked, and those who haven't played for long.
        least = max(1, json.loads(step.after.leagues[league]["policy"]).get("placement_games", 0))
        recent = {
            player
            for (one, player), row in step.after.standings.items()
            if one == league
            and row["last_day"] >= step.at.toordinal() - 7
            and not (step.after.players[player]["retired"] or step.after.players[player]["suspended"])
            and row["wins"] + row["draws"] + row["losses"] >= least
        }
        assert min(10, len(recent)) <= len(rows) <= min(10, len(ratings)), (
            "The top ten had other players than the league has."
        )
        for shown, name in rows:
            stored = [
                rating for player, rating in ratings.items() if _is_called(name, step.after.name(player))
            ]
            fits = any(_equal(None if shown == "–" else shown, rating) for rating in stored)
            assert fits, f"The top ten had {name} at {shown}, but the rating is {stored}."


def _require_shown(step, line, game):
    fits = game and (shows(line, game, step.after) or shows(line, game, step.before))
    assert fits, f"The preview said “{line}”, but the game is {game}."


def _correction(step):
    verb, number = re.match(r"(\w+) game #(\d+)", step.card.title).groups()
    old, new = step.before.played.get(number := int(number)), step.after.played.get(number)
    lines = [line for line in step.card.text.splitlines()[1:] if "has changed since you looked" not in line]
    was, now = (lines[0].removeprefix("Was: "), lines[verb == "Amend"].removeprefix("Now: "))
    for line, game in ((was, old), (now, new)):
        _require_shown(step, line, game)
        assert f"({day_in_words(game.day)}" in line, f"The preview said “{line}”, but the day is {game.day}."
    assert new.status == ("void" if verb == "Void" else "counted"), f"Game #{number} is {new.status}."
    if new.league != old.league:
        names = [step.after.leagues[game.league]["name"] for game in (old, new)]
        assert "Moves from {} to {}".format(*names) in lines, "The preview didn't show the other league."
    return [number]


def _many(step):
    """A card may have room for only the first games."""
    count, moved = int(re.match(MANY, step.card.title)[2]), _moved(step, "status")
    assert len(moved) == count, f"The preview was about {count} games, but {moved} changed."
    for number, line in re.findall(r"^`#(\d+)` (.+)", step.card.text, re.M):
        assert int(number) in moved, f"Game #{number} was listed, and stayed as it was."
        _require_shown(step, line, step.after.played[int(number)])
    return moved


def _ruling(step):
    number = int(re.search(r"#(\d+)", step.card.title)[1])
    old, new = step.before.played[number], step.after.played[number]
    assert new == old._replace(status="counted"), f"Game #{number} went from {old} to {new}."
    return [number]


def _confirmed(step):
    """The waiting games that a list or a file names and confirms."""
    named = {
        int(number)
        for line in re.findall(r"Line \d+:.*", step.card.text)
        for number in re.findall(r"#(\d+)", line)
    }
    return [
        number
        for number in named & step.before.played.keys()
        if step.before.played[number].status == "pending"
        and step.after.played[number] == step.before.played[number]._replace(status="counted")
    ]


def _list(step):
    listed = {int(number): line for number, line in re.findall(r"^`#(\d+)` (.+)", step.card.text, re.M)}
    assert list(listed) == step.added("games"), f"The list added games {step.added('games')}."
    for number, line in listed.items():
        _require_shown(step, line, step.after.played[number])
    return [*listed, *_confirmed(step)]


def _count(step, pattern):
    return sum(map(int, re.findall(pattern, step.card.text)))


def _file(step):
    added = step.added("games")
    assert len(added) == _count(step, r"(\d+) new rated game"), f"The file added games {added}."
    assert len(step.added("players")) == _count(step, r"(\d+) new player"), "The file added other players."
    return [*added, *_confirmed(step)]


def _undo(step):
    gone = [number for number in step.before.games if number not in step.after.games]
    assert len(gone) == _count(step, r"Import \d+ of .*: (\d+) game"), f"The undo removed games {gone}."
    return [*gone, *map(int, re.findall(r"#(\d+)", step.card.text))]


def merged(step):
    """The player who disappears or comes back in this step, and the one who stays."""
    (source,) = [
        player
        for player in step.changed("players")
        if step.before.players[player]["merged_into"] != step.after.players[player]["merged_into"]
    ]
    return source, step.after.players[source]["merged_into"] or step.before.players[source]["merged_into"]


def copies(step):
    """The games that a merge voids because the other name has them too."""
    return [
        int(number) for number in re.findall(r"Game #(\d+) is the same game as .* voided", step.card.text)
    ]


def _merge(step):
    source, target = map(step.before.name, merged(step))
    assert step.card.title == f"Merge {source} into {target}?", f"{source} was merged into {target}."
    old, new = step.before.played, step.after.played
    moved = [number for number in old if old[number].ranking != new[number].ranking]
    voided = [number for number in old if old[number].status != new[number].status]
    assert len(moved) == _count(step, r"(\d+) games? moves? to"), f"The merge moved games {moved}."
    announced = _count(step, r"Both played in (\d+)") + len(copies(step))
    assert len(voided) == announced, f"The merge voided games {voided}."
    return moved + voided


def _unmerge(step):
    """The card names no games. The test's list knows which go back."""
    source, target = map(step.after.name, merged(step))
    assert step.card.title == f"Take {source} and {target} apart again?", f"{source} left {target}."
    return step.changed("games")


def _moved(step, column):
    return [n for n in step.changed("games") if step.before.games[n][column] != step.after.games[n][column]]


def _parting(step):
    moved = _moved(step, "sides")
    assert len(moved) == _count(step, r"(\d+) games? moves? to"), f"The parting moved games {moved}."
    return [*moved, *map(int, re.findall(r"#(\d+)", step.card.text))]


def _forgetting(step):
    """Only a link on trial makes it change games. The test's list knows which."""
    return step.changed("games") if "No organiser has agreed yet" in step.card.text else []


def _split(step):
    moved = _moved(step, "league")
    assert len(moved) == _count(step, r"(\d+) games? moves? to"), f"The split moved games {moved}."
    return moved


GAMES = {
    r"(Void|Restore|Amend) game #": _correction,
    MANY: _many,
    r"Let the result of game #": _ruling,
    r"Record these games": _list,
    r"Import ": _file,
    r"Take this import back": _undo,
    r"Merge ": _merge,
    r"Take .* apart again": _unmerge,
    r"Take the member .* apart": _parting,
    r"Forget ": _forgetting,
    r"Keep the doubles of ": _split,
}
"""By a preview's title, what checks its games and returns their numbers. No other preview changes a game."""
