"""What the real Discord would refuse in a request, although simcord may take it.

Discord's published OpenAPI schema (discord/discord-api-spec) is used if it lies beside the checkout.
"""

import gzip
import json
import re
from collections import Counter
from functools import cache
from importlib.util import find_spec
from pathlib import Path

SHARED = Path(__file__).parent.parent.parent / "shared"
SCHEMA = SHARED / "discord_openapi.json.gz"
EMBED_CHARACTERS = 6000


def faults(requests):
    """One line for each fault of each request."""
    checks = [beyond_schema]
    if SCHEMA.is_file() and find_spec("jsonschema_rs"):
        checks.append(against_schema)
    return [
        f"{one.method} {one.path}: {fault}" for one in requests for check in checks for fault in check(one)
    ]


def _objects(value):
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _objects(inner)


def _repeated(values):
    return [value for value, times in Counter(values).items() if times > 1]


def beyond_schema(request):
    """The rules that a schema can't express."""
    body = request.json if isinstance(request.json, dict) else {}
    message = body.get("data") or body
    controls = list(_objects(message.get("components")))
    for id in _repeated(one["custom_id"] for one in controls if "custom_id" in one):
        yield f"the custom id {id} is used twice"
    for control in controls:
        for value in _repeated(option["value"] for option in control.get("options", [])):
            yield f"a menu offers the value {value} twice"
    counted = ("title", "description", "name", "value", "text")
    total = sum(len(part.get(key) or "") for part in _objects(message.get("embeds")) for key in counted)
    if total > EMBED_CHARACTERS:
        yield f"the embeds hold {total} characters"


@cache
def _document():
    return json.loads(gzip.decompress(SCHEMA.read_bytes()))


@cache
def _routes():
    """The most literal route comes first, so that `messages/@original` wins over `messages/{id}`."""
    templates = sorted(_document()["paths"], key=lambda template: template.count("{"))
    return [(re.compile(re.sub(r"\{\w+\}", "[^/]+", template)), template) for template in templates]


@cache
def _validator(method, template):
    """None for a route that takes no JSON."""
    import jsonschema_rs

    operation = _document()["paths"][template][method]
    body = operation.get("requestBody", {}).get("content", {}).get("application/json")
    return body and jsonschema_rs.Draft202012Validator(
        body["schema"] | {"components": _document()["components"]}
    )


def _with_text_ids(value, key=None):
    """discord.py sends ids as numbers, which Discord takes although its schema asks for text."""
    if isinstance(value, list):
        return [_with_text_ids(one, key) for one in value]
    if isinstance(value, dict):
        own = {"id": str(value["id"])} if key == "attachments" and "id" in value else {}
        return {name: _with_text_ids(one, name) for name, one in value.items()} | own
    return str(value) if isinstance(value, int) and value > 2**53 else value


def _causes(error):
    """Of the shapes that a union allows, the closest one of the right `type` says what is wrong."""
    shapes = getattr(error.kind, "context", None)
    if not shapes:
        return [error]
    tried = [[cause for one in shape for cause in _causes(one)] for shape in shapes]
    return max(tried, key=_closeness)


def _closeness(causes):
    paths = [one.instance_path for one in causes]
    return all(path[-1:] != ["type"] for path in paths), min(map(len, paths))


def against_schema(request):
    method, paths = request.method.lower(), _document()["paths"]
    routes = (
        name for pattern, name in _routes() if method in paths[name] and pattern.fullmatch(request.path)
    )
    if (template := next(routes, None)) is None:
        yield "Discord has no such route"
    elif request.json is not None and (validator := _validator(method, template)):
        for error in validator.iter_errors(_with_text_ids(request.json)):
            for cause in _causes(error):
                yield f"{'.'.join(map(str, cause.instance_path))}: …{cause.message[-150:]}"
