"""Information set Monte Carlo tree search, for any game behind `game.pxd`."""
