"""Editing a table's cells in place."""

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, Qt
from PySide6.QtWidgets import (
    QComboBox,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from roundkeeper.widgets.table_model import Index, TableModel
from roundkeeper.widgets.typing_in import FINISHING_KEYS, UndoPasser, key_pressed


class CellDelegate(QStyledItemDelegate):
    _editor: QWidget | None = None

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        model = index.model()
        assert isinstance(model, TableModel)
        column = model.columns[index.column()]
        if column.kind == "choice":
            self._editor = choice = QComboBox(parent)
            choice.addItems(column.choices)
            choice.activated.connect(lambda: self.finish())
            choice.setAccessibleName(column.title)
            return choice
        self._editor = line = QLineEdit(parent)
        line.setAlignment(index.data(Qt.ItemDataRole.TextAlignmentRole))
        line.setAccessibleName(column.title)
        UndoPasser(line, line.isUndoAvailable)
        return line

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        editor.setGeometry(option.rect)

    def destroyEditor(self, editor: QWidget, index: Index) -> None:
        if editor is self._editor:
            self._editor = None
        super().destroyEditor(editor, index)

    def finish(self) -> None:
        """Store and close the cell that is being edited, if one is."""
        if editor := self._editor:
            self.commitData.emit(editor)
            self.closeEditor.emit(editor)

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        # Esc keeps what was typed, as it does in a form. Undo is the way to take it back.
        if key_pressed(event) in FINISHING_KEYS:
            self.finish()
            return True
        return super().eventFilter(editor, event)

    def editorEvent(
        self, event: QEvent, model: QAbstractItemModel, option: QStyleOptionViewItem, index: Index
    ) -> bool:
        """A click anywhere in the cell ticks it, as the box alone is a small target."""
        tickable = index.flags() & Qt.ItemFlag.ItemIsUserCheckable
        if not tickable or event.type() != QEvent.Type.MouseButtonRelease:
            return super().editorEvent(event, model, option, index)
        ticked = index.data(Qt.ItemDataRole.CheckStateRole) == Qt.CheckState.Checked
        model.setData(index, "no" if ticked else "yes")
        return True
