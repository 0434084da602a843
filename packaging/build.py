"""Makes dist/roundkeeper/ and its archive. Run it with: python run.py package"""

import platform
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from roundkeeper import __version__
from roundkeeper_resources import ROOT as RESOURCES

HERE = Path(__file__).parent
BUILD, DIST = HERE.parent / "build", HERE.parent / "dist"
FOLDER = DIST / "roundkeeper"
MOST_BYTES = 200_000_000
_QT = """Qt and PySide6 are used under the GNU Lesser General Public License 3, which follows.
They are unchanged shared libraries in this program's folder, which you may replace with your own.
Their source, and the notices of what they contain, are at https://download.qt.io and
https://doc.qt.io/qt-6/licenses-used-in-qt.html"""


def draw_icons() -> None:
    image = QImage(256, 256, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(RESOURCES / "icons" / "roundkeeper.svg")).render(painter)
    BUILD.mkdir(exist_ok=True)
    for suffix in ("png", "ico", "icns"):
        if not image.save(str(BUILD / f"roundkeeper.{suffix}")):
            raise SystemExit(f"Qt could not write the icon as {suffix}.")


def dependencies(name: str) -> set[str]:
    requirements = map(Requirement, metadata.requires(name) or ())
    direct = {r.name for r in requirements if not r.marker or r.marker.evaluate({"extra": ""})}
    return direct.union(*map(dependencies, direct))


def notices() -> dict[str, list[Path | str]]:
    found: dict[str, list[Path | str]] = {
        "Qt and PySide6": [_QT, HERE / "licences" / "LGPL-3", HERE / "licences" / "GPL-3"],
        "Lucide icons": [RESOURCES / "icons" / "LICENSE.txt"],
        "Source Sans 3": [RESOURCES / "fonts" / "LICENSE.txt"],
    }
    homes = (sysconfig.get_path("stdlib"), sys.base_prefix)
    python = [file for home in homes if (file := Path(home, "LICENSE.txt")).is_file()]
    found[f"Python {platform.python_version()}"] = [*python[:1]] or [
        "https://docs.python.org/3/license.html"
    ]
    for package in map(
        metadata.distribution, sorted(dependencies("roundkeeper") | {"pyinstaller"})
    ):
        texts = (
            f
            for f in package.files or ()
            if ".dist-info" in str(f) and f.name.upper().startswith(("LICEN", "COPYING"))
        )
        declared = package.metadata["License-Expression"] or package.metadata["License"] or ""
        found[f"{package.name} {package.version}"] = [
            declared[:200],
            *(Path(f.locate()) for f in texts),
        ]
    return found | system_notices()


def system_notices() -> dict[str, list[Path | str]]:
    """Of the libraries that a Debian or Ubuntu machine lent to the build."""
    libraries = [
        f"*/{file.name}"
        for file in (FOLDER / "_internal").glob("lib*.so*")
        if not file.is_symlink()
    ]
    if not (libraries and shutil.which("dpkg-query")):
        return {}
    owners = subprocess.run(["dpkg-query", "--search", *libraries], capture_output=True, text=True)
    names = sorted({line.partition(":")[0] for line in owners.stdout.splitlines()})
    return {
        name: [file]
        for name in names
        if (file := Path("/usr/share/doc", name, "copyright")).is_file()
    }


def write_notices(folder: Path) -> None:
    with (folder / "THIRD-PARTY-NOTICES.txt").open("w", encoding="utf-8") as file:
        for title, parts in notices().items():
            texts = (p if isinstance(p, str) else p.read_text("utf-8", "replace") for p in parts)
            print("=" * 80, title, "=" * 80, *texts, sep="\n", end="\n\n", file=file)


def strip() -> None:
    # Stripping spoils the libraries that NumPy's build has already rewritten.
    files = (f for f in FOLDER.rglob("*.so*") if not f.is_symlink() and "numpy.libs" not in f.parts)
    subprocess.run(["strip", "--strip-unneeded", *files], check=True)


def main() -> None:
    draw_icons()
    command = [sys.executable, "-m", "PyInstaller", "--noconfirm", *sys.argv[1:]]
    if status := subprocess.call([*command, HERE / "roundkeeper.spec"], cwd=HERE.parent):
        raise SystemExit(status)
    packed = FOLDER
    if sys.platform == "linux":
        if shutil.which("strip"):
            strip()
        for extra in (
            BUILD / "roundkeeper.png",
            HERE / "roundkeeper.desktop",
            HERE / "add-to-menu.sh",
        ):
            shutil.copy(extra, FOLDER)
    write_notices(FOLDER)
    size = sum(file.lstat().st_size for file in FOLDER.rglob("*"))
    if size > MOST_BYTES:
        raise SystemExit(f"The build has {size:,} bytes, and should have under {MOST_BYTES:,}.")
    if sys.platform == "darwin":
        packed = DIST / "for-macos"
        shutil.rmtree(packed, ignore_errors=True)
        shutil.copytree(DIST / "Roundkeeper.app", packed / "Roundkeeper.app", symlinks=True)
        write_notices(packed)
    name = f"roundkeeper-{__version__}-{platform.system()}-{platform.machine()}".lower()
    kind = "zip" if sys.platform == "win32" else "gztar"
    archive = shutil.make_archive(str(DIST / name), kind, DIST, packed.name)
    print(f"{FOLDER} holds {size / 1e6:.0f} MB. Its archive is {archive}", file=sys.stderr)


if __name__ == "__main__":
    main()
