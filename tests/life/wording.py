"""Games in words: as people type them, and as the bot's cards must show them."""

from itertools import permutations, product

from tests.life.stored import ranking

NOT_THAT_GAME = ("That was another game", "That was the next game", "That was another series")
"""The buttons on the card of a game for which a report was taken."""


def in_order(ranked):
    """The sides with their places, the best first, and the same way in every run."""
    sides = [(sorted(side, key=str), place) for side, place in ranked]
    return sorted(sides, key=lambda one: (one[1], str(one[0])))


def word_for(club, seat, mentions=True):
    """How to name a player, or None if they can't be named any more."""
    if isinstance(seat, str):
        return seat if mentions or not seat.startswith("<@") else None
    row = club.stored.players.get(seat)
    if row is None or row["forgotten"] or row["merged_into"]:
        return None
    plain = row["name"].isalpha()
    return (
        f"<@{row['user']}>" if mentions and row["user"] and (not plain or club.chance(0.5)) else row["name"]
    )


def words_for(club, ranked, mentions=True):
    """The same ranking with words for its players, or None."""
    sides = in_order(ranked)
    words = [[word_for(club, seat, mentions) for seat in side] for side, _ in sides]
    return None if any(None in side for side in words) else ranking(words, [place for _, place in sides])


def typed(club, words):
    sides = [(" & ".join(side), place) for side, place in in_order(words)]
    if len(sides) > 2:
        return " ".join(f"{place}. {side}" for side, place in sides)
    (first, best), (second, other) = sides
    if best == other:
        return club.pick([f"{first} - {second} draw", f"{second} - {first} remis"])
    spellings = [f"{first} beat {second}", f"{second} lost to {first}"]
    return club.pick([*spellings, f"{first} - {second} 1-0", f"{second} - {first} 0-1"])


SENTENCES = {
    "won": ["beat {}", "I beat {}", "won against {}", "finally beat {}!! 🎉", "hab {} geschlagen"],
    "lost": ["lost to {}", "{} beat me", "got crushed by {}", "gegen {} verloren"],
    "draw": ["drew with {}", "{} and I tied", "Remis gegen {}"],
}
"""From docs/members/results.md."""


def spoken(club, who, line):
    """A line as its writer would say it, who leaves themselves out where they can."""
    me, sides = club.stored.meaning(who.mention), in_order(line.words)
    mine = next((word for side, _ in sides for word in side if club.stored.meaning(word) == me), None)
    others = [word for side, _ in sides for word in side if word != mine]
    if mine and len(others) == 1:
        words = club.pick(SENTENCES[own_result(line.words, mine)]).format(*others)
    elif len(sides) == 2:
        first, second = (" and ".join("me" if word == mine else word for word in side) for side, _ in sides)
        words = f"{first} {'drew with' if sides[0][1] == sides[1][1] else 'beat'} {second}"
    else:
        words = typed(club, line.words)
    return f"{words} {line.note}" if line.note else words


def spoken_day(day, today):
    return "yesterday" if (today - day).days == 1 else f"am {day:%d.%m.%Y}"


def own_result(ranked, seat):
    mine = next(place for side, place in ranked if seat in side)
    return "lost" if mine > 1 else "won" if max(place for _, place in ranked) > 1 else "draw"


def shows(line, game, stored):
    """Whether a line of a card begins with this game's players and result."""
    sides = in_order(game.ranking)
    for teams in product(*(permutations(map(stored.name, side)) for side, _ in sides)):
        names, places = [" & ".join(team) for team in teams], [place for _, place in sides]
        if len(names) > 2:
            ways = [" · ".join(one) for one in permutations(map("#{} {}".format, places, names))]
        elif places[0] == places[1]:
            ways = ["{} and {} drew".format(*one) for one in permutations(names)]
        else:
            ways = ["{} beat {}".format(*names)]
        if any(f"{line} ".startswith(f"{way} ") for way in ways):
            return True
    return False


def day_in_words(day):
    return f"{day.day} {day:%b %Y}"
