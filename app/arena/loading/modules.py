"""Imports the file or module of an author's bot. Each bot gets the helper modules of its own folder."""

import sys
from collections.abc import Iterable
from difflib import get_close_matches
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from itertools import count
from pathlib import Path
from types import ModuleType

from .errors import LoadError, authors_traceback, is_ours

_numbers = count(1)
_bot_folders: set[Path] = set()


def module_of(source: str) -> ModuleType:
    """From a file's path or a module's name. Raises `LoadError`."""
    try:
        return _run_file(source) if source.endswith(".py") or Path(source).name != source else _import(source)
    except LoadError:
        raise
    except (Exception, SystemExit) as error:
        raise LoadError(f"{source} failed as it loaded:\n{authors_traceback(error)}") from None


def hint(word: str, known: Iterable[str]) -> str:
    """A sentence that suggests the known word closest to `word`, or nothing if none is close."""
    return "".join(f" Did you mean {match}?" for match in get_close_matches(word, list(known), n=1))


def _run_file(source: str) -> ModuleType:
    path = Path(source).expanduser().resolve()
    if not path.is_file():
        nearby = [file.name for file in path.parent.glob("*.py")]
        raise LoadError(f"there is no file {source}.{hint(path.name, nearby)}")
    _open_folder(path.parent)
    # A name of its own, so that v1/bot.py and v2/bot.py can meet, and random.py shadows nothing.
    name = f"pato_bot_{next(_numbers)}"
    spec = spec_from_file_location(name, path, loader=SourceFileLoader(name, str(path)))
    assert spec and spec.loader
    module = sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _open_folder(folder: Path) -> None:
    """Lets a file import its neighbours, as a script can, and forgets those loaded from other bots' folders."""
    for name, module in list(sys.modules.items()):
        top, file = name.partition(".")[0], getattr(module, "__dict__", {}).get("__file__")
        if file and not is_ours(top):
            for other in _bot_folders - {folder}:
                if Path(file) == other / f"{top}.py" or Path(file).is_relative_to(other / top):
                    del sys.modules[name]
    _bot_folders.add(folder)
    sys.path.insert(0, str(folder))


def _import(source: str) -> ModuleType:
    _open_folder(Path.cwd())
    try:
        return import_module(source)
    except ModuleNotFoundError as error:
        if not f"{source}.".startswith(f"{error.name}."):
            raise
        raise LoadError(f"there is no module {source}, in this folder or installed.") from None
