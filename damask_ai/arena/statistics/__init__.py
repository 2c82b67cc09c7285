"""Intervals, ratings, the SPRT and SPSA, and the results that they work on. Nothing here plays a game or prints."""
