"""A made-up club with a season of every format and an imported tournament, entered through Discord."""

from itertools import count, product

from tests.season import Season

FIRST = ["Mara", "Jonas", "Elif", "Tomas", "Greta", "Noah", "Priya", "Lukas", "Sofia", "Henrik", "Amira"]
LAST = ["Lind", "Okafor", "Berg", "Costa", "Weiss", "Novak", "Haddad", "Falk", "Moreau"]
NAMES = [f"{FIRST[n % 11]} {LAST[n % 9]}" for n in range(99)]
AWKWARD = ['<b>Bold</b> & "Co"', "Wolfeschlegelsteinhausenbergerdorff-Featherstonehaugh"]
RESULTS = ["1-0", "draw", "0-1", "1-0", "1-0", "0-1", "draw"]

OPEN = """
SELECT a.name, b.name FROM fixtures f JOIN seasons s ON s.id = f.season
JOIN entrants x ON x.id = f.first JOIN entrants y ON y.id = f.second
JOIN players a ON a.id = json_extract(coalesce(f.players, x.players), '$[0]')
JOIN players b ON b.id = coalesce(json_extract(f.players, '$[1]'), json_extract(y.players, '$[0]'))
WHERE s.name = ? AND f.game IS NULL AND NOT EXISTS (SELECT 1 FROM fixtures WHERE "match" = f.id) ORDER BY f.id
"""


class Organiser:
    def __init__(self, club):
        self.club, self.unused, self.played = club, iter(NAMES), count()

    async def roster(self, names):
        await self.club.organise("league create", name="Classical", preset="chess")
        rows = (
            f'"{name.replace(chr(34), chr(34) * 2)}",{2000 - 37 * (n % 16) - 70 * (n // 16)}'
            for n, name in enumerate(names)
        )
        await self.club.load("\n".join(["name,rating", *rows]), "players.csv")

    def some(self, size):
        return ", ".join(next(self.unused) for _ in range(size))

    async def start(self, name, players, **options):
        await self.club.organise("season create", name=name, **options)
        await self.enter(name, players)

    async def enter(self, name, players):
        for team, squad in (players if isinstance(players, dict) else {None: players}).items():
            await self.club.organise(
                "season enter", season=name, players=squad, **({"team": team} if team else {})
            )
        await self.club.correct("season start", season=name)

    async def play(self, name, most=None, results=RESULTS):
        pairs = self.club.sql(OPEN, name)[:most]
        lines = [f"{a} - {b} {results[next(self.played) % len(results)]}" for a, b in pairs]
        await self.club.press(
            self.club.olga, await self.club.paste(self.club.olga, "\n".join(lines)), "Apply"
        )

    async def rounds(self, name, rounds, results=RESULTS):
        """Play so many rounds, and pair the next."""
        for _ in range(rounds):
            await self.play(name, results=results)
            await self.club.correct("season round", season=name)


async def fill(club):
    """Season 1 is the championship, and the others follow in this order."""
    olga, decisive = Organiser(club), ["1-0", "0-1", "1-0"]
    await olga.roster(NAMES[:56])
    await olga.start("Club Championship", olga.some(8))
    await olga.rounds("Club Championship", 1)
    await olga.play("Club Championship", 2)
    await olga.start("Swiss", olga.some(7), format="swiss", rounds=3)
    await olga.rounds("Swiss", 1)
    await club.correct("season close", season="Swiss")
    await olga.start("Knockout", olga.some(6), format="knockout", third_place=True)
    await olga.rounds("Knockout", 1, decisive)
    await club.olga.submit_modal(
        await club.organise("season create"), {"name": "Cup", "preset": ["double_cup"]}
    )
    await olga.enter("Cup", olga.some(7))
    await olga.play("Cup", results=decisive)
    await olga.start("Groups", olga.some(4), divisions=2, playoffs=2)
    await olga.rounds("Groups", 1, decisive)
    await olga.start("Divisions", olga.some(6), divisions=2, promote=1, best_of=3)
    await olga.play("Divisions", results=decisive)
    await olga.start(
        "Teams", {team: olga.some(2) for team in ("Rooks", "Pawns", "Knights", "Kings")}, boards=2
    )
    await olga.rounds("Teams", 1)
    await olga.play("Teams", 1)
    await olga.start("Ladder", f"{club.anna.mention}, {club.ben.mention}, {olga.some(2)}", format="ladder")
    await club.run(club.ben, "challenge", opponent=club.anna)
    await Season(club, [club.anna, club.ben]).play("Ben", "Anna")
    await club.organise("season create", name="Next Year")
    await club.organise("season enter", season="Next Year", players=olga.some(3))
    await club.load(tournament(), "open.pgn")
    await club.load(f"Name,Group\n{NAMES[0]},Juniors\n{NAMES[1]},Juniors\n".encode(), "groups.csv")
    await club.organise("league create", name="Blitz", preset="chess")
    await club.load(f"2026-01-05,{NAMES[-1]},{NAMES[-2]},1-0\n".encode(), "blitz.csv", league="Blitz")
    await club.correct("league reset", name="Winter", league="Blitz")


def tournament():
    """Two rounds of six players, two of whom have awkward names."""
    names = [*AWKWARD, *NAMES[:4]]
    pairs = {1: [(0, 1), (2, 3), (4, 5)], 2: [(1, 2), (3, 4), (5, 0)]}
    games = []
    for round, board in product(pairs, range(3)):
        white, black = (names[one].replace('"', '\\"') for one in pairs[round][board])
        result = ["1-0", "1/2-1/2", "0-1"][board]
        tags = {"Event": "Spring Open", "Date": f"2025.03.0{round}", "Round": f"{round}.{board + 1}"}
        tags |= {"White": white, "Black": black, "Result": result}
        games.append("".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()) + f"\n{result}\n")
    return "\n".join(games)
