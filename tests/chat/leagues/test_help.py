import re

from tests.chat.walk import commands
from tests.world import controls, private, text


async def pages(club, member):
    first = await club.run(member, "help")
    found = {"overview": text(first)}
    for option in controls(first)[0]["options"]:
        shown = await club.choose(member, await club.run(member, "help"), "More help", option["value"])
        assert private(shown) and text(shown).startswith(option["label"])
        found[option["value"]] = text(shown)
    return found


async def test_the_first_page_says_what_the_bot_is_for_and_the_glossary_explains_its_words(club):
    found = await pages(club, club.anna)
    for words in ("keep this club's ratings", "your rating", "chart", "head-to-head"):
        assert words in found["overview"]
    for term in ("Expected score:", "K:", "Provisional (?):", "Performance:", "(DE):", "(SB):", "(BH-1):"):
        assert term in found["glossary"]


async def test_only_an_organiser_reads_of_organisers_commands_and_every_command_exists(club):
    await club.organise("league create", name="Blitz", preset="chess")
    assert not re.search("/game|/league|/player|/data", str(await pages(club, club.anna)))
    named = set(re.findall(r"`(/[^`]+)`", str(await pages(club, club.olga))))
    assert {"/game pending", "/me link"} <= named
    assert named - {name.split()[0] for name in commands()} - commands().keys() == set()


async def test_it_fits_the_clubs_game_and_rules(club):
    await club.organise("league create", name="Foosball", preset="team-game")
    await club.organise("league settings", confirmation="none")
    found = await pages(club, club.olga)
    assert "It counts at once" in found["overview"] and "rated with OpenSkill" in found["ratings"]
    assert not re.search("(?i)chess|1-0|400 rule|\nK:", "\n".join(found.values()))
