"""Short ways to make plain widgets, with steady spacing and users' text kept as text."""

from collections.abc import Callable
from html import escape
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from roundkeeper.icons import icon

GAP = 8
MARGIN = 14
STRETCH = None

Box = TypeVar("Box", bound=QBoxLayout)
Item = QWidget | QLayout | None


def set_role(widget: QWidget, role: str) -> None:
    """Choose one of the looks in style.qss."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    made = QLabel(text, wordWrap=wrap, textFormat=Qt.TextFormat.PlainText)
    made.setProperty("role", role)
    return made


def tooltip(*lines: str) -> str:
    """Qt guesses at rich text in a tooltip, so it is always given rich text, escaped."""
    shown = "<br>".join(escape(line).replace("\n", "<br>") for line in lines if line)
    return f"<qt>{shown}</qt>" if shown else ""


def no_mnemonic(text: str) -> str:
    """For buttons, menus and tabs, where an ampersand would mark a shortcut."""
    return text.replace("&", "&&")


def button(
    text: str, on_click: Callable[[], object], icon_name: str = "", role: str = ""
) -> QPushButton:
    made = QPushButton(text, autoDefault=False)
    made.setProperty("role", role)
    if icon_name:
        made.setIcon(icon(icon_name, "on_accent" if role == "primary" else "text"))
    made.clicked.connect(lambda: on_click())
    return made


def _filled(box: Box, items: tuple[Item, ...], margin: int, gap: int) -> Box:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(gap)
    for item in items:
        if item is STRETCH:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    return box


def row(*items: Item, margin: int = 0, gap: int = GAP) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, margin, gap)


def column(*items: Item, margin: int = 0, gap: int = GAP) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, margin, gap)


def panel(layout: QLayout, role: str = "plain") -> QFrame:
    made = QFrame()
    made.setProperty("role", role)
    made.setLayout(layout)
    return made


def card(*items: Item) -> QFrame:
    return panel(column(*items, margin=MARGIN), "card")


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area
