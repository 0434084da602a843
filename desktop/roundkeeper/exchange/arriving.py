"""What pasting and importing share: the choice about entries that are already there."""

from roundkeeper.widgets.controls import ChoiceBox
from roundkeeper_db.exchange.importing import Policy

_POLICIES: dict[Policy, str] = {"skip": "Skip it", "replace": "Replace it", "both": "Keep both"}


class PolicyBox(ChoiceBox):
    def __init__(self) -> None:
        super().__init__("If an entry is already there")
        self.addItems(list(_POLICIES.values()))

    @property
    def policy(self) -> Policy:
        return list(_POLICIES)[self.currentIndex()]
