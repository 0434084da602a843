"""Watches over an open campaign: backs it up, and notices when another program changes it."""

from contextlib import suppress
from datetime import datetime
from hashlib import sha256

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from roundkeeper.main.memory import Memory, home
from roundkeeper_db.backups import Backups
from roundkeeper_db.campaign import Campaign
from roundkeeper_db.storage import StorageError

_LOOK_MS = 2000
_BACK_UP_MS = 30 * 60 * 1000


class Watch(QObject):
    warned = Signal(str)
    changed_outside = Signal(str)

    def __init__(self, campaign: Campaign, memory: Memory, parent: QObject) -> None:
        super().__init__(parent)
        self._campaign, self._memory = campaign, memory
        self.looking, self.backing_up = (
            QTimer(self, interval=_LOOK_MS),
            QTimer(self, interval=_BACK_UP_MS),
        )
        self.looking.timeout.connect(self._look)
        self.backing_up.timeout.connect(self._back_up)
        # Not beside the campaign, where a sync tool would carry it off.
        self._lock = QLockFile(
            str(home() / f"{sha256(bytes(campaign.path.resolve())).hexdigest()[:16]}.lock")
        )
        self._lock.setStaleLockTime(0)

    def begin(self) -> None:
        self._back_up()
        self.looking.start()
        self.backing_up.start()
        if not self._lock.tryLock(0) and self._lock.error() == QLockFile.LockError.LockFailedError:
            self.warned.emit(
                f"{self._campaign.name} is already open in another Roundkeeper. Whenever "
                "one of them stores a change, the other must load it again."
            )

    def end(self) -> None:
        self.looking.stop()
        self.backing_up.stop()
        self._lock.unlock()

    def keep_text(self, typed: str) -> str:
        """Beside the backups. Returns a sentence that says so."""
        file = self._backups().folder / f"Unsaved text {datetime.now():%Y-%m-%d %H.%M.%S}.txt"
        with suppress(OSError):
            if typed:
                file.write_text(typed, encoding="utf-8")
                return f" What you were typing is in {file}."
        return ""

    def _backups(self) -> Backups:
        return Backups(self._campaign.path, self._memory.backups_in)

    def _back_up(self) -> None:
        try:
            self._campaign.back_up(self._backups())
        except StorageError as error:
            self.warned.emit(f"No backup was made. {error}. File > Backups chooses another folder.")

    def _look(self) -> None:
        if not self._campaign.storage.changed_outside:
            return
        self.end()
        try:
            self._campaign.rescue(self._backups())
            kept = "The campaign as you had it is kept under File > Backups."
        except StorageError as error:
            kept = f"The campaign as you had it could not be kept. {error}."
        self.changed_outside.emit(
            f"{self._campaign.path.name} was changed, moved or swapped by another program, "
            f"such as a second Roundkeeper or a sync tool. {kept}"
        )
