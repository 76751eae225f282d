"""Cases in which SQLite itself would raise no error, or raise it too late."""

import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pytest

from app.stores.base import CannotOpen
from app.stores.sqlite import file
from app.stores.sqlite.store import SqliteStore

NOBODY = 65534
OPEN_READ_ONLY = """
import os, pathlib, tempfile
from app.stores.sqlite import file
if os.getuid() == 0:  # Who may write to anything.
    os.setuid(65534)
with tempfile.TemporaryDirectory() as folder:
    path = pathlib.Path(folder, "pato.db")
    file.connect(path, False).close()
    path.chmod(0o400)
    file.check_rights(path)
"""


async def test_a_sqlite_too_old_for_the_statements_is_refused_at_start(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 32, 3))
    with pytest.raises(CannotOpen, match=r"has SQLite 3\.32\.3, .* needs 3\.33 or later"):
        SqliteStore(tmp_path / "pato.db")
    assert not (tmp_path / "pato.db").exists()
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 33, 0))
    await SqliteStore(tmp_path / "pato.db").close()


def test_a_read_only_file_is_refused_at_start():
    done = subprocess.run([sys.executable, "-c", OPEN_READ_ONLY], capture_output=True, text=True)
    assert done.stderr.endswith("pato.db is read-only to this user\n")


@pytest.mark.parametrize(
    ("suffix", "mode", "cause"),
    [("", 0o666, "cannot make it private"), ("", 0o644, "read-only"), ("-lock", 0o600, "read-only")],
)
async def test_a_file_of_another_user_is_refused_with_the_cause_and_the_cure(monkeypatch, suffix, mode, cause):
    """Only root can make such a file, so for anyone else the system's answers are stood in for."""
    with tempfile.TemporaryDirectory() as folder:
        path, theirs = Path(folder, "pato.db"), Path(folder, f"pato.db{suffix}")
        await SqliteStore(path).close()
        theirs.chmod(mode)
        owner = os.getuid()
        if owner == 0:
            for name in {Path(folder), *Path(folder).iterdir()} - {theirs}:
                os.chown(name, NOBODY, -1)
            os.setresuid(NOBODY, NOBODY, 0)
        else:
            monkeypatch.setattr(os, "geteuid", lambda: NOBODY)
            monkeypatch.setattr(os, "access", lambda name, _: name != theirs or mode == 0o666)
            monkeypatch.setattr(Path, "chmod", Mock(side_effect=PermissionError))
        try:
            with pytest.raises(CannotOpen, match=f"{cause}.* belongs to user {owner}.* `chown {NOBODY} {theirs}`"):
                SqliteStore(path)
        finally:
            os.setresuid(owner, owner, owner)


@pytest.mark.parametrize("fsync", [False, True])
def test_fsync_asks_for_the_flush_that_reaches_a_macs_drive(tmp_path, fsync):
    with closing(file.connect(tmp_path / "pato.db", fsync)) as db:
        assert db.execute("PRAGMA fullfsync").fetchone() == (fsync,)


@pytest.mark.parametrize("name", [":memory:", "file:other.db"])
def test_a_backup_goes_to_the_file_named_though_the_name_means_more_to_sqlite(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    file.connect(tmp_path / "pato.db", False).close()
    file.back_up(Path("pato.db"), Path(name))
    assert Path(name).read_bytes().startswith(b"SQLite format 3")
    assert not Path("other.db").exists()
