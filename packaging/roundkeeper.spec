# PyInstaller's recipe for dist/roundkeeper/. Build it with: python run.py package
import sys
from pathlib import Path

ROOT = Path(SPECPATH).parent
PACKAGES = [
    ROOT / "db" / "roundkeeper_db",
    ROOT / "desktop" / "roundkeeper",
    ROOT / "resources" / "roundkeeper_resources",
    ROOT / "rules" / "roundkeeper_rules",
]

datas = []
# Icons are SVG files, read by a Qt plugin that needs this module's library.
hiddenimports = ["PySide6.QtSvg"]
for package in PACKAGES:
    for file in sorted(package.rglob("*")):
        path = file.relative_to(package.parent)
        if file.is_dir() or any(part.startswith((".", "__pycache__")) for part in path.parts):
            continue
        # Alembic reads its scripts from disk, so they go in as files too.
        if path.suffix != ".py" or "migrations" in path.parts:
            datas.append((str(file), str(path.parent)))
        # Naming every module brings in those that nothing imports, and all that they import.
        if path.suffix == ".py" and path.stem != "__main__":
            hiddenimports.append(".".join(path.with_suffix("").parts).removesuffix(".__init__"))

analysis = Analysis(
    [str(ROOT / "packaging" / "entry.py")],
    pathex=[str(package.parent) for package in PACKAGES],
    datas=datas,
    hiddenimports=hiddenimports,
    excludes=[
        "readline",  # GPL
        # Optional imports in the dependencies would pull these in whenever .venv has them.
        "_pytest",
        "hypothesis",
        "mypy",
        "pytest",
    ],
)
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="roundkeeper",
    # The command line needs a console; on Windows, one opened by a double click is hidden.
    console=True,
    hide_console="hide-early" if sys.platform == "win32" else None,
    upx=False,
)
COLLECT(program, analysis.binaries, analysis.datas, name="roundkeeper", upx=False)
