def expect(holds: object, rule: str) -> None:
    """As `assert`, which `python -O` would remove."""
    if not holds:
        raise AssertionError(f"it is not true that {rule}")
