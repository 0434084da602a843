import shutil
import sys

import pytest
from PySide6.QtWidgets import QApplication, QMessageBox

from editing import named, type_over
from playing import (
    Key,
    activate,
    click,
    command,
    dialog_of,
    enter,
    fill,
    give_file,
    open_fight,
    open_main,
    press,
)
from roundkeeper.app import start
from roundkeeper.errors import Reporter
from roundkeeper.main.memory import home
from roundkeeper_db.backups import Backups
from roundkeeper_db.campaign import Campaign
from storing import everything_in, fill_the_disk


def messages(window):
    QApplication.processEvents()
    return [box for box in window.findChildren(QMessageBox) if box.isVisible()]


def notes_of_corwin(path):
    return named(Campaign.open(path), "character", "Corwin Ash").body.notes


def test_what_was_deleted_comes_back_from_the_bin_after_a_restart(campaign):
    open_fight(campaign)
    press(Key.Key_Return, Key.Key_Return, Key.Key_Return)
    before, window = everything_in(campaign), open_main(campaign, "Encounters")
    window.workspace.page.outline.select(campaign.entries("adventure")[0].id)
    click(window.workspace.page.outline.delete_button)
    for kind in ("character", "monster", "fight"):
        campaign.delete(campaign.entries(kind)[:1])
    campaign.add("monster", "A slip")
    campaign.undo()
    window.close()
    window = activate(start(campaign.path))
    for words in ("hedda", "rat monster", "toll fight", "down the stair"):
        command(window, "the bin")
        dialog_of(window)
        enter(words)
    assert everything_in(window.campaign) == before


@pytest.mark.parametrize(
    "spoil", [lambda whole: b"", lambda whole: whole[:9000], lambda whole: bytes(len(whole))]
)
def test_a_damaged_file_is_explained_a_backup_is_offered_and_neither_is_overwritten(
    campaign, spoil
):
    before = everything_in(campaign)
    open_main(campaign).close()
    [backup] = Backups(campaign.path).all()
    campaign.path.write_bytes(spoil(campaign.path.read_bytes()))
    files = campaign.path.read_bytes(), backup.path.read_bytes()
    window = start(None)
    dialog = dialog_of(window)
    assert "left as it is" in dialog.trouble.text()
    click(dialog.ok_button)
    assert everything_in(window.campaign) == before
    assert (campaign.path.read_bytes(), backup.path.read_bytes()) == files


def test_a_read_only_file_is_opened_as_a_copy(campaign):
    campaign.path.chmod(0o444)
    window = start(campaign.path)
    dialog = dialog_of(window)
    assert "read-only" in dialog.trouble.text()
    click(dialog.ok_button)
    assert window.campaign.path.name == "sample (copy).roundkeeper"


def test_backups_go_on_during_use_into_the_chosen_folder(campaign, tmp_path):
    window = open_main(campaign)
    (tmp_path / "stick").mkdir()
    command(window, "backups")
    dialog = dialog_of(window)
    click(dialog.folder_button)
    give_file(dialog, tmp_path / "stick")
    click(dialog.cancel_button)
    campaign.add("monster", "Newt")
    window.workspace.watch.backing_up.timeout.emit()
    [backup] = (tmp_path / "stick").rglob("*.roundkeeper")
    assert Campaign.open(backup).entries("monster")[-1].name == "Newt"


def test_a_full_disk_is_reported_with_the_text_and_the_window_shows_what_is_stored(campaign):
    window = open_main(campaign)
    notes, stored = window.workspace.page.editor.fields["Notes"], notes_of_corwin(campaign.path)
    fill_the_disk(campaign)
    notes.setFocus()
    notes.setPlainText("x" * 99_999)
    press(Key.Key_Escape)
    [box] = messages(window)
    assert "not stored" in box.text() and box.detailedText() == "x" * 99_999
    assert notes.toPlainText() == stored == notes_of_corwin(campaign.path)


def test_a_second_copy_is_warned_and_cannot_overwrite_the_first(campaign):
    first, second = open_main(campaign), activate(start(campaign.path))
    [warning] = messages(second)
    assert "already open" in warning.text()
    warning.accept()
    editor = second.workspace.show_page("Party").editor
    fill(activate(first).workspace.page.editor.fields["Player"], "Ann")
    activate(second)
    fill(editor.fields["Level"], 5)
    assert "changed by another program" in messages(second)[0].text()
    corwin = named(Campaign.open(campaign.path), "character", "Corwin Ash").body
    assert (corwin.player, corwin.level) == ("Ann", 1)


@pytest.mark.parametrize("swap", [shutil.copyfile, shutil.move], ids=["in place", "by renaming"])
def test_a_sync_tool_that_swaps_in_an_older_copy_loses_nothing(qtbot, campaign, tmp_path, swap):
    window = open_main(campaign)
    shutil.copy(campaign.path, tmp_path / "older")
    fill(window.workspace.page.editor.fields["Player"], "Ann")
    open_fight(campaign)
    press(Key.Key_Return, Key.Key_Return)
    ours = everything_in(campaign)
    type_over(activate(window).workspace.page.editor.fields["Notes"], "Half a thought")
    swap(tmp_path / "older", campaign.path)
    qtbot.waitUntil(lambda: bool(messages(window)), timeout=30_000)
    assert (
        "swapped" in messages(window)[0].text()
        and messages(window)[0].detailedText() == "Half a thought"
    )
    assert window.campaign.entries("fight") == []
    assert [file.read_text() for file in tmp_path.rglob("Unsaved*")] == ["Half a thought"]
    [rescued] = [each for each in Backups(campaign.path).all() if each.occasion]
    assert everything_in(Campaign.open(rescued.path)) == ours


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_error_is_shown_and_logged_and_stores_nothing(campaign, monkeypatch):
    window, reporter, before = open_main(campaign), Reporter(), everything_in(campaign)
    monkeypatch.setattr(sys, "excepthook", reporter)
    monkeypatch.setattr(
        campaign,
        "delete",
        lambda entries: campaign.store(
            "half", [e.but(name="Half") for e in entries], also=lambda _: 1 / 0
        ),
    )
    click(window.workspace.page.list.delete_button)
    click(reporter.dialog.copy_button)
    assert "ZeroDivisionError" in QApplication.clipboard().text()
    assert "ZeroDivisionError" in (home() / "errors.log").read_text(encoding="utf-8")
    assert everything_in(campaign) == everything_in(Campaign.open(campaign.path)) == before


def test_undoing_the_start_of_a_fight_puts_it_in_the_bin(campaign):
    fight = open_fight(campaign).session.journal.entry
    press(Key.Key_Return, Key.Key_Return)
    campaign.undo()
    assert [entry.id for entry in campaign.binned()] == [fight.id]


def test_a_file_that_goes_and_comes_back_can_be_opened_again(qtbot, campaign, tmp_path):
    window = open_main(campaign)
    campaign.path.rename(tmp_path / "away")
    qtbot.waitUntil(lambda: window.campaign is not campaign, timeout=30_000)
    assert "kept under File > Backups" in dialog_of(window).trouble.text()
    (tmp_path / "away").rename(campaign.path)
    window.open_campaign(campaign.path)
    assert window.campaign.path == campaign.path
