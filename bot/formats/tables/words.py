"""The words that headers and keys use for people, teams and outcomes. Every shape of table draws on these.

Cells can't tell a winner's column from a loser's, or people from their decks, so these are known in many languages.
"""

import re
from collections.abc import Iterable

Words = frozenset[str]
UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def _words(*lines: str) -> Words:
    """Each word as it is written, and with its umlauts spelt out."""
    text = " ".join(lines)
    return frozenset([*text.split(), *text.translate(UMLAUTS).split()])


def any_of(words: Iterable[str]) -> str:
    """A pattern for any one of the words."""
    return f"(?:{'|'.join(map(re.escape, sorted(words)))})"


PERSONS = _words(
    "player players p member members user person participant competitor athlete fencer",
    "spieler spielerin teilnehmer mitglied jugador jugadora jugadores joueur giocatore jogador speler spiller",
    "spelare pelaaja gracz hráč hrac játékos oyuncu pemain игрок гравець 选手 玩家 プレイヤー 선수",
)
NAMES = _words("name names username nick nickname nombre nom nome naam navn namn nimi имя 名前 이름 姓名")
OWNERS = _words("coach manager owner pilot driver trainer besitzer fahrer by")
PAIRS = _words("pair paar doppel pareja dupla coppia")
TEAMS = PAIRS | _words("team teams t side mannschaft seite equipo equipe équipe squadra ploeg")
OPPONENTS = _words(
    "opponent opponents opp oppo enemy rival rivals gegner gegnerin rivales oponente adversario adversarios",
    "adversário adversaire adversaires avversario avversari tegenstander przeciwnik motståndare соперник 对手",
)
OPPOSING = OPPONENTS | _words("against versus vs gegen")
POSITIONS = _words(
    "offence offense off attack attacker att striker forward front sturm vorne",
    "defence defense def defender goalie keeper back abwehr hinten",
)
"""Where a player stands within a team."""
PLAYED_WITH = _words(
    "deck decks decklist archetype commander cmdr mazo weapon wonder mat spirit army armee race volk class",
    "character characters char charakter personaje personnage hero champion champ agent fighter role rolle",
    "faction factions fraktion leader civ civs civilization civilisation nation corp corporation colour color farbe",
)

WINNERS = _words("winner winners winning sieger siegerin gewinner gewinnerin")
LOSERS = _words("loser losers losing verlierer verliererin")
_OUTCOMES = [
    ("win wins won victor victory", "lose loss losses lost looser loosers defeated"),
    ("sieg gewonnen", "verloren"),
    ("gagné victoire gagnant gagnante gagnants vainqueur vainqueurs", "perdant perdants"),
    ("ganador ganadores victoria vencedor vencedores ganhador vitória", "perdedor perdedores"),
    ("vincitore vincitori vincente vincenti vittoria", "perdente perdenti sconfitto"),
    ("winnaar winnaars gewonnen", "verliezer verliezers"),
    ("vinnare vinner vinder vindende vinst seier sejr voittaja", "förlorare taper taber häviäjä"),
    ("zwycięzca zwyciezca wygrany vítěz vitez víťaz", "przegrany poražený porazeny porazený"),
    ("győztes nyertes kazanan", "vesztes kaybeden"),
    ("победитель победители переможець", "проигравший проигравшие переможений"),
    ("胜者 胜方 勝者 승자", "负者 负方 败者 敗者 패자"),
]
WON = WINNERS | _words(*(won for won, _ in _OUTCOMES))
LOST = LOSERS | _words(*(lost for _, lost in _OUTCOMES))
ALSO_PEOPLE = _words("victor victoria vitória vittoria vinder vinner seier nimi champ hero mat")
"""These are people's names as well."""
RESULTS = _words(
    "result results outcome ergebnis resultat résultat resultado risultato uitslag tulos wynik výsledek eredmény",
    "результат 结果 結果 결과",
)
PLACE_WORDS = _words(
    "place places placing placings placement placements rank ranks ranking rankings position positions pos",
    "platz plätze platzierung rang plaats puesto posicion posición posizione posição colocação classement",
    "plass plassering placering miejsce sija pořadí helyezés место 順位 着順 순위 등수 名次 排名",
)
