"""Results that looked like boosting, of which the organisers were told."""

from dataclasses import dataclass

from bot.store.scope import Tables


@dataclass(frozen=True, slots=True)
class Alert:
    id: int
    league: int
    winners: tuple[int, ...] = ()
    feeders: tuple[int, ...] = ()
    games: tuple[int, ...] = ()
    """The games between the winners and the feeders. More join them until the alert is settled."""
    fine: bool = False
    """An organiser has said that the games are honest."""


class BoostingAlerts(Tables):
    async def get(self, id: int) -> Alert | None:
        return await self._scope.find(Alert, "boosting_alerts", "id = ?2", id)

    async def of_league(self, league: int) -> list[Alert]:
        return await self._scope.select(Alert, "boosting_alerts", "league = ?2", league)

    async def save(self, alert: Alert) -> None:
        await self._scope.save("boosting_alerts", alert)
