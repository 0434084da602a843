"""The SQLite file itself: making it, opening it, copying it, and transactions on it."""

import os
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from secrets import randbelow
from typing import Any
from uuid import uuid4

from sqlalchemy import Connection, NullPool, event
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session, create_engine

from roundkeeper_rules.values import Refusal

SUFFIX = ".roundkeeper"
REVISIONS = ("0001",)
"""Every schema, oldest first. Listed here so that opening a file need not import Alembic."""

_HEADER = 100
_APPLICATION_ID = 0x524B5052
_MIGRATIONS = Path(__file__).parent / "migrations"


Statement = tuple[str, list[Any]]


class StorageError(Refusal):
    """The file could not be read or written. It is as it was."""


class ChangedOutside(StorageError):
    """Another program has written the file, or swapped it for another."""


class ReadOnly(StorageError):
    pass


def _connect(path: Path, mode: str = "rw") -> sqlite3.Connection:
    # An empty authority keeps a Windows network path from being read as a host.
    location = path.absolute().as_uri().removeprefix("file:")
    location = location if location.startswith("///") else f"//{location}"
    return sqlite3.connect(f"file:{location}?mode={mode}", uri=True, isolation_level=None)


@contextmanager
def explained(doing: str) -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        raise StorageError(f"{doing}: {error.orig}") from error
    except sqlite3.Error as error:
        raise StorageError(f"{doing}: {error}") from error
    except OSError as error:
        raise StorageError(f"{doing}: {error.strerror or error}") from error


@contextmanager
def built_beside(path: Path, a_campaign: bool = False) -> Iterator[Path]:
    """A scratch file that takes the place of `path` only once it is whole."""
    scratch = path.parent / f".{uuid4().hex}.part"
    with explained(f"{path} could not be written"):
        if not a_campaign and path.is_file() and is_database(path):
            raise StorageError(f"{path} is a campaign. Choose another name")
        if path.is_dir():
            raise StorageError(f"{path} is a folder")
        scratch.touch()
        try:
            yield scratch
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)


def is_database(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(15) == b"SQLite format 3"


def schema_of(path: Path) -> str:
    """The revision of a sound campaign file, or a StorageError that says what is wrong."""
    with explained(f"{path} cannot be opened"):
        if not path.is_file():
            raise StorageError(f"{path}: there is no such file")
        if not path.stat().st_size:
            raise StorageError(f"{path} is empty")
    foreign = StorageError(f"{path} is not a Roundkeeper campaign")
    with explained(f"{path} is damaged or in use"), closing(_connect(path)) as connection:
        try:
            if connection.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
                raise foreign
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
                raise foreign from None
            if error.sqlite_errorcode == sqlite3.SQLITE_CORRUPT:
                raise StorageError(f"{path} is damaged") from None
            raise
        if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise StorageError(f"{path} is damaged")
        revision: str = connection.execute(
            "SELECT max(version_num) FROM alembic_version"
        ).fetchone()[0]
    if revision not in REVISIONS:
        raise StorageError(f"{path} was made by a newer Roundkeeper")
    return revision


def check_writable(path: Path) -> None:
    """SQLite writes its journal beside the file, so the folder counts too."""
    places = [("is", path), ("is in a folder that is", path.absolute().parent)]
    for what, place in places[: 1 if path.is_dir() else 2]:
        if not (os.access(place, os.W_OK) and place.stat().st_mode & stat.S_IWUSR):
            raise ReadOnly(f"{path} {what} read-only")


def copy_file(source: Path, target: Path) -> None:
    """A whole copy, even while the source is open."""
    with (
        built_beside(target, a_campaign=True) as scratch,
        closing(_connect(source)) as reading,
        closing(_connect(scratch)) as writing,
    ):
        reading.backup(writing)


def same_content(one: Path, other: Path) -> bool:
    """But for their headers, whose counters differ in every copy."""
    with one.open("rb") as first, other.open("rb") as second:
        first.seek(_HEADER), second.seek(_HEADER)
        while block := first.read(1 << 20):
            if block != second.read(1 << 20):
                return False
        return not second.read(1)


class Storage:
    """Each write leaves a random seal in the file, and each use first checks that it is ours.

    No connection is kept, so it is always the file now at this path that is checked.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.engine = create_engine("sqlite://", creator=self._open, poolclass=NullPool)
        self.written: list[Statement] = []
        """What has been stored since the owner last emptied this. It can rebuild a swapped file."""
        self._writing: list[Statement] | None = None
        event.listen(self.engine, "begin", self._begin)
        event.listen(self.engine, "before_cursor_execute", self._note)
        with explained(f"{path} cannot be opened"):
            self._seal = self._present_seal()

    def _begin(self, connection: Connection) -> None:
        # The driver begins no transaction of its own, so schema changes are inside ours too.
        connection.exec_driver_sql("BEGIN" if self._writing is None else "BEGIN IMMEDIATE")

    def _note(self, _: Any, __: Any, sql: str, values: Any, ___: Any, many: bool) -> None:
        if self._writing is not None and sql.startswith(("INSERT", "UPDATE", "DELETE")):
            self._writing.append((sql, values if many else [values]))

    def _present_seal(self) -> int:
        with closing(_connect(self.path)) as connection:
            return int(connection.execute("PRAGMA user_version").fetchone()[0])

    @property
    def changed_outside(self) -> bool:
        try:
            return self._present_seal() != self._seal
        except sqlite3.Error as error:
            return error.sqlite_errorcode != sqlite3.SQLITE_BUSY

    def _check_seal(self, session: Session) -> None:
        if session.connection().exec_driver_sql("PRAGMA user_version").scalar() != self._seal:
            raise ChangedOutside(
                f"{self.path.name} was changed by another program, so this was not done"
            )

    def _open(self) -> sqlite3.Connection:
        connection = _connect(self.path)
        # People copy and sync the one file, and a WAL database needs its side file.
        connection.execute("PRAGMA journal_mode=DELETE")
        connection.execute("PRAGMA synchronous=FULL")
        connection.execute("PRAGMA foreign_keys=ON")
        return connection

    @contextmanager
    def reading(self) -> Iterator[Session]:
        with explained(f"{self.path.name} could not be read"), Session(self.engine) as session:
            self._check_seal(session)
            yield session

    @contextmanager
    def transaction(self) -> Iterator[Session]:
        seal, self._writing = randbelow(2**31), []
        try:
            with (
                explained(f"The change was not stored in {self.path.name}"),
                Session(self.engine) as session,
                session.begin(),
            ):
                self._check_seal(session)
                yield session
                session.connection().exec_driver_sql(f"PRAGMA user_version={seal}")
            self._seal = seal
            self.written += self._writing
        finally:
            self._writing = None

    def write_again(self, copy: Path) -> None:
        """Do all that is `written` to a copy from before it."""
        with explained(f"{copy} could not be written"), closing(_connect(copy)) as connection:
            connection.execute("BEGIN")
            for sql, rows in self.written:
                connection.executemany(sql, rows)
            connection.execute("COMMIT")

    def migrate(self) -> None:
        with explained(f"{self.path} could not be upgraded"), self.engine.connect() as connection:
            driver = connection.connection.cursor()
            # With foreign keys on, a batch migration would delete the children of a table.
            driver.execute("PRAGMA foreign_keys=OFF")
            with connection.begin():
                connection.exec_driver_sql(f"PRAGMA application_id={_APPLICATION_ID}")
                _upgrade(connection)

    def close(self) -> None:
        self.engine.dispose()


def _upgrade(connection: Connection) -> None:
    # Alembic takes long to import, and most starts do not need it.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
