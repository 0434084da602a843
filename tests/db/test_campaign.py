import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlmodel import SQLModel

from killing import kill_and_check
from roundkeeper_db import storage
from roundkeeper_db.backups import Backups
from roundkeeper_db.campaign import Campaign
from roundkeeper_db.mustering import start_fight
from roundkeeper_db.new_campaign import new_campaign
from roundkeeper_db.storage import REVISIONS, StorageError, schema_of
from roundkeeper_rules.games import GAMES
from storing import everything_in, fill_the_disk

NEXT_MIGRATION = """
from alembic import op
revision, down_revision = "next", "{}"
def upgrade():
    with op.batch_alter_table("fight", recreate="always"):
        pass
"""


def stored(path, kind):
    with closing(Campaign.open(path, writing=False)) as campaign:
        return campaign.entries(kind)


def test_the_models_and_the_migrations_agree(campaign):
    with campaign.storage.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []
    assert schema_of(campaign.path) == REVISIONS[-1]


def test_a_new_campaign_has_the_armoury_and_no_more(tmp_path):
    with closing(new_campaign(tmp_path / "50% #1.roundkeeper")) as campaign:
        counts = [len(campaign.entries(kind)) for kind in ("weapon", "armour", "monster")]
        assert (campaign.name, counts) == ("50% #1", [104, 22, 0])


def test_an_edit_is_stored_at_once_and_so_is_its_undo(campaign):
    before = campaign.entries("monster")
    campaign.store("rating", [before[0].edited(mr=99)])
    campaign.delete(before[1:3])
    assert [m.body.mr for m in stored(campaign.path, "monster")[:2]] == [99, before[3].body.mr]
    campaign.undo()
    campaign.undo()
    assert stored(campaign.path, "monster") == before
    campaign.redo()
    assert (stored(campaign.path, "monster")[0].body.mr, campaign.redo_label) == (
        99,
        "delete 2 entries",
    )


def test_a_full_disk_changes_nothing(campaign):
    before, notices = campaign.entries("monster"), []
    campaign.listeners.append(notices.append)
    fill_the_disk(campaign)
    with pytest.raises(StorageError, match=r"not stored.*full"):
        campaign.store("notes", [before[0].edited(mr=1), before[1].edited(notes="x" * 99_999)])
    assert campaign.entries("monster") == stored(campaign.path, "monster") == before
    assert (campaign.undo_label, notices) == (None, [])


def test_a_backup_is_made_unless_nothing_has_changed(campaign):
    backups = Backups(campaign.path)
    for _ in range(2):
        campaign.back_up(backups)
    campaign.add("monster", "Newt")
    campaign.back_up(backups)
    assert [len(stored(each.path, "monster")) for each in backups.all()] == [30, 31]


def test_backups_thin_with_age(tmp_path):
    backups, today = Backups(tmp_path / "c.roundkeeper"), datetime(2030, 6, 30, 23)
    backups.folder.mkdir()
    dates = [today - timedelta(hours=8 * n) for n in range(3 * 730)]
    names = [f"c {date:%Y-%m-%d %H.%M.%S}.000" for date in dates] + [
        "c 2020-01-01 00.00.00.000 before an upgrade",
        "my own copy",
    ]
    for name in names:
        (backups.folder / f"{name}.roundkeeper").touch()
    backups.thin(today)
    ages = [(today - each.date).days for each in backups.all()]
    assert ages.count(0) == 3 and set(range(30)) <= set(ages)
    assert (
        47 <= sum(30 <= age < 365 for age in ages) <= 50
        and 12 <= sum(365 <= age < 731 for age in ages) <= 13
    )
    assert all((backups.folder / f"{name}.roundkeeper").exists() for name in names[-2:])


def test_an_upgrade_keeps_every_value_and_a_copy_from_before(campaign, tmp_path, monkeypatch):
    migrations = shutil.copytree(
        Path(storage.__file__).parent / "migrations", tmp_path / "migrations"
    )
    (migrations / "versions" / "next.py").write_text(NEXT_MIGRATION.format(REVISIONS[-1]))
    start_fight(campaign, campaign.entries("encounter")[0])
    before, revision = everything_in(campaign), REVISIONS[-1]
    monkeypatch.setattr(storage, "_MIGRATIONS", migrations)
    for module in ("storage", "campaign"):
        monkeypatch.setattr(f"roundkeeper_db.{module}.REVISIONS", (*REVISIONS, "next"))
    assert everything_in(Campaign.open(campaign.path)) == before
    [kept] = Backups(campaign.path).all()
    assert (schema_of(campaign.path), schema_of(kept.path), kept.occasion) == (
        "next",
        revision,
        "before an upgrade",
    )


@pytest.mark.parametrize("revision", REVISIONS)
@pytest.mark.parametrize("game", GAMES)
def test_a_campaign_of_each_released_schema_opens_whole(revision, game, tmp_path):
    """If this fails, write a migration. Never edit the files that it reads."""
    kept = Path(__file__).parent / "released" / f"{revision}-{game}"
    (tmp_path / "old.roundkeeper").write_bytes(
        gzip.decompress(kept.with_suffix(".roundkeeper.gz").read_bytes())
    )
    expected = json.loads(gzip.decompress(kept.with_suffix(".json.gz").read_bytes()))
    assert within(expected, everything_in(Campaign.open(tmp_path / "old.roundkeeper")))


def within(old, new):
    """A later release may add keys."""
    if isinstance(old, dict):
        return all(key in new and within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new))
    return old == new


@pytest.mark.parametrize("seed", range(3))
def test_a_killed_process_leaves_each_operation_whole_or_not_at_all(seed, tmp_path):
    assert kill_and_check(tmp_path, Random(seed)) > 0


def test_a_copy_is_whole_and_never_the_campaign_itself(campaign, tmp_path):
    campaign.save_copy(tmp_path / "copy.roundkeeper")
    assert stored(tmp_path / "copy.roundkeeper", "character") == campaign.entries("character")
    with pytest.raises(StorageError, match="another name"):
        campaign.save_copy(campaign.path)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda whole: b"", "is empty"),
        (lambda whole: whole[:9000], "is damaged"),
        (lambda whole: bytes(len(whole)), "not a Roundkeeper campaign"),
        (lambda whole: b"Dear diary", "not a Roundkeeper campaign"),
    ],
)
def test_a_bad_file_is_explained_and_left_alone(campaign, tmp_path, spoil, reason):
    bad, content = tmp_path / "bad.roundkeeper", spoil(campaign.path.read_bytes())
    bad.write_bytes(content)
    with pytest.raises(StorageError, match=reason):
        Campaign.open(bad)
    assert (bad.read_bytes(), Backups(bad).all()) == (content, [])


def test_a_file_from_a_newer_version_is_refused(campaign):
    with closing(sqlite3.connect(campaign.path)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StorageError, match="newer Roundkeeper"):
        Campaign.open(campaign.path)
