"""Review: the points that the players may divide before anything lands."""

from collections import defaultdict

from PySide6.QtWidgets import QWidget

from roundkeeper.encounter.divisions import DivisionEditor, TwoWayEditor
from roundkeeper.encounter.session import Session
from roundkeeper.widgets.basics import column, label
from roundkeeper_rules.events import Clashed, Rolled, RoundBegan
from roundkeeper_rules.narration import names_in, sentence
from roundkeeper_rules.step import Division


class ReviewPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._summary = label(wrap=True)
        self._stack = column(gap=10)
        self._shape: list[object] = []
        self.editors: dict[str, DivisionEditor | TwoWayEditor] = {}
        self.setLayout(column(label("Before it lands", "heading"), self._stack, self._summary))
        session.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        preview = self._session.shown_preview
        groups: defaultdict[tuple[str, ...], list[Division]] = defaultdict(list)
        for division in sorted(preview.divisions if preview else (), key=_party_first):
            if len(division.parts) > 1 and division.points:
                groups[division.title, *division.parts].append(division)
        shape: list[object] = [(key, [d.key for d in group]) for key, group in groups.items()]
        if shape != self._shape:
            self._shape = shape
            for editor in self.editors.values():
                editor.hide()
                editor.deleteLater()
            self.editors = {
                key[0]: (TwoWayEditor if g[0].two_way else DivisionEditor)(self._session, g)
                for key, g in groups.items()
            }
            for editor in self.editors.values():
                self._stack.addWidget(editor)
        for key, group in groups.items():
            self.editors[key[0]].show_divisions(group)
        self._summary.setText(self._told())

    def _told(self) -> str:
        """The rows show the dice, and the scoreboard a single melee. This tells the rest."""
        preview, name = self._session.shown_preview, names_in(self._session.fight)
        events = preview.events if preview else ()
        clashes = [event for event in events if isinstance(event, Clashed)]
        if self.editors:
            told = clashes if len(clashes) > 1 else []
            return "\n".join(sentence(event, name) for event in told)
        rest = (event for event in events if not isinstance(event, Rolled | RoundBegan))
        return "\n".join(sentence(event, name) for event in rest) or "Nobody is hurt."


def _party_first(division: Division) -> bool:
    return division.side != "party"
