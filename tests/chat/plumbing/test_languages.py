import discord
import pytest

from bot.locales import language_of
from tests import catalogue
from tests.world import buttons, text


def parts(node):
    yield node
    for child in node.get("options", []):
        yield from parts(child)


def translations(node, field):
    """The field in every language that has a catalogue."""
    found = node[f"{field}_localizations"]
    assert {language_of(locale) for locale in found} == set(catalogue.TRANSLATED)
    return found.values()


async def test_discord_would_accept_the_tree_in_every_language(world):
    tree = world.env.bot.tree
    messages = catalogue.source_messages()
    for command in tree.get_commands():
        if isinstance(command, discord.app_commands.ContextMenu):
            assert command.name in messages
            continue
        size = 0
        for node in parts(await command.get_translated_payload(tree, tree.translator)):
            assert node["description"] in messages
            longest = max(len(node["description"]), *map(len, translations(node, "description")))
            options, choices = node.get("options", []), node.get("choices", [])
            assert longest <= 100 and len(options) <= 25 and len(choices) <= 25, node["description"]
            required = [option.get("required", False) for option in options]
            assert required == sorted(required, reverse=True)
            size += len(node["name"]) + longest
            size += sum(
                len(c["value"]) + max(len(c["name"]), *map(len, translations(c, "name"))) for c in choices
            )
        assert size <= 8000, command.name


@pytest.mark.parametrize(
    ("mine", "ours", "refusal", "card"),
    [
        ("de", "en", "gegen sich selbst", "Anna beat Ben"),
        ("fr", "de", "against themselves", "Anna schlägt Ben"),
    ],
)
async def test_private_replies_follow_the_member_and_public_ones_the_club(
    club, locale, mine, ours, refusal, card
):
    await club.organise("league setup", language=ours)
    locale(mine)
    assert refusal in text(await club.report(club.anna, club.anna))
    shown = await club.report(club.anna, club.ben, "gewonnen")
    assert card in text(shown) and buttons(shown)[0] == {"en": "Confirm", "de": "Bestätigen"}[ours]
