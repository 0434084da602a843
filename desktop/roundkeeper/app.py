"""Starts the window."""

import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from roundkeeper.icons import icon
from roundkeeper.main.files import last_campaign
from roundkeeper.main.memory import Memory
from roundkeeper.main.window import MainWindow
from roundkeeper.odds.workers import shared_workers
from roundkeeper.widgets.messages import show_problem
from roundkeeper_db.campaign import Campaign


def start(path: Path | None) -> MainWindow:
    """The main window, shown, with the fights that were open last time."""
    memory = Memory()
    campaign, problem = (Campaign.open(path), None) if path else last_campaign(memory)
    window = MainWindow(campaign, memory)
    window.show()
    window.workspace.fights.reopen()
    if problem:
        show_problem(window, problem)
    return window


def run(path: Path | None) -> int:
    app = QApplication(sys.argv[:1])
    app.setApplicationName("Roundkeeper")
    app.setWindowIcon(icon("swords", "foes"))
    window = start(path)
    app.aboutToQuit.connect(window.close)
    app.aboutToQuit.connect(shared_workers().close)
    return app.exec()
