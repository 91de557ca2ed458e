"""A game as someone reports it, and the questions that the bot asks before it files one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

from bot.club.core import drafts, typed_names
from bot.club.core.actor import Actor, Proof
from bot.club.core.drafts import Draft
from bot.club.core.participants import Lineup, Participant
from bot.club.games.game_views import GameView
from bot.locales import Text
from bot.model.errors import UserError
from bot.model.result import Result
from bot.store import Store


@dataclass(frozen=True, slots=True)
class Online:
    """What Lichess or Chess.com says about a reported game."""

    key: str
    ended: int
    proved: bool
    """Both accounts are linked, so nobody has to confirm."""
    cheat: bool


class ReportedGame(Draft, name="question"):
    """While a question waits, one of these is kept for each of its answers."""

    league: int | None
    """The league's id. It is None in a club that has no league yet."""
    lineup: Lineup
    result: Result
    day: date | None = None
    first_moves: bool = False
    weight: float | None = None
    fixture: int | None = None
    """The fixture that the game fills: 0 for a friendly, and None until the reporter has been asked."""
    online: Online | None = None
    twin: int | None = None
    """The earlier report that this one resembles, once the reporter has said how they relate."""
    relation: Literal["another", "dispute", "same", "apart"] | None = None
    """What the reporter said about `twin`. “Same” and “apart” are for a site's game beside a typed report."""
    not_games: tuple[int, ...] = ()
    """The stored games that the reporter has said this is not. One that is stored later still may be."""
    newer_than: int = 0
    """It was played after the game with this number was stored."""
    days_back: int = 0
    """It may have been played on any of this many days before it was reported."""
    made_at: int | None = None
    """When it was reported, if a question has waited for its answer since."""
    note: str | None = None
    file: drafts.File = b""
    """Its screenshot."""
    whole: bool | None = None
    """Whether the result is that of a whole series, once the reporter has been asked."""

    def with_proof(self, proof: Proof) -> "ReportedGame":
        note = " · ".join(filter(None, (proof.note, self.note)))
        return replace(self, file=proof.picture or self.file, note=note or None)

    def may_be(self, number: int) -> bool:
        return number > self.newer_than and number not in self.not_games

    def other_than(self, numbers: Iterable[int]) -> "ReportedGame":
        return replace(self, not_games=(*self.not_games, *numbers), twin=None, relation=None)


@dataclass(frozen=True, slots=True)
class Question:
    prompt: Text
    labels: Sequence[Text]
    draft: int
    about: GameView | None = None


async def ask(
    actor: Actor, store: Store, prompt: Text, options: Sequence[tuple[Text, ReportedGame]]
) -> Question:
    answers = [
        replace(reported.with_proof(actor.proof), made_at=reported.made_at or actor.time)
        for _, reported in options
    ]
    return Question(prompt, [label for label, _ in options], await drafts.keep(actor, store, answers))


async def options_of(actor: Actor, store: Store, question: Question) -> list[tuple[Text, ReportedGame]]:
    return [
        (label, (await drafts.fetch(actor, store, question.draft, ReportedGame, index)).draft)
        for index, label in enumerate(question.labels)
    ]


async def chosen(actor: Actor, store: Store, draft: int, index: int) -> ReportedGame:
    """The game as the pressed answer has it. This deletes the question, so that two presses report one game."""
    kept = await drafts.fetch(actor, store, draft, ReportedGame, index)
    await store.drafts.delete(draft)
    return kept.draft


async def with_names_settled(actor: Actor, store: Store, reported: ReportedGame) -> ReportedGame | Question:
    """The game with the people whom its unknown names mean, or else the question about the first of them."""
    named = [one for side in reported.lineup for one in side]
    if garbled := next((one for one in typed_names.strangers(named) if "<@" in one.name), None):
        raise UserError(
            "I can't tell the players apart in “{text}”. Join teammates with &.", text=garbled.name
        )
    sure, doubts = await typed_names.settle(actor, store, named)
    lineup = tuple(tuple(typed_names.meant(one, sure) for one in side) for side in reported.lineup)
    if not doubts:
        return replace(reported, lineup=lineup)

    def meaning(who: Participant) -> ReportedGame:
        sides = (tuple(who if one == doubts[0].stranger else one for one in side) for side in lineup)
        return replace(reported, lineup=tuple(sides))

    return await ask(
        actor, store, doubts[0].prompt, [(label, meaning(who)) for label, who in doubts[0].offers]
    )
