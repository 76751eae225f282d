"""Makes `import pato` work in a checkout and in an editable install. It is not in the wheel, where `app/` is `pato/`.

No module is loaded twice. If `app` means the folder beside this file, every `pato.x` is another name for `app.x`. If it
means someone else's code, the folder is loaded as `pato` alone.
"""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from app import *  # noqa: F403

_PACKAGE = Path(__file__).resolve().parent / "app" / "__init__.py"


class _Aliases(MetaPathFinder, Loader):
    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        is_ours = name.startswith("pato.") and find_spec(name.replace("pato", "app", 1))
        return ModuleSpec(name, self) if is_ours else None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(module.__name__.replace("pato", "app", 1))


_app = find_spec("app")
if _app and _app.origin and Path(_app.origin).resolve() == _PACKAGE:
    sys.meta_path.insert(0, _Aliases())
    sys.modules["pato"] = import_module("app")
else:
    _spec = spec_from_file_location("pato", _PACKAGE)
    assert _spec and _spec.loader
    sys.modules["pato"] = module_from_spec(_spec)
    _spec.loader.exec_module(sys.modules["pato"])
