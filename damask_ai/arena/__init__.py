"""Matches, tournaments and tuning, behind the commands that docs/arena.md describes. It knows no game."""
