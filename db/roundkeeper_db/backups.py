"""Dated copies of a campaign file."""

import filecmp
from datetime import datetime
from pathlib import Path

from roundkeeper_db.storage import SUFFIX, copy_file, explained


def backup_folder(campaign: Path) -> Path:
    return campaign.with_name(f"{campaign.stem} backups")


def backups_of(campaign: Path) -> list[Path]:
    """Oldest first."""
    return sorted(backup_folder(campaign).glob(f"*{SUFFIX}"))


def back_up(campaign: Path) -> Path:
    """A copy named for this moment, unless the last copy is just the same."""
    folder = backup_folder(campaign)
    with explained(f"{folder} could not be made"):
        folder.mkdir(exist_ok=True)
    earlier = backups_of(campaign)
    stamp = datetime.now().strftime("%Y-%m-%d %H.%M.%S.%f")[:-3]
    backup = folder / f"{campaign.stem} {stamp}{SUFFIX}"
    copy_file(campaign, backup)
    if earlier and earlier[-1] != backup and filecmp.cmp(earlier[-1], backup, shallow=False):
        backup.unlink()
        return earlier[-1]
    return backup
