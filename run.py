"""Set Roundkeeper up in .venv, then run it. Needs only Python 3.11 or later.

python run.py [ARGS]          the app; ARGS go to the roundkeeper command
python run.py test [ARGS]     the tests; ARGS go to pytest
python run.py lint            ruff, mypy and the import contracts
python run.py package [ARGS]  a build in dist/roundkeeper/, and its archive; ARGS go to PyInstaller
"""

# An old Python must be able to parse this file to reach the version check: no newer syntax here.
import hashlib
import json
import os
import subprocess
import sys

# Python 2 cannot parse the next line, so it prints it, comment and all.
OLDEST: "tuple[int, int]" = (3, 11)  # Roundkeeper needs Python 3.11 or later: try python3 run.py
if sys.version_info < OLDEST:
    sys.exit(
        f"Roundkeeper needs Python 3.11 or later, and this is Python {sys.version.split()[0]}.\n"
        "Install a newer one from python.org or your system's packages, and run this file with it."
    )

from pathlib import Path  # noqa: E402
from typing import TypedDict  # noqa: E402

ROOT = Path(__file__).resolve().parent
WINDOWS = os.name == "nt"
SOURCES = ("db", "desktop", "resources", "rules")
NO_VENV = (
    "This Python cannot make a virtual environment: its venv or ensurepip module is missing.\n"
    "On Debian or Ubuntu, run this and try again: sudo apt install python3-venv"
)
CHECK_LIBRARIES = (
    "import sys; from roundkeeper.system_libraries import missing_libraries_message; "
    "sys.exit(missing_libraries_message(display=False))"
)


class SetupError(Exception):
    """Something that the user has to put right; the message says how."""


class Stamp(TypedDict):
    """What the last finished install left in .venv."""

    root: str
    requirements: str
    extras: list[str]
    modules: list[str]


class Environment:
    """The checkout's .venv."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.folder = root / ".venv"
        self.stamp_file = self.folder / "roundkeeper-stamp.json"
        self.python = self.program("python")

    def program(self, name: str) -> str:
        return str(self.folder / (f"Scripts/{name}.exe" if WINDOWS else f"bin/{name}"))

    def prepare(self, extras: set[str]) -> None:
        """Install what is missing. When nothing is, this needs no network and no pip."""
        stamp = self.read_stamp()
        if not self.is_sound(stamp):
            self.create()
            stamp = None
        requirements = self.requirements()
        if stamp:
            if stamp["requirements"] == requirements and extras <= set(stamp["extras"]):
                return
            extras = extras | set(stamp["extras"])

        # An empty stamp marks an install that was cut short, which pip cannot be trusted to mend.
        self.stamp_file.write_bytes(b"")
        status = self.install(sorted(extras))
        if status != 0:
            if status > 0:  # pip gave up by itself, so what worked before still works
                self.write_stamp(stamp)
            raise SetupError(
                "pip could not install what Roundkeeper needs; its own message is above.\n"
                "Check the network connection and the free disk space, then try again.\n"
                f"To start afresh, delete {self.folder}"
            )
        self.write_stamp(
            Stamp(
                root=str(self.root),
                requirements=requirements,
                extras=sorted(extras),
                modules=self.modules() or [],
            )
        )

    def is_sound(self, stamp: "Stamp | None") -> bool:
        modules = self.modules()
        if modules is None:
            return False
        if stamp is None:
            # With no stamp file at all it may be the user's own: add to it, and delete nothing.
            return not self.stamp_file.exists()
        return stamp["root"] == str(self.root) and set(stamp["modules"]) <= set(modules)

    def requirements(self) -> str:
        digest = hashlib.sha256()
        for name in ("pyproject.toml", "constraints.txt"):
            digest.update((self.root / name).read_bytes())
        return digest.hexdigest()

    def modules(self) -> "list[str] | None":
        """The names in site-packages, or None if .venv has no Python that will do."""
        probe = (
            f"import os, sys, sysconfig; assert sys.version_info >= {OLDEST}; "
            "assert sys.prefix != sys.base_prefix; "
            "print(*map(ascii, os.listdir(sysconfig.get_path('purelib'))), sep='\\n')"
        )
        try:
            found = subprocess.check_output(
                [self.python, "-I", "-c", probe], stderr=subprocess.DEVNULL, text=True
            )
        except (OSError, subprocess.CalledProcessError):
            return None
        names = (line.strip("'") for line in found.splitlines())
        # Names with a version in them change on a harmless upgrade.
        return sorted(name for name in names if name and "-" not in name and name != "__pycache__")

    def read_stamp(self) -> "Stamp | None":
        try:
            saved = json.loads(self.stamp_file.read_bytes())
            return Stamp(
                root=saved["root"],
                requirements=saved["requirements"],
                extras=saved["extras"],
                modules=saved["modules"],
            )
        except (OSError, ValueError, KeyError, TypeError):
            return None

    def write_stamp(self, stamp: "Stamp | None") -> None:
        if stamp is None:
            self.stamp_file.unlink()
        else:
            self.stamp_file.write_text(json.dumps(stamp), encoding="utf-8")

    def create(self) -> None:
        try:
            import venv
        except ImportError:
            raise SetupError(NO_VENV) from None
        if WINDOWS and Path(sys.prefix).resolve() == self.folder:
            # Windows cannot delete a program that is running.
            raise SetupError(f"{self.folder} must be made again: run 'deactivate' and try again.")
        say(f"Making {self.folder}")
        venv.create(self.folder, clear=True, symlinks=not WINDOWS)

    def install(self, extras: list[str]) -> int:
        """Run pip, and return its exit status."""
        if "pip" not in (self.modules() or []):
            command = [self.python, "-I", "-m", "ensurepip", "--default-pip"]
            result = subprocess.run(command, capture_output=True)
            if result.returncode != 0:
                reason = (result.stderr or result.stdout).decode(errors="replace").strip()
                raise SetupError(f"{reason}\n{NO_VENV}")
        say("Installing what Roundkeeper needs. The first time, this can take a few minutes.")
        project = f".[{','.join(extras)}]" if extras else "."
        options = ["--quiet", "--disable-pip-version-check", "--compile", "-c", "constraints.txt"]
        status = self.run("-m", "pip", "install", *options, "-e", project)
        if status == 0:
            # pip compiles the dependencies, but not an editable project.
            self.run("-m", "compileall", "-qq", *SOURCES)
        return status

    def run(self, *args: str) -> int:
        return subprocess.call([self.python, *args], cwd=self.root)


def say(message: str) -> None:
    # Standard output belongs to the app, whose commands may be piped.
    print(message, file=sys.stderr, flush=True)


def run_app(environment: Environment, args: list[str]) -> int:
    # Stay in the user's folder, since ARGS may name files there, but never import from it (-P).
    command = [environment.python, "-P", "-m", "roundkeeper", *args]
    if not WINDOWS:  # there, exec would hand the prompt back while the app still runs
        os.execv(command[0], command)
    return subprocess.call(command)


def run_tests(environment: Environment, args: list[str]) -> int:
    return environment.run("-c", CHECK_LIBRARIES) or environment.run(
        "-m", "pytest", *(args or ["-n", "auto"])
    )


def run_lint(environment: Environment, args: list[str]) -> int:
    failed = []
    for check in ("ruff check", "ruff format --check", "mypy", "lint-imports"):
        say(f"== {check}")
        name, *options = check.split()
        if subprocess.call([environment.program(name), *options], cwd=environment.root) != 0:
            failed.append(check)
    if failed:
        say(f"Failed: {', '.join(failed)}")
    return 1 if failed else 0


def run_package(environment: Environment, args: list[str]) -> int:
    # PyInstaller has to load Qt to learn which of its files to take.
    return environment.run("-c", CHECK_LIBRARIES) or environment.run("packaging/build.py", *args)


# Each task needs the extra of the same name in pyproject.toml.
TASKS = {"test": run_tests, "lint": run_lint, "package": run_package}


def main(args: list[str]) -> int:
    task = args[0] if args and args[0] in TASKS else None
    if task == "lint" and args[1:]:
        say("python run.py lint takes no arguments.")
        return 2
    environment = Environment(ROOT)
    try:
        environment.prepare({task} if task else set())
        return TASKS[task](environment, args[1:]) if task else run_app(environment, args)
    except SetupError as error:
        say(str(error))
    except OSError as error:
        say(f"Roundkeeper could not be set up in {environment.folder}: {error}")
    except KeyboardInterrupt:
        return 130
    return 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
