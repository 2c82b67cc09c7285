"""Judges the turns of a game, each on what its mover knew. docs/playing.md gives the method."""
