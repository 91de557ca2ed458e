"""The check that follows every test of the bot does catch what Discord would refuse."""

import discord
import pytest
from simcord import HttpLogEntry

from tests import discord_rules
from tests.discord_rules import against_schema, beyond_schema

POST = "POST", "/channels/1/messages"
ANSWER = "POST", "/interactions/1/token/callback"
EDIT = "PATCH", "/webhooks/1/token/messages/@original"

with_schema = pytest.mark.skipif(not discord_rules.SCHEMA.is_file(), reason="Discord's schema isn't here")


def request(route, body):
    return HttpLogEntry(*route, {}, {"type": 4, "data": body} if route == ANSWER else body, None)


def row(*controls):
    return {"type": 1, "components": list(controls)}


def button(id, label="Confirm"):
    return {"type": 2, "style": 1, "custom_id": id, "label": label}


def menu(*values):
    return {"type": 3, "custom_id": "menu", "options": [{"label": one, "value": one} for one in values]}


def embeds(characters):
    first = {
        "title": "t" * 200,
        "description": "d" * 3000,
        "fields": [{"name": "n" * 100, "value": "v" * 700}],
    }
    return {"embeds": [first, {"author": {"name": "a"}, "footer": {"text": "f" * (characters - 4001)}}]}


@pytest.mark.parametrize("route", [POST, ANSWER, EDIT])
def test_repeated_ids_and_too_many_characters_are_caught_without_the_schema(route):
    def found(body):
        return list(beyond_schema(request(route, body)))

    assert found(embeds(6000) | {"components": [row(button("a"), button("b")), row(menu("1", "2"))]}) == []
    assert found(embeds(6001)) == ["the embeds hold 6001 characters"]
    assert found({"components": [row(button("a")), row(button("a"))]}) == ["the custom id a is used twice"]
    assert found({"components": [row(menu("1", "1"))]}) == ["a menu offers the value 1 twice"]


@with_schema
@pytest.mark.parametrize("route", [POST, ANSWER, EDIT])
@pytest.mark.parametrize(
    ("body", "most", "place"),
    [
        (lambda n: {"components": [row(button("a", "x" * n))]}, 80, "components.0.components.0.label"),
        (lambda n: {"components": [row(button("x" * n))]}, 100, "components.0.components.0.custom_id"),
        (lambda n: {"components": [row(*map(button, "abcdef"[:n]))]}, 5, "components.0.components"),
        (lambda n: {"components": [row(menu(*map(str, range(n))))]}, 25, "components.0.components.0.options"),
        (lambda n: {"embeds": [{"description": "x" * n}]}, 4096, "embeds.0.description"),
    ],
)
def test_schema_takes_a_limit_and_refuses_one_more(route, body, most, place):
    assert list(against_schema(request(route, body(most)))) == []
    assert any(f"{place}: " in fault for fault in against_schema(request(route, body(most + 1))))


@with_schema
def test_unknown_route_is_caught():
    assert list(against_schema(request(("POST", "/channels/1/ratings"), {}))) == ["Discord has no such route"]


@with_schema
async def test_bad_request_of_the_running_bot_is_caught(club):
    embed = discord.Embed(title="Anna beat Ben").set_image(url="https://example.invalid/" + "x" * 2048)
    await club.env.bot.get_channel(club.channel.id).send(embed=embed)
    (fault,) = discord_rules.faults(club.env.http_requests)
    assert fault.startswith(f"POST /channels/{club.channel.id}/messages: embeds.0.image.url: ")
    club.env.backend.http_requests.clear()
