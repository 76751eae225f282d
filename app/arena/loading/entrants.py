"""Lists the bots that a command line names, one by one or as folders. It runs none of their code."""

import hashlib
import os
import shlex
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ..plan import Entrant
from .bots import RUNNERS, command_of, house_bot, source_of
from .errors import LoadError
from .modules import did_you_mean, file_of, folder_of

COMMAND_FILE = "command.txt"
_CODE = (".py", *RUNNERS)


def entrants_of(arguments: Sequence[str]) -> tuple[list[Entrant], list[Path]]:
    """The bots, and what the folders hold that is no bot. Raises `LoadError` for an argument that is mistyped."""
    entrants: list[Entrant] = []
    others: list[Path] = []
    folders = [each for each in arguments if each and not house_bot(each) and Path(each).expanduser().is_dir()]
    for argument in arguments:
        if argument not in folders:
            if not house_bot(argument) and not command_of(argument):
                file_of(source_of(argument)[0])
            entrants.append(Entrant(_shown(argument), argument))
            continue
        for path in _listing(Path(argument).expanduser()):
            name = _shown(f"{path if folders[1:] else path.name}{'/' * path.is_dir()}")
            if spec := _folder_spec(path) if path.is_dir() else _file_spec(path):
                entrants.append(Entrant(name, spec, (path if path.is_dir() else path.parent).resolve()))
            else:
                others.append(path)
    return entrants, others


def only(entrants: Sequence[Entrant], names: Iterable[str]) -> list[Entrant]:
    """Those with these names, in their own order. Raises `LoadError` for a name that none has."""
    known, wanted = [each.name.rstrip("/") for each in entrants], [name.rstrip("/") for name in names]
    for name in wanted:
        if name not in known:
            raise LoadError(f"none of the bots is named {name}.{did_you_mean(name, known)}")
    return [each for each, name in zip(entrants, known, strict=True) if name in wanted]


def fingerprint(entrants: Iterable[Entrant]) -> str:
    """Changes when a code file in a bot's folder does, or a file that its command names."""
    files: set[Path] = set()
    for _, spec, folder in entrants:
        # A bot that was named may sit in a home folder, so only one that was found has its inner folders read.
        files.update(_code_under(folder) if folder else ())
        if words := command_of(spec):
            files.update((folder or Path.cwd()) / word for word in words if len(word) < 250)
        elif not folder and not house_bot(spec):
            files.update(file for suffix in _CODE for file in folder_of(source_of(spec)[0]).glob(f"*{suffix}"))
    marks = [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in sorted(files) if file.is_file()]
    return hashlib.sha256(ascii(marks).encode()).hexdigest()


def _code_under(folder: Path) -> Iterator[Path]:
    for parent, inner, names in os.walk(folder):
        inner[:] = [name for name in inner if not name.startswith(".") and name != "node_modules"]
        yield from (Path(parent, name) for name in names if name.endswith(_CODE))


def _listing(folder: Path) -> Iterator[Path]:
    """Without hidden files, helpers whose names start with `_`, and packages that were installed there."""
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise LoadError(f"cannot read {folder}: {error.strerror}.") from None
    return (path for path in paths if not path.name.startswith((".", "_")) and path.name != "node_modules")


def _file_spec(file: Path) -> str | None:
    if runner := RUNNERS.get(file.suffix.lower()):
        return f"cmd:{runner} {shlex.quote(f'./{file.name}')}"
    return f"./{file.name}:bot" if file.suffix.lower() == ".py" else None


def _folder_spec(folder: Path) -> str | None:
    files = {file.name.lower(): file for file in folder.glob("*")}
    if COMMAND_FILE in files:
        return f"cmd:{files[COMMAND_FILE].read_text(encoding='utf-8-sig', errors='replace').strip()}"
    return next((_file_spec(files[f"bot{suffix}"]) for suffix in _CODE if f"bot{suffix}" in files), None)


def _shown(name: str) -> str:
    """A file's name may hold what a terminal would obey, or bytes that are no text at all."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in name)
