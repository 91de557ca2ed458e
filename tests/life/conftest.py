import pytest
import simcord


@pytest.fixture(autouse=True)
def only_simulated_time(monkeypatch):
    """simcord also runs each timer on real time, by which a busy machine would change a seed's life."""
    schedule = simcord.Env._schedule_timer

    def unless_the_bots(env, record, *rest):
        if not record.label.startswith(("Worker.", "Upkeep.", "Reply.")):
            schedule(env, record, *rest)

    monkeypatch.setattr(simcord.Env, "_schedule_timer", unless_the_bots)
