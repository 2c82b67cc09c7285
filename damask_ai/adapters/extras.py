from importlib.util import find_spec


def require_extra(extra: str, *modules: str) -> None:
    for module in modules:
        if find_spec(module) is None:
            raise ModuleNotFoundError(
                f"this adapter needs {module}; install it with: pip install 'damask-ai[{extra}]'", name=module
            )
