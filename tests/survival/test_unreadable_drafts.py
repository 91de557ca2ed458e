"""A draft that this version can't read says that it expired, and a misshapen button that it is out of date."""

import pytest

from tests.world import controls, private, text

DAMAGE = {
    "unknown kind": "kind = 'FromTheFuture'",
    "damaged JSON": "body = substr(body, 1, 9)",
    "no UTF-8": "body = CAST(x'5bff5d' AS TEXT)",
    "damaged list of players": "about = '{'",
    "no list": "body = json_extract(body, '$[0]')",
    "empty list": "body = '[]'",
    "no object": "body = '[7]'",
    "unknown field": "body = json_set(body, '$[0].later', 1)",
    "missing field": "body = json_remove(body, '$[0].game', '$[0].lineup', '$[0].numbers')",
    "wrong type": "body = json_replace(body, '$[0].game', 'x', '$[0].lineup', 'x', '$[0].numbers', 'x')",
}


@pytest.fixture
async def waiting(club):
    """A card for each sort of draft, by the label of the button that uses it."""
    await club.play(club.anna, club.ben)
    await club.play(club.cem, club.dora)
    await club.press(club.anna, await club.paste(club.anna, "Anna - Cem 1-0\nBen - Dora 1-0"), "Apply")
    return {
        "Apply": await club.organise("game void", game=1),
        "Add Xia": await club.organise("record", games="Xia beat Anna"),
        "Confirm 2 that need an organiser": await club.organise("game pending"),
    }


UNCHANGED = ["counted", "counted", "pending", "pending"]


async def press_id(club, member, shown, id):
    pressed = club.send_press(member, shown, id)
    await club.env.settle()
    return pressed


@pytest.mark.parametrize("damage", DAMAGE)
async def test_damaged_draft_says_that_it_expired(club, waiting, damage):
    club.sql(f"UPDATE drafts SET {DAMAGE[damage]}")
    for label, shown in waiting.items():
        answer = await club.press(club.olga, shown, label)
        assert "has expired" in text(answer) and private(answer), label
    assert club.statuses() == UNCHANGED
    await club.correct("game void", game=1)
    assert club.statuses()[0] == "void"


async def test_draft_of_another_kind_than_the_button_expects_says_that_it_expired(club, waiting):
    drafts = dict(club.sql("SELECT kind, id FROM drafts"))
    assert drafts.keys() == {"Void", "question", "games"}
    takes = {
        **dict.fromkeys(["apply:{}", "preview:{}"], "Void"),
        **dict.fromkeys(["offer:{}:0", "night_edit:{}", "import_date:{}", "swap:{}", "late_answer:{}"]),
        "answer:{}:0": "question",
        "confirm_referred:{}": "games",
    }
    for id, right in takes.items():
        for kind in drafts.keys() - {right}:
            answer = await press_id(club, club.olga, waiting["Apply"], f"elo:{id.format(drafts[kind])}")
            assert not answer.modal and "has expired" in text(answer), (id, kind)
    assert club.statuses() == UNCHANGED and dict(club.sql("SELECT kind, id FROM drafts")) == drafts


async def test_button_with_missing_or_extra_numbers_is_out_of_date(club):
    report = await club.report(club.anna, club.ben)
    calculation = await club.run(club.ben, "calc game", rating="1500", opponent="1600")
    pdf = controls(calculation)[0]["custom_id"]
    ids = [
        *("elo:confirm", "elo:confirm:", "elo:confirm:1:1", "elo:confirm:1:", "elo:confirm:one"),
        *("elo:board:1", "elo:board:1:0::7", "elo:decide:1:2", "elo:later:1", "elo:fixtures:1", "elo:"),
        *("elo:calc-g", "elo:calc-g:1", "elo:calc-g:1:2", pdf.rpartition(":")[0], f"{pdf}:1"),
    ]
    answers = {id: await press_id(club, club.ben, report, id) for id in ids}
    assert [id for id, answer in answers.items() if "out of date" not in text(answer)] == []
    assert all(map(private, answers.values())) and club.statuses() == ["pending"]
