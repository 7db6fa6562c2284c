import pytest

from driving import (
    choose,
)


@pytest.fixture
def window(open_window):
    return open_window("connect4")


@pytest.fixture
def two_people(tab):
    choose(tab.player_pickers[1], "Human")
    return tab
