"""Results that point into a record's list of players or teams, by an index or by a team's label."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.formats.shapes.marks import PLAYED_WITH, SCORING, TEAMING, in_words
from bot.formats.sources.json.columns import Columns
from bot.formats.sources.json.games import Lists, among, header, name_path, teams_of
from bot.formats.sources.json.ids import PEOPLE, words
from bot.formats.sources.json.lists import Path

_WINNER = {"winner", "winning"}
_POINTER = {"team", "side", "player", "index", "idx", "name", "id"}


def with_plain_winner(columns: Columns, listed: dict[Path, Lists]) -> Columns:
    """The columns, with such a winner as the player's name, or as the team's number counted from 1."""
    said = {path: set(words(header(path))) for path in columns.cells}
    winners = [path for path, own in said.items() if own & _WINNER and own <= _WINNER | _POINTER]
    winners = winners or [
        path for path, own in said.items() if own & _WINNER and PLAYED_WITH.search(in_words(*path))
    ]
    listed = {path: own for path, own in listed.items() if PEOPLE.search(header(path))} or listed
    if len(winners) != 1 or len(listed) != 1:
        return columns
    ((path, choices),), cells = listed.items(), columns.cells[winners[0]]
    labels: list[Lists] = []
    if (part := columns.parts.get(path)) and (teams := teams_of(part.entries)):
        choices = [[str(number) for number, _ in enumerate(span, 1)] for span in part.spans]
        if all(len(team) == 1 for team in teams):
            choices = [[teams[at][0] for at in span] for span in part.spans]
        if name := name_path(part.entries):
            labels.append([[part.entries.cells[name][at] for at in span] for span in part.spans])
    elif part and any(
        TEAMING.search(in_words(*own)) and {*cells} <= {"", *had} for own, had in part.entries.cells.items()
    ):
        return columns  # The winner is the team that the players' entries name.
    elif part and not among([[cell] for cell in cells], choices):
        # The winner may be named by what they played with, if nobody else in that game had it.
        for own_cells in part.entries.cells.values():
            had = [[own_cells[at] for at in span] for span in part.spans]
            if all(
                own.count(cell) == 1 and not cell.isdecimal()
                for cell, own in zip(cells, had, strict=True)
                if cell
            ):
                labels.append(had)
    # Where sides count from 1, a rare 0 is a draw. And a player's own number may be meant.
    if 10 * cells.count("0") >= len(cells) and "id" not in said[winners[0]]:
        labels.append([[str(at) for at in range(len(own))] for own in choices])
    for label in labels:
        if all(cell in own or not cell for cell, own in zip(cells, label, strict=True)):
            plain = [
                cell and own[keys.index(cell)] for cell, keys, own in zip(cells, label, choices, strict=True)
            ]
            others = {other: own for other, own in columns.cells.items() if other != winners[0]}
            return replace(columns, cells={**others, ("winner",): plain})
    return columns


class TeamScores(NamedTuple):
    teams: list[str]
    paths: list[Path]
    cells: list[str]


def team_scores(
    columns: Columns, own: list[tuple[str, list[str]]], owners: Sequence[int]
) -> TeamScores | None:
    """Each player's score, where their entry says “red” and the record has a field such as “redScore”."""
    said = {path: words(header(path)) for path in columns.cells}
    scores = {path: parts for path, parts in said.items() if any(map(SCORING.fullmatch, parts))}
    for _, teams in own[1:] if len(scores) > 1 else ():
        labels = set(teams)
        if not 1 < len(labels) <= len(scores) or "" in labels:
            continue
        paths = {label: [p for p in scores if {*words(label)} < {*scores[p]}] for label in labels}
        if all(len(found) == 1 for found in paths.values()):
            cells = [columns.cells[paths[team][0]][at] for team, at in zip(teams, owners, strict=True)]
            return TeamScores(teams, [path for (path,) in paths.values()], cells)
    return None
