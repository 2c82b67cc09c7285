"""The compiled core: what a game must supply (`game.pxd`), and one folder of rules per game."""
