"""Measurements. Each module is a script: `uv run --group bench python -m bench.NAME`."""
