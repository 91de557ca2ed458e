"""Which headers are players' names, alone or with a word for what the column holds."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from bot.formats.shapes import marks
from bot.formats.shapes.crosstables.entrants import cell
from bot.formats.shapes.sample import Sample
from bot.formats.tables.grid import listed
from bot.formats.tables.headers import meaning
from bot.formats.tables.words import ALSO_PEOPLE
from bot.formats.values import Role
from bot.locales import Text
from bot.model.errors import excerpt

# These name things that are counted, and never people.
_MEASURE = re.compile(
    r"\b(?:id|is|has|no|nr|num|number|count|anzahl|duration|dauer|minutes|minuten|mins|length|players|rounds|runden|turns"
    r"|sum|avg|average|mean|diff\w*|margin|delta|change|elo|mmr|rating|wins|won|losses|lost|draws|drawn|played|siege"
    r"|niederlagen|assists|kills|deaths|for|against|us|them|wir|sie|price|cost|amount|pot|table|tisch|board|brett"
    r"|seed|age|year|level|bonus|check|notes?|comments?|mu|sigma|rd|^[wdl]$|gf|ga|gd"
    r"|dur[eéa][eéct]\w*|duur|manches|rondas|rondes|turnos|minut[oi]s?|züge"
    r"|temps|tiempo|tempo|time|zeit|hours|week|woche|generations?|hands|target|limit|par|attendance)\b"
)
_SEAT = re.compile(
    r"\d|^.?$|\b(?:red|blue|green|yellow|orange|purple|black|white|rot|blau|grün|gelb|north|south|east|west|nord|süd"
    r"|ost|left|right|first|second|third|fourth|one|two|three|four|my|our"
    r"|their|own|opp\w*|team\w*|player\w*|old|new|set)\b"
)
_SUMMARY = re.compile(
    r"\b(?:total|final|high\w*|low\w*|best|top|winn(?:ing|er)|los(?:ing|er)|start\w*|end|game|match|round|victory"
    r"|net|running|cumulative)\b"
)
JOINT = re.compile(r"(?:['’]s)?[ _.:(\[-]+|(?<=[a-z])(?=[A-Z])")
_GRID_QUESTION = re.compile(r"(\S[^\[]*?)\?? \[(.+)\]")
"""A form's question with a row for each player: “Finishing position [Ida]”."""


class Composed(NamedTuple):
    """Headers such as “IdaScore” and “IdaFaction”."""

    names: dict[int, str]
    """The players, by the columns of their outcomes."""
    scored: bool
    """Whether the headers call the outcomes scores."""
    further: list[int]
    """The players' other columns."""


def composed_columns(sample: Sample) -> Composed | None:
    fields: dict[tuple[str, bool], dict[int, str]] = {}
    headers = _with_upper_row(sample)
    for at, header in enumerate(headers[: len(sample.columns)]):
        text = header[:80].rstrip(").]")
        joints = list(JOINT.finditer(text)) if sample.chosen.get(at, Role.PLAYER) is Role.PLAYER else []
        if question := _GRID_QUESTION.fullmatch(header[:200]):
            fields.setdefault((question[1].split()[-1].casefold(), False), {})[at] = question[2]
        if joints:
            first, last = joints[0], joints[-1]
            fields.setdefault((text[last.end() :].casefold(), True), {})[at] = text[: last.start()]
            fields.setdefault((text[: first.start()].casefold(), False), {})[at] = text[first.end() :]
    marked = set(sample.having(marks.is_mark))
    for words in (marks.PLACING, marks.WINNING, marks.SCORING):
        for (field, behind), columns in fields.items():
            if not words.fullmatch(field):
                continue
            names = {
                at: name for at, name in columns.items() if at in marked and _is_no_summary(sample, at, name)
            }
            # Beside a column under the bare name, “Ida wins” is a tally.
            if {*names.values()} <= {headers[at] for at in marked}:
                continue
            # Among other people, “Victor” and “White” are people too.
            if sum(map(is_person, names.values())) < max(2, 0.6 * len(names)):
                continue
            further = {
                at: other
                for (other, side), own in fields.items()
                for at, name in own.items()
                if side == behind and at not in names and name in names.values()
            }
            if _are_seats(sample, names, further):
                return None
            return Composed(names, words is marks.SCORING, list(further))
    return None


def _with_upper_row(sample: Sample) -> list[str]:
    """The headers. Those that come again get the name above them, which may span several columns."""
    headers, name = list(sample.headers), ""
    for at, header in enumerate(headers):
        name = cell(sample.above, at) or name
        if name and header and sample.headers.count(header) > 1:
            headers[at] = f"{name} {header}"
    return headers


def players_note(names: Iterable[str]) -> Text:
    return Text("The table has a column for each player: {names}.", names=listed(list(map(excerpt, names))))


def _is_no_summary(sample: Sample, at: int, name: str) -> bool:
    """Whether a column isn't about the whole game. “Max” is a person unless he always has a row's top score."""
    words = marks.in_words(name)
    if words in ("max", "min"):
        return not all(row[at] and row.count(row[at]) > 1 for row in sample.rows)
    return not _SUMMARY.search(words) and not (len(words) > 1 and _MEASURE.search(words))


def is_person(name: str) -> bool:
    words = marks.in_words(name)
    return meaning(name).role is Role.IGNORE and not _SEAT.search(words) and not _MEASURE.search(words)


def _are_seats(sample: Sample, names: dict[int, str], further: dict[int, str]) -> bool:
    """Whether the supposed players are sides or seats, and other columns say who took them."""
    worded = sample.having(marks.is_word)
    if any(sample.headers[at] in names.values() for at in worded):
        return True
    fields = {field for at, field in further.items() if at in worded and not marks.PLAYED_WITH.search(field)}
    return any(
        len(names) < 3 or marks.NAMING.search(field) or marks.TEAMING.search(field) for field in fields
    )


def plain_columns(sample: Sample) -> list[int]:
    """The columns of outcomes under a header that could be a name."""
    marked = sample.having(marks.is_mark)
    found = [at for at in marked if sample.chosen.get(at) is Role.PLAYER or _could_be_player(sample, at)]
    # Beside “Ida” and “Jon”, “Ida bingos” and “Jon bingos” are no further people.
    headers = {sample.headers[at] for at in found}
    tails = {at: tail for at in found if (tail := _after_a_name(sample.headers[at], headers))}
    found = [at for at in found if at in sample.chosen or [*tails.values()].count(tails.get(at, "")) < 2]
    # “Hole 1” and “Hole 2” are no people.
    stems = [re.sub(r"[\d\W_]+|\b[abAB]\b", "", sample.headers[at]) for at in found]
    numbered = {
        stem for stem, count in Counter(stems).items() if count > 1 and 2 * len(set(stems)) <= len(stems)
    }
    found = [at for at, stem in zip(found, stems, strict=True) if stem not in numbered or at in sample.chosen]
    # Beside other players, “Guest”, “Black” and “K” are people too.
    for at in [*marked, *reversed(marked)] if len(found) > 1 else ():
        personal = len(sample.headers[at]) == 1 and sample.headers[at].isalpha()
        if (
            (personal or sample.role(at) in (Role.FIRST, Role.SECOND))
            and at not in sample.chosen
            and {at - 1, at + 1} & {*found}
        ):
            found.append(at)
    # So is any column among theirs that is mostly empty.
    among = range(min(found), max(found)) if len(found) > 3 else ()
    found += [
        at
        for at in marked
        if at in among
        and at not in sample.chosen
        and marks.is_word(sample.headers[at])
        and 2 * sample.columns[at].count("") > len(sample.rows)
    ]
    return sorted(set(found))


def _after_a_name(header: str, names: set[str]) -> str:
    joint = JOINT.search(header)
    return (
        header[joint.end() :]
        if joint and header[: joint.start()] in names and header[joint.end() + 2 :]
        else ""
    )


def is_name(sample: Sample, at: int) -> bool:
    """Whether nothing says that the header is anything but a player's name."""
    if at in sample.chosen:
        return sample.chosen[at] is Role.PLAYER
    if sample.role(at) is not Role.IGNORE or not marks.is_word(sample.headers[at]):
        return False
    return not any(
        sample.says(at, words) for words in (_MEASURE, marks.SCORING, marks.PLACING, marks.WINNING)
    )


def _could_be_player(sample: Sample, at: int) -> bool:
    cells = sample.columns[at]
    counts_rows = len(cells) > 4 and all(cell == str(n) for n, cell in enumerate(cells[:-1], 1))
    also_a_word = at not in sample.chosen and sample.headers[at].casefold() in ALSO_PEOPLE
    return not counts_rows and (also_a_word or is_name(sample, at))
