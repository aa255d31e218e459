"""Backups: a consistent copy of a database, even while it is in use."""

import os
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL

from bot.i18n import _
from bot.problem import Problem
from bot.storage.engine import address, tls


def back_up(url: URL, target: Path) -> None:
    """Back up the database to the file `target`.

    The copy is written to a temporary folder and then renamed, so a failure leaves an older backup intact.
    """
    address.require_existing(url)
    source = address.file_of(url)
    if source is not None and target.resolve() in _sqlite_files(source):
        raise Problem(_("{path} is the database itself. Name another file.", path=target))
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            draft = Path(scratch, "backup")
            if source is None:
                _dump_postgres(url, draft)
            else:
                _copy_sqlite(source, draft)
            draft.chmod(0o600)
            with draft.open("r+b") as written:
                os.fsync(written.fileno())
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise Problem(_("The backup to {path} failed: {error}", path=target, error=error)) from error


def _sqlite_files(source: Path) -> list[Path]:
    return [Path(f"{source.resolve()}{suffix}") for suffix in ("", "-wal", "-shm")]


def _copy_sqlite(source: Path, draft: Path) -> None:
    with closing(sqlite3.connect(source, timeout=30)) as live, closing(sqlite3.connect(draft)) as copy:
        live.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")


def _dump_postgres(url: URL, draft: Path) -> None:
    if shutil.which("pg_dump") is None:
        raise Problem(_("A PostgreSQL backup needs pg_dump. Install the PostgreSQL client tools."))
    # The credentials go in the environment, because other users can read a command line.
    given = {
        "PGHOST": url.host or url.query.get("host"),
        "PGPORT": url.port or url.query.get("port"),
        "PGUSER": url.username or url.query.get("user"),
        "PGPASSWORD": address.password_of(url),
        "PGDATABASE": url.database,
        **tls.libpq_environment(url),
    }
    environment = os.environ | {name: str(value) for name, value in given.items() if value}
    command = ["pg_dump", "--no-password", "--format=custom", f"--file={draft}"]
    # A server refuses a login in its own encoding, which on Windows is seldom UTF-8.
    done = subprocess.run(command, env=environment, capture_output=True, errors="replace", check=False)
    if done.returncode:
        raise OSError(done.stderr.strip())
