"""The SQLite file itself: making it, opening it, copying it, and transactions on it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from uuid import uuid4

from sqlalchemy import Connection, StaticPool, event
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session, create_engine

from roundkeeper_rules.values import Refusal

SUFFIX = ".roundkeeper"
REVISIONS = ("0001",)
"""Every schema, oldest first. Listed here so that opening a file need not import Alembic."""

_APPLICATION_ID = 0x524B5052
_MIGRATIONS = Path(__file__).parent / "migrations"


class StorageError(Refusal):
    """The file could not be read or written. It is as it was."""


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
def built_beside(path: Path) -> Iterator[Path]:
    """A scratch file that takes the place of `path` only once it is whole."""
    scratch = path.with_name(f".{uuid4().hex}.part")
    with explained(f"{path} could not be written"):
        scratch.touch()
        try:
            yield scratch
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)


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
            raise
        if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise StorageError(f"{path} is damaged")
        revision: str = connection.execute(
            "SELECT max(version_num) FROM alembic_version"
        ).fetchone()[0]
    if revision not in REVISIONS:
        raise StorageError(f"{path} was made by a newer Roundkeeper")
    return revision


def copy_file(source: Path, target: Path) -> None:
    """A whole copy, even while the source is open."""
    with (
        built_beside(target) as scratch,
        closing(_connect(source)) as reading,
        closing(_connect(scratch)) as writing,
    ):
        reading.backup(writing)


class Storage:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.engine = create_engine("sqlite://", creator=self._open, poolclass=StaticPool)
        # The driver begins no transaction of its own, so schema changes are inside ours too.
        event.listen(self.engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))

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
            yield session

    @contextmanager
    def transaction(self) -> Iterator[Session]:
        with (
            explained(f"The change was not stored in {self.path.name}"),
            Session(self.engine) as session,
            session.begin(),
        ):
            yield session

    def migrate(self) -> None:
        with explained(f"{self.path} could not be upgraded"), self.engine.connect() as connection:
            driver = connection.connection.cursor()
            # With foreign keys on, a batch migration would delete the children of a table.
            driver.execute("PRAGMA foreign_keys=OFF")
            with connection.begin():
                connection.exec_driver_sql(f"PRAGMA application_id={_APPLICATION_ID}")
                _upgrade(connection)
            driver.execute("PRAGMA foreign_keys=ON")

    def close(self) -> None:
        self.engine.dispose()


def _upgrade(connection: Connection) -> None:
    # Alembic takes long to import, and most starts do not need it.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
