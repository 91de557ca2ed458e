import pytest
from pydantic import TypeAdapter

from bot.model.seasons.rules import SeasonRules
from bot.seasons.formats.registry import format_of


@pytest.mark.parametrize(
    ("stored", "cause"),
    [
        ({"format": "raffle"}, "unknown season format: raffle"),
        ({"rounds": 3}, "unknown season format"),
        ({"format": "swiss", "lanes": 4}, "lanes"),
    ],
)
def test_stored_rules_that_this_release_does_not_know_are_an_error(stored, cause):
    with pytest.raises(ValueError, match=cause):
        format_of(TypeAdapter(SeasonRules).validate_python(stored))
