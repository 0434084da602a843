"""Starts the window."""

import gc
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from roundkeeper import __version__
from roundkeeper.errors import Reporter
from roundkeeper.icons import icon
from roundkeeper.main.files import opened, sample_campaign
from roundkeeper.main.memory import Memory
from roundkeeper.main.window import MainWindow
from roundkeeper.odds.workers import shared_workers
from roundkeeper_db.storage import StorageError


def start(path: Path | None) -> MainWindow:
    """The main window, shown, with the fights that were open last time."""
    memory, trouble = Memory(), None
    path = path or next(iter(memory.recent), None)
    try:
        campaign = opened(path, memory) if path else sample_campaign(memory)
    except StorageError as error:
        campaign, trouble = sample_campaign(memory), error
    window = MainWindow(campaign, memory)
    window.show()
    window.workspace.fights.reopen()
    if path and trouble:
        window.offer_backups(path, trouble)
    return window


def run(path: Path | None) -> int:
    app = QApplication(sys.argv[:1])
    app.setApplicationName("Roundkeeper")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("roundkeeper")
    app.setWindowIcon(icon("roundkeeper"))
    if path and (not path.exists() or app.platformName() == "offscreen"):
        # A mistyped name, or no screen to say it on: the command line says what is wrong.
        opened(path, Memory())
    sys.excepthook = Reporter()
    window = start(path)
    gc.freeze()
    gc.enable()
    app.aboutToQuit.connect(window.close)
    app.aboutToQuit.connect(shared_workers().close)
    return app.exec()
