"""The adapter to gacrux (https://www.gacrux.no), which pairs by the FIDE Dutch system (C.04.3).

Teams on boards are paired by its Swiss Team Pairing System (C.04.6).
"""

from collections.abc import Collection, Iterable, Sequence
from decimal import Decimal
from typing import Any

from bot.model.result import DRAW, Kind
from bot.model.seasons.season import Division, Tie
from bot.seasons.scoring import outcomes

Board = tuple[int, int | None]

_LETTERS = {1.0: "W", 0.5: "D", 0.0: "L"}


def pair(
    division: Division,
    round: int,
    rounds: int,
    present: Collection[int],
    apart: Iterable[Collection[int]] = (),
    top_white: bool = True,
) -> list[Board] | None:
    """The boards in order, with the bye last, or None if the rules allow no pairing.

    Those who played each other never meet again, and neither do the pairs in `apart`.
    """
    # These are imported late, because they load networkx, which is slow.
    from gacrux.gacruxexeptions import GacruxNoLegalPairing  # type: ignore[import-untyped]
    from gacrux.pairingdutch import pairing_dutch  # type: ignore[import-untyped]
    from gacrux.pairingfideteam import pairing_fideteam  # type: ignore[import-untyped]

    ids = [entrant.id for entrant in division.entrants]
    numbers = {entrant: number for number, entrant in enumerate(ids, 1)}
    # gacrux fails on a negative score. The same amount more for every round changes no score group.
    points = [Decimal(str(points)) for points in (*division.rules.points, 0)]
    win, draw, loss, zero = (value - min(points) for value in points)
    # Built directly, because gacrux's TRF reader refuses some points systems and raises nothing.
    earlier = [tie for tie in division.ties if tie.round < round and not tie.annulled]
    event: dict[str, Any] = {
        "tournamentType": "Swiss",
        "teamTournament": False,
        "numRounds": rounds,
        "currentRound": round - 1,
        "topColor": "w" if top_white else "b",
        "scoreSystem": {"game": {"W": win, "D": draw, "L": loss, "Z": zero, "P": "W"}},
        "competitors": [{"cid": n, "random": n, "present": e in present} for e, n in numbers.items()],
        "gameList": [_game(tie, numbers) for tie in earlier],
        "prohibited": [
            {"firstRound": round, "lastRound": round, "competitors": [numbers[side] for side in sides]}
            for sides in apart
        ],
    }
    engine = pairing_dutch
    if division.rules.boards > 1:
        engine, event = pairing_fideteam, _for_teams(event, earlier, division.rules.boards)
    try:
        brackets = engine(event, round, {"experimental": [], "verbose": 0}).compute_pairing(False)
    except GacruxNoLegalPairing:
        return None
    pairs = sorted((pair for bracket in brackets for pair in bracket["pairs"]), key=lambda p: p["board"])
    return [(ids[pair["w"] - 1], ids[pair["b"] - 1] if pair["b"] else None) for pair in pairs]


def _game(tie: Tie, numbers: dict[int, int]) -> dict[str, Any]:
    game: dict[str, Any] = {"round": tie.round, "black": None}
    sides = outcomes([tie._replace(result=tie.result or DRAW)])
    for colour, side in zip(("white", "black"), sides, strict=False):
        # To gacrux, the bye that a pairing gives is a game played against nobody.
        allocated = side.kind is Kind.BYE and side.score == 1
        game["played"] = allocated or side.kind is Kind.PLAYED
        game[colour] = {"cid": numbers[side.entrant], "result": "P" if allocated else _LETTERS[side.score]}
    return game


def _for_teams(event: dict[str, Any], ties: Sequence[Tie], boards: int) -> dict[str, Any]:
    """The same event with its games as matches. Board points play a part in who gets White."""
    matches = event["gameList"]
    for match, tie in zip(matches, ties, strict=True):
        # gacrux takes a match's board points as given only if it names a game, so all name an empty one.
        match["games"] = [0]
        scores = tie.result.scores if tie.result and tie.result.scores else (boards / 2, boards / 2)
        if tie.second is not None:
            for colour, score in zip(("white", "black"), scores, strict=True):
                match[colour]["gpoints"] = Decimal(str(score))
    game = {"W": Decimal(1), "D": Decimal("0.5"), "L": Decimal(0), "Z": Decimal(0), "P": "W"}
    byes = {"PG": "W*", "HG": "D*"}
    return event | {
        "teamTournament": True,
        "teamSize": boards,
        "scoreSystem": {"game": game, "match": event["scoreSystem"]["game"] | byes},
        "competitors": [team | {"cplayers": []} for team in event["competitors"]],
        "matchList": matches,
        "gameList": [{"id": 0, "round": 0, "white": None, "black": None, "played": True}],
    }
