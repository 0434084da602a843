"""The main window. This file is only wiring."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QMenu

from roundkeeper.main.files import (
    CAMPAIGN_FILES,
    NewCampaignDialog,
    opened,
    sample_campaign,
    sample_file,
    usual_folder,
)
from roundkeeper.main.memory import Memory
from roundkeeper.main.papers import Papers
from roundkeeper.main.recovery import BackupsDialog, BinDialog
from roundkeeper.main.workspace import PAGES, Workspace
from roundkeeper.manual import show_about, show_manual
from roundkeeper.table.dice_box import DiceBox
from roundkeeper.theme import Mode, apply_theme
from roundkeeper.widgets.actions import HELP, Action, Actions, history_actions
from roundkeeper.widgets.basics import no_mnemonic
from roundkeeper.widgets.file_dialogs import choose_file, choose_new_file
from roundkeeper.widgets.messages import refusals_shown, show_notice, show_problem
from roundkeeper_db.campaign import Campaign
from roundkeeper_db.storage import SUFFIX, StorageError
from roundkeeper_rules.values import Refusal

_THEMES: dict[Mode, str] = {"system": "Follow the S&ystem", "light": "&Light", "dark": "&Dark"}
_INTERLUDES = {
    "check": ("Saving Roll or Check…", "Ctrl+L", "clover"),
    "cast": ("Cast a Spell…", "Ctrl+M", "wand-sparkles"),
    "rest": ("Let Time Pass…", "Ctrl+T", "moon"),
    "award": ("Award…", "Ctrl+Shift+A", "award"),
}
_MANUAL_PAGES = {"Party": "characters", "Encounters": "preparing", "Chronicle": "at-the-table"}


class MainWindow(QMainWindow):
    workspace: Workspace

    def __init__(self, campaign: Campaign, memory: Memory) -> None:
        super().__init__()
        self._memory = memory
        self._papers = Papers(self, lambda: self.workspace)
        self.setAcceptDrops(True)
        self.commands = Actions(self, self._actions())
        self.recent_menu = QMenu("Open &Recent", self)
        self.commands.menus["&File"].insertMenu(self.commands["copy"], self.recent_menu)
        self._set_theme(memory.theme)
        memory.put_in_place("main", self)
        self._show(campaign)

    @property
    def campaign(self) -> Campaign:
        return self.workspace.campaign

    def _actions(self) -> list[Action]:
        file, view = "&File", "&View"
        return [
            Action("new", file, "&New Campaign…", self._new, ("Ctrl+N",), "file-plus"),
            Action("open", file, "&Open…", self._open, ("Ctrl+O",), "folder-open"),
            Action("copy", file, "Save a &Copy…", self._save_copy, ("Ctrl+Shift+S",), "save"),
            Action(
                "backups",
                file,
                "Bac&kups…",
                lambda: self.offer_backups(self.campaign.path),
                (),
                "archive-restore",
            ),
            *self._papers.actions(file),
            Action(
                "rules",
                file,
                "R&ules…",
                lambda: self.workspace.choose_rules(),
                (),
                "settings",
                True,
            ),
            Action("quit", file, "&Quit", self.close, ("Ctrl+Q",), starts_group=True),
            *history_actions(self._undo, lambda: self.campaign.redo()),
            Action(
                "bin",
                "&Edit",
                "The &Bin…",
                lambda: BinDialog(self, self.campaign).open(),
                (),
                "trash-2",
            ),
            Action("find", "&Edit", "&Find", self._find, ("Ctrl+F",), "search", True),
            Action(
                "search",
                "&Edit",
                "&Search the Campaign…",
                lambda: self.workspace.search(),
                ("Ctrl+Shift+F",),
            ),
            *(
                Action(
                    name, view, f"&{name}", partial(self._show_page, name), (f"Ctrl+{n}",), picture
                )
                for n, (name, (_, picture)) in enumerate(PAGES.items(), 1)
            ),
            Action("quick", view, "&Quick Fight", self._quick_fight, ("Ctrl+G",), "zap"),
            *(
                Action(
                    mode, view, text, partial(self._set_theme, mode), (), "", mode == "system", True
                )
                for mode, text in _THEMES.items()
            ),
            *(
                Action(id, "&Party", text, partial(self._begin, id), (key,), picture)
                for id, (text, key, picture) in _INTERLUDES.items()
            ),
            Action(
                "make",
                "&Party",
                "&New Character…",
                lambda: self.workspace.show_page("Party").make_character(),
                ("Ctrl+R",),
                "dices",
                True,
            ),
            Action(
                "npc",
                "&Party",
                "&Instant NPC",
                lambda: self.workspace.show_page("Party").make_npc(),
                (),
                "user-plus",
            ),
            Action(
                "box",
                "&Party",
                "Dice &Box…",
                lambda: DiceBox(self).open(),
                ("Ctrl+B",),
                "dice-5",
                True,
            ),
            Action("manual", HELP, "&Manual", self._help, ("F1",), "book-open", True),
            Action("credits", HELP, "Credits and &Licences", partial(show_manual, self, "credits")),
            Action("about", HELP, "&About", partial(show_about, self)),
        ]

    def open_campaign(self, path: Path) -> None:
        sound = path.exists() and not self.campaign.storage.changed_outside
        if not (sound and path.samefile(self.campaign.path)):
            self._load(path)

    def offer_backups(self, path: Path, trouble: StorageError | None = None) -> None:
        BackupsDialog(self, self._memory, path, self._open_restored, trouble).open()

    def _open_restored(self, path: Path) -> None:
        self._change_to(opened(path, self._memory))
        show_notice(self, f"You are now working in a new file, {path}")

    def _load(self, path: Path) -> None:
        try:
            self._change_to(opened(path, self._memory))
        except StorageError as trouble:
            self.offer_backups(path, trouble)

    def _reload(self, why: str) -> None:
        """Whatever is being typed can no longer be stored, so it is handed back."""
        path, page, typed = (
            self.campaign.path,
            self.workspace.page_name,
            self.workspace.take_typed_text(),
        )
        why += self.workspace.watch.keep_text(typed)
        try:
            self._change_to(opened(path, self._memory))
        except StorageError as trouble:
            self._change_to(sample_campaign(self._memory))
            self.offer_backups(path, StorageError(f"{why}\n\n{trouble}"))
        else:
            self.workspace.show_page(page)
            show_problem(self, f"{why} The file is shown as it is now.", typed)

    def _change_to(self, campaign: Campaign) -> None:
        self.workspace.shut()
        self._show(campaign)
        self.workspace.fights.reopen()

    def _show(self, campaign: Campaign) -> None:
        self.workspace = Workspace(campaign, self._memory)
        self.setCentralWidget(self.workspace)
        self._find()
        campaign.listeners.append(lambda _: self._refresh())
        self._memory.opened(campaign.path)
        self.recent_menu.clear()
        for path in self._memory.recent[1:]:
            self.recent_menu.addAction(no_mnemonic(str(path)), partial(self._open_recent, path))
        self.recent_menu.addAction("The sample campaign", partial(self._open_recent, None))
        self._refresh()
        self.commands["cast"].setEnabled("spell" in campaign.bodies)
        self.workspace.fights.quit_wanted.connect(self.close)
        self.workspace.watch.warned.connect(partial(show_problem, self))
        self.workspace.watch.changed_outside.connect(self._reload)
        # After the window is drawn, as a large campaign takes a moment to copy.
        QTimer.singleShot(0, self.workspace, self.workspace.watch.begin)

    def _help(self) -> None:
        show_manual(self, _MANUAL_PAGES.get(self.workspace.page_name, "campaign"))

    def _refresh(self) -> None:
        self.setWindowTitle(f"{self.campaign.name} ({self.campaign.path.name}) – Roundkeeper")
        self.commands.name_history(self.campaign.undo_label, self.campaign.redo_label)

    def _new(self) -> None:
        NewCampaignDialog(self, self._change_to).open()

    def _open(self) -> None:
        choose_file(self, "Open a campaign", usual_folder(), CAMPAIGN_FILES, self.open_campaign)

    def _open_recent(self, path: Path | None) -> None:
        with refusals_shown(self):
            self.open_campaign(path or sample_file())

    def _save_copy(self) -> None:
        self.workspace.commit_pending()
        offered = usual_folder() / f"{self.campaign.path.stem} copy{SUFFIX}"
        choose_new_file(self, "Save a copy", offered, CAMPAIGN_FILES, self.campaign.save_copy)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(
            event.source() is None and (event.mimeData().hasUrls() or event.mimeData().hasText())
        )

    def dropEvent(self, event: QDropEvent) -> None:
        files = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        event.accept()
        with refusals_shown(self):
            if len(files) > 1:
                raise Refusal("Drop one file at a time.")
            self._papers.take(files[0]) if files else self._papers.paste(event.mimeData().text())

    def _undo(self) -> None:
        self.workspace.commit_pending()
        self.campaign.undo()

    def _find(self) -> None:
        self.workspace.page.focus_search()

    def _show_page(self, name: str) -> None:
        self.workspace.show_page(name)

    def _begin(self, interlude: str) -> None:
        self.workspace.show_page("Party").begin(interlude)

    def _quick_fight(self) -> None:
        self.workspace.show_page("Encounters").quick_fight.setFocus()

    def _set_theme(self, mode: Mode) -> None:
        self._memory.theme = mode
        apply_theme(mode)
        for each in _THEMES:
            self.commands[each].setChecked(each == mode)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.isVisible():
            self._memory.remember_place("main", self)
            self.workspace.shut()
        super().closeEvent(event)
