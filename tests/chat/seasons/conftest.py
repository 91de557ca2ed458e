import pytest


@pytest.fixture
def four(club):
    return [club.anna, club.ben, club.cem, club.dora]
