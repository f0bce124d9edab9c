"""Optional dependencies."""

from importlib.util import find_spec

from .._model.inputs import InputError


def require_extra(name: str, *modules: str) -> None:
    """Refuses, with the way to install it, unless each top-level module of the extra is there."""
    if not all(find_spec(module) for module in modules):
        raise InputError(
            f'the "{name}" extra is not installed; in your clone of groundcheck, run: pip install ".[{name}]"'
        )
