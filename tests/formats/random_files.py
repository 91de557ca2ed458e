"""Disguises a table of random games, and saves it as each kind of file. Nothing here uses the bot's code."""

import csv
import html
import io
import json
from datetime import date

from tests.formats.random_shapes import Field, days_of


def dated(dice, written):
    """Adds the day, which the rows of one game share."""
    if written.fixed:
        return written
    numbers = next((one.cells for one in written.fields if one.header == "Match"), None)
    days = days_of(dice, len(written.games))
    cells = [days[number - 1] for number in numbers] if numbers else days
    return written._replace(fields=[Field("Date", cells), *written.fields])


def _extra(dice, rows):
    def each(make):
        return [make() for _ in range(rows)]

    return dice.choice(
        [
            Field("Odds", each(lambda: round(dice.uniform(1.1, 9), 2))),
            Field("Venue", each(lambda: dice.choice(["Cellar", "Canteen", "Main hall"]))),
            Field("Comment", each(lambda: dice.choice(["", "", "close one", "new balls", "after lunch"]))),
            Field("Minutes", each(lambda: dice.randint(12, 55))),
            Field("Elo before", each(lambda: dice.randint(1300, 1750))),
            Field("Id", each(lambda: f"{dice.getrandbits(48):012x}")),
            Field("Table", each(lambda: dice.randint(1, 3)), needs_header=True),
            Field("Referee", each(lambda: dice.choice(["Mr Quill", "Ms Yates", "Dr Xu"]))),
            Field("Verified", each(lambda: dice.choice(["true", "true", "false"])), needs_header=True),
        ]
    )


def disguised(dice, written):
    """The same table with columns added, and perhaps shuffled and renamed."""
    rows = len(written.fields[0].cells)
    extras = list(
        {one.header: one for one in (_extra(dice, rows) for _ in range(dice.randint(0, 3)))}.values()
    )
    if written.fixed:
        return [*written.fields[:2], *extras[:1], *written.fields[2:], *extras[1:]]
    fields = [*written.fields, *extras]
    mixed = dice.sample(fields, len(fields)) if dice.random() < 0.6 else fields
    if dice.random() < 0.5:
        return mixed
    families = {one.family: iter([f for f in fields if f.family == one.family]) for one in fields}
    ordered = [next(families[one.family]) if one.family else one for one in mixed]
    words = dice.sample(
        [
            "Kolo",
            "Strona",
            "Pelaaja",
            "Tulos",
            "Vak",
            "Rubrik",
            "Oszlop",
            "Campo",
            "Pole",
            "Sarake",
            "Zelle",
            "Rad",
        ],
        sum(not one.needs_header for one in fields),
    )
    return [one if one.needs_header else one._replace(header=words.pop()) for one in ordered]


def as_rows(fields, spell=date.isoformat):
    columns = [[spell(c) if isinstance(c, date) else c for c in one.cells] for one in fields]
    return [[one.header for one in fields], *map(list, zip(*columns, strict=True))]


def as_csv(rows, separator=","):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue()


def as_json(rows):
    return json.dumps(
        {"games": [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]}, ensure_ascii=False
    )


def as_json_lines(rows):
    return "\n".join(json.dumps(dict(zip(rows[0], row, strict=True))) for row in rows[1:])


def as_html(rows):
    lines = ["<tr>" + "".join(f"<td>{html.escape(str(cell))}</td>" for cell in row) + "</tr>" for row in rows]
    return "<html><body><table>\n" + "\n".join(lines) + "\n</table></body></html>"


def as_markdown(rows):
    cells = [[str(cell).replace("_", "\\_").replace("*", "\\*") for cell in row] for row in rows]
    return "\n".join(f"| {' | '.join(row)} |" for row in [cells[0], ["---"] * len(rows[0]), *cells[1:]])


KINDS = [as_csv, as_json, as_json_lines, as_html, as_markdown]
