"""Parses JSON and JSON Lines. Every scalar becomes text, and every object knows its line."""

import json
import re
from array import array
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from bot.formats.tables.grid import Memo
from bot.model.errors import UserError

MAX_VALUES = 1_000_000
MAX_DEPTH = 30
NESTED = "…"
"""Stands in a cell for a list or an object."""

# A web page's data is often JSON behind `const games =`.
_START = re.compile(
    r"\s*+(?:(?:(?:export )?(?:const|let|var) \w+|window\.\w+|module\.exports) ?= *|export default )?"
    r"""(?=\{\s*+(?:["'}]|\w+ ?:)|\[\s*+(?:[\[{"\]]|\d+ ?,))"""
)
_BRACKET = re.compile(r'(?:[^"{}\[\]]++|"(?:[^"\\]++|\\.)*+")*+([{}\[\]])', re.DOTALL)
_BETWEEN = re.compile(r"[\s,;]*")
_EMBEDDED = re.compile(r'\[ ?[\[{"\d]|\{ ?"')
_CONTENT = re.compile(
    r"(?:^data|payload|state|value|scores?|points|results?|players|teams?|games|matches)(?:_?json)?$",
    re.IGNORECASE,
)
"""The keys under which an object is worth unpacking. Others hold an app's settings."""
_WRAPPER = re.compile(
    r"\$(?:date|oid|number\w+)|(?:string|integer|double|boolean|timestamp|null|map|array)Value|[SNML]|BOOL"
)
"""How MongoDB, Firestore and DynamoDB wrap one value in an object."""


class Record(dict[str, Any]):
    __slots__ = ("line",)
    line: int


def is_json(text: str) -> bool:
    return _START.match(text) is not None


def parse(text: str) -> Any:
    """The document. Several documents, as in JSON Lines, are a list."""
    if sum(map(text.count, ",[{")) > MAX_VALUES:
        raise UserError(
            "The JSON has more than {limit} values. Save the games as CSV.",
            limit=MAX_VALUES,
        )
    try:
        return _parsed(text, embedded=False)
    except json.JSONDecodeError as error:
        raise UserError(
            "The JSON is broken in line {line}, at character {column}. Mend it there, or export it again.",
            line=error.lineno,
            column=error.colno,
        ) from None


def _value(key: str, value: Any, shared: Callable[[str], str], embedded: bool) -> Any:
    """A database's column may hold JSON as text, which is unpacked once."""
    if not isinstance(value, str):
        return value
    if (
        not embedded
        and value[-1:] in ("]", "}")
        and _EMBEDDED.match(value)
        and (value[0] == "[" or _CONTENT.search(key))
    ):
        with suppress(json.JSONDecodeError):
            return _parsed(value, embedded=True)
    return shared(value)


def _parsed(text: str, embedded: bool) -> Any:
    start = _START.match(text)
    at = start.end() if start else 0
    lines = iter(array("i", _object_lines(text, at)))
    shared = Memo[str, str](str).__getitem__
    decoder = json.JSONDecoder(
        object_hook=lambda fields: _record(fields, next(lines, 0) * (not embedded), shared, embedded),
        parse_int=shared,
        parse_float=shared,
        parse_constant=lambda _: None,
        strict=False,
    )
    documents = []
    while at < len(text):
        document, at = decoder.raw_decode(text, at)
        documents.append(document)
        at = between.end() if (between := _BETWEEN.match(text, at)) else at
    return documents[0] if len(documents) == 1 else documents


def _object_lines(text: str, at: int) -> Iterator[int]:
    """The line in which each object begins, in the order in which they end, as the decoder makes them."""
    line, opened = text.count("\n", 0, at) + 1, []
    while bracket := _BRACKET.match(text, at):
        line += text.count("\n", at, bracket.end())
        at = bracket.end()
        if bracket[1] in "[{":
            opened.append(line)
            if len(opened) > MAX_DEPTH:
                raise UserError(
                    "The JSON is nested more than {limit} levels deep. Save the games as a plain list.",
                    limit=MAX_DEPTH,
                )
        elif not opened:
            return
        elif bracket[1] == "}":
            yield opened.pop()
        else:
            opened.pop()


def _record(fields: dict[str, Any], line: int, shared: Callable[[str], str], embedded: bool) -> Any:
    if len(fields) == 1 and _WRAPPER.fullmatch(key := next(iter(fields))):
        return fields[key]
    if fields.keys() == {"__datatype__", "value"}:
        linked = fields["__datatype__"] == "documentReference"
        return as_text(fields["value"]).rpartition("/")[2] if linked else fields["value"]
    if len(fields) in (2, 3) and ("nanoseconds" in fields or "_nanoseconds" in fields):
        return fields.get("seconds") or fields.get("_seconds")
    # Keys and values come again in every record, and the decoder makes a new object each time.
    record = Record((shared(key), _value(key, v, shared, embedded)) for key, v in fields.items())
    record.line = line
    return record


def as_text(value: Any) -> str:
    """A scalar as a cell. A list or an object is an ellipsis."""
    if isinstance(value, str):
        # JSON can spell half a character, which can be neither shown nor stored.
        return (value if value.isascii() else value.encode(errors="replace").decode()).strip()
    if isinstance(value, bool):
        return "true" if value else "false"
    return NESTED if value else ""
