"""Python's own parser says what each text means."""

import json

import pytest

from bot.formats.long_json import LongList, loads

ROWS = [{"name": f"Zoë 🏓 {n}", "odd": '"],[{\\', "sides": [[n], [2.5, None]]} for n in range(2500)]
CONTENT = {
    "ä": [1, {}],
    "tables": {"none": [], "one": [[]], "rows": ROWS, "other": {"a": 1}},
    "": {},
    "n": 12,
}


def plain(value):
    if isinstance(value, dict):
        return {key: plain(one) for key, one in value.items()}
    return list(value) if isinstance(value, LongList) else value


@pytest.mark.parametrize(
    ("encoding", "layout"),
    [
        ("utf-8", {"ensure_ascii": False}),
        ("utf-8", {"separators": (",", ":")}),
        ("utf-8-sig", {"ensure_ascii": False, "indent": "\t", "separators": (" ,\r", " : ")}),
        ("utf-16", {"ensure_ascii": False, "sort_keys": True}),
    ],
)
def test_any_layout_reads_the_same(encoding, layout):
    read = loads(f" {json.dumps(CONTENT, **layout)}\n".encode(encoding), depth=2)
    assert isinstance(read["tables"]["rows"], LongList)
    assert plain(read) == plain(read) == CONTENT


def test_what_is_no_json_is_refused():
    whole = b'{"a": 1, "t": {"x": [{"b": "c"}, 2], "y": []}}'
    cut = [whole[:end] for end in range(len(whole))]
    gaps = [whole[:at] + whole[at + 1 :] for at in range(len(whole)) if whole[at] in b'{}[],:"']
    odd = [(b"2]", b"2,]"), (b"[]", b"[],"), (b'"y"', b"3"), (b"2", b"NaN"), (b"c", b"\xff"), (b"}}", b"}}}")]
    for data in (*cut, *gaps, *(whole.replace(*change) for change in odd)):
        with pytest.raises(ValueError):
            plain(loads(data, depth=2))
