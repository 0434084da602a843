import pytest

from roundkeeper.theme import apply_theme


@pytest.fixture(autouse=True, scope="session")
def themed(qapp):
    apply_theme("light")
