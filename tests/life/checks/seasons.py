"""Boards, absences, and seasons that run themselves."""

import re
from collections import Counter

from tests.life import fixtures
from tests.world import DAY, text

REARRANGING = ("Merge ", "Take ", "Forget ")
"""The previews after which a seat may hold another id, or nobody."""


def _rearranges(step):
    applied = step.applied and step.card.title.startswith(REARRANGING)
    return applied or step.name in ("restore", "not_me", "thats_me")


def _boards(stored):
    return [row for row in stored.fixtures.values() if row["match"]]


def nobody_has_two_boards_in_a_round(club, step):
    seats = Counter(
        (board["season"], board["round"], player)
        for board in _boards(step.after)
        if step.after.seasons[board["season"]]["phase"] == "running"
        for player in fixtures.seated(step.after, board)
    )
    twice = [seat for seat, count in seats.items() if count > 1]
    assert not twice, f"By season, round and player, these have two boards: {twice}"


def a_played_board_keeps_its_players(club, step):
    for number in [] if _rearranges(step) else step.changed("fixtures"):
        old, new = step.before.fixtures[number], step.after.fixtures.get(number)
        if old["match"] and fixtures.games_of(club.games, step.before, old):
            kept = new and fixtures.sides(step.after, new) == fixtures.sides(step.before, old)
            assert kept, f"Board {number} had game #{old['game']}, and got other players."


def an_open_board_has_players_who_may_play(club, step):
    stored = step.after
    for season in filter(fixtures.on_boards, fixtures.running(stored)):
        # A board whose game or ruling was taken back keeps the players that it had.
        fresh = (row for row in fixtures.unreported(club.games, stored, season) if _is_fresh(step, row))
        for player in (player for board in fresh for player in fixtures.seated(stored, board)):
            out = [why for why in ("suspended", "retired", "forgotten") if stored.players[player][why]]
            assert not out, f"{stored.name(player)} is {out[0]}, and has an open board."


def _is_fresh(step, board):
    """Whether the board, or one of its players, is new or changed in this step while it was open."""
    old = step.before.fixtures.get(board["id"])
    if step.name == "restore" or board["game"] or (old and (old["ruling"] or old["annulled"])):
        return False
    touched = set(step.changed("players")) & set(fixtures.seated(step.after, board))
    return old is None or old["players"] != board["players"] or bool(touched)


def nobody_is_paired_while_away(club, step):
    """The test notes the rounds to come that each member ticks."""
    stored, away = step.after, club.games.away
    if step.name == "choose_absences" and not step.refused:
        season, player = step.control.numbers[0], stored.player_of(step.who.id)
        ticked = map(int, step.values)
        away[season, player] = {round for round in ticked if round > stored.seasons[season]["round"]}
    for season, player in list(away):
        # A fixed team is away as a whole, so that a teammate may untick its rounds.
        mate = (
            step.name == "choose_absences"
            and fixtures.rules_of(stored.seasons[season]).get("team_size", 1) > 1
        )
        gone = player not in stored.players or stored.players[player]["user"] is None
        if gone or (mate and player != stored.player_of(step.who.id)):
            del away[season, player]
    for number in step.added("fixtures") if step.name != "restore" else ():
        row = stored.fixtures[number]
        if row in fixtures.to_play(stored, stored.seasons[row["season"]]):
            for player in fixtures.seated(stored, row):
                rounds = away.get((row["season"], player), ())
                assert row["round"] not in rounds, f"{stored.name(player)} is away in round {row['round']}."
            absent = any(one == row["season"] and row["round"] in rounds for (one, _), rounds in away.items())
            club.tally["a pairing while somebody is away", "done"] += absent


def a_match_card_shows_the_sum_of_its_boards(club, step):
    stored, messages = step.after, club.env.backend.messages.get(club.server.channel.id, {})
    for message, kind, subject in stored.season_cards if stored is not step.before else ():
        season = stored.seasons.get(subject["season"])
        if kind != "pairings" or message not in messages or not season or season["phase"] != "running":
            continue
        boards = [row for row in _boards(stored) if row["match"] in subject["fixtures"]]
        totals = Counter()
        for board in boards:
            scored = fixtures.points(club.games, stored, board) or (0, 0)
            totals.update(dict(zip((board["first"], board["second"]), scored, strict=True)))
        if boards:
            match = stored.fixtures[boards[0]["match"]]
            lines = text(club.read(messages[message]).message).splitlines()
            headline = next(line for line in lines if not line.startswith("<@"))
            shown = re.search(r" ([\d½]+)–([\d½]+) ", headline)
            score = [_number(one) for one in shown.groups()] if shown else [0, 0]
            wanted = [totals[match["first"]], totals[match["second"]]]
            assert score == wanted, f"The card says “{headline}”, but the boards add up to {wanted}."
            club.tally["a match's score against the test's list", "done"] += any(wanted)


def _number(score):
    return int(score.rstrip("½") or 0) + score.endswith("½") / 2


def a_self_settling_round_moves_on_or_calls_the_organisers(club, step):
    """It has two days from its last deadline, from the last thing that happened in it, and from a restart."""
    stored, now = step.after, club.env.now().timestamp()
    _note_calls(club, step)
    for season in fixtures.running(stored):
        if not fixtures.rules_of(season).get("settle"):
            continue
        waiting = fixtures.still_open(club.games, stored, season)
        facts = [season["round"], *(_facts(stored, row) for row in waiting)]
        before, since = club.quiet.get(season["id"], (None, now))
        since = since if facts == before and step.name not in ("restart", "restore") else now
        club.quiet[season["id"]] = facts, since
        # A ladder has no deadline of its own, so it can't stall without an open challenge.
        deadline = max(filter(None, [season["deadline"], *(row["deadline"] for row in waiting)]), default=now)
        if now < max(deadline, since) + 2 * DAY:
            continue
        # A call about an open game counts from its deadline. One about the next step counts for the round.
        called, round = club.games.called.get(season["id"], (0, 0))
        heard = called >= min(row["deadline"] for row in waiting) if waiting else round == season["round"]
        assert heard, f"{season['name']} stalls in silence. Open are {[dict(row) for row in waiting]}."
        club.tally["an overdue round that called the organisers", "done"] += 1


def _facts(stored, fixture):
    report = stored.reports.get(fixture["game"])
    asked = [tuple(row) for row in stored.requests.values() if row["fixture"] == fixture["id"]]
    return [*(fixture[name] for name in ("id", "deadline", "players", "game", "time")), report, asked]


def _note_calls(club, step):
    messages = club.env.backend.messages.get(club.server.channel.id, {})
    known = {message for message, _, _ in step.before.season_cards}
    for message, _, subject in step.after.season_cards if step.name != "restore" else ():
        if message not in known and message in messages and "needs an organiser" in messages[message].content:
            season = step.after.seasons[subject["season"]]
            club.games.called[season["id"]] = club.env.now().timestamp(), season["round"]
