"""Getting things back: from a backup, or from the bin."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QListWidget, QWidget

from roundkeeper.main.files import usual_folder
from roundkeeper.main.memory import Memory
from roundkeeper.widgets.basics import button, label, named, row
from roundkeeper.widgets.dialogs import Dialog
from roundkeeper.widgets.file_dialogs import choose_folder
from roundkeeper.widgets.table import Table
from roundkeeper.widgets.table_model import TableModel
from roundkeeper.widgets.typing_in import PromptLine
from roundkeeper_db.backups import RESCUED, Backups, restored
from roundkeeper_db.campaign import Campaign
from roundkeeper_db.columns import NAME, Column
from roundkeeper_db.storage import ReadOnly, StorageError, check_writable
from roundkeeper_rules.values import Refusal


class BackupsDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        memory: Memory,
        campaign: Path,
        open_it: Callable[[Path], object],
        trouble: StorageError | None = None,
    ) -> None:
        """With `trouble`, it says why the campaign itself could not be opened."""
        super().__init__(
            parent,
            "The campaign cannot be opened" if trouble else "Backups",
            "Restore and open",
            lambda: open_it(self._restore()),
        )
        self._memory, self._campaign, self._read_only = (
            memory,
            campaign,
            isinstance(trouble, ReadOnly),
        )
        self.list = named(QListWidget(), "Backups")
        self.list.doubleClicked.connect(self.accept)
        self.trouble = label(
            f"{trouble}. It has been left as it is, and is not the campaign that is open now.",
            "warning",
            wrap=True,
        )
        self.trouble.setVisible(trouble is not None)
        self._where = label(role="muted", wrap=True)
        self.folder_button = button(
            "Keep them in…", lambda: choose_folder(self, usual_folder(), self._keep_in)
        )
        self._beside_button = button("Beside the campaign", lambda: self._keep_in(None))
        advice = label("A backup is restored as a new file. Nothing is overwritten.", wrap=True)
        self.lay_out(
            self.trouble,
            advice,
            self.list,
            self._where,
            width=600,
            beside_buttons=row(self.folder_button, self._beside_button),
        )
        self._load()

    def _load(self) -> None:
        backups = Backups(self._campaign, self._memory.backups_in)
        self._choices = [("The file as it is now", self._campaign, "copy")] * self._read_only + [
            (
                f"{each.date:%A %d %B %Y, %H:%M:%S}" + f", {each.occasion}" * bool(each.occasion),
                each.path,
                f"as of {each.date:%Y-%m-%d %H.%M}",
            )
            for each in reversed(backups.all())
        ]
        self.list.clear()
        self.list.addItems([text for text, _, _ in self._choices] or ["No backup was found."])
        # After an outside change, the newest is of what came in, and the next of what the GM had.
        rescued = [n for n, (text, _, _) in enumerate(self._choices[:2]) if text.endswith(RESCUED)]
        self.list.setCurrentRow(rescued[0] if rescued else 0)
        self.ok_button.setEnabled(bool(self._choices))
        self._where.setText(f"They are kept in {backups.folder.absolute()}")
        self._beside_button.setVisible(self._memory.backups_in is not None)

    def _keep_in(self, folder: Path | None) -> None:
        if folder:
            check_writable(folder)
        self._memory.backups_in = folder
        self._load()

    def _restore(self) -> Path:
        _, source, remark = self._choices[self.list.currentRow()]
        try:
            check_writable(self._campaign.parent)
            return restored(source, self._campaign, remark)
        except (ReadOnly, OSError):
            return restored(source, usual_folder() / self._campaign.name, remark)


class BinDialog(Dialog):
    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(parent, "The bin", "Bring back", self._restore)
        self._campaign = campaign
        deleted = Column(
            "Deleted", lambda entry: (entry.deleted_at or "")[:16].replace("T", " "), least=140
        )
        model = TableModel([NAME, Column("Kind", lambda entry: entry.kind, least=100), deleted])
        model.set_entries(campaign.binned())
        self.table = Table("Deleted things", model, "list", "Whatever you delete waits here.")
        self.table.setMinimumHeight(300)
        self.table.doubleClicked.connect(self.accept)
        self.search = PromptLine("Search the bin", "Search")
        self.search.textChanged.connect(self.table.seek)
        self.table.seek("")
        self.lay_out(self.search, self.table, width=600)

    def _restore(self) -> None:
        if not self.table.selected():
            raise Refusal("Select what to bring back.")
        self._campaign.restore(self.table.selected())
