"""The built-in bots, behind `damask_ai.Bot`, the server and the arena."""
