"""Builds divisions and plays them."""

from dataclasses import replace

from bot.model.result import DOUBLE_FORFEIT, FORFEIT_LOSS, FORFEIT_WIN, WIN, from_scores
from bot.model.seasons.rules import SeasonRules
from bot.model.seasons.season import Division, Entrant
from bot.seasons.formats.protocol import NoLegalPairing
from bot.seasons.formats.registry import FORMATS
from bot.seasons.pairing import next_round, round_count


def field(format, size, ties=(), **rules):
    """Ids equal seeds."""
    entrants = (Entrant(1, n, (n,), division=1, seed=n, rating=2000 - 10 * n) for n in range(1, size + 1))
    return Division(SeasonRules(format, **rules), tuple(entrants), tuple(ties))


def changed(division, id, **changes):
    return division._replace(
        entrants=tuple(replace(e, **changes) if e.id == id else e for e in division.entrants)
    )


def joined(division, round):
    n = len(division.entrants) + 1
    late = Entrant(1, max(e.id for e in division.entrants) + 1, (n,), seed=n, rating=1500, first_round=round)
    return division._replace(entrants=(*division.entrants, late))


def played(division, rounds, result=lambda tie: WIN):
    for round in rounds:
        ties = (tie._replace(result=tie.result or result(tie)) for tie in next_round(division, round))
        division = division._replace(ties=(*division.ties, *ties))
    return division


def pairs(ties):
    return [(tie.first, tie.second) for tie in ties]


def eventful(format, size, random, **rules):
    """Yields the division before each round and that round's ties, and at last the whole with no ties."""
    division = field(format, size, **rules)
    ids = random.sample(range(100, 200), size)
    division = division._replace(entrants=tuple(replace(e, id=ids.pop()) for e in division.entrants))
    round = 1
    while round <= round_count(division):
        often = min(0.3, 2 / round_count(division))
        if round > 1 and not FORMATS[format].eliminates and random.random() < often:
            division = joined(division, round)
        if random.random() < often:
            division = changed(division, random.choice(division.entrants).id, withdrawn=True)
        if format == "swiss" and random.random() < 0.5:
            entrant = random.choice(division.entrants)
            division = changed(division, entrant.id, byes=(*entrant.byes, round))
        try:
            ties = next_round(division, round, relaxed=True)
        except NoLegalPairing:
            break
        yield division, ties
        division = division._replace(
            ties=(*division.ties, *(_settled(division, tie, random) for tie in ties))
        )
        round += 1
    yield division, None


def _settled(division, tie, random):
    if tie.result:
        return tie
    if random.random() < 0.03:
        return tie._replace(annulled=True)
    if random.random() < 0.2:
        return tie._replace(result=random.choice([FORFEIT_WIN, FORFEIT_LOSS] * 2 + [DOUBLE_FORFEIT]))
    tie = tie._replace(result=from_scores([random.randrange(4), random.randrange(4)]))
    if not FORMATS[division.rules.format].is_decided(division.rules, tie):
        return tie._replace(result=tie.result._replace(shootout=(2, 1)))
    return tie
