"""The encounter window. This file is only wiring."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QCheckBox, QMainWindow, QSplitter

from roundkeeper.encounter.aftermath import AftermathDialog
from roundkeeper.encounter.desk import Desk
from roundkeeper.encounter.ending import EndDialog
from roundkeeper.encounter.header import Header
from roundkeeper.encounter.lists import Sides, TurnOrder
from roundkeeper.encounter.log import Log
from roundkeeper.encounter.session import Session
from roundkeeper.widgets.actions import Action, Actions, history_actions
from roundkeeper.widgets.basics import column, panel
from roundkeeper.widgets.file_dialogs import choose_new_file, file_name
from roundkeeper.widgets.rules_dialog import RulesDialog
from roundkeeper.widgets.typing_in import ENTER_KEYS
from roundkeeper_db.campaign import Campaign, Change
from roundkeeper_rules.fight import Settings
from roundkeeper_rules.rulings import ChangeSettings


class EncounterWindow(QMainWindow):
    closed = Signal()

    def __init__(self, campaign: Campaign, fight_id: str) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        session = self.session = Session(campaign, fight_id, self)
        self._stage = ""
        by_turns = campaign.game.id == "tnb"
        self.board = TurnOrder(session) if by_turns else Sides(session)
        self.desk = Desk(session)
        self.log = Log(session)
        self.commands = Actions(self, self._actions())
        self.header = Header(session, self.commands)

        # A turn's orders need a column to themselves, and one list leaves room for it.
        way = Qt.Orientation.Horizontal if by_turns else Qt.Orientation.Vertical
        beside = QSplitter(way, childrenCollapsible=False, handleWidth=8)
        beside.addWidget(self.desk)
        beside.addWidget(self.log)
        beside.setSizes([560, 440] if by_turns else [660, 340])
        across = QSplitter(childrenCollapsible=False, handleWidth=10)
        across.addWidget(self.board)
        across.addWidget(beside)
        across.setSizes([700, 640] if by_turns else [980, 360])
        layout = column(self.header, across, margin=12, gap=10)
        layout.setStretch(1, 1)
        self.setCentralWidget(panel(layout))

        self.board.chosen.connect(self._show_orders)
        self.desk.aftermath_wanted.connect(lambda: AftermathDialog(self, session).open())
        session.changed.connect(self._refresh)
        campaign.listeners.append(self._campaign_changed)
        self._refresh()
        self._show_orders()

    def _actions(self) -> list[Action]:
        session, fight = self.session, "&Fight"
        return [
            Action("next", fight, "&Roll or Apply", self.desk.go_on, ("Ctrl+Return",), "dices"),
            Action("back", fight, "&Back to the Orders", self.desk.go_back, ("Esc",), "arrow-left"),
            Action("again", fight, "Roll &Again", self.desk.roll_again, ("Ctrl+R",), "rotate-ccw"),
            Action("rules", fight, "R&ules…", self._choose_rules, (), "settings", True),
            Action("end", fight, "&End Fight…", self._end, ("Ctrl+E",), "flag"),
            Action("save", fight, "&Save as Fight File…", self._save_file, (), "save", True),
            Action("close", fight, "&Pause and Close", self.close, ("Ctrl+W",), "pause"),
            *history_actions(session.undo, session.redo),
        ]

    def _show_orders(self) -> None:
        self.desk.orders.show_orders_of(self.board.selected)

    def _save_file(self) -> None:
        journal = self.session.journal
        name = file_name(journal.entry.name if journal.entry else "")
        offered = journal.campaign.path.with_name(f"{name}.json")
        choose_new_file(
            self, "Save as fight file", offered, "Fight files (*.json)", journal.save_as
        )

    def _refresh(self) -> None:
        journal, stage = self.session.journal, self.session.stage
        self.setWindowTitle(f"{journal.entry.name if journal.entry else ''} – Roundkeeper")
        if stage != self._stage:
            # Otherwise the focus falls from a hidden field to some button, and Enter presses that.
            self._stage = stage
            self.board.setFocus()
        self.commands.name_history(journal.undo_label, journal.redo_label)
        for id in ("back", "again"):
            self.commands[id].setEnabled(self.session.preview is not None)
        self.commands["end"].setEnabled(stage != "over")
        self.commands["rules"].setEnabled(not journal.locked)

    def _choose_rules(self) -> None:
        def change(settings: Settings) -> None:
            if settings != self.session.fight.settings:
                self.session.rule("the change of rules", ChangeSettings(settings=settings))

        RulesDialog(self, "Rules for this fight", self.session.fight.settings, change).open()

    def _end(self) -> None:
        dialog = EndDialog(self, self.session)
        dialog.accepted.connect(self.desk.go_on)
        dialog.open()

    def _campaign_changed(self, change: Change) -> None:
        if self.session.journal.entry is None:
            self.close()
        elif change.touches("fight"):
            self.session.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter moves the fight on, unless a field or a button has a use for it."""
        focused = self.focusWidget()
        if event.key() not in ENTER_KEYS or event.isAutoRepeat():
            super().keyPressEvent(event)
        elif isinstance(focused, QAbstractButton) and not isinstance(focused, QCheckBox):
            focused.click()
        else:
            self.desk.go_on()

    def closeEvent(self, event: QCloseEvent) -> None:
        # A number that is half typed is taken when its field loses the focus.
        self.board.setFocus()
        if self._campaign_changed in self.session.campaign.listeners:
            self.session.campaign.listeners.remove(self._campaign_changed)
            self.closed.emit()
        super().closeEvent(event)
