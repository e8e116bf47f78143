"""Pictures and animations of cellular automata."""

from typing import TYPE_CHECKING, Any

from liferender.errors import InputError, LiferenderError, OutputError

if TYPE_CHECKING:
    from liferender.api import Scene, info, load, loads, simulate

__version__ = "2.0.0"
__all__ = [
    "InputError",
    "LiferenderError",
    "OutputError",
    "Scene",
    "__version__",
    "info",
    "load",
    "loads",
    "simulate",
]


def __getattr__(name: str) -> Any:
    # Imported late, so that --help and shell completion do not wait for numpy.
    if name in __all__:
        from importlib import import_module

        return getattr(import_module("liferender.api"), name)
    raise AttributeError(f"module 'liferender' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
