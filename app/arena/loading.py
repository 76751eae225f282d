"""Finds the bot that a command line names: a house bot, `file.py:name` or `module:name`."""

import inspect
import sys
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass
from difflib import get_close_matches
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from itertools import count
from pathlib import Path
from types import ModuleType

from app.arena.faults import authors_traceback, is_ours
from app.bots.house import HOUSE_BOTS, HouseBot
from pato import Bot

_FORMS = f"a bot is one of {', '.join(HOUSE_BOTS)}, or file.py:name, or module:name"
_numbers = count(1)
_bot_folders: set[Path] = set()


class LoadError(Exception):
    """The bot cannot be had. The message names the cause."""


@dataclass(frozen=True)
class OwnBot:
    """A bot that its author wrote."""

    module: ModuleType
    original: Bot | type[Bot]

    def fresh(self) -> Bot:
        """The player of one seat for one match: a function as it is, a class's new object, or an object's copy."""
        return self.original() if isinstance(self.original, type) else deepcopy(self.original)


def load(spec: str) -> HouseBot | OwnBot:
    """Runs the file or module, if `spec` names one. Raises `LoadError`."""
    spec = spec.strip()
    for name, house_bot in HOUSE_BOTS.items():
        if spec.lower() == name:
            return house_bot
    source, _, attribute = spec.rpartition(":")
    if not source or not attribute.isidentifier():
        guesses = [f"{spec.rstrip(':')}:bot"] if spec.rstrip(":").endswith(".py") else HOUSE_BOTS
        raise LoadError(f"{spec!r} is not a bot: {_FORMS}.{_hint(spec.lower(), guesses)}")
    try:
        module = _run_file(source) if source.endswith(".py") or Path(source).name != source else _import(source)
    except LoadError:
        raise
    except (Exception, SystemExit) as error:
        raise LoadError(f"{source} failed as it loaded:\n{authors_traceback(error)}") from None
    if not hasattr(module, attribute):
        own = [name for name, value in vars(module).items() if getattr(value, "__module__", None) == module.__name__]
        listing = f" It defines {', '.join(own)}." if own else ""
        raise LoadError(f"{source} has nothing named {attribute}.{_hint(attribute, own) or listing}")
    return _tried(spec, OwnBot(module, getattr(module, attribute)))


def _hint(word: str, known: Iterable[str]) -> str:
    return "".join(f" Did you mean {match}?" for match in get_close_matches(word, list(known), n=1))


def _run_file(source: str) -> ModuleType:
    path = Path(source).expanduser().resolve()
    if not path.is_file():
        nearby = [file.name for file in path.parent.glob("*.py")]
        raise LoadError(f"there is no file {source}.{_hint(path.name, nearby)}")
    _open_folder(path.parent)
    # A name of its own, so that v1/bot.py and v2/bot.py can meet, and random.py shadows nothing.
    name = f"pato_bot_{next(_numbers)}"
    spec = spec_from_file_location(name, path, loader=SourceFileLoader(name, str(path)))
    assert spec and spec.loader
    module = sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _open_folder(folder: Path) -> None:
    """Lets a file import its neighbours, as a script can, and not the namesakes that lie beside another bot."""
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


def _tried(spec: str, bot: OwnBot) -> OwnBot:
    """Catches before the first match what would forfeit every one."""
    try:
        player = bot.fresh()
    except (Exception, SystemExit) as error:
        how = "called with no arguments" if isinstance(bot.original, type) else "copied"
        raise LoadError(
            f"{spec} is {how} for each seat and match, and that failed:\n{authors_traceback(error)}"
        ) from None
    if not callable(player):
        raise LoadError(f"{spec} cannot be called: a bot is a function, or an object with __call__(self, state).")
    try:
        inspect.signature(player).bind(None)
    except TypeError:
        raise LoadError(f"{spec} must take one argument, the state.") from None
    except ValueError:
        pass  # Compiled code may not tell its signature.
    return bot
