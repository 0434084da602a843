"""Dated copies of a campaign file, thinned with age."""

import re
from contextlib import suppress
from datetime import datetime, timedelta
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from roundkeeper_db.storage import SUFFIX, copy_file, explained, same_content, schema_of

RESCUED = "before an outside change"
_STAMP = "%Y-%m-%d %H.%M.%S.%f"
_NAME = re.compile(
    rf".* (\d{{4}}-\d\d-\d\d \d\d\.\d\d\.\d\d\.\d{{3}})(?: (.+))?{re.escape(SUFFIX)}"
)
# Up to each age, the last of each such period is kept. Beyond them, the last of each month.
_THINNING = (
    (timedelta(days=1), _STAMP),
    (timedelta(days=30), "%Y-%m-%d"),
    (timedelta(days=365), "%G-%V"),
)


class Backup(NamedTuple):
    date: datetime
    occasion: str
    """Empty for a routine one. Only those are ever thinned."""
    path: Path


class Backups:
    def __init__(self, campaign: Path, chosen: Path | None = None) -> None:
        """They are beside the campaign, unless a folder is `chosen`."""
        self._campaign = campaign
        self._beside = self.folder = campaign.with_name(f"{campaign.stem} backups")
        if chosen:
            # Two campaigns in different places may have one name.
            place = sha256(bytes(campaign.resolve())).hexdigest()[:6]
            self.folder = chosen / f"{campaign.stem} backups {place}"

    def all(self) -> list[Backup]:
        """Oldest first."""
        found = []
        for folder in {self._beside, self.folder}:
            for path in folder.glob(f"*{SUFFIX}"):
                with suppress(ValueError):
                    if match := _NAME.fullmatch(path.name):
                        found.append(
                            Backup(datetime.strptime(match[1], _STAMP), match[2] or "", path)
                        )
        return sorted(found)

    def make(self, occasion: str = "", source: Path | None = None) -> Path:
        """A routine one is not made if the last is just the same."""
        with explained(f"{self.folder} could not be written"):
            self.folder.mkdir(exist_ok=True)
            earlier = [each.path for each in self.all() if each.path.parent == self.folder]
            if earlier and not occasion and same_content(earlier[-1], self._campaign):
                return earlier[-1]
        stamp = datetime.now().strftime(_STAMP)[:-3]
        backup = self.folder / f"{self._campaign.stem} {f'{stamp} {occasion}'.strip()}{SUFFIX}"
        copy_file(source or self._campaign, backup)
        self.thin(datetime.now())
        return backup

    def thin(self, today: datetime) -> None:
        routine = [each for each in self.all() if not each.occasion]

        def period(backup: Backup) -> str:
            form = next((form for age, form in _THINNING if today - backup.date < age), "%Y/%m")
            return backup.date.strftime(form)

        kept = {period(backup): backup for backup in routine}.values()
        for backup in set(routine).difference(kept):
            with suppress(OSError):
                backup.path.unlink()


def restored(source: Path, beside: Path, remark: str) -> Path:
    """A sound copy under a free name. Nothing is ever overwritten."""
    schema_of(source)
    target, number = beside.with_name(f"{beside.stem} ({remark}){SUFFIX}"), 1
    while target.exists():
        number += 1
        target = beside.with_name(f"{beside.stem} ({remark}, {number}){SUFFIX}")
    copy_file(source, target)
    return target
