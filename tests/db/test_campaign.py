import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlmodel import SQLModel

from roundkeeper_db.backups import backups_of
from roundkeeper_db.campaign import Campaign
from roundkeeper_db.new_campaign import new_campaign
from roundkeeper_db.storage import REVISIONS, StorageError, schema_of


def stored(path, kind):
    with closing(Campaign.open(path, backup=False)) as campaign:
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


def test_a_failed_write_changes_nothing(campaign):
    before, notices = campaign.entries("monster"), []
    campaign.listeners.append(notices.append)
    with campaign.storage.transaction() as session:
        session.connection().exec_driver_sql("PRAGMA max_page_count=1")
    with pytest.raises(StorageError, match=r"not stored.*full"):
        campaign.store("notes", [before[0].edited(mr=1), before[1].edited(notes="x" * 99_999)])
    assert campaign.entries("monster") == stored(campaign.path, "monster") == before
    assert (campaign.undo_label, notices) == (None, [])


def test_opening_makes_a_dated_backup_unless_nothing_has_changed(campaign):
    for _ in range(2):
        Campaign.open(campaign.path).close()
    campaign.add("monster", "Newt")
    Campaign.open(campaign.path).close()
    assert [len(stored(path, "monster")) for path in backups_of(campaign.path)] == [30, 31]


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
    assert (bad.read_bytes(), backups_of(bad)) == (content, [])


def test_a_file_from_a_newer_version_is_refused(campaign):
    with closing(sqlite3.connect(campaign.path)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StorageError, match="newer Roundkeeper"):
        Campaign.open(campaign.path)
