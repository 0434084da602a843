"""The aftermath: what the fight does to each sheet, shown before it is done."""

from PySide6.QtWidgets import QGridLayout, QWidget

from roundkeeper.encounter.session import Session
from roundkeeper.widgets.basics import MARGIN, label, panel, tooltip
from roundkeeper.widgets.dialogs import Dialog
from roundkeeper_db.aftermath import consequences, settle


class AftermathDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        journal = session.journal
        super().__init__(
            parent,
            "The aftermath",
            "Send to the sheets",
            lambda: settle(journal, consequences(journal)),
        )
        grid = QGridLayout()
        grid.setContentsMargins(MARGIN, MARGIN, MARGIN, MARGIN)
        for place, title in enumerate(("Character", "Wounds", "AP")):
            grid.addWidget(label(title, "muted"), 0, place)
        for line, found in enumerate(consequences(journal), 1):
            before, after = (e.body.combatant(e.name, "party") for e in (found.before, found.after))
            wounds = f"{before.health_label} {before.health} → {after.health}"
            state = "" if found.status == "fighting" else f", {found.status}"
            earned = label(f"+{found.earned.value}" if found.earned else "")
            earned.setToolTip(tooltip(found.earned.explained() if found.earned else ""))
            grid.addWidget(label(found.after.name, "strong"), line, 0)
            grid.addWidget(
                label((wounds if before.health != after.health else "none") + state), line, 1
            )
            grid.addWidget(earned, line, 2)
        note = "This locks the fight. Undo in the main window takes it all back."
        self.lay_out(panel(grid, "card"), label(note, "muted", wrap=True))
