"""How a view keeps up with its campaign."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from roundkeeper_db.campaign import Campaign, Change


def follow(view: QObject, campaign: Campaign, listener: Callable[[Change], None]) -> None:
    """Listen for as long as the view lives."""
    listeners = campaign.listeners
    listeners.append(listener)

    def leave() -> None:
        if listener in listeners:
            listeners.remove(listener)

    view.destroyed.connect(leave)
