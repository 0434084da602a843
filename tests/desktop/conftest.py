import pytest
from PySide6.QtWidgets import QMainWindow

from roundkeeper.theme import apply_theme
from roundkeeper.widgets.typing_in import Hush


@pytest.fixture(autouse=True, scope="session")
def themed(qapp):
    apply_theme("light")


@pytest.fixture(autouse=True)
def own_home(qtbot, qapp, tmp_path_factory, monkeypatch):
    """Each test has its own settings, and leaves no window behind."""
    monkeypatch.setenv("ROUNDKEEPER_HOME", str(tmp_path_factory.mktemp("home")))
    # Tests press keys faster than any slip of a finger.
    monkeypatch.setattr(Hush, "seconds", 0)
    yield
    for window in qapp.topLevelWidgets():
        if isinstance(window, QMainWindow):
            window.close()
            window.deleteLater()
