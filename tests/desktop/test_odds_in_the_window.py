import json
import os
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QPushButton

from editing import enter_cell, named
from fighting import fight, hero, monster, replayed
from playing import Key, click, dialog_of, enter, fill, open_fight, open_main, press, select
from roundkeeper.cli import main
from roundkeeper.odds.command import simulate

PATIENCE = 60_000
DUEL = fight(hero(weapon="3d6+2"), monster(mr=20), ruleset="tnt-percentile")


def settled(qtbot, estimator):
    qtbot.wait(200)
    qtbot.waitUntil(lambda: not estimator.busy, timeout=PATIENCE)
    return estimator.tallies


@pytest.fixture
def builder(campaign):
    builder = open_main(campaign, "Encounters").workspace.page.builder
    click(builder.odds.toggle)
    return builder


def test_the_panel_follows_an_edit_and_says_what_it_assumes(qtbot, builder):
    panel = builder.odds.panel
    [before] = settled(qtbot, panel.estimator)
    enter_cell(builder.foes.table, "Goblin", "Count", "9")
    [after] = settled(qtbot, panel.estimator)
    assert before.fights == after.fights == 10_000 and before.share("party") > 0.5
    assert panel.verdict.text() == "Almost certain defeat"
    assert (
        "In the rear: Ysolde the Grey" in panel.assumed.text()
        and "Take That You Fiend while" in panel.assumed.text()
    )


@pytest.mark.parametrize("size", [2, 4, 6])
def test_one_row_of_five_and_five_rows_have_the_same_figures(qtbot, builder, campaign, size):
    hedda, entry, goblin = (
        named(campaign, "character", "Hedda Ironlatch"),
        builder.entry,
        builder.entry.body.groups[0],
    )
    party = [each.id for each in campaign.duplicate([hedda] * size)]
    shares = []
    for groups in ([goblin.but(count=5)], [goblin.but(count=1)] * 5):
        campaign.store("rows", [entry.edited(groups=groups, party=party)])
        estimator = builder.odds.panel.estimator
        shares.append(settled(qtbot, estimator)[0].share("party"))
        assert [total.text() for total in builder.totals.values()] == [
            f"{4 * size}d6+{12 * size}",
            "15d6+50",
        ]
        lowest, chances = estimator.this_round.margin
        assert sum(n * p for n, p in enumerate(chances, lowest)) == pytest.approx(size * 26 - 102.5)
    assert shares[0] == shares[1]


def test_balancing_is_applied_in_one_click(qtbot, builder):
    click(builder.odds.balance_button)
    dialog = dialog_of(builder.window())
    fill(dialog.wanted, 50)
    qtbot.waitUntil(dialog.ok_button.isEnabled, timeout=PATIENCE)
    rating = int(dialog.answer.text().split()[1].rstrip(","))
    wins = {point: tally.share("party") for point, tally in dialog.tallies.items()}
    assert wins[rating - 1] >= 0.5 >= wins[rating + 1]
    click(dialog.ok_button)
    assert [group.monster.mr for group in builder.entry.body.groups] == [
        rating,
        round(rating * 1.5),
    ]


def test_rulesets_are_compared_and_one_is_chosen(qtbot, builder):
    click(builder.odds.toggle)
    click(builder.odds.compare_button)
    dialog = dialog_of(builder.window())
    qtbot.waitUntil(lambda: all(cells[1].text() for cells in dialog.cells), timeout=PATIENCE)
    assert len({cells[1].text() for cells in dialog.cells}) > 2
    fill(dialog.options.fields["damage_percent"], 40)
    click(dialog.use_buttons[1])
    assert builder.entry.body.settings.model_dump(exclude={"edition"}) == {
        "ruleset": "tnt-percentile",
        "options": {"damage_percent": 40},
    }


def test_in_a_fight_the_odds_follow_the_wounds_and_a_hint_can_be_taken(qtbot, campaign):
    campaign.store(
        "rules",
        [campaign.own_entry.edited(settings=campaign.settings.but(ruleset="tnt-saving-roll"))],
    )
    window = open_fight(campaign, "orc MR 45")
    panel = window.odds.panel
    press(Key.Key_F6)
    qtbot.waitUntil(panel.hints[0].isVisible, timeout=PATIENCE)
    hint = panel.estimator.this_round.hints[0]
    panel.hints[0].findChild(QPushButton).click()
    assert (
        window.session.draft.play.standing[hint.who].adds_to_hit == hint.changes["adds_to_hit"] > 0
    )
    select(window, "Orc")
    enter("=1")
    qtbot.waitUntil(lambda: panel.verdict.text() == "A walkover", timeout=PATIENCE)
    press(Key.Key_F6)
    assert not panel.estimator.busy


def test_a_seed_gives_the_same_answer_on_any_number_of_cores():
    state = replayed(DUEL).final
    one, three, other = (
        simulate(state, 2000, seed, count=count) for seed, count in ((7, 1), (7, 3), (8, 2))
    )
    assert one == three != other


def test_the_command(tmp_path, capsys):
    (tmp_path / "f.json").write_text(
        json.dumps(fight(hero(armour=99), monster(armour=99), edition="5"))
    )
    assert main(["odds", str(tmp_path / "f.json"), "--fights", "50", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["fights"], printed["stalemate"], printed["mean_rounds"], printed["falls"]) == (
        50,
        1,
        100,
        {"Hero": 0, "Orc": 0},
    )
    assert main(["odds", str(tmp_path / "f.json")]) == 0
    table = capsys.readouterr()
    assert table.out.startswith("It will probably stall") and "10,000 of 10,000" in table.err
    assert main(["odds", str(tmp_path / "f.json"), "--fights", "0"]) == 2


def test_no_worker_outlives_a_killed_parent(tmp_path):
    (tmp_path / "f.json").write_text(json.dumps(DUEL))
    words = [
        sys.executable,
        "-m",
        "roundkeeper",
        "odds",
        tmp_path / "f.json",
        "--fights",
        "90000000",
    ]
    with subprocess.Popen(words, stderr=subprocess.PIPE) as parent:
        assert os.read(parent.stderr.fileno(), 10).startswith(b"\r[")
        parent.kill()
        # The pipe ends only once every process that inherited it has gone.
        parent.communicate(timeout=60)
