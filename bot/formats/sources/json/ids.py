"""Turns the ids in a JSON document into the names that another of its lists gives them."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from bot.formats.sources.json.lists import KEY, SAMPLE, Listing, Path
from bot.formats.sources.json.text import as_text
from bot.formats.tables.headers import meaning
from bot.formats.values import Role

NAME = "player"
"""The header of the keys of an object that is keyed by player."""
SEATS = (Role.FIRST, Role.SECOND, Role.WINNER, Role.LOSER, Role.PLAYER)
PEOPLE = re.compile(
    r"player|user|member|people|person|participant|competitor|roster|team|spieler|teilnehmer|entrant"
    r"|jugador|jogador|joueur|giocator|speler|spelar|spiller|pelaaj|gracz",
    re.IGNORECASE,
)
_ID_WORDS = {"id", "ids", "ref", "refs", "uuid", "uid", "key", "pk", "slug", "idx", "index"}
_NAMES = (
    r"(?:display|full|player|real)? ?name|nom|nombre|nome|naam|navn|namn|nimi|jmeno|imie",
    r"(?:nick|user) ?name|nick|alias|handle|pseudo|player|spieler|.* name",
)
_OWN_ID = ("id", "_id", "uid", "uuid")
_OWN_NAME = ("name", "displayName", "username")
_COUNTS = {"n", "num", "nb", "count", "max", "min", "total", "anzahl"}
_MOST = 50


class _Directory(NamedTuple):
    path: Path
    title: str
    names: dict[str, str]


def words(key: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", key[:100]).casefold())


def is_id(key: str) -> bool:
    return bool(_ID_WORDS.intersection(words(key)))


def name_field(keys: Sequence[str]) -> str | None:
    spelt = {" ".join(words(key)): key for key in keys if meaning(key).tag not in ("given", "family")}
    return next((spelt[key] for form in _NAMES for key in spelt if re.fullmatch(form, key)), None)


class Directories:
    """The document's lists that give a name to each of their ids."""

    def __init__(self, document: Any, listings: Sequence[Listing]) -> None:
        found = [directory for listing in listings for directory in _listed(listing)]
        found += filter(None, map(_repeated, listings))
        found += [] if found else _by_place(listings[:_MOST])
        found += _plain(document) if isinstance(document, dict) else ()
        # Where ids fit several lists, a list of people comes first.
        self._all = sorted(found, key=lambda directory: not PEOPLE.search(directory.title))[:_MOST]
        self._all += [team for listing in listings[:_MOST] if (team := self._teams(listing))]

    def _teams(self, listing: Listing) -> _Directory | None:
        """Teams that have no name are called by their players, as in “Ida & Jon”."""
        records, keys = listing.records, list(islice(listing.records[0], _MOST))
        if not listing.name.casefold().endswith("teams") or "id" not in keys or name_field(keys):
            return None
        seats = [key for key in keys if PEOPLE.search(key) and not key.casefold().startswith("team")]
        values = [[record.get(key) for key in seats] for record in records]
        teams = [
            [as_text(m) for v in own for m in (v if isinstance(v, list) else [v]) if m] for own in values
        ]
        members = {member for team in teams for member in team}
        names = self.names(listing.path, ("player id",), members)
        if not all(teams) or not all(any(map(str.isalpha, names.get(one, one))) for one in members):
            return None
        called = [" & ".join(names.get(member, member) for member in team) for team in teams]
        ids = [as_text(record.get("id")) for record in records]
        return _Directory(listing.path, listing.name, dict(zip(ids, called, strict=True)))

    def names(self, within: Path, column: Path, cells: set[str]) -> dict[str, str]:
        """The names that the cells of a column stand for, if they are ids. `within` leads to its records."""
        fitting = [
            directory
            for directory in self._all
            if directory.path != within and 10 * len(cells & directory.names.keys()) >= 7 * len(cells) > 0
        ]
        if not fitting or not any(cell.isdecimal() and len(cell) < 4 for cell in cells):
            return fitting[0].names if fitting else {}
        # Small numbers fit any list, and scores do too. So the header has to agree.
        keys = [key for key in column if set(words(key)) - _ID_WORDS]
        if not keys or _COUNTS.intersection(words(keys[-1])):
            return {}
        said = [word for word in words(keys[-1]) if word not in _ID_WORDS]
        nouns = [word for word in said if len(word) > 2 and not word.isdecimal()]
        marked, role = is_id(column[-1]) or column[-1] == NAME, meaning(" ".join(said)).role
        if not marked and role not in (Role.WINNER, Role.LOSER) and _is_score(keys[:-1]):
            return {}
        if said == ["team"] and not marked:
            return {}
        for directory in fitting:
            if (len(nouns) == 1 or (nouns and marked)) and nouns[-1][:5] in directory.title.casefold():
                return directory.names
        people = PEOPLE.search(fitting[0].title) or len({directory.path for directory in self._all}) == 1
        seated = role in SEATS or (marked and len(said) > 1 and bool(PEOPLE.search(keys[-1])))
        return fitting[0].names if people and seated and said != ["team"] else {}

    def people(self, within: Path, cells: set[str]) -> dict[str, str]:
        """The names of the one list that has all these ids, for cells that behave like players."""
        fitting = [one for one in self._all if one.path != within and cells <= one.names.keys()]
        fitting = [one for one in fitting if PEOPLE.search(one.title)] or fitting
        return fitting[0].names if len({one.path for one in fitting}) == 1 else {}


def _is_score(keys: Sequence[str]) -> bool:
    return any(meaning(key).role is Role.RESULT for key in keys)


def without_id(key: str) -> str:
    """The key of a column whose ids have become names."""
    return " ".join(word for word in words(key) if word not in _ID_WORDS) or "name" if is_id(key) else key


def _listed(listing: Listing) -> Iterator[_Directory]:
    keys = list(dict.fromkeys(key for record in listing.records[:SAMPLE] for key in islice(record, 50)))
    parts = [key for tag in ("given", "family") for key in keys if meaning(key).tag == tag]
    if not (fields := [name] if (name := name_field(keys)) else parts[:2]):
        return
    names = [" ".join(as_text(record.get(key)) for key in fields).strip() for record in listing.records]
    columns = [[as_text(record.get(key)) for record in listing.records] for key in [*filter(is_id, keys)][:4]]
    numbers = [
        key
        for key in keys
        if re.fullmatch(r"(?:pairing|start(?:ing)?) (?:number|no|nr)", " ".join(words(key)))
    ]
    columns += [[as_text(record.get(key)) for record in listing.records] for key in numbers[:1]]
    columns.append([as_text(around.get(KEY)) for around in listing.around])
    for ids in columns:
        # Keys that are words are names already, and a further field only describes their bearers.
        if sum(map(_is_word, ids)) > len(ids) / 2 and not _is_whole_name(fields):
            continue
        if all(ids) and len(set(ids)) == len(ids) and ids != names:
            yield _directory(listing.path, listing.name, dict(zip(ids, names, strict=True)))


def _by_place(listings: Sequence[Listing]) -> list[_Directory]:
    """A list of players without ids, if the games' players are numbers from 0 that fit its places."""
    games = [listing for listing in listings if not PEOPLE.search(listing.name)]
    fields = (field for listing in games for record in listing.records[:SAMPLE] for field in record.items())
    seats = {as_text(value) for key, value in fields if meaning(key).role in SEATS} - {""}
    for listing in listings if {"0", "2"} <= seats else ():
        if PEOPLE.search(listing.name) and (key := name_field(list(islice(listing.records[0], _MOST)))):
            names = {str(at): as_text(record.get(key)) for at, record in enumerate(listing.records)}
            if seats <= names.keys():
                return [_directory(listing.path, listing.name, names)]
    return []


def _is_word(text: str) -> bool:
    return all(word.isalpha() and word[1:] == word[1:].lower() for word in text.split()) and len(text) > 1


def _is_whole_name(fields: Sequence[str]) -> bool:
    return len(fields) > 1 or any(re.fullmatch(_NAMES[0], " ".join(words(key))) for key in fields)


def own_fields(record: Container[str]) -> tuple[str, str] | None:
    """The keys of an object's own id and name, if it has both."""
    id_, name = (next((key for key in keys if key in record), None) for keys in (_OWN_ID, _OWN_NAME))
    return (id_, name) if id_ and name else None


def _repeated(listing: Listing) -> _Directory | None:
    """The names of players who stand in each of their games with their id and their name."""
    nested = [value for record in listing.records for value in record.values() if isinstance(value, dict)]
    for people in (nested, listing.records):
        pairs = [(as_text(p[keys[0]]), as_text(p[keys[1]])) for p in people if (keys := own_fields(p))]
        if len(pairs) > len(set(pairs)) == len(dict(pairs)):
            return _directory((*listing.path, NAME), NAME, dict(pairs))
    return None


def _plain(document: dict[str, Any]) -> Iterator[_Directory]:
    """Objects that hold a name under each id, and lists of players' names, whose ids are their places."""
    for key, value in document.items():
        if isinstance(value, list) and PEOPLE.search(key):
            value = {str(at): name for at, name in enumerate(value)}
        if isinstance(value, dict) and len(value) > 1:
            names = value.values()
            if all(isinstance(name, str) and any(map(str.isalpha, name)) for name in names):
                yield _directory((key,), key, dict(zip(value, map(as_text, names), strict=True)))


def _directory(path: Path, title: str, names: dict[str, str]) -> _Directory:
    """Two people of one name stay two."""
    counts = Counter(names.values())
    distinct = {
        key: name if counts[name] == 1 else f"{name} #{as_text(key)[-6:]}"
        for key, name in names.items()
        if name
    }
    return _Directory(path, title, distinct)
