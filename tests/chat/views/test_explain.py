"""A member can redo the sums of /explain from the card alone."""

import random
import re
from datetime import date, timedelta
from decimal import ROUND_FLOOR, ROUND_HALF_UP, Decimal

import pytest

from bot.cli.sample_club import sample_csv
from bot.ratings.registry import SYSTEMS
from tests.chat.views.pocket_calculator import (
    NUMBER,
    equations,
    evaluate,
    false_equations,
    number,
    to_digits_of,
)
from tests.world import START, controls, download, message_of, private, raw, text

SETTINGS = {"cap_400": True, "floor": 1400, "advantage": 35, "split_matches": True, "first_rating": True}
CASES = [
    (name, period.value, on)
    for name, kind in SYSTEMS.items()
    for period, on in dict.fromkeys(
        [(kind.periods[0], False), (kind.periods[0], bool(kind.options))]
        + [(other, True) for other in kind.periods[1:] if other.value in ("game", "month")]
    )
]
PLAYERS = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"]
GAMES = 24
BOLD = re.compile(rf"(\w+) (?:({NUMBER}) → ({NUMBER}) \(([±+−][\d.]+)\)|new at (\d+)|.*no rating.*)")
CHANGES = ("Change", "Change from μ", "Change from σ")
SAID = {
    ("elo", "game", True): [
        "Team mean",
        "other sides",
        "400 rule",
        "floor",
        "as the first side",
        "match counts",
    ],
    ("elo", "month", True): ["All games together", "All changes"],
    ("fide", "month", True): ["First rating", "400 rule", "halves away from zero", "match counts"],
    ("dwz", "event", True): ["First DWZ", "halves up", "floor"],
    ("glicko2", "month", True): ["Deviation after", "All information", "as the first side"],
    ("trueskill", "game", False): ["edge of a draw", "Team's variance", "more than two sides"],
    ("football", "game", False): ["A margin of", "Team mean"],
    ("fifa", "game", False): ["knockout round"],
    ("margin", "game", False): [
        "Deviation after",
        "Team's variance",
        "other sides",
        "A draw",
        "Without a score",
    ],
    ("margin", "game", True): ["How clear it is", "bonus for winning", "cost of losing", "as the first side"],
}
"""What the seeded clubs must come across, so that no rule goes unchecked."""


async def seeded_club(club, name, period, on, seed=0):
    kind, dice = SYSTEMS[name], random.Random(f"{name} {period} {on} {seed}")
    await club.organise("league create", name="League", system=name, period=period)
    if settings := {option: value for option, value in SETTINGS.items() if on and option in kind.options}:
        await club.correct("league settings", **settings)
    ratings = [30, 10, 4] if kind.decimals else [2100, 1700, 1403, 1650, 700]
    await club.load("player,rating,games\n" + "".join(map("{},{},35\n".format, PLAYERS, ratings)))
    rows, day = ["date,home,away,result,event,round"], date(2025, 6, 1)
    for index in range(GAMES):
        day += timedelta(dice.choice([1, 1, 2, 20]))
        a, b, c, d = dice.sample(PLAYERS, 4)
        sides = (
            dice.choice([(a, b), (f"{a} & {c}", f"{b} & {d}"), (a, f"{b} & {d}")]) if kind.teams else (a, b)
        )
        result = dice.choice(["1-0", "0-1", "1/2-1/2", "3-1", "1-4", "2.5-1.5", "2-2"])
        rows.append(f"{day},{sides[0]},{sides[1]},{result},Cup {index // 8},{dice.choice(['1', 'Final'])}")
    await club.load("\n".join(rows))
    if kind.teams:
        await club.press(club.olga, await club.paste(club.olga, "1. Ada 2. Bo & Cy 3. Di"), "Apply")
    return [found for (found,) in club.sql("SELECT number FROM games")]


async def sums_of(club, game):
    """Each player's sum as it is printed, through the menu and the file where the card has them."""
    shown = await club.run(club.anna, "explain", game=game)
    others = [option["value"] for menu in controls(shown) for option in menu["options"]]
    found = []
    for other in [*others, None]:
        card = text(shown)
        assert equations(card) or "Still unrated" in card or "doesn't count" in card, card
        assert false_equations(card) == [], card
        if message_of(shown).attachments:
            found.append((await download(shown)).decode().strip())
        else:
            found += [part for part in card.split("\n\n") if BOLD.fullmatch(part.partition("\n")[0])]
        if other:
            shown = await club.choose(club.anna, shown, "Another player", other)
    return found


def whole(value, like):
    """A rating as cards round it: to the decimals of `like`, halves up."""
    step = Decimal(1).scaleb(number(like).as_tuple().exponent)
    return (value + step / 2).quantize(step, ROUND_FLOOR)


def check_the_bold_change(printed):
    """Follow the printed figures from each game's change to the bold line."""
    _, old, new, bold, first = BOLD.fullmatch(printed.partition("\n")[0]).groups()
    found = equations(printed)
    last = {label: (formula, result) for label, formula, result in found}
    if first and "New rating" not in last:
        lifted = [result for label, _, result in found if label.startswith("First")]
        earned = number((lifted or re.findall(r"rating of (\d+)", printed))[0])
        assert number(first) == (2200 if "at most 2200" in printed else earned)
    if bold is None:
        return
    assert number(new) - number(old) == number(bold)
    parts = [number(result) for label, _, result in found if label in CHANGES]
    parts += map(number, re.findall(rf"costs no points: ({NUMBER})", printed))
    change = sum(parts)
    if len(parts) > 1:
        assert number(last["All changes"][1]) == change
    for rule, exact, points in re.findall(rf"halves (.+): ({NUMBER}) ≈ ({NUMBER})", printed):
        assert number(exact) == change
        change = whole(change, "1") if rule == "up" else change.quantize(1, ROUND_HALF_UP)
        assert number(points) == change
    floor = re.search(rf"floor lifts that to ({NUMBER})", printed)
    formula, result = last["Sum" if floor else "New rating"]
    before = number(re.match(NUMBER, formula)[0])
    assert before + change == number(result) and (not floor or number(floor[1]) >= number(result))
    assert (whole(before, old), whole(number(floor[1] if floor else result), new)) == (
        number(old),
        number(new),
    )
    if "Both ratings rounded" in last:
        assert number(last["Both ratings rounded"][1]) == number(bold)
    else:
        assert before % 1 == change % 1 == 0


def check_the_expected_scores(printed):
    """Each has its formula or its row of FIDE's table, and a later line goes on with it."""
    for line, rest in re.findall(r"Expected score: (.+)(?=((?:\n.+)+))", printed):
        score = re.fullmatch(rf".+ = ({NUMBER})|({NUMBER}) \(table, gap \d+(?:–\d+|\+)\)", line)
        assert (score[1] or score[2]) in rest or "Φ" in rest


@pytest.mark.parametrize(("name", "period", "on"), CASES)
async def test_every_printed_equation_holds_and_leads_to_the_bold_change(club, name, period, on):
    games = await seeded_club(club, name, period, on)
    assert len(games) == GAMES + SYSTEMS[name].teams
    everything = {one for game in games for one in await sums_of(club, game)}
    for printed in everything:
        assert false_equations(printed) == [], printed
        check_the_bold_change(printed)
        check_the_expected_scores(printed)
    assert sum(len(equations(printed)) for printed in everything) > 2 * GAMES
    for words in ["Surprise" if name == "margin" else "Expected score", *SAID.get((name, period, on), ())]:
        assert any(words in printed for printed in everything), words


async def test_the_demos_sums_add_up_and_end_in_the_stored_rating(club):
    await club.load(sample_csv(START.date()))
    everything = [one for game in range(1, 105) for one in await sums_of(club, game)]
    assert len(everything) == 208
    for printed in everything:
        check_the_bold_change(printed)
    ends = {printed.split()[0]: equations(printed)[-2][2] for printed in everything}
    assert {name: round(float(end), 2) for name, end in ends.items()} == pytest.approx(
        club.ratings(), abs=0.0051
    )


def test_the_pocket_calculator_tells_true_from_false():
    assert to_digits_of(evaluate("1 / (1 + 10^(−200 / 400))"), "0.0000") == Decimal("0.7597")
    assert evaluate("−2² + √(9) × (5 − 1) / 2") == 2 and round(evaluate("Φ(1.96)"), 3) == Decimal("0.975")
    assert false_equations("In all: 1683.14 + 9.33 = 1692.48\nGap: 1 − 3 = −2") == [
        "1683.14 + 9.33 = 1692.48"
    ]


async def test_a_sum_reads_from_the_gap_to_the_rounding(club):
    await club.organise("player add", member=club.anna, rating=1600.4)
    await club.organise("player add", member=club.ben, rating=1800.4)
    await club.play(club.anna, club.ben)
    shown = await club.run(club.anna, "explain")
    assert private(shown) and controls(shown) == []
    assert (
        "**Anna 1600 → 1631 (+31)**\n"
        "K 40: fewer than 30 games (0 so far)\n"
        "Gap: 1600.4 − 1800.4 = −200\n"
        "Expected score: 1 / (1 + 10^(200 / 400)) = 0.2403\n"
        "Change: 40 × (1 − 0.2403) = +30.39\n"
        "New rating: 1600.4 + 30.39 = 1630.79\n"
        "Both ratings rounded: 1631 − 1600 = +31\n"
    ) in raw(shown)
    assert "Ratings are stored unrounded" in text(shown)
    assert text(await club.run(club.ben, "explain")).splitlines()[2].startswith("Ben 1800")


async def test_a_rating_just_under_a_half_gets_the_decimals_that_show_it(club):
    await club.load("player,rating\nXia,1500\nYuri,1500\n")
    for name in ("Xia", "Yuri"):
        await club.correct("player rating", player=name, rating=1500.4996, date="2026-01-01")
    await club.load("2026-01-05,Xia,Yuri,1-0\n")
    shown = text(await club.run(club.anna, "explain", game=1, player="Xia"))
    assert "Xia 1500 → 1520 (+20)" in shown and "1500.4996 + 20 = 1520.4996" in shown


async def test_a_long_period_keeps_its_end_on_the_card_and_the_rest_in_a_file(club):
    await club.organise("league create", name="Month", period="month")
    await club.load("".join(f"2026-01-{day:02},Xia,Rival{day},1-0\n" for day in range(1, 31)))
    shown = await club.run(club.anna, "explain", game=30)
    card, file = text(shown), (await download(shown)).decode()
    assert "700 rule: 30 games make K 23" in card and "The whole sum is in the file" in card
    assert "New rating: 1500 + 345 = 1845" in card and file.count("Change: 23 × (1 − 0.5) = +11.5") == 30
    other = text(
        await club.choose(club.anna, shown, "Another player", controls(shown)[0]["options"][0]["value"])
    )
    assert "Rival30 1500 → 1480 (−20)" in other
