"""The optional compiled build: mypyc turns the modules that every action goes through into C, from the same source.

It is the wheel's build hook, which pyproject.toml leaves off. `python -m tools.compile FOLDER` compiles the `app` of a
copy of the checkout instead, quickly and unoptimised, for its tests to run on.
"""

import shutil
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from mypyc.build import mypycify
from setuptools import setup

MODULES = """
    rules/engine.py rules/game.py rules/questions.py rules/rounds.py rules/turn.py rules/bets/[!_]*.py
    rules/brazilian/decision.py rules/brazilian/engine.py rules/argentine/engine.py rules/argentine/envido.py
    rooms/views.py rooms/live.py rooms/registry.py rooms/connections.py rooms/scheduler.py rooms/background.py
    rooms/steps/play.py rooms/steps/presence.py rooms/steps/chores.py rooms/steps/dealing.py rooms/steps/partners.py
    api/sockets/session.py api/sockets/direct/outbox.py api/sockets/direct/wire.py stores/memory.py
    bots/baselines.py bots/reading.py arena/match.py arena/frames.py
    bots/duck/certainty.py bots/duck/features.py bots/duck/situation.py bots/duck/vetoes.py
"""
"""None may define a `Struct`, a model or a `TypedDict`: mypyc drops the annotations that their libraries read."""


def compile_in_place(package: Path, optimisation: str) -> list[Path]:
    """Returns the extension modules, which Python prefers to the source beside them."""
    with chdir(package.parent):
        paths = [str(path) for pattern in MODULES.split() for path in sorted(Path(package.name).glob(pattern))]
        options = ["--ignore-missing-imports", "--follow-imports=silent"]
        name = f"{package.name}.compiled"
        modules: Any = mypycify([*options, *paths], group_name=name, opt_level=optimisation, debug_level="0")
        setup(name=package.name, packages=[], ext_modules=modules, script_args=["--quiet", "build_ext", "--inplace"])
    return sorted(package.rglob("*.so"))


class CompileHook(BuildHookInterface):  # type: ignore[type-arg]  # Its arguments differ between versions.
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # An extension module knows its own full name, so the folder is compiled under the one that it is installed as.
        self._folder = TemporaryDirectory()
        package = shutil.copytree(Path(self.root, "app"), Path(self._folder.name, "pato"))
        for path in compile_in_place(package, "2"):
            build_data["force_include"][str(path)] = str(path.relative_to(package.parent))
        build_data |= {"pure_python": False, "infer_tag": True}


if __name__ == "__main__":
    compile_in_place(Path(sys.argv[1], "app").resolve(), "0")
