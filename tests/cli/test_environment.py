import pytest

from bot.config import load
from bot.model.errors import UserError


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "config.toml").write_text("shard_count = 2\n")
    return path


def test_the_environment_gives_only_what_the_file_leaves_out(file, monkeypatch):
    given = {"ELOBOT_SHARD_COUNT": "9", "ELOBOT_SHARD_IDS": "[1]", "elobot_backup_days": "3"}
    for name, value in (given | {"ELOBOT_CONTACT": "[1]", "ELOBOT_UNKNOWN": "1"}).items():
        monkeypatch.setenv(name, value)
    config = load(file)
    assert (config.shard_count, config.shard_ids, config.backup_days, config.contact) == (2, (1,), 3, "[1]")


@pytest.mark.parametrize("value", ["0,1", "0", ""])
def test_a_bad_variable_is_named(file, monkeypatch, value):
    monkeypatch.setenv("ELOBOT_SHARD_IDS", value)
    with pytest.raises(UserError, match=r"ELOBOT_SHARD_IDS.*Write a list"):
        load(file)


def test_a_key_with_an_underscore_is_unknown(file):
    file.write_text('_env_file = "other"\n')
    with pytest.raises(UserError, match="unknown key “_env_file”"):
        load(file)
