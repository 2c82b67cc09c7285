"""What to tell a user who lacks one of the optional sets of packages."""

from importlib.util import find_spec


def how_to_install(extra: str) -> str:
    """The project is not on PyPI, so both commands start from a clone. `--inexact` keeps the other extras."""
    return f"in your clone of damask-ai, run `uv sync --inexact --extra {extra}` or `pip install '.[{extra}]'`"


def require_extra(extra: str, *modules: str) -> None:
    for module in modules:
        if find_spec(module) is None:
            raise ModuleNotFoundError(f"this adapter needs {module}; {how_to_install(extra)}", name=module)
