"""The wheel, built and installed outside the checkout, with no network."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PACKAGES = [
    ROOT / "db" / "roundkeeper_db",
    ROOT / "desktop" / "roundkeeper",
    ROOT / "resources" / "roundkeeper_resources",
    ROOT / "rules" / "roundkeeper_rules",
]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = ["hatchling", "build", "--target", "wheel", "--directory", folder]
    subprocess.run([sys.executable, "-m", *build], cwd=ROOT, check=True)
    (wheel,) = folder.glob("*.whl")
    install = ["pip", "install", "--no-index", "--no-deps", "--no-compile", "--target", "site"]
    subprocess.run([sys.executable, "-m", *install, wheel], cwd=folder, check=True)
    return folder / "site"


def files_in(folder):
    paths = (file.relative_to(folder) for file in folder.rglob("*") if file.is_file())
    return {p for p in paths if not any(part.startswith((".", "__pycache__")) for part in p.parts)}


def test_the_wheel_carries_every_package_with_its_data(installed):
    assert (installed / "roundkeeper_resources" / "tables" / "tnt" / "weapon.csv").is_file()
    for package in PACKAGES:
        assert files_in(installed / package.name) == files_in(package)


def test_the_installed_command_makes_a_campaign(installed, tmp_path):
    command = shutil.which("roundkeeper", path=installed / "bin")
    assert command
    # PYTHONPATH comes before the editable install, so only the dependencies are borrowed.
    env = os.environ | {"PYTHONPATH": str(installed)}
    subprocess.run([command, "new", "x.roundkeeper", "--sample"], cwd=tmp_path, env=env, check=True)
    with closing(sqlite3.connect(tmp_path / "x.roundkeeper")) as campaign:
        assert campaign.execute("SELECT count(*) FROM alembic_version").fetchone() == (1,)
