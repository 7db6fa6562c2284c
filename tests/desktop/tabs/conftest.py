"""Each file here has its own `window`, open on its tab."""

import pytest


@pytest.fixture
def tab(window):
    return window.tab


@pytest.fixture
def view(tab):
    return tab.playback.stage_view
