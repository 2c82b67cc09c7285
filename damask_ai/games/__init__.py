"""The Python side of each game: its notation, game file, words and pictures."""
